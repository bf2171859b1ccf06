"""Reading a game's past: in turns, a slice at a time, and from an outline that is folded only once."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager

from klondike.errors import NotFound
from klondike.game.attempts import Outline
from klondike.game.events import GameEvent
from klondike.game.records import Record
from klondike.game.state import Game
from klondike.runtime.context import Context
from klondike.runtime.ids import could_be_id
from klondike.store.budget import SLICE, off_loop
from klondike.store.kinds import Stored, last_version, read_stream
from klondike.store.streams.games import GAMES

OUTLINED_EVENTS = 100_000  # The most events in all cached outlines together. Each takes about 400 bytes.
OUTLINE_EVENTS = 10  # What an outline weighs besides its events.


class Outlines:
    def __init__(self, context: Context) -> None:
        self._store = context.store
        # By game: its outline, and the version that it is being extended to.
        self._kept = context.cache("outlines", OUTLINED_EVENTS, lambda kept: kept[1] + OUTLINE_EVENTS)

    @asynccontextmanager
    async def of(self, game_id: str, events: int | None = 0) -> AsyncIterator[Outline]:
        """Waits for a turn, and lends the game's outline. `events` is how many more the caller will read; None is all.

        Do not keep the outline after the turn. Do not load a stream during it, since that needs a turn of its own.
        """
        version = await self._store.read(last_version, GAMES.prefix + game_id) if could_be_id(game_id) else 0
        if not version:
            raise NotFound("There is no such game.")
        unread = version - self._kept.get(game_id, (Outline(), 0))[0].version
        async with self._store.budget.turn(version if events is None else min(version, unread + events)):
            outline, _ = self._kept.get(game_id, (Outline(), 0))
            self._kept[game_id] = outline, version
            async for rows in self._slices(game_id, outline.version + 1, version):
                await off_loop(_extend, outline, game_id, rows)
            yield outline

    async def versions(self, outline: Outline, first: int, last: int) -> list[Game]:
        found: list[Game] = []
        game_id, start = outline.game.id, outline.checkpoint_before(first)
        async for rows in self._slices(game_id, start.version + 1 if start else 1, last):
            found += await off_loop(list, GAMES.replay(game_id, rows, start))
            start = found[-1]
        return [game for game in found if game.version >= first]

    async def records(self, game_id: str, last: int) -> list[Record[GameEvent]]:
        found: list[Record[GameEvent]] = []
        async for rows in self._slices(game_id, 1, last):
            found += await off_loop(list, map(GAMES.record, rows))
        return found

    async def _slices(self, game_id: str, first: int, last: int) -> AsyncIterator[Sequence[Stored]]:
        for start in range(first, last + 1, SLICE):
            if not (rows := await self._store.read(read_stream, GAMES.prefix + game_id, start, last, SLICE)):
                raise NotFound("There is no such game.")  # The game has just been deleted.
            yield rows


def _extend(outline: Outline, game_id: str, rows: Sequence[Stored]) -> None:
    known = outline.version  # Another reading may have come further since these rows were asked for.
    outline.extend(GAMES.replay(game_id, [row for row in rows if row[0] > known], outline.game if known else None))
