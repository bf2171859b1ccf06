"""Reading a game's past: in turns, a slice at a time, and from an outline that is folded only once."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager

from klondike.errors import NotFound
from klondike.game.attempts import Outline
from klondike.game.events import GameEvent
from klondike.game.records import Record
from klondike.game.state import Game
from klondike.runtime.ids import could_be_id
from klondike.store import Store
from klondike.store.budget import SLICE, off_loop
from klondike.store.kinds import GAMES, Stored, last_version, read_stream

OUTLINED_EVENTS = 100_000  # In all outlines that are kept. An event weighs about 400 bytes there.
OUTLINE_EVENTS = 10  # What an outline weighs besides its events.


class Readings:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._kept: dict[str, tuple[Outline, int]] = {}  # By game, with its weight; the longest unused comes first.
        self._weight = 0

    def __len__(self) -> int:
        return len(self._kept)

    @asynccontextmanager
    async def of(self, game_id: str, events: int | None = 0) -> AsyncIterator[Outline]:
        """A turn at a game as it stands in the log, to read so many `events` more, or with None all of them.

        Keep nothing of the outline past the turn, and ask for no game from the cache during it: that takes a turn too.
        """
        version = await self._store.read(last_version, GAMES.prefix + game_id) if could_be_id(game_id) else 0
        if not version:
            raise NotFound("There is no such game.")
        unread = version - (self._kept[game_id][0].version if game_id in self._kept else 0)
        async with self._store.games.budget.turn(version if events is None else min(version, unread + events)):
            outline = self._keep(game_id, version)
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

    def age(self) -> None:
        self._kept, self._weight = {}, 0

    async def _slices(self, game_id: str, first: int, last: int) -> AsyncIterator[Sequence[Stored]]:
        for start in range(first, last + 1, SLICE):
            if not (rows := await self._store.read(read_stream, GAMES.prefix + game_id, start, last, SLICE)):
                raise NotFound("There is no such game.")  # It has just been deleted.
            yield rows

    def _keep(self, game_id: str, version: int) -> Outline:
        outline, weight = self._kept.pop(game_id, (Outline(), 0))
        self._weight += version + OUTLINE_EVENTS - weight
        while self._weight > OUTLINED_EVENTS and self._kept:
            self._weight -= self._kept.pop(next(iter(self._kept)))[1]
        self._kept[game_id] = outline, version + OUTLINE_EVENTS
        return outline


def _extend(outline: Outline, game_id: str, rows: Sequence[Stored]) -> None:
    known = outline.version  # Another reading may have come further since these rows were asked for.
    outline.extend(GAMES.replay(game_id, [row for row in rows if row[0] > known], outline.game if known else None))
