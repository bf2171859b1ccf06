"""A game as a file: JSON Lines, a header and then a line per action. docs/formats.md describes it."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Literal, TypeVar

import msgspec
from msgspec import UNSET, Meta, Struct, UnsetType

from klondike.errors import BadRequest, IllegalAction
from klondike.game import actions
from klondike.game.actions import Action
from klondike.game.decide import MAX_EVENTS, decide
from klondike.game.events import Advice, Dealt, GameEvent, Practice, RaceEnded, TimedOut, action_behind
from klondike.game.records import Record
from klondike.game.shapes import misfit
from klondike.game.state import Game, evolve
from klondike.rules.board import Board
from klondike.rules.cards import DECK
from klondike.rules.deals import pack, unpack
from klondike.rules.formats.text import decoded
from klondike.rules.moves import judge
from klondike.rules.options import Choices, Rules
from klondike.rules.scoring import points_for
from klondike.rules.steps import CardName, Line

MAX_LOG_BYTES = 5_000_000

T = TypeVar("T")

_UNRECORDED = (Advice(None, "unknown"), Advice(None, "unknown", reason=""))  # A transcript keeps only each hint's kind.


class Contested(Struct, omit_defaults=True):
    """What the first attempt was played for. It names no player and no id, since a log may be passed on."""

    kind: str
    outcome: str | None = None
    place: int | None = None
    round: int | None = None


class Header(Struct):
    format: Literal["klondike-game"]
    version: Literal[1]
    cards: tuple[CardName, ...]
    rules: Choices = Choices()
    deal: str | None = None
    start: Annotated[Line, Meta(max_length=MAX_EVENTS)] | None = None  # The steps before a practice game.
    contest: Contested | UnsetType = UNSET


class Act(Struct):
    ms: Annotated[int, Meta(ge=0, le=10**13)]  # Since the deal.
    action: Action


def acts(records: Sequence[Record[GameEvent]]) -> Iterator[Act]:
    for record in records:
        timed_out = isinstance(record.event, (RaceEnded, TimedOut)) and record.event.result
        if action := actions.Resign() if timed_out else action_behind(record.event):
            yield Act(record.at - records[0].at, action)


def write_transcript(dealt: Dealt, records: Sequence[Record[GameEvent]], contest: Contested | None = None) -> str:
    """For a practice game, `dealt` must hold the steps from the deal to its start."""
    rules = Choices(dealt.rules.draw, dealt.rules.scoring, dealt.rules.passes)
    start = dealt.practice.steps if dealt.practice else None
    played = list(acts(records))
    header = Header("klondike-game", 1, unpack(dealt.cards), rules, dealt.deal, start, contest or UNSET)
    return msgspec.json.Encoder().encode_lines([header, *played]).decode()


def read_transcript(saved: bytes, game_id: str, player: str, deal: str, now: int) -> list[Game]:
    """The game at each version, as the rules judge it, dated so that it ends `now`."""
    if len(saved) > MAX_LOG_BYTES:
        raise BadRequest(f"A game log can be at most {MAX_LOG_BYTES // 10**6} MB.")
    numbered = enumerate(decoded(saved).splitlines(), start=1)
    lines = [(number, line.strip()) for number, line in numbered if line.strip() and line[:3] != "```"]
    if not lines:
        raise BadRequest("The game log is empty.")
    if len(lines) > MAX_EVENTS + 1:
        raise BadRequest(f"A game can have at most {MAX_EVENTS:,} actions.")
    header = _parse(*lines[0], Header)
    played = [(number, _parse(number, line, Act)) for number, line in lines[1:]]
    if sorted(header.cards) != sorted(DECK):
        raise BadRequest(f"Line {lines[0][0]}: `cards` must hold each of the 52 cards once.")
    dealt_at = max(0, now - max((act.ms for _, act in played), default=0))
    rules, number = header.rules.rules(), lines[0][0]
    try:
        dealt = Dealt(player, deal, pack(header.cards), rules, _practice(header, rules), imported=True)
        games = [evolve(game_id, None, Record(1, dealt_at, dealt))]
        for number, act in played:  # noqa: B007
            games.append(_after(games[-1], act.action, min(now, max(dealt_at + act.ms, games[-1].last.at))))
    except IllegalAction as objection:
        raise BadRequest(f"Line {number}: {objection}") from None
    return games


def played_out(game_id: str, dealt: Dealt, dealt_at: int, played: Sequence[Act]) -> list[Game]:
    """The game at each version, for actions that are known to be legal."""
    games = [evolve(game_id, None, Record(1, dealt_at, dealt))]
    for act in played:
        games.append(_after(games[-1], act.action, dealt_at + act.ms))
    return games


def _after(game: Game, action: Action, at: int) -> Game:
    event = decide(game, action, at, _UNRECORDED[action == actions.Hint(fair=True)])
    return evolve(game.id, game, Record(game.version + 1, at, event))


def _parse(number: int, line: str, shape: type[T]) -> T:
    try:
        return msgspec.json.decode(line, type=shape, strict=False)
    except (msgspec.DecodeError, RecursionError):
        what = "the header of a Klondike game log" if shape is Header else "an action"
        raise BadRequest(f"Line {number} is not {what}. {misfit(line, shape)}") from None


def _practice(header: Header, rules: Rules) -> Practice | None:
    if header.start is None:
        return None
    board, points = Board.dealt(header.cards), 0
    for step in header.start:
        points = max(0, points + points_for(board, judge(board, step, rules), rules))
        board = board.after(step, rules.draw)
    if board.is_won:
        raise IllegalAction("A practice game cannot start from a win.")
    return Practice(header.start, points)
