"""Brings the catalogues in client/locales/ up to date with the code's texts (`make texts`), or checks them."""

import argparse
import ast
import io
import json
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from babel.messages import Catalog, Message
from babel.messages.extract import extract
from babel.messages.pofile import read_po, write_po

from klondike.engine.grades import GRADES
from klondike.engine.reasons import Reason
from klondike.errors import Refusal
from klondike.game import modes
from klondike.phrases import LANGUAGES
from klondike.rules.cards import RANK_NAMES
from klondike.web.languages import MARKED, fallbacks

ROOT = Path(__file__).parent.parent
LOCALES = ROOT / "client/locales"
# The modules whose refusals only an operator reads. They stay in English.
FOR_OPERATORS = (
    "cli/",
    "game/transcript.py",
    "library/",
    "online/",
    "store/__init__.py",
    "store/databases/__init__.py",
    "store/databases/postgres_url.py",
    "store/databases/sqlite.py",
    "store/upkeep/",
    "web/server.py",
)
# The calls that mark a text, each with the position of the argument that holds it.
MARKERS = dict.fromkeys(["phrase", "translatable", *(each.__name__ for each in Refusal.__subclasses__())], 1)
MARKERS |= {"Revoked": 1, "Throttle": 2}
# Words that reach `phrase` in a variable.
WORDS = [
    *GRADES,
    *filter(str.isalpha, RANK_NAMES.values()),
    *(mode.name for mode in vars(modes).values() if isinstance(mode, modes.Mode) and mode.withheld),
]


def marked_texts(code: bytes) -> list[str]:
    keywords = {name: (position,) for name, position in MARKERS.items()}
    return [str(text) for _, text, _, _ in extract("python", io.BytesIO(code), keywords)]


def formatted_lines(code: bytes) -> Iterator[int]:
    """The lines where an f-string stands in place of a marked text. Babel skips those, so they would stay English."""
    for node in ast.walk(ast.parse(code)):
        match node:
            case ast.Call(ast.Name(name), arguments) if position := MARKERS.get(name):
                yield from (each.lineno for each in arguments[position - 1 : position] if type(each) is ast.JoinedStr)


def all_texts(faults: list[str]) -> Catalog:
    texts = Catalog()
    listed = subprocess.run(["node", ".ci/texts.cjs", "--list"], cwd=ROOT, stdout=subprocess.PIPE, check=True).stdout
    for found in json.loads(listed):
        key = (found["text"], found["plural"]) if "plural" in found else found["text"]
        if (other := texts.get(found["text"], found.get("context"))) and other.id != key:
            faults.append(f"{found['file']}: {key!r} is {other.id!r} elsewhere.")
        notes = [found["note"]] if "note" in found else []
        texts.add(key, locations=[(found["file"], 0)], context=found.get("context"), auto_comments=notes)
    for text in MARKED.findall((ROOT / "client/index.html").read_text()):
        texts.add(text, locations=[("client/index.html", 0)])
    package = ROOT / "server/klondike"
    for path in sorted(package.rglob("*.py")):
        if not path.relative_to(package).as_posix().startswith(FOR_OPERATORS):
            file, code = path.relative_to(ROOT).as_posix(), path.read_bytes()
            faults += (f"{file}:{line}: use placeholders, not an f-string." for line in formatted_lines(code))
            for text in marked_texts(code):
                texts.add(text, locations=[(file, 0)])
    for reason in Reason:
        texts.add(reason.value, locations=[("server/klondike/engine/reasons.py", 0)])
    for word in WORDS:
        texts.add(word, auto_comments=["Also a placeholder's value in the server's refusals."])
    return texts


def forms(texts: str | tuple[str, ...] | list[str] | None) -> list[str]:
    return [texts] if isinstance(texts, str) else list(texts or [""])


def placeholders(text: str) -> set[str]:
    return set(re.findall(r"\{[^}]*\}?", text))


def fault_in(english: Message, translation: Message | None, complete: bool) -> str | None:
    if not translation or translation.fuzzy or not all(forms(translation.string)):
        return "has no translation" if complete else None
    wanted = placeholders(forms(english.id)[-1])
    if any(placeholders(form) != wanted for form in forms(translation.string)):
        return "is translated with other placeholders"
    return None


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="write nothing, and fail on a text that a language lacks")
    options = parser.parse_args()
    faults: list[str] = []
    texts = all_texts(faults)
    for language in list(LANGUAGES)[1:]:
        path = LOCALES / f"{language}.po"
        with path.open("rb") as file:
            catalogue = read_po(file, abort_invalid=True)
        complete = options.check and not fallbacks(language)
        for text in texts:
            if text.id and (fault := fault_in(text, catalogue.get(text.id, text.context), complete)):
                faults.append(f"{path.relative_to(ROOT)}: {text.id!r} {fault}.")
        if not options.check:
            catalogue.update(texts, no_fuzzy_matching=True, update_creation_date=False)
            with path.open("wb") as file:
                write_po(file, catalogue, width=0, include_lineno=False, ignore_obsolete=True)
    sys.exit("\n".join(faults) or None)


if __name__ == "__main__":
    main()
