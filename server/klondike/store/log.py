"""Appending to the log. Whatever is asked for while one transaction commits shares the next."""

import asyncio
import logging
import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from operator import itemgetter

import msgspec
from msgspec import Struct

from klondike.errors import Unavailable
from klondike.store.databases.base import Conflict, Database, Outage
from klondike.store.databases.bulk import Values, Write, inserting, merged
from klondike.store.kinds import FORMAT, KINDS, State, stream_of
from klondike.store.queries import players
from klondike.store.tables import events

MAX_WAITING = 20_000
MAX_BATCH = 500  # The most changes in one commit.
LONG_BATCH = 1000  # A batch of more events than this, as when a guest signs in, is encoded in a thread.
# A commit costs as much as several moves, so under load a small batch waits to grow. A lone player never waits.
WORTH_A_COMMIT, GATHER = 16, 0.001
logger = logging.getLogger(__name__)


class _Change(Struct):
    states: Sequence[State]
    streams: list[str]
    also: Sequence[Write]
    outcome: asyncio.Future[None]


class Log:
    def __init__(
        self, database: Database, committed: Callable[[State], None], is_damaged: Callable[[State], bool]
    ) -> None:
        """The event of a damaged stream is appended, but its state is a stand-in, so no row is derived from it."""
        self._database, self._committed, self._is_damaged = database, committed, is_damaged
        self._waiting: list[_Change] = []
        self._busy: dict[str, asyncio.Future[None]] = {}  # By stream, the outcome of the change that is under way.
        self._writer: asyncio.Task[None] | None = None
        self.failed_at: float | None = None  # When the last commit failed, or None if it succeeded.
        self.on_batch: Callable[[int], None] = lambda size: None

    def __len__(self) -> int:
        return len(self._busy)

    async def append(self, *states: State, also: Sequence[Write] = ()) -> None:
        """Commit the last event of each state, then `also` in its order, then the derived rows: all of it, or nothing.

        Raises Conflict if any of the streams has moved on, and Unavailable if the outcome is unknown.
        """
        streams = [*map(stream_of, states)]
        for stream in streams:
            if rival := self._busy.get(stream):
                # The database would refuse this change too, but that would fail the whole batch that it is in.
                await asyncio.wait([rival])
                raise Conflict
        if len(self._waiting) >= MAX_WAITING:
            raise Unavailable("The server has too many moves waiting to be saved.")
        outcome = asyncio.get_running_loop().create_future()
        for stream in streams:
            self._busy[stream] = outcome
        self._waiting.append(_Change(states, streams, also, outcome))
        self._writer = self._writer or asyncio.create_task(self._write_all())
        await outcome

    async def drain(self) -> None:
        if self._writer:
            await asyncio.wait([self._writer])

    async def _write_all(self) -> None:
        try:
            while self._waiting:
                batch, self._waiting = self._waiting[:MAX_BATCH], self._waiting[MAX_BATCH:]
                await self._write(batch)
                if len(batch) > 1 and 0 < len(self._waiting) < WORTH_A_COMMIT:
                    await asyncio.sleep(GATHER)
        finally:
            self._writer = None

    async def _write(self, batch: list[_Change]) -> None:
        try:
            is_long = sum([len(change.states) for change in batch]) > LONG_BATCH
            sound = [state for change in batch for state in change.states if not self._is_damaged(state)]
            writes = await asyncio.to_thread(_writes, batch, sound) if is_long else _writes(batch, sound)
            await self._database.commit(writes)
        except Outage as outage:
            self.failed_at = time.monotonic()
            waiting, self._waiting = self._waiting, []  # These would wait as long, only to fail too.
            for change in batch + waiting:
                self._settle(change, Outage(outage.cause))
        except Exception as error:
            if len(batch) == 1:
                self._settle(batch[0], error)
            else:  # Halve the batch until the change at fault stands alone.
                await self._write(batch[: len(batch) // 2])
                await self._write(batch[len(batch) // 2 :])
        else:
            if self.failed_at is not None:
                logger.info("Moves are being saved again.")
            self.failed_at = None
            self.on_batch(len(batch))
            for change in batch:
                self._settle(change, None)
            # This comes after settling, so that the replies are scheduled ahead of the pushes.
            for state in sound:
                self._committed(state)

    def _settle(self, change: _Change, error: Exception | None) -> None:
        for stream in change.streams:
            self._busy.pop(stream, None)
        if change.outcome.cancelled():
            return
        if error:
            change.outcome.set_exception(error)
        else:
            change.outcome.set_result(None)


def _writes(batch: list[_Change], sound: list[State]) -> list[Write]:
    states = [state for change in batch for state in change.states]
    by_kind = defaultdict(list)
    for state in sound:
        by_kind[type(state)].append(state)
    # Every node takes its locks in one order, and players before their games, so that deadlocks are rare.
    return [
        inserting(events, sorted(map(event_row, states), key=itemgetter("stream"))),
        *_player_locks(states),
        *merged(change.also for change in batch),
        *(write for state, kind in KINDS.items() if state in by_kind for write in kind.writes(by_kind[state])),
    ]


def _player_locks(states: list[State]) -> list[Write]:
    """Once a player is deleted or has signed in, the log refuses anything more in their name."""
    live, undeleted = set[str](), set[str]()
    for state in states:
        kind = KINDS[type(state)]
        if player := kind.player_to_lock(state):
            (undeleted if isinstance(state.last.event, kind.after_sign_in) else live).add(player)
    return [players.locking_live(live), players.locking_undeleted(undeleted - live)]


def event_row(state: State) -> Values:
    last = state.last
    when = {"stream": stream_of(state), "version": last.version, "at": last.at}
    return when | {"format": FORMAT, "body": msgspec.json.encode(last.event).decode(), "request": last.request}
