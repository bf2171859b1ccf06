"""Solvitaire's format: JSON, with every list from the bottom up."""

import json
import re
from functools import partial
from typing import Any

from klondike.errors import BadRequest
from klondike.phrases import Phrase, phrase, translatable
from klondike.rules.cards import Cards
from klondike.rules.deals import columns_of, stock_of
from klondike.rules.formats.piles import FoundDeal, Pile, check_layout, face_up_first, joined, not_a_card, spelt
from klondike.rules.formats.symbols import is_lower_case, with_usual_symbols

_START = re.compile(r"""\{\s*+(?:["'}]|\Z|tableau|stock)|["']tableau piles["']""")


def write(deal: Cards) -> str:
    piles = [[*(card[0] + card[1].lower() for card in column[:-1]), column[-1]] for column in columns_of(deal)]
    return json.dumps({"tableau piles": piles, "stock": stock_of(deal)[::-1]}, separators=(",", ":")).replace("T", "10")


def find(text: str) -> tuple[list[FoundDeal], str]:
    """The JSON objects in a text, and the rest of it, with every line in its place."""
    found, rest, end, line = [], [], 0, 1
    while match := _START.search(text, end):
        rest.append(text[end : match.start()])
        line += rest[-1].count("\n")
        layout, end = _parse(text, match.start(), line)
        source = text[match.start() : end]
        found.append(FoundDeal(line, partial(_read, layout, source, line)))
        rest.append("\n" * source.count("\n"))
        line += len(rest[-1])
    return found, "".join([*rest, text[end:]])


def _parse(text: str, start: int, line: int) -> tuple[dict[str, Any], int]:
    if text[start] != "{":
        raise BadRequest("The JSON is broken on line {line}: it does not open with {sign}.", line=line, sign="{")
    try:
        return json.JSONDecoder(strict=False).raw_decode(text, start)
    except json.JSONDecodeError as error:
        word = re.match(r'"[^"]*+"|[^"\s,:\]}]++|[^"]', text[error.pos :].rstrip())
        fault = (
            translatable("The JSON is broken on line {line}: {word} does not belong there.")
            if word
            else translatable("The JSON is broken on line {line}: it stops before its end.")
        )
        raise BadRequest(fault, line=error.lineno, word=repr(word[0][:20]) if word else "") from None
    except (RecursionError, ValueError):
        raise BadRequest("The JSON is nested too deeply, or holds too long a number.") from None


def _card_in(entry: object) -> str:
    """JSON may spell a symbol as an escape, which is only a symbol once it is parsed."""
    return with_usual_symbols(entry).replace(" ", "") if isinstance(entry, str) else json.dumps(entry)


def _read(layout: dict[str, Any], source: str, line: int) -> Cards:
    def pile(entries: list[Any], place: Phrase) -> Pile:
        words = [_card_in(entry) for entry in entries]
        for word in words:
            if not spelt(word):
                at = line + source.count("\n", 0, max(0, source.find(f'"{word}"')))
                raise not_a_card(word, phrase("{place}, line {line}", place=place, line=at))
        lower = [is_lower_case(word) for word in words]
        return Pile([card for card in map(spelt, words) if card], place, lower=lower)

    if layout.get("format") == "klondike-game":
        raise BadRequest("This is the log of a game, not a deal.")
    for name in ("waste", "foundations", "foundation"):
        if any(map(spelt, re.findall(r"\w+", str(layout.get(name))))):
            raise BadRequest("This is a position in mid-game, not a deal: there are cards on the {key}.", key=name)
    piles, cards = layout.get("tableau piles"), layout.get("stock")
    if not isinstance(piles, list) or not isinstance(cards, list) or not all(isinstance(each, list) for each in piles):
        raise BadRequest('A Solvitaire deal needs the lists "tableau piles" and "stock".')
    columns = [pile(each, phrase("tableau pile {number}", number=number)) for number, each in enumerate(piles, start=1)]
    stock = pile(cards[::-1], phrase("the stock"))
    check_layout(columns, [stock])
    if face_up_first(columns):
        raise BadRequest(
            "The tableau piles are reversed, with the face-up card first, so the stock may be reversed too. "
            "Solvitaire lists every pile from the bottom up."
        )
    return joined(columns, stock.cards)
