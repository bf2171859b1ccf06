"""A game as its events leave it. `evolve` applies facts and judges nothing."""

from collections.abc import Iterable, Iterator
from typing import Literal, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from klondike.game import events
from klondike.game.events import Contest, Dealt, Extended, GameEvent
from klondike.game.modes import RACE, SOLO, Mode, mode_of
from klondike.game.records import Record
from klondike.rules import scoring
from klondike.rules.board import Board
from klondike.rules.cards import Card
from klondike.rules.deals import PUZZLE, unpack
from klondike.rules.options import Rules
from klondike.rules.steps import Line

Status: TypeAlias = Literal["playing", "paused", "won", "resigned", "timed_out", "solved", "failed"]

LONGEST_GAP_MS = 5 * 60_000  # So that a game left open overnight keeps a sensible time.


class Turn(Struct, frozen=True, gc=False):
    """A position on the current line of play, and the card action that made it."""

    board: Board
    points: int
    steps: Line = ()
    version: int = 0
    before: "Turn | None" = None
    at: int = 0  # When it was first played: a redo keeps that, since a held key redoes faster than any hand plays.


class Redoable(Struct, frozen=True, gc=False):
    turn: Turn
    then: "Redoable | None"


class HighPoint(Struct, frozen=True, gc=False):
    foundation_cards: int = 0
    elapsed_ms: int = 0
    moves: int = 0
    score: int = 0  # The standard score, whatever the game's scoring.


class Game(Struct, frozen=True, gc=False):
    id: str
    dealt: Dealt
    dealt_at: int
    last: Record[GameEvent]
    turn: Turn
    mode: Mode
    attempt: int = 1
    status: Status = "playing"
    redoable: Redoable | None = None
    moves: int = 0
    undos: int = 0
    hints: int = 0
    pauses: int = 0
    elapsed_ms: int = 0
    high: HighPoint = HighPoint()
    home_at: tuple[int, ...] = ()  # The clock when one card was first home, when two were, and so on.
    taken_back: frozenset[Card] = frozenset()  # Cards that have left a foundation: the player wants them down.
    extended: Extended = Extended(0, 0)  # All the time that it has been given back.

    @property
    def version(self) -> int:
        return self.last.version

    @property
    def rules(self) -> Rules:
        return self.dealt.rules

    @property
    def board(self) -> Board:
        return self.turn.board

    @property
    def contest_kind(self) -> str | None:
        return self.dealt.contest.kind if self.dealt.contest else None

    @property
    def race(self) -> str | None:
        return self.dealt.contest.id if self.dealt.contest and self.dealt.contest.kind == "race" else None

    @property
    def puzzle(self) -> str | None:
        return self.dealt.deal.removeprefix(PUZZLE) if self.dealt.deal.startswith(PUZZLE) else None

    @property
    def ends_at(self) -> int | None:
        """When the game's time is up, or None if it has no limit."""
        contest = self.dealt.contest
        return self.dealt_at + contest.limit_ms + self.extended.ms if contest and self.mode.shared_clock else None

    @property
    def racing(self) -> bool:
        """Whether the game belongs to a race that is not over yet."""
        return self.mode is RACE

    @property
    def is_over(self) -> bool:
        return self.status not in ("playing", "paused")

    @property
    def away(self) -> bool:
        """Whether it is paused because its player left."""
        return isinstance(self.last.event, events.Paused) and self.last.event.away

    @property
    def clock_running(self) -> bool:
        return self.status == "playing" and (self.moves > 0 or self.mode.shared_clock)

    @property
    def score(self) -> int:
        return scoring.score(self.turn.board, self.turn.points, self.elapsed_ms, self.dealt.rules)

    def line(self) -> list[Turn]:
        """The attempt without what was undone, from its opening."""
        turns = [self.turn]
        while turns[-1].before:
            turns.append(turns[-1].before)
        return turns[::-1]

    def steps(self) -> Line:
        """The steps of `line`."""
        return tuple(step for turn in self.line() for step in turn.steps)


def replay(game_id: str, records: Iterable[Record[GameEvent]]) -> Iterator[Game]:
    """The game at each of its versions."""
    game = None
    for record in records:
        game = evolve(game_id, game, record)
        yield game


def evolve(game_id: str, game: Game | None, record: Record[GameEvent]) -> Game:
    event = record.event
    if game is None or isinstance(event, Dealt):
        if game or not isinstance(event, Dealt):
            raise ValueError("a game is dealt once, by its first event")
        if heat := event.heat:
            event = replace(event, heat=None, contest=Contest("race", heat.race, heat.ends_at - record.at))
        return _begun(Game(game_id, event, record.at, record, _opening(event), mode_of(event)))

    if isinstance(event, Extended):
        game = replace(game, extended=Extended(game.extended.ms + event.ms, event.until))
    game = replace(game, last=record, elapsed_ms=_clock(game, record.at))
    turn, redoable = game.turn, game.redoable
    if isinstance(event, events.Played):
        board = _after(turn.board, event.steps, game.dealt.rules)
        game = _advance(game, Turn(board, event.points, event.steps, record.version, turn, record.at), None)
        return replace(game, status=event.verdict) if event.verdict else game
    match event:
        case events.Undone() if turn.before:
            kept = _taken_back(game, turn.before.board)
            game = replace(game, status=event.verdict) if event.verdict else game
            return replace(
                game, turn=turn.before, redoable=Redoable(turn, redoable), undos=game.undos + 1, taken_back=kept
            )
        case events.Redone() if redoable:
            again = replace(redoable.turn, version=record.version, before=turn)
            return _advance(game, again, redoable.then)
        case events.Hinted():
            return replace(game, hints=game.hints + 1)
        case events.Paused():
            return replace(game, status="paused", pauses=game.pauses + 1)
        case events.Resumed():
            return replace(game, status="playing")
        case events.Resigned():
            return replace(game, status="resigned")
        case events.TimedOut():
            return replace(game, status="timed_out")
        case events.Restarted():
            opening = game.line()[0]
            return _begun(Game(game_id, game.dealt, game.dealt_at, record, opening, game.mode, game.attempt + 1))
        case Extended():
            return game
        case events.RaceEnded():
            return replace(game, mode=SOLO, status=game.status if game.is_over else "timed_out")
    raise ValueError("there is nothing to undo or redo")


def _begun(game: Game) -> Game:
    """A practice game may begin with cards home, and those are its high point until more follow."""
    if not (cards := game.board.foundation_cards):
        return game
    return replace(game, high=HighPoint(cards, 0, 0, game.turn.points), home_at=(0,) * cards)


def _opening(dealt: Dealt) -> Turn:
    board = Board.dealt(unpack(dealt.cards))
    if start := dealt.practice:
        return Turn(start.board or _after(board, start.steps, dealt.rules), start.points)
    return Turn(board, 0)


def _after(board: Board, steps: Line, rules: Rules) -> Board:
    for step in steps:
        board = board.after(step, rules.draw)
    return board


def _clock(game: Game, now: int) -> int:
    if not game.clock_running:
        return game.elapsed_ms
    if game.mode.shared_clock and (ends_at := game.ends_at):
        return max(game.elapsed_ms, min(now, ends_at) - game.dealt_at - game.extended.ms)
    return game.elapsed_ms + min(now - game.last.at, LONGEST_GAP_MS)


def _advance(game: Game, turn: Turn, redoable: Redoable | None) -> Game:
    moves = game.moves + len(turn.steps)
    if turn.board.foundations is game.turn.board.foundations:
        return replace(game, turn=turn, redoable=redoable, moves=moves)
    cards, high = turn.board.foundation_cards, game.high
    return replace(
        game,
        turn=turn,
        redoable=redoable,
        moves=moves,
        high=HighPoint(cards, game.elapsed_ms, moves, turn.points) if cards > high.foundation_cards else high,
        home_at=game.home_at + (game.elapsed_ms,) * (cards - high.foundation_cards),
        taken_back=_taken_back(game, turn.board),
        status="won" if cards == 52 else "playing",
    )


def _taken_back(game: Game, board: Board) -> frozenset[Card]:
    if board.foundation_cards >= game.board.foundation_cards:
        return game.taken_back
    return game.taken_back | (game.board.cards_on_foundations() - board.cards_on_foundations())
