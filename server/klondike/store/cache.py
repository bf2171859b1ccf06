"""The streams in use, folded and kept in memory. What is here may be behind the log, but is never ahead of it."""

from collections.abc import Sequence
from typing import Any, Generic

from cachetools import TTLCache
from sqlalchemy import Connection, select

from klondike.errors import Damaged
from klondike.game.records import Record
from klondike.store import damage
from klondike.store.budget import SLICE, Budget, off_loop
from klondike.store.databases.base import Database
from klondike.store.kinds import Kind, S, State, Stored, last_version, read_stream

KEPT_EVENTS, KEPT_SECONDS = 600_000, 240  # For each kind. A state takes about 300 bytes for each of its events.
LONG_READ = 100  # A read of this many events waits for its turn in the budget, and is folded in a thread.


class Cache(Generic[S]):
    def __init__(self, database: Database, kind: Kind[S], budget: Budget) -> None:
        self._database, self._kind, self._budget = database, kind, budget
        self.kept: TTLCache[str, S] = TTLCache(KEPT_EVENTS, KEPT_SECONDS, getsizeof=_weight)
        self.damaged: set[str] = set()  # The ids of the damaged streams that now read as a stand-in.

    def peek(self, stream_id: str) -> S | None:
        return self.kept.get(stream_id)

    async def get(self, stream_id: str) -> S | None:
        """The state may be behind the log. It is safe to decide on, since the log refuses an event decided too late."""
        return self.peek(stream_id) or await self.fresh(stream_id)

    async def fresh(self, stream_id: str) -> S | None:
        """The state includes every event that was committed before this call."""
        try:
            state = await self._read_whole(stream_id)
        except Damaged as found:
            damage.report(found)
            self.forget(stream_id)
            version = await self._database.read(last_version, self._kind.prefix + stream_id)
            if not (stand_in := self._kind.stand_in(stream_id, version)):
                raise
            self.damaged.add(stream_id)
            return stand_in
        self.damaged.discard(stream_id)
        return state

    async def record(self, state: S, version: int) -> Record[Any]:
        """One of the events that led to this state."""
        if version == state.last.version:
            return state.last
        try:
            return self._kind.record((await self._rows(state.id, version, 1))[0])
        except (ValueError, IndexError):
            where = {"stream": self._kind.prefix + state.id, "version": str(version)}
            raise Damaged("The log of {stream} is damaged at event {version}.", **where) from None

    def advance(self, state: S) -> S:
        """Takes note of a committed state, and returns the newest that is known."""
        known = self.peek(state.id)
        if known and known.last.version >= state.last.version:
            return known
        self.kept[state.id] = state
        return state

    def forget(self, stream_id: str) -> None:
        self.kept.pop(stream_id, None)

    async def _read_whole(self, stream_id: str) -> S | None:
        """Refuses a log that is behind its row: it has lost events, and the next event would hide the loss."""
        # The row is read first, so that an event between the two reads can only put the log ahead.
        is_checked = self.peek(stream_id) or "version" not in self._kind.keys[0].table.c
        noted = 0 if is_checked else await self._database.read(self._version_in_row, stream_id)
        state = await self._read(stream_id)
        if (state.last.version if state else 0) >= noted:
            return state
        self.forget(stream_id)
        if not await self._database.read(self._version_in_row, stream_id):  # The stream has just been erased.
            return None
        stream = self._kind.prefix + stream_id
        if not state:
            raise Damaged("The log of {stream} is missing.", stream=stream)
        version = str(state.last.version)
        raise Damaged("The log of {stream} has lost its events after {version}.", stream=stream, version=version)

    async def _read(self, stream_id: str) -> S | None:
        known = self.peek(stream_id)
        if known and not known.last.version:  # This was a placeholder for a stream without events.
            self.forget(stream_id)
            known = None
        # The last known event is read again, to notice a stream that has been deleted.
        rows = await self._rows(stream_id, known.last.version if known else 1, LONG_READ)
        if not rows:
            if known:
                self.forget(stream_id)
            return None
        if len(rows) < LONG_READ:
            state = self._kind.fold(stream_id, rows[1:] if known else rows, known)
            return state and self.advance(state)
        reached = rows[0][0]
        del rows, known  # Many readers may be waiting for a turn, so none of them should hold any memory.
        return await self._read_in_turn(stream_id, reached)

    async def _read_in_turn(self, stream_id: str, reached: int) -> S | None:
        version = await self._database.read(last_version, self._kind.prefix + stream_id)
        async with self._budget.turn(version - reached):
            state = self.peek(stream_id)  # When a crowd asks for one stream, only the first has to fold it.
            while (known := state.last.version if state else 0) < version:
                if not (rows := await self._rows(stream_id, known + 1, SLICE)):
                    return None  # The stream has just been erased.
                state = await off_loop(self._kind.fold, stream_id, rows, state)
            return self.advance(state) if state and version else None

    async def _rows(self, stream_id: str, first: int, limit: int) -> Sequence[Stored]:
        return await self._database.read(read_stream, self._kind.prefix + stream_id, first, limit=limit)

    def _version_in_row(self, connection: Connection, stream_id: str) -> int:
        key = self._kind.keys[0]
        return connection.scalar(select(key.table.c.version).where(key == stream_id)) or 0


def _weight(state: State) -> int:
    return min(state.last.version + 10, KEPT_EVENTS)
