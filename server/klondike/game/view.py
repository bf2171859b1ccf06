"""What may be shown of a game. It is built up from what is visible, never by blanking what is not."""

from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import replace

from klondike.game.decide import MAX_EVENTS, legal_actions
from klondike.game.events import Advice, Contest
from klondike.game.state import Game, HighPoint, Status
from klondike.rules.board import Board
from klondike.rules.cards import Card, Cards
from klondike.rules.dead_ends import is_stuck
from klondike.rules.moves import Targets, legal_moves
from klondike.rules.options import Rules
from klondike.rules.scoring import recycle_cost
from klondike.rules.shortcuts import is_safe
from klondike.rules.steps import FOUNDATIONS


class ColumnView(Struct, gc=False):
    down: int
    up: Cards


class BoardView(Struct, gc=False):
    stock: int
    waste: Cards
    foundations: tuple[Card | None, ...]
    tableau: list[ColumnView]


class Legal(Struct, gc=False):
    moves: Targets
    actions: list[str]


class View(Struct, gc=False, tag="game", rename={"trip": "pass"}):
    game: str
    version: int
    deal: str
    rules: Rules
    attempt: int
    status: Status
    stuck: bool
    score: int
    moves: int
    undos: int
    hints: int
    trip: int
    elapsed_ms: int
    clock_running: bool
    played_at: int
    away: bool
    high: HighPoint
    board: BoardView | None
    legal: Legal
    safe: list[Card]
    recycle_cost: int
    ranked: bool
    practice: bool
    race: str | None
    contest: Contest | UnsetType = UNSET
    hint: Advice | UnsetType = UNSET


def view(game: Game) -> View:
    board, rules, playing = game.turn.board, game.dealt.rules, game.status == "playing"
    moves = legal_moves(board) if playing and game.last.version < MAX_EVENTS else {}
    homeward = [card for card, piles in moves.items() if piles[0] in FOUNDATIONS]
    return View(
        game=game.id,
        version=game.last.version,
        deal=game.dealt.deal,
        rules=rules,
        attempt=game.attempt,
        status=game.status,
        stuck=playing and is_stuck(board, rules),
        score=game.score,
        moves=game.moves,
        undos=game.undos,
        hints=game.hints,
        trip=board.trip,
        elapsed_ms=game.elapsed_ms,
        clock_running=game.clock_running,
        played_at=game.last.at,
        away=not playing and game.away,
        high=game.high,
        board=board_view(game),
        legal=Legal(moves, legal_actions(game, bool(homeward))),
        safe=_safe_cards(game, homeward) if homeward else [],
        recycle_cost=0 if rules.scoring == "vegas" else recycle_cost(board, rules),
        ranked=game.mode.ranked and not game.hints,
        practice=game.dealt.practice is not None,
        race=game.race,
        contest=UNSET if game.race else game.dealt.contest or UNSET,
    )


def for_onlookers(shown: View) -> View:
    """A race's or a tournament's id lets its holder in, so a view of someone else's game leaves it out."""
    contest = shown.contest
    if contest and contest.kind == "tournament":
        contest = replace(contest, id=None)
    return replace(shown, race=None, contest=contest)


def board_view(game: Game) -> BoardView | None:
    return None if game.status == "paused" else visible(game.turn.board)


def visible(board: Board) -> BoardView:
    return BoardView(
        board.stock_size, board.waste, board.foundations, [*map(ColumnView, map(len, board.down), board.up)]
    )


def _safe_cards(game: Game, homeward: list[Card]) -> list[Card]:
    """Automatic play never fights the player: it rests after an undo, and leaves a card that was taken back."""
    if game.redoable:
        return []
    return [card for card in homeward if card not in game.taken_back and is_safe(game.board, card, game.rules)]
