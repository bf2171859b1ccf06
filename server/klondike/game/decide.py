"""Judging an action: the event that it makes, or the reason why it is refused."""

from msgspec.structs import replace

from klondike.errors import IllegalAction
from klondike.game import actions, events
from klondike.game.actions import Action, CardAction
from klondike.game.events import Advice, GameEvent, Played, Result
from klondike.game.pace import is_hurried
from klondike.game.records import Record
from klondike.game.state import Game, evolve
from klondike.phrases import phrase, translatable
from klondike.rules.advice import useful_step
from klondike.rules.board import Board
from klondike.rules.moves import can_draw, judge
from klondike.rules.options import Rules
from klondike.rules.scoring import points_for
from klondike.rules.shortcuts import auto_move_line, can_finish, finish_line
from klondike.rules.steps import Draw, Line, Move

MAX_EVENTS = 10_000  # A game is read whole to be opened, so its length has to end somewhere.
NOT_STARTED = translatable("This game has not started.")

_CARD_ACTIONS = (Move, Draw, actions.AutoMove, actions.Finish)
_ENDINGS = {
    "won": translatable("This game is won."),
    "resigned": translatable("This game was given up."),
    "timed_out": translatable("This game's time is up."),
    "solved": translatable("This puzzle is solved."),
    "failed": translatable("This try at the puzzle is over."),
}


def decide(game: Game, action: Action, now: int, advice: Advice | None = None) -> GameEvent:
    """A hint gives `advice` if there is any, and the plain advice otherwise."""
    check_open(game, action, now)
    if isinstance(action, _CARD_ACTIONS):
        return _play(game, action, now)
    match action:
        case actions.Undo():
            if not game.turn.before:
                raise IllegalAction("There is nothing to undo.")
            if _turned_a_card_for_good(game):
                raise IllegalAction("A card that has turned up stays up during {mode}.", mode=phrase(game.mode.name))
            return events.Undone()
        case actions.Redo():
            if not game.redoable:
                raise IllegalAction("There is nothing to redo.")
            return events.Redone()
        case actions.Hint():
            return events.Hinted(advice or Advice(plain_advice(game), "unknown"))
        case actions.Pause():
            return events.Paused()
        case actions.Resume():
            if game.status != "paused":
                raise IllegalAction("The game is not paused.")
            return events.Resumed()
        case actions.Resign():
            return events.Resigned(pending_result(game))
        case actions.Restart():
            return events.Restarted(pending_result(game))


def check_open(game: Game, action: Action, now: int) -> None:
    """Refuse what the game's status rules out, wherever the cards lie."""
    mode = game.mode
    if mode.withheld and action.__struct_config__.tag in mode.withheld:
        if game.puzzle:
            raise IllegalAction("There is no pause or hint in a puzzle.")
        raise IllegalAction("There is no restart, pause or hint during {mode}.", mode=phrase(mode.name))
    if mode.shared_clock and (ends_at := game.ends_at) and not game.dealt_at <= now < ends_at:
        raise IllegalAction(NOT_STARTED if now < game.dealt_at else _ENDINGS["timed_out"])
    if game.last.version >= MAX_EVENTS and (game.is_over or not isinstance(action, actions.Resign)):
        raise IllegalAction("A game can have at most {most} actions. Start a new game on this deal.", most=MAX_EVENTS)
    if game.status == "playing" or isinstance(action, actions.Restart):
        return
    if game.is_over:
        raise IllegalAction(_ENDINGS[game.status])
    if not isinstance(action, actions.Resume | actions.Resign):
        raise IllegalAction("The game is paused.")


def legal_actions(game: Game, can_send_home: bool) -> list[str]:
    """The names of the actions that `decide` would accept, other than moves."""
    names, withheld = _possible_actions(game, can_send_home), game.mode.withheld
    return [name for name in names if name not in withheld] if withheld else names


def _possible_actions(game: Game, can_send_home: bool) -> list[str]:
    if game.last.version >= MAX_EVENTS:
        return [] if game.is_over else ["resign"]
    if game.status != "playing":
        return ["resume", "restart", "resign"] if game.status == "paused" else ["restart"]
    board, rules = game.turn.board, game.dealt.rules
    names = ["draw"] if can_draw(board, rules) else []
    if can_send_home:
        names.append("auto_move")
    if can_finish(board, rules):
        names.append("finish")
    if game.turn.before and not _turned_a_card_for_good(game):
        names.append("undo")
    if game.redoable:
        names.append("redo")
    names += ("hint", "pause", "restart", "resign")
    return names


def _turned_a_card_for_good(game: Game) -> bool:
    """Whether undo is barred, as it is where a player could otherwise look under every column by moves and undos."""
    before = game.turn.before
    return game.mode.turned_cards_stay and before is not None and game.board.face_down < before.board.face_down


def plain_advice(game: Game) -> CardAction | None:
    if can_finish(game.board, game.rules):
        return actions.Finish()
    return useful_step(game.board, game.rules, game.taken_back)


def pending_result(game: Game) -> Result | None:
    """What ending the attempt now would record: nothing if it has no move, has ended already, or is a puzzle."""
    return _result(game) if game.moves and not (game.is_over or game.puzzle) else None


def _result(game: Game) -> Result:
    high = game.high
    figures = high.foundation_cards, high.elapsed_ms, high.moves, high.score, game.undos, game.hints, game.pauses
    return Result(*figures, is_hurried(game))


def _play(game: Game, action: CardAction, now: int) -> Played:
    board, points, rules = game.turn.board, game.turn.points, game.dealt.rules
    steps = _steps(board, action, rules)
    for step in steps:
        # Finish recycles for free, so that the convenience is never a trap.
        if not (isinstance(action, actions.Finish) and isinstance(step, Draw)):
            points = max(0, points + points_for(board, step, rules))
        board = board.after(step, rules.draw)
    played = Played(action, steps, points)
    if not board.is_won:
        return played
    return replace(played, result=_result(evolve(game.id, game, Record(game.version + 1, now, played))))


def _steps(board: Board, action: CardAction, rules: Rules) -> Line:
    if isinstance(action, (Move, Draw)):
        return (judge(board, action, rules),)
    if isinstance(action, actions.AutoMove):
        steps, lack = auto_move_line(board), translatable("No card can go to a foundation.")
    else:
        steps, lack = finish_line(board, rules), translatable("The game cannot finish by itself yet.")
    if not steps:
        raise IllegalAction(lack)
    return steps
