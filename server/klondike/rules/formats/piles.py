"""From the piles that a file lists to a deal: which way up the columns are, and whether it is a deal at all."""

from collections.abc import Callable, Sequence
from itertools import chain, pairwise
from typing import NamedTuple

from klondike.errors import BadRequest
from klondike.phrases import Phrase, phrase, sentences, translatable
from klondike.rules.cards import COLUMN_ACCEPTS, DECK, PREVIOUS_IN_SUIT, RANK, Card, Cards, spoken
from klondike.rules.formats.symbols import LETTERS


class FoundDeal(NamedTuple):
    """Something in a file that looks like a deal."""

    line: int
    read: Callable[[], Cards]


class Pile(NamedTuple):
    cards: Sequence[Card]
    place: Phrase  # Where in the file it stands.
    down: Sequence[bool] = ()  # For each card, whether it is marked as face down. Empty if the marks do not say.
    lower: Sequence[bool | None] = ()  # For each card, whether its suit is in lower case. None for a symbol.


def spelt(word: str) -> Card | None:
    """`10h`, `TH` and `h10` are one card. No letter is both a rank and a suit."""
    card = word.translate(LETTERS).upper().replace("10", "T")
    return card if card in RANK else card[::-1] if card[::-1] in RANK else None


def not_a_card(word: str, place: Phrase) -> BadRequest:
    return BadRequest("{word} ({place}) is not a card.", word=repr(word[:20]), place=place)


def face_up_first(columns: Sequence[Pile], stated: Sequence[tuple[bool, Phrase]] = ()) -> bool | None:
    """Whether the columns start with their face-up card, judging by their marks and by what the file has `stated`."""
    marks = [(pile.down, pile) for pile in columns] + _case_marks(columns)
    signs = list(stated)
    for down, pile in marks:
        if _marks_all_but_an_end(down):
            signs.append((not down[0], pile.place))
        elif any(down) and not all(down):
            raise BadRequest(
                "A column ({place}) has {number} face up where a deal has one card, at its end. "
                "Either its marks are wrong, or this is a position in mid-game, not a deal.",
                place=pile.place,
                number=down.count(False),
            )
    places = dict(reversed(signs))
    if len(places) > 1:
        raise BadRequest(
            "The marks contradict each other: the face-up card comes first by {place}, and last by {other}.",
            place=places[True],
            other=places[False],
        )
    if not signs:
        return None
    if True in places and not stated and len(signs) <= 3:
        raise BadRequest(
            "The face-up card comes first by {place}, but most columns have no marks to agree.", place=places[True]
        )
    if any(any(down) for down, _ in marks):
        for down, pile in marks:
            if len(down) > 1 and not any([*pile.down, *pile.lower]) and _is_built(pile.cards, signs[0][0]):
                raise BadRequest(
                    "This is a position in mid-game, not a deal: a column ({place}) is a face-up run.", place=pile.place
                )
    return signs[0][0]


def _case_marks(columns: Sequence[Pile]) -> list[tuple[Sequence[bool], Pile]]:
    """A lower-case suit marks a face-down card where the columns use it so. Otherwise it is careless typing."""
    cases = {lower for pile in columns for lower in pile.lower}
    marks: list[tuple[Sequence[bool], Pile]] = [([bool(lower) for lower in pile.lower], pile) for pile in columns]
    marked = sum(_marks_all_but_an_end(down) for down, _ in marks)
    if None in cases and False not in cases:  # The symbols themselves may be what sets the face-up cards apart.
        return marks if marked == len(columns) - 1 else []
    if len(cases) == 3:  # A symbol has no case, so it fits a card either way up. Every letter must then fit too.
        for step in 1, -1:
            dealt = [([True] * (len(pile.cards) - 1) + [False])[::step] for pile in columns]
            pairs = zip(chain(*dealt), chain(*(pile.lower for pile in columns)), strict=True)
            if all(lower in (None, down) for down, lower in pairs):
                return list(zip(dealt, columns, strict=True))
    return marks if marked > 3 else []


def _marks_all_but_an_end(down: Sequence[bool]) -> bool:
    return len(down) > 1 and down.count(False) == 1 and down[0] != down[-1]


def _is_built(cards: Sequence[Card], backwards: bool) -> bool:
    return all(upper in COLUMN_ACCEPTS[lower] for lower, upper in pairwise(cards[::-1] if backwards else cards))


def joined(columns: Sequence[Pile], stock: Sequence[Card], backwards: bool = False) -> Cards:
    return (*chain.from_iterable(pile.cards[:: -1 if backwards else 1] for pile in columns), *stock)


def check_layout(columns: Sequence[Pile], stock: Sequence[Pile]) -> None:
    """Refuses anything but one deck, in columns of 1 to 7 cards and a stock of 24. The stock may come in parts."""
    sizes, stock_size = [len(pile.cards) for pile in columns], sum(len(part.cards) for part in stock)
    if sizes == [7, 6, 5, 4, 3, 2, 1]:
        raise BadRequest(
            "The piles run from 7 cards ({place}) down to 1, so they are rows, or columns from the right. "
            "List the columns, shortest first.",
            place=columns[0].place,
        )
    faults = [
        phrase(
            translatable("Column {number} ({place}) has 1 card instead of {number}.")
            if size == 1
            else translatable("Column {number} ({place}) has {size} cards instead of {number}."),
            number=number,
            place=column.place,
            size=size,
        )
        for number, (column, size) in enumerate(zip(columns, sizes, strict=True), start=1)
        if size != number
    ]
    if len(columns) != 7:
        faults.insert(0, phrase("There should be 7 columns, not {number}.", number=len(columns)))
    if not stock:
        faults.insert(0, phrase("The stock has 0 cards instead of 24."))
    elif stock_size != 24:
        faults.insert(
            0, phrase("The stock ({place}) has {size} cards instead of 24.", place=stock[0].place, size=stock_size)
        )
    check_deck([*stock, *columns], faults[:1])
    if faults:
        played = stock_size <= 24 and 1 < len(columns) <= 7
        guess = translatable("All 52 cards are there, so this looks like a position in mid-game, not a deal.")
        raise BadRequest(sentences(faults[0], guess) if played else faults[0])


def check_deck(piles: Sequence[Pile], other_faults: Sequence[Phrase] = ()) -> None:
    places: dict[Card, list[Phrase]] = {card: [] for card in DECK}
    for pile in piles:
        for card in pile.cards:
            places[card].append(pile.place)
    doubled = [
        phrase("The {card} appears twice ({place} and {other}).", card=spoken(card), place=at[0], other=at[1])
        for card, at in places.items()
        if len(at) > 1
    ]
    absent = [card for card, at in places.items() if not at]
    if not doubled and not absent:
        return
    faults = [*doubled[:3], *(phrase("The {card} is missing.", card=spoken(card)) for card in absent[:3])]
    faults += [phrase("So are {number} more.", number=len(absent) - 3)] if len(absent) > 3 else []
    faults += other_faults
    if not doubled and all(PREVIOUS_IN_SUIT[card] in (None, *absent) for card in absent):
        faults.append(phrase("If what is missing is on the foundations, this is a position in mid-game, not a deal."))
    raise BadRequest(sentences(*faults))
