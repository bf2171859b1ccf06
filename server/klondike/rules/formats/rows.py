"""One line of a board: its label, its cards, and the marks on them."""

import re
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from klondike.phrases import phrase
from klondike.rules.formats.piles import Pile, spelt
from klondike.rules.formats.symbols import LETTERS, closed_up, is_lower_case

_RANK, _SUIT = "(?:10|[2-9ATJQK])", "[CDHS]"
_CARD = re.compile(f"{_RANK}{_SUIT}|{_SUIT}{_RANK}", re.IGNORECASE | re.ASCII)
_CARDS = re.compile(f"(?:{_RANK}{_SUIT})+|(?:{_SUIT}{_RANK})+", re.IGNORECASE | re.ASCII)
_WORD = re.compile(r"[^\W_]+")
_NAMES = "talon|nalot|nolat|stock|waste|foundations?|tableau|column|col|pile|t(?=[1-7])"
_LABEL = re.compile(rf".*[:=]|(?:\W*+(?:{_NAMES})(?![a-z]))?(?:[\s#(\[|]*+[0-9][0-9]?\b[.)\]]?)?", re.IGNORECASE)
_FACING = re.compile(r" ?\((?:face.)?(up|down)\)", re.IGNORECASE)
_REMARK = re.compile(r"\([^()]*+\)|(?<=\S)\s+(?:#|//)\s.*")


class Row(NamedTuple):
    line: int
    label: str  # With any remark on the line, in lower case.
    body: str
    pile: Pile
    strays: list[str]  # The words of the body that are not cards.

    @property
    def number(self) -> int | None:
        match = re.search(r"(?<![0-9])[0-9]{1,2}(?![0-9])", self.label)
        return int(match[0]) if match else None


def read_row(line: int, text: str) -> Row:
    text = _FACING.sub(lambda word: "*" if word[1].lower() == "up" else "~", text)
    text = closed_up(text)
    remarks = [remark for remark in _REMARK.findall(text) if _strays(remark)]
    text = _REMARK.sub(lambda remark: " " if _strays(remark[0]) else remark[0], text)
    label = match[0] if (match := _LABEL.match(text.translate(LETTERS))) else ""
    written = text[len(label) :]
    body = written.translate(LETTERS)
    words = [word for word in _WORD.finditer(body) if _CARDS.fullmatch(word[0])]
    spots = [spot for word in words for spot in _CARD.finditer(body, *word.span())]
    cards = [card for spot in spots if (card := spelt(spot[0]))]
    lower = [is_lower_case(written[spot.start() : spot.end()]) for spot in spots]
    pile = Pile(cards, phrase("line {line}", line=line), _face_down(body, spots) if len(spots) <= 19 else (), lower)
    return Row(line, " ".join([label, *remarks]).strip().lower(), body, pile, _strays(body))


def _strays(text: str) -> list[str]:
    return [word for word in _WORD.findall(text.translate(LETTERS)) if not _CARDS.fullmatch(word)]


def _face_down(body: str, spots: Sequence[re.Match[str]]) -> Sequence[bool]:
    """`<>` and `-` mark a face-down card. Any other mark only sets some cards apart, and the fewer are face up."""
    before = [body[: spot.start()] for spot in spots]
    angled = [text.rfind("<") > text.rfind(">") for text in before]
    if any(angled) and not all(angled):
        return angled
    if any(re.fullmatch(r"\s?-", text[-2:]) for text in before):  # Otherwise dashes only separate the cards.
        return [text.endswith("-") for text in before]
    divided = body.strip().strip("|").count("|") == 1
    looks = [
        (
            sum(map(text.count, "[({")) - sum(map(text.count, "])}")),
            divided and text.count("|"),
            re.sub(r"[^*^!?~+#_]", "", text[-1:] + body[spot.end() : spot.end() + 1]),
        )
        for text, spot in zip(before, spots, strict=True)
    ]
    runs = [len(list(run)) for _, run in groupby(looks)]
    if len(runs) == 1:
        return [False] * len(spots)
    return [size == max(runs) for size in runs for _ in range(size)] if len(set(runs)) > 1 else ()
