"""Whether any moves and draws can still turn up a card in a column, without a pass limit. The answer is exact.

Two cards of one rank and colour are of a *kind*. Which of them a card lies on makes no difference, since it can hop
across whenever the other is bare. So a position needs only the kinds that end the columns, and there are few of those.
"""

from collections.abc import Iterator
from typing import NamedTuple

from klondike.rules.board import Board
from klondike.rules.cards import COLUMN_ACCEPTS, DECK, IS_RED, KINGS, RANK, RANKS, SUITS, Card, Cards

_EMPTY = 28  # The kind of an empty column, which is what a King is built on.
_KIND = {card: 2 * RANK[card] + IS_RED[card] for card in DECK}
_BUILT_ON = {card: min((_KIND[card] ^ 1) + 2, _EMPTY) for card in DECK}
_ACCEPTS = {_KIND[card]: COLUMN_ACCEPTS[card] for card in DECK} | {_EMPTY: KINGS}
_SUIT = {card: SUITS.index(card[1]) for card in DECK}


class _Position(NamedTuple):
    ends: tuple[int, ...]  # Sorted.
    roots: frozenset[Card]  # The cards, Kings aside, that have nothing beneath them.
    home: tuple[int, ...]  # The height of each suit's foundation.
    talon: Cards
    turned: int


def has_way(board: Board, draw: int) -> bool:
    return None in _reachable(board, draw)


def is_small(board: Board, draw: int, most: int) -> bool:
    """Whether at most so many positions can arise before a card turns up. That bounds `has_way` for all of them."""
    positions = filter(None, _reachable(board, draw))
    return all(count < most for count, _ in enumerate(positions))


def place_in_talon(turned: int, size: int, draw: int) -> int:
    """0 for every place that drawing round and round comes back to."""
    return turned if turned % draw and turned < size else 0


def _reachable(board: Board, draw: int) -> Iterator[_Position | None]:
    """Each position once, and None for each move that turns up a card."""
    columns = [(down, up) for down, up in zip(board.down, board.up, strict=True) if up]
    covering, hidden = {up[0] for down, up in columns if down}, set().union(*board.down)
    heights = {top[1]: RANK[top] for top in board.foundations if top}
    start = _Position(
        tuple(sorted(_KIND[up[-1]] if up else _EMPTY for up in board.up)),
        frozenset(up[0] for down, up in columns if not down and up[0] not in KINGS),
        tuple(heights.get(suit, 0) for suit in SUITS),
        board.talon,
        place_in_talon(board.turned, len(board.talon), draw),
    )
    queue, seen = [start], {start}
    for position in queue:
        yield position
        for after in _successors(position, draw, covering, hidden):
            if after is None:
                yield None
            elif after not in seen:
                seen.add(after)
                queue.append(after)


def _successors(position: _Position, draw: int, covering: set[Card], hidden: set[Card]) -> Iterator[_Position | None]:
    ends, roots, home, talon, turned = position
    offered = {*talon[draw - 1 :: draw], *talon[-1:], *(talon[turned - 1 :: draw] if turned else ())}

    def taking(card: Card) -> tuple[Cards, int]:
        place = talon.index(card)
        return talon[:place] + talon[place + 1 :], place_in_talon(place, len(talon) - 1, draw)

    for end in set(ends):
        for card in _ACCEPTS[end]:
            if card in covering:
                yield None
            elif card in roots:
                yield _Position(_swapped(ends, end, _EMPTY), roots - {card}, home, talon, turned)
            elif card in offered:
                yield _Position(_swapped(ends, end, _KIND[card]), roots, home, *taking(card))
            elif home[_SUIT[card]] == RANK[card]:
                yield _Position(_swapped(ends, end, _KIND[card]), roots, _raised(home, card, -1), talon, turned)
    for card in (RANKS[height] + suit for suit, height in zip(SUITS, home, strict=True) if height < 13):
        if card in offered:
            yield _Position(ends, roots, _raised(home, card, 1), *taking(card))
        elif _KIND[card] in ends and card not in talon and card not in hidden:
            bared = _swapped(ends, _KIND[card], _EMPTY if card in roots else _BUILT_ON[card])
            yield None if card in covering else _Position(bared, roots - {card}, _raised(home, card, 1), talon, turned)


def _swapped(ends: tuple[int, ...], old: int, new: int) -> tuple[int, ...]:
    changed = [*ends, new]
    changed.remove(old)
    return tuple(sorted(changed))


def _raised(home: tuple[int, ...], card: Card, by: int) -> tuple[int, ...]:
    suit = _SUIT[card]
    return (*home[:suit], home[suit] + by, *home[suit + 1 :])
