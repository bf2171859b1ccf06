"""Why a solution goes as it does. A move's reason is found by leaving the move out, and seeing what then fails."""

from klondike.engine.puzzles.lines import Play, Plays, plays
from klondike.game.puzzle import Reason
from klondike.game.themes import THEMES, Theme
from klondike.game.ways import has_way
from klondike.rules.board import Board
from klondike.rules.cards import PREVIOUS_IN_SUIT, Card
from klondike.rules.dead_ends import offered_cards
from klondike.rules.options import DrawCount, Rules
from klondike.rules.steps import Move


def reasons_for(start: Board, way: Plays, draw: DrawCount) -> tuple[Reason, ...]:
    """`way` is a shortest one, so none of its moves can be done without."""
    boards = [start, *(play.after for play in way)]
    return (*(_reason(boards[at], way[at], way[at + 1 :], draw) for at in range(len(way) - 1)), Reason("turns"))


def themes_of(way: Plays, reasons: tuple[Reason, ...]) -> tuple[Theme, ...]:
    whys = {reason.why for reason in reasons}
    has = {
        "split": any(play.splits for play in way),
        "back": any(play.takes_back for play in way),
        "king": "empties" in whys,
        "shift": "shifts" in whys,
    }
    return tuple(theme for theme in THEMES if has.get(theme)) or ("order",)


def trap_in(thoughtless: Plays, way: Plays, draw: int) -> Move | None:
    """The first move that leaves no way, or else the first that sends home a card which the solution builds on."""
    fatal = [play for play in thoughtless if not has_way(play.after, draw)]
    bases = {play.onto for play in way}
    early = [play for play in thoughtless if play.goes_home and play.move.card in bases]
    return next((play.move for play in fatal + early), None)


def _reason(board: Board, left_out: Play, rest: Plays, draw: DrawCount) -> Reason:
    for later in rest:
        same = next((play for play in plays(board, draw) if _aim(play) == _aim(later)), None)
        if not same:
            return _lack(board, left_out, later, draw)
        board = same.after
    raise ValueError("a move of the solution is needless")


def _aim(play: Play) -> tuple[Card, bool, Card | None]:
    return play.move.card, play.goes_home, play.onto


def _lack(board: Board, left_out: Play, later: Play, draw: DrawCount) -> Reason:
    """Why `later` cannot be played on this board."""
    card, moved = later.move.card, left_out.move.card
    if later.goes_home and PREVIOUS_IN_SUIT[card] == moved and left_out.goes_home:
        return Reason("follows", card)
    if later.onto == moved:
        return Reason("base", card)
    if card in board.talon and card not in offered_cards(board, Rules(draw)):
        return Reason("shifts", card)
    if later.goes_home or (later.takes_back and card not in board.foundations):
        return Reason("frees", card)
    return Reason("clears", card, later.onto) if later.onto else Reason("empties", card)
