"""Ways to turn up a card, move by move: the shortest, and the thoughtless one."""

from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple, TypeAlias

from klondike.game.ways import place_in_talon
from klondike.rules.board import Board
from klondike.rules.cards import KINGS, Card
from klondike.rules.moves import openings
from klondike.rules.steps import COLUMNS, DRAW, FOUNDATIONS, Line, Move

MOST_POSITIONS = 1500  # That are tried in search of the shortest way.


class Play(NamedTuple):
    """A move of a card, with the draws that lead to it."""

    draws: int
    move: Move
    before: Board  # After those draws.
    after: Board

    @property
    def goes_home(self) -> bool:
        return self.move.to in FOUNDATIONS

    @property
    def onto(self) -> Card | None:
        """The card that it is built on, if any."""
        return None if self.goes_home else next(reversed(self.before.up[COLUMNS.index(self.move.to)]), None)

    @property
    def takes_back(self) -> bool:
        return self.move.card in self.before.foundations

    @property
    def splits(self) -> bool:
        return not self.goes_home and any(self.move.card in run[1:] for run in self.before.up)

    @property
    def turns_up(self) -> bool:
        return self.after.down != self.before.down


Plays: TypeAlias = tuple[Play, ...]


def line_of(way: Plays) -> Line:
    line: Line = ()
    for play in way:
        line += (*(DRAW,) * play.draws, play.move)
    return line


def plays(board: Board, draw: int) -> Iterator[Play]:
    """The table's first, and then the stock's as they come. Of several empty piles it tries only the first."""
    wanted, moves = openings(board.up, board.foundations)
    empty = [pile for pile, run in zip(COLUMNS, board.up, strict=True) if not run]

    def of(card: Card, piles: tuple[str, ...], draws: int, before: Board) -> Iterator[Play]:
        for pile in piles:
            if pile not in empty[1:] and (pile in COLUMNS or pile == piles[0]):
                yield Play(draws, move := Move(card, pile), before, before.moved(move))

    settled = {up[0] for down, up in zip(board.down, board.up, strict=True) if up and not down and up[0] in KINGS}
    for card, piles in moves.items():
        yield from of(card, tuple(pile for pile in piles if card not in settled or pile in FOUNDATIONS), 0, board)
    left = wanted.keys() & board.talon
    for draws in range(2 * (len(board.talon) // draw + 2)):  # The rest of this pass, and all of the next.
        if not left:
            return
        if (top := board.waste_top) and top in left:
            left.remove(top)
            yield from of(top, wanted[top], draws, board)
        board = board.drawn(draw)


def shortest_way(board: Board, draw: int) -> Plays | None:
    """The fewest moves, then the fewest that split or take back, then the fewest draws. None if none is found soon."""
    order = count()
    queue: list[tuple[tuple[int, int, int], int, Plays]] = [((0, 0, 0), next(order), ())]
    seen: set[object] = set()
    while queue and len(seen) < MOST_POSITIONS:
        (moves, odd, draws), _, way = heappop(queue)
        if way and way[-1].turns_up:
            return way
        now = way[-1].after if way else board
        key = frozenset(now.up), frozenset(now.foundations), place_in_talon(now.turned, len(now.talon), draw)
        if key not in seen:
            seen.add(key)
            for play in plays(now, draw):
                cost = moves + 1, odd + (play.splits or play.takes_back), draws + play.draws
                heappush(queue, (cost, next(order), (*way, play)))
    return None


def whatever_fits(board: Board, draw: int) -> Plays:
    """A beginner's play, until a card turns up or nothing fits. On the table, a card that can go home goes first."""
    way: list[Play] = []
    while not (way and way[-1].turns_up):
        fitting = [play for play in plays(board, draw) if not (play.splits or play.takes_back)]
        if not fitting:
            break
        way.append(min(fitting, key=lambda play: (play.draws, not play.goes_home)))
        board = way[-1].after
    return tuple(way)
