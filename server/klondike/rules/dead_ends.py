"""Whether rearranging the face-up cards can still lead anywhere."""

from collections.abc import Iterator
from functools import lru_cache

from klondike.rules.board import Board
from klondike.rules.cards import Card
from klondike.rules.moves import openings
from klondike.rules.options import Rules
from klondike.rules.steps import Move

SEARCH_LIMIT = 200  # Arrangements. The search runs on every move, so beyond this it says "not stuck".


def is_stuck(board: Board, rules: Rules) -> bool:
    """True only if no moves and draws can turn up a card, take one from the waste, or raise the foundations."""
    offered = offered_cards(board, rules)
    wanted, _ = openings(board.up, board.foundations)
    if board.is_won or not wanted.keys().isdisjoint(offered):
        return False
    return _is_dead_end(without_talon(board), frozenset(offered))


def offered_cards(board: Board, rules: Rules) -> tuple[Card, ...]:
    """The cards that drawing alone brings to the top of the waste."""
    talon, turned, draw = board.talon, board.turned, rules.draw
    this_pass = talon[turned - 1 if turned else draw - 1 :: draw]
    later_passes = talon[draw - 1 :: draw] if board.trip != rules.passes else ()
    return this_pass + later_passes + talon[-1:]


def without_talon(board: Board) -> Board:
    return Board(board.down, board.up, (), 0, board.foundations)


def arrangements(start: Board) -> Iterator[tuple[Board, tuple[Move, ...]]]:
    """Every arrangement that moves can reach from a board without a talon, nearest first, with the way there."""
    queue: list[tuple[Board, tuple[Move, ...]]] = [(start, ())]
    seen = {_shape(start)}
    yield queue[0]
    for board, route in queue:
        for card, piles in openings(board.up, board.foundations)[1].items():
            for pile in piles:
                after = board.moved(move := Move(card, pile))
                if (shape := _shape(after)) not in seen:
                    seen.add(shape)
                    queue.append((after, (*route, move)))
                    yield queue[-1]


def _shape(board: Board) -> frozenset[object]:
    """Which column or foundation holds a pile makes no difference."""
    return frozenset(zip(board.down, board.up, strict=True))


@lru_cache(maxsize=4096)  # The answer stands while only the stock turns.
def _is_dead_end(start: Board, offered: frozenset[Card]) -> bool:
    home = start.foundation_cards
    for count, (board, _) in enumerate(arrangements(start)):
        if count == SEARCH_LIMIT or board.down != start.down or board.foundation_cards > home:
            return False
        if not offered.isdisjoint(openings(board.up, board.foundations)[0]):
            return False
    return True
