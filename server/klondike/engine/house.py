"""House players: the engine's levels, in the style and at the pace of a person who plays that well."""

import random
from collections.abc import Iterator
from itertools import accumulate

from klondike.engine.autoplay import turns
from klondike.engine.levels import HOUSE
from klondike.game.actions import Action, Finish, Resign
from klondike.game.attempts import Point, point_of
from klondike.game.events import Dealt
from klondike.game.state import HighPoint
from klondike.game.transcript import Act, played_out
from klondike.rules.board import Board
from klondike.rules.cards import Cards
from klondike.rules.deals import pack
from klondike.rules.options import Rules
from klondike.rules.shortcuts import can_finish
from klondike.rules.steps import Draw

LIMIT_MS = 10 * 60_000  # The time limit of a duel.
MOVE_MS = {1: 3800, 2: 3200, 3: 2500, 4: 1700, 5: 1250}  # The median time of a move, by level.
# These times are counted in moves. A player takes a look at the start, and after turning up a card in a column.
DRAW, LOOK, FIRST_LOOK = 0.5, 0.6, 2.0


def house_game(cards: Cards, rules: Rules, level: int) -> list[Act]:
    """A game that ends in a win or a resignation. The same deal gives the same game on every server."""
    chance = random.Random(f"{pack(cards)}/{rules.draw}/{level}")
    pace = MOVE_MS[level] * chance.lognormvariate(0, 0.15)  # People have good and bad days.
    actions, efforts = zip(*_play(Board.dealt(cards), rules, level), strict=True)
    times = accumulate(round(pace * effort * chance.lognormvariate(0, 0.45)) for effort in efforts)
    acts = [*map(Act, times, actions)]
    in_time = [act for act in acts if act.ms < LIMIT_MS]
    return acts if in_time == acts else [*in_time, Act(LIMIT_MS - 1, Resign())]


def house_results(cards: Cards, rules: Rules) -> dict[int, tuple[HighPoint, list[Point]]]:
    """The result and the progress of each level's game, timed as a player's own is: from its first move."""
    dealt = Dealt("house", "par", pack(cards), rules)
    games = {level: played_out("par", dealt, 0, house_game(cards, rules, level)) for level in MOVE_MS}
    return {level: (versions[-1].high, [*map(point_of, versions)]) for level, versions in games.items()}


def _play(board: Board, rules: Rules, level: int) -> Iterator[tuple[Action, float]]:
    """Each action, with how long it takes, counted in moves."""
    look = FIRST_LOOK
    for step in (step for _, line, _ in turns(board, rules, HOUSE[level]) for step in line):
        if can_finish(board, rules):
            yield Finish(), 1 + look
            return
        yield step, (DRAW if isinstance(step, Draw) else 1) + look
        before, board = board, board.after(step, rules.draw)
        look = LOOK * (board.face_down < before.face_down)
    if not board.is_won:
        yield Resign(), FIRST_LOOK
