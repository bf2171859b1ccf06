"""What a game was played for, and how that ended. Every list and file takes it from here, and not from the cards."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Literal

import msgspec
from msgspec import Struct

from klondike.errors import Damaged
from klondike.features.accounts.names import Named, names_of
from klondike.features.deals.access import Access
from klondike.game.duellist import Opponent
from klondike.game.rating import Outcome
from klondike.game.tournament import Tournament
from klondike.store import Store
from klondike.store.databases.base import Row
from klondike.store.queries import duels, races


class PlayedFor(Struct):
    kind: Literal["race", "duel", "tournament"]
    id: str | None = None  # Null for a private race or tournament that the reader took no part in.
    outcome: Outcome | None = None  # Null until it is over, and always for a round.
    opponent: Named | None = None  # Set for a duel that is over.
    level: int | None = None  # The opponent's level, if they are a house player.
    place: int | None = None  # The player's place in a race.
    racers: int | None = None  # How many took part in that race.
    round: int | None = None  # The number of a tournament's round.
    name: str | None = None  # The tournament's name, which is withheld whenever its id is.
    weekly: bool = False  # Whether the tournament is the server's own, whose name each page translates.


class Outcomes:
    def __init__(self, store: Store, access: Access) -> None:
        self._store, self._access = store, access

    async def of(self, rows: Sequence[Row], onlooker: str | None = None) -> dict[str, PlayedFor]:
        """What each of these rows of `games` was played for, as `onlooker` may see it, or else the game's player."""
        found = await self._duels([row.id for row in rows if row.contest == "duel"])
        found |= await self._races([row for row in rows if row.contest == "race"])
        found |= {row.id: await self._round(row) for row in rows if row.contest == "tournament"}
        for each in found.values():
            is_named = (
                onlooker is None
                or each.kind == "duel"
                or await self._access.may_name(onlooker, each.kind, each.id or "")
            )
            if not is_named:
                each.id = each.name = None
        return found

    async def _duels(self, ids: Sequence[str]) -> dict[str, PlayedFor]:
        ended = await self._store.read(duels.by_ids, ids) if ids else {}
        opponents = {duel: msgspec.json.decode(row.opponent, type=Opponent) for duel, row in ended.items()}
        names = await names_of(self._store, [each.player for each in opponents.values()])
        return {duel: PlayedFor("duel", duel) for duel in ids} | {
            duel: PlayedFor("duel", duel, ended[duel].outcome, names[each.player], each.house)
            for duel, each in opponents.items()
        }

    async def _races(self, rows: Sequence[Row]) -> dict[str, PlayedFor]:
        found = {row.id: PlayedFor("race", row.contest_id) for row in rows}
        placings = await self._store.read(races.placings, [*found], {row.contest_id for row in rows}) if rows else {}
        for game, placing in placings.items():
            found[game].place, found[game].racers = placing.place, placing.racers
            if placing.due_at is None:
                found[game].outcome = _race_outcome(placing)
        return found

    async def _round(self, row: Row) -> PlayedFor:
        played = PlayedFor("tournament", row.contest_id)
        with suppress(Damaged):
            if tournament := await self._store[Tournament].get(row.contest_id):
                announced = tournament.announced
                played.round, played.name = announced.deals.index(row.deal) + 1, announced.name
                played.weekly = announced.organiser is None
        return played


def _race_outcome(placing: Row) -> Outcome:
    if placing.place is None:
        return "void"
    return "won" if placing.won else "drawn" if placing.place == 1 else "lost"
