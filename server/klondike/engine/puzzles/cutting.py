"""From the positions of a game to a puzzle."""

import random
from collections.abc import Iterable, Iterator
from itertools import pairwise

from klondike.engine.autoplay import turns
from klondike.engine.candidates import candidates
from klondike.engine.levels import LEVELS
from klondike.engine.puzzles.explaining import reasons_for, themes_of, trap_in
from klondike.engine.puzzles.lines import Plays, line_of, plays, shortest_way, whatever_fits
from klondike.game.puzzle import Cut
from klondike.game.themes import Theme
from klondike.game.ways import has_way, is_small
from klondike.rules.board import Board
from klondike.rules.cards import Cards
from klondike.rules.deals import shuffled
from klondike.rules.options import DrawCount, Rules

MOST_POSITIONS = 1000  # That can arise in a puzzle. So each of a player's moves is judged exactly, and soon.
MOST_MOVES = 10
# What a first rating is made of: each move, each theme but order of play, and the sum of the risks along the way.
BASE, PER_MOVE, PER_THEME, PER_RISK = 550, 130, 100, 250

_SUIT_SWAPS = "CDHS", "SDHC", "CHDS", "SHDC", "DCSH", "HCSD", "DSCH", "HSCD"  # Those that keep two colours.


def engine_game(draw: DrawCount, chance: random.Random) -> list[Board]:
    """By a middling player on a fresh shuffle. A strong one is slow, and a weak one is soon stuck."""
    start = Board.dealt(shuffled(chance))
    return [start, *(board for _, _, board in turns(start, Rules(draw), LEVELS[3]))]


def cut_from(game: Iterable[Board], draw: DrawCount, chance: random.Random) -> Cut | None:
    """Only the hardest, since a game's positions are much alike and hard puzzles are the scarce ones."""
    found = (puzzle_in(disguised(board, chance), draw) for board in _after_each_turned_card(game))
    return max(filter(None, found), key=lambda cut: cut.seed, default=None)


def puzzle_in(board: Board, draw: DrawCount) -> Cut | None:
    thoughtless = whatever_fits(board, draw)
    if not board.face_down or (thoughtless and thoughtless[-1].turns_up):
        return None
    # Most such positions have no way, and the compiled search is the quickest to say so.
    if not next(candidates(board, Rules(draw), True, 1), None) or not is_small(board, draw, MOST_POSITIONS):
        return None
    if not (way := shortest_way(board, draw)) or not 2 <= len(way) <= MOST_MOVES:
        return None
    reasons = reasons_for(board, way, draw)
    themes = themes_of(way, reasons)
    seed = _difficulty(board, way, themes, draw)
    return Cut(board, draw, line_of(way), reasons, themes, trap_in(thoughtless, way, draw), seed)


def disguised(board: Board, chance: random.Random) -> Board:
    """With the suits swapped, the columns in another order and the hidden cards shuffled, it gives no deal away."""
    suits = str.maketrans("CDHS", chance.choice(_SUIT_SWAPS))

    def swapped(cards: Iterable[str]) -> Cards:
        return tuple(card.translate(suits) for card in cards)

    hidden = iter(chance.sample(swapped(card for down in board.down for card in down), board.face_down))
    order = chance.sample(range(7), 7)
    down = tuple(tuple(next(hidden) for _ in board.down[column]) for column in order)
    up = tuple(swapped(board.up[column]) for column in order)
    return Board(
        down, up, swapped(board.talon), board.turned, tuple(top and top.translate(suits) for top in board.foundations)
    )


def _after_each_turned_card(game: Iterable[Board]) -> Iterator[Board]:
    return (after for before, after in pairwise(game) if after.down != before.down)


def _difficulty(board: Board, way: Plays, themes: tuple[Theme, ...], draw: int) -> int:
    risk = sum(_risk(before, draw) for before in (board, *(play.after for play in way[:-2])))
    return round(BASE + PER_MOVE * len(way) + PER_THEME * len(set(themes) - {"order"}) + PER_RISK * risk)


def _risk(board: Board, draw: int) -> float:
    """The share of the moves that leave no way."""
    fatal = [not (play.turns_up or has_way(play.after, draw)) for play in plays(board, draw)]
    return sum(fatal) / len(fatal)
