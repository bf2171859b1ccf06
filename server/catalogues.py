"""Brings the catalogues in client/locales/ up to date with the code's texts (`make texts`), or checks them."""

import argparse
import ast
import json
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from babel.messages import Catalog, Message
from babel.messages.pofile import read_po, write_po

from klondike.engine.grades import GRADES
from klondike.errors import Refusal
from klondike.game import modes
from klondike.rules.cards import RANK_NAMES
from klondike.web.languages import LANGUAGES, MARKED, fallbacks

ROOT = Path(__file__).parent.parent
LOCALES = ROOT / "client/locales"
SENTENCE = re.compile(r"[A-Z{].* .*[.?]", re.DOTALL)
# The modules that speak to players. The rest, and the exceptions here, speak to operators and programmers.
FOR_PLAYERS = re.compile(
    r"(?!game/(shapes|transcript)|engine/(?!reasons))"
    r"(errors|names|rules/|game/|engine/|features/|runtime/|web/conversation|"
    r"store/(cache|damage|log|streams|queries/|databases/base))"
)
SAYING = {"phrase", *(refusal.__name__ for refusal in Refusal.__subclasses__())}
# These reach `phrase` in a variable.
WORDS = [
    *GRADES,
    *filter(str.isalpha, RANK_NAMES.values()),
    *(mode.name for mode in vars(modes).values() if isinstance(mode, modes.Mode) and mode.withheld),
]


def literals(node: ast.AST) -> Iterator[tuple[ast.expr, str]]:
    """The sentences in some code, and the lesser phrases. Docstrings and what is logged are not for players."""
    match node:
        case ast.Expr(ast.Constant()) | ast.Call(ast.Attribute(ast.Name("logger"))):
            return
        case ast.Call(ast.Name(name), [ast.Constant(str(text)) as first], keywords) if name in SAYING:
            yield first, text
            for keyword in keywords:
                yield from literals(keyword)
        case ast.Constant(str(text)) if SENTENCE.fullmatch(text):
            yield node, text
        case ast.JoinedStr(parts):
            text = "".join(str(part.value) if isinstance(part, ast.Constant) else "{}" for part in parts)
            if SENTENCE.fullmatch(text):
                yield node, text
        case _:
            for child in ast.iter_child_nodes(node):
                yield from literals(child)


def extract(faults: list[str]) -> Catalog:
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
        if FOR_PLAYERS.match(path.relative_to(package).as_posix()):
            file = path.relative_to(ROOT).as_posix()
            for node, text in literals(ast.parse(path.read_text())):
                if isinstance(node, ast.JoinedStr):
                    faults.append(f"{file}:{node.lineno}: an f-string cannot be translated; use placeholders: {text}")
                else:
                    texts.add(text, locations=[(file, 0)])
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
    texts = extract(faults)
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
