"""After an attempt: which move lost it, what would have won, and another try from there."""

from collections.abc import Callable
from contextlib import suppress

import msgspec
from msgspec import Struct

from klondike.errors import BadRequest, Forbidden, NotFound
from klondike.game import attempts
from klondike.game.decide import MAX_EVENTS
from klondike.game.events import Practice
from klondike.game.standing import Showing
from klondike.game.state import Game, Turn
from klondike.game.view import BoardView, visible
from klondike.rules.steps import Line
from klondike.services import jobs
from klondike.services.context import Context
from klondike.services.history import History
from klondike.services.play import Play
from klondike.services.sightings import Sightings
from klondike.services.workers import Workers
from klondike.solver import Autopsy, Verdict
from klondike.store import games
from klondike.store.database import Conflict

SECONDS = 10.0  # Of CPU, for one review.


class Review(Struct, tag="review"):
    game: str
    attempt: int
    deal_verdict: Verdict
    final_verdict: Verdict
    losing_version: int | None
    winning_line: Line | None
    timeline: list[tuple[int, Verdict]]  # Each position of the final line, by the version that made it.
    retry_version: int | None  # The last position that is known to be winnable, unless the attempt won.
    retry_line: Line
    retry_boards: list[BoardView]  # That position, and the one after each step.


class ReviewProgress(Struct, tag="review_progress"):
    game: str
    attempt: int
    fraction: float


class Reviews:
    def __init__(self, context: Context, sightings: Sightings, history: History, play: Play, workers: Workers) -> None:
        self._context, self._store = context, context.store
        self._sightings, self._history, self._play, self._workers = sightings, history, play, workers

    async def ended(self, player: str, game_id: str, attempt: int | None, by: Showing) -> tuple[Game, int]:
        """The owner's look at the hidden cards of an attempt with a result: by default, of the last such."""
        game = await self._context.game(game_id)
        await self._sightings.check_owner(player, game)
        if game.racing:
            raise Forbidden("A race's games stay closed until the race is over.")
        if attempt is not None and not 1 <= attempt <= game.attempt:
            raise NotFound("The game has no such attempt.")
        ended = [row.attempt for row in await self._store.read(games.results_of, game.id)]
        if not ended or (attempt is not None and attempt not in ended):
            raise Forbidden("This opens once the attempt has ended, after at least one move.")
        await self._sightings.note(player, game.dealt.deal, by)
        return await self._context.game(game_id), attempt or ended[-1]

    async def review(self, player: str, game_id: str, attempt: int, push: Callable[[bytes], object]) -> Review:
        game, attempt = await self.ended(player, game_id, attempt, "review")
        if kept := await self._store.read(games.review_of, game.id, attempt):
            with suppress(msgspec.DecodeError):
                return msgspec.json.decode(kept, type=Review)

        def report(fraction: float) -> None:
            push(msgspec.json.encode(ReviewProgress(game.id, attempt, round(fraction, 2))))

        line = await self._line(game, attempt)
        boards = [turn.board for turn in line]
        if boards[-1].is_won:
            won: Verdict = "winnable"
            found = Autopsy((won,) * len(boards), None, ())
        else:
            found = await self._workers.run(player, jobs.autopsy, boards, game.rules, SECONDS, progress=report)
        review = _written_up(game, attempt, line, found)
        with suppress(Conflict):
            await self._store.write(games.keep_review, game.id, attempt, msgspec.json.encode(review).decode())
        return review

    async def practise(self, player: str, request: str, game_id: str, attempt: int, version: int) -> Game:
        """An unranked game from the position at one of the attempt's versions."""
        game, attempt = await self.ended(player, game_id, attempt, "practice")
        versions = await self._history.study(game, lambda versions: attempts.versions_of(versions, attempt))
        then = next((each for each in versions if each.version == version), None)
        if not then or then.board.is_won:
            raise BadRequest("A practice game starts from a version of that attempt, before any win.")
        earlier = game.dealt.practice.steps if game.dealt.practice else ()
        start = Practice((*earlier, *(step for turn in then.line() for step in turn.steps)), then.turn.points)
        if len(start.steps) > MAX_EVENTS:
            raise BadRequest(f"A practice game can start at most {MAX_EVENTS:,} moves into a deal.")
        return await self._play.new_game(player, request, game.dealt.deal, game.rules, practice=start)

    async def _line(self, game: Game, attempt: int) -> list[Turn]:
        versions = await self._history.study(game, lambda versions: attempts.versions_of(versions, attempt))
        opening, *rest = versions[-1].line()
        return [msgspec.structs.replace(opening, version=versions[0].version), *rest]


def _written_up(game: Game, attempt: int, line: list[Turn], found: Autopsy) -> Review:
    lost, steps = found.losing_index, tuple(found.line)
    retry = None if not steps else line[lost - 1] if lost else line[-1]
    boards = [retry.board] if retry else []
    for step in steps:
        boards.append(boards[-1].after(step, game.rules.draw))
    return Review(
        game=game.id,
        attempt=attempt,
        deal_verdict=found.verdicts[0],
        final_verdict=found.verdicts[-1],
        losing_version=line[lost].version if lost else None,
        winning_line=steps if lost else None,
        timeline=[(turn.version, verdict) for turn, verdict in zip(line, found.verdicts, strict=True)],
        retry_version=retry.version if retry else None,
        retry_line=steps,
        retry_boards=[*map(visible, boards)],
    )
