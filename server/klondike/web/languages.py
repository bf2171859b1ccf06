"""Which language a browser gets, and that language's catalogue. docs/languages.md explains them."""

import io
import json
import re
from collections.abc import Mapping
from functools import cache

from babel.core import get_global
from websockets.http11 import Request

from klondike.phrases import LANGUAGES
from klondike.web.responses import listed

MARKED = re.compile(r"\{\{(.+?)\}\}")  # A text in index.html.

_PICKED = re.compile(r"(?:^|[;,] *)klondike-language=([\w-]+)")
_ACCEPTED = re.compile(r"\s*([a-z]+(?:-[a-z\d]+)*)\s*(?:;\s*q=([01](?:\.\d*)?))?\s*")
_LIKELY: Mapping[str, str] = get_global("likely_subtags")  # From Unicode's CLDR: `zh_TW` is `zh_Hant_TW`.


def language_of(request: Request, sites: str = "") -> str:
    """The language that the player has picked, or else the site's, or else the browser's favourite among ours."""
    picked = (tag for tag in _PICKED.findall(listed(request, "Cookie")) if tag in LANGUAGES)
    return next(picked, sites) or _favourite(listed(request, "Accept-Language")[:256])


def _favourite(header: str) -> str:
    offers = filter(None, map(_ACCEPTED.fullmatch, header.lower().replace("_", "-").split(",")))
    weighed = sorted(((float(offer[2] or 1), offer[1]) for offer in offers), key=lambda each: -each[0])
    scripts: dict[str, str] = {}
    for tag in (tag for weight, tag in weighed if weight):
        # Browsers add a bare `zh` after `zh-TW` by themselves, so a bare language keeps the script asked for before.
        script = scripts.get(tag) or _script_of(tag)
        scripts.setdefault(tag.partition("-")[0], script)
        if found := _lookup(tag, script):
            return found[0]
    return "en"


def fallbacks(language: str) -> list[str]:
    """The catalogues that supply what this one leaves out, the nearest first: `es` for `es-MX`."""
    tag = language.lower()
    return [each for each in _lookup(tag, _script_of(tag)) if tag.startswith(f"{each.lower()}-")]


def _lookup(tag: str, script: str) -> list[str]:
    """Our languages that suit a tag, the best first.

    This is the lookup of RFC 4647, which drops subtags from the end, but it never crosses to another script. Other
    regions of the language come last.
    """
    subtags = tag.split("-")
    shortened = ["-".join(subtags[:length]) for length in range(len(subtags), 0, -1)]
    ours = {each.lower(): each for each in LANGUAGES}
    regional = [each for each in shortened if each in ours] + [
        each for each in ours if each.split("-")[0] == subtags[0]
    ]
    return [ours[each] for each in dict.fromkeys(regional) if _script_of(each) == script]


def _script_of(tag: str) -> str:
    """The writing system that a lower-case tag names, or else the usual one in its region."""
    language, _, rest = tag.partition("-")
    if named := re.match(r"[a-z]{4}\b", rest):
        return named[0]
    likely = _LIKELY.get(f"{language}_{rest.partition('-')[0].upper()}") or _LIKELY.get(language, "_")
    return likely.split("_")[1].lower()


@cache
def translations(catalogue: bytes) -> dict[str, str | list[str]]:
    """The finished translations of a PO file, under the keys that client/locales/text.js looks up."""
    from babel.messages.pofile import read_po  # Imported here, since an English site never needs it.

    texts: dict[str, str | list[str]] = {}
    for message in read_po(io.BytesIO(catalogue)):
        english = message.id if isinstance(message.id, str) else message.id[0]
        said = message.string if isinstance(message.string, str) else list(message.string or [""])
        if english and said and all(said) and not message.fuzzy:
            texts[f"{message.context}\x04{english}" if message.context else english] = said
    return texts


def as_javascript(language: str, texts: Mapping[str, object]) -> bytes:
    loaded = {"locale": language, "texts": texts}
    return f"globalThis.catalogue={json.dumps(loaded, ensure_ascii=False, separators=(',', ':'))};".encode()
