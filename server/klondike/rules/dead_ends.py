"""Whether rearranging the face-up cards can still lead anywhere."""

from collections.abc import Collection, Iterator
from functools import lru_cache

from klondike.rules.board import Board
from klondike.rules.cards import COLUMN_ACCEPTS, FOUNDATION_ACCEPTS, PREVIOUS_IN_SUIT, RANK, Card
from klondike.rules.moves import openings
from klondike.rules.options import Rules
from klondike.rules.steps import Move

# The most arrangements to search. The search runs on every move, so beyond this it says "not stuck".
SEARCH_LIMIT = 200


def is_stuck(board: Board, rules: Rules) -> bool:
    """True only if no moves and draws can turn up a card, take one from the waste, or raise the foundations."""
    offered = offered_cards(board, rules)
    wanted, _ = openings(board.up, board.foundations)
    if not wanted.keys().isdisjoint(offered) or board.is_won:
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


def arrangements(start: Board, movable: Collection[Card] = RANK) -> Iterator[tuple[Board, Move | None]]:
    """Every arrangement that moves can reach from a board without a talon, nearest first, with the first move there."""
    queue: list[tuple[Board, Move | None]] = [(start, None)]
    seen = {_shape(start)}
    yield queue[0]
    for board, first in queue:
        for card, piles in openings(board.up, board.foundations)[1].items():
            for pile in piles if card in movable else ():
                after = board.moved(move := Move(card, pile))
                if (shape := _shape(after)) not in seen:
                    seen.add(shape)
                    queue.append((after, first or move))
                    yield queue[-1]


def _shape(board: Board) -> frozenset[object]:
    """Which column or foundation holds a pile makes no difference."""
    return frozenset(zip(board.down, board.up, strict=True))


def hope(board: Board, offered: Collection[Card]) -> set[Card] | None:
    """The cards whose moves might lead to progress, or None if none can.

    It pretends that a card, once uncovered, stays free for any number of others. That only adds ways on, so None is
    certain; and it takes one look at each card, where the real arrangements can run to thousands.
    """
    under = {card: run[depth - 1] if depth else None for run in board.up for depth, card in enumerate(run)}
    hiding = {run[0] for down, run in zip(board.down, board.up, strict=True) if down}
    next_home = {card for top in board.foundations for card in FOUNDATION_ACCEPTS[top]} - board.cards_on_foundations()
    # What can lie bare (None is an empty column) and what can top a foundation, each with the moves that it takes.
    bare: dict[Card | None, set[Card]] = {run[-1] if run else None: set() for run in board.up}
    tops: dict[Card | None, set[Card]] = {top: set() for top in board.foundations}
    if not next_home.isdisjoint(offered):
        return set()
    known = 0
    while known < (known := len(bare)):
        for last, way in list(bare.items()):
            if last and last in next_home:
                return way | {last}
            for card in COLUMN_ACCEPTS[last]:
                if card in offered or card in hiding:
                    return way | {card}
                if card in under:
                    bare.setdefault(under[card], way | {card})
                elif card in tops and card not in bare:
                    bare[card] = tops[PREVIOUS_IN_SUIT[card]] = way | tops[card] | {card}
    return None


@lru_cache(maxsize=4096)  # Turning the stock does not change the answer.
def _is_dead_end(start: Board, offered: frozenset[Card]) -> bool:
    hopeful = hope(start, offered)
    if hopeful is None:
        return True
    return _leads_nowhere(start, offered, hopeful) and _leads_nowhere(start, offered, RANK)


def _leads_nowhere(start: Board, offered: frozenset[Card], movable: Collection[Card]) -> bool:
    home = start.foundation_cards
    for count, (board, _) in enumerate(arrangements(start, movable)):
        if count == SEARCH_LIMIT or board.down != start.down or board.foundation_cards > home:
            return False
        if not offered.isdisjoint(openings(board.up, board.foundations)[0]):
            return False
    return True
