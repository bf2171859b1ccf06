"""Serving on beside a damaged stream, so that it costs that stream alone."""

import logging
import time
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from sqlalchemy import Column, Connection, bindparam, func, select

from klondike.errors import Damaged
from klondike.game.deal_history import Dated, DealHistory, Shown
from klondike.game.records import Record
from klondike.store.cache import Cache
from klondike.store.databases.base import Database
from klondike.store.databases.bulk import Write, updating
from klondike.store.kinds import DEAL_HISTORIES, Kind, S
from klondike.store.tables import events, racers, races

REPORT_SECONDS = 600


def report(damage: Damaged) -> None:
    """Log it, unless it has been logged lately: whoever met it is likely to try again."""
    _log_once(str(damage), int(time.time() // REPORT_SECONDS))


@lru_cache(maxsize=1024)
def _log_once(message: str, period: int) -> None:
    logging.getLogger(__name__).error("%s Run `klondike check`.", message)


class ReportingCache(Cache[S]):
    async def fresh(self, stream_id: str) -> S | None:
        try:
            return await Cache.fresh(self, stream_id)
        except Damaged as damage:
            report(damage)
            raise


class VersionedCache(ReportingCache[S]):
    """A log that is behind its row counts as damaged, since the next event would overwrite the only sign of a loss."""

    def __init__(self, database: Database, kind: Kind[S], owner: Column[Any]) -> None:
        """`owner` holds the stream's id, in a table whose rows note the version that they come from."""
        Cache.__init__(self, database, kind)
        self._noted = select(owner.table.c.version).where(owner == bindparam("id", type_=owner.type))

    async def fresh(self, stream_id: str) -> S | None:
        # The row comes first, so that an event in between can only put the log ahead.
        noted = 0 if self.peek(stream_id) else await self._database.read(self._version_in_row, stream_id)
        state = await ReportingCache.fresh(self, stream_id)
        version = state.last.version if state else 0
        if version >= noted:
            return state
        self.forget(stream_id)  # At once, since what is in memory is not compared again.
        if not await self._database.read(self._version_in_row, stream_id):  # It has just been erased.
            return None
        stream = self._kind.prefix + stream_id
        damage = (
            Damaged("The log of {stream} has lost its events after {version}.", stream=stream, version=str(version))
            if state
            else Damaged("The log of {stream} is missing.", stream=stream)
        )
        report(damage)
        raise damage

    def _version_in_row(self, connection: Connection, stream_id: str) -> int:
        return connection.scalar(self._noted, {"id": stream_id}) or 0


class DealHistories(ReportingCache[DealHistory]):
    """A damaged deal history reads as that of a player who has been shown the deal, so its player plays on.

    Its log still grows, for the day it is mended. Its entries stay as they were, since its history is unknown.
    """

    def __init__(self, database: Database) -> None:
        super().__init__(database, DEAL_HISTORIES)
        self.damaged: set[str] = set()

    async def fresh(self, stream_id: str) -> DealHistory | None:
        try:
            history = await super().fresh(stream_id)
        except Damaged:
            self.forget(stream_id)
            self.damaged.add(stream_id)
            version = await self._database.read(_last_version, DEAL_HISTORIES.prefix + stream_id)
            return DealHistory(stream_id, Record(version, 0, Shown("game")), (Dated(0, Shown("game")),))
        self.damaged.discard(stream_id)
        return history


def _last_version(connection: Connection, stream: str) -> int:
    return connection.scalar(select(func.max(events.c.version)).filter_by(stream=stream)) or 0


def games_of_race(connection: Connection, race: str) -> Sequence[str]:
    """For a race whose log cannot say."""
    return connection.scalars(select(racers.c.game).where(racers.c.race == race, racers.c.game.is_not(None))).all()


def closing_race(race: str) -> Write:
    return updating(races, [{"id": race, "due_at": None}])
