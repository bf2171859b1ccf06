"""The streams in use, folded and kept in memory. What is here may be behind the log, but is never ahead of it."""

from collections.abc import Sequence
from typing import Any, Generic

from klondike.errors import Damaged
from klondike.game.records import Record
from klondike.store.budget import SLICE, Budget, off_loop
from klondike.store.databases.base import Database
from klondike.store.kinds import Kind, S, Stored, last_version, read_stream

GENERATION_EVENTS = 400_000  # Two generations are kept, and a state weighs about 300 bytes per event.
AT_ONCE = 100  # Events. So many or more are read within the budget, and folded in a thread.


class Cache(Generic[S]):
    def __init__(self, database: Database, kind: Kind[S]) -> None:
        self._database = database
        self._kind: Kind[S] = kind
        self._young: dict[str, S] = {}
        self._old: dict[str, S] = {}
        self._weight = 0
        self.budget = Budget()

    def __len__(self) -> int:
        return len(self._young) + len(self._old)

    def peek(self, stream_id: str) -> S | None:
        state = self._young.get(stream_id)
        if state is None and (state := self._old.pop(stream_id, None)):
            self._keep(state, state.last.version)
        return state

    async def get(self, stream_id: str) -> S | None:
        """Good enough to decide on, since the log's key refuses an event that was decided on an old state."""
        return self.peek(stream_id) or await self.fresh(stream_id)

    async def fresh(self, stream_id: str) -> S | None:
        """With everything that was committed before this call."""
        known = self.peek(stream_id)
        if known and not known.last.version:  # A stream that was known to be empty.
            self.forget(stream_id)
            known = None
        # The last known event is read again, to notice a stream that has been deleted.
        rows = await self._rows(stream_id, known.last.version if known else 1, AT_ONCE)
        if not rows:
            if known:
                self.forget(stream_id)
            return None
        if len(rows) < AT_ONCE:
            state = self._kind.fold(stream_id, rows[1:] if known else rows, known)
            return state and self.advance(state)
        reached = rows[0][0]
        del rows, known  # Whoever waits for a turn holds nothing.
        return await self._load(stream_id, reached)

    async def _load(self, stream_id: str, reached: int) -> S | None:
        version = await self._database.read(last_version, self._kind.prefix + stream_id)
        async with self.budget.turn(version - reached):
            state = self.peek(stream_id)  # Of a crowd that asks for one stream, only the first folds it.
            while (known := state.last.version if state else 0) < version:
                if not (rows := await self._rows(stream_id, known + 1, SLICE)):
                    return None  # It has just been deleted.
                state = await off_loop(self._kind.fold, stream_id, rows, state)
            return self.advance(state) if state and version else None

    async def _rows(self, stream_id: str, first: int, limit: int) -> Sequence[Stored]:
        return await self._database.read(read_stream, self._kind.prefix + stream_id, first, limit=limit)

    async def record(self, state: S, version: int) -> Record[Any]:
        """One of the events that led to this state."""
        if version == state.last.version:
            return state.last
        stream = self._kind.prefix + state.id
        try:
            return self._kind.record((await self._database.read(read_stream, stream, version, version))[0])
        except (ValueError, IndexError):
            raise Damaged(
                "The log of {stream} is damaged at event {version}.", stream=stream, version=str(version)
            ) from None

    def advance(self, state: S) -> S:
        """Take note of a committed state, and return the newest that is known."""
        known = self.peek(state.id)
        news = state.last.version - (known.last.version if known else 0)
        if known and news <= 0:
            return known
        self._keep(state, news)
        return state

    def forget(self, stream_id: str) -> None:
        self._young.pop(stream_id, None)
        self._old.pop(stream_id, None)

    def age(self) -> None:
        """Drop what has not been used since the last call."""
        self._young, self._old, self._weight = {}, self._young, 0

    def _keep(self, state: S, events: int) -> None:
        if self._weight > GENERATION_EVENTS:
            self.age()
            self._old.pop(state.id, None)
        self._weight += events if state.id in self._young else state.last.version + 10
        self._young[state.id] = state
