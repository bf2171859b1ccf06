"""A club's page: the pinned notice, what is next, and past champions."""

from contextlib import suppress

from msgspec import Struct

from klondike.errors import BadRequest, Damaged, NotFound
from klondike.features.accounts import Accounts
from klondike.features.accounts.moderators import Actor, Note
from klondike.features.accounts.names import Named, names_of
from klondike.features.tournaments import Tournaments
from klondike.features.tournaments.view import TournamentSummary
from klondike.game.series import Series
from klondike.runtime.context import Context
from klondike.runtime.feature import Feature
from klondike.store.databases.base import Row
from klondike.store.queries import moderation, tournaments

LONGEST_NOTICE = 500
COMING, WINNERS = 5, 10


class Pinned(Struct):
    text: str
    at: int


class Winner(Struct):
    player: Named
    tournament: TournamentSummary


class Champion(Struct):
    player: Named
    series: str
    name: str
    season: int


class ClubView(Struct, tag="club"):
    pinned: Pinned | None
    next: list[TournamentSummary]  # These three list public tournaments only.
    winners: list[Winner]
    champions: list[Champion]


class Club(Feature):
    def __init__(self, context: Context, accounts: Accounts, tournaments: Tournaments) -> None:
        super().__init__(context)
        self._store, self._moderators = context.store, accounts.moderators
        self._views, self._seasons = tournaments.views, tournaments.seasons

    async def show(self) -> ClubView:
        pin = await self._store.read(moderation.latest, "pin")
        won = await self._store.read(tournaments.winners, WINNERS)
        names = await names_of(self._store, [row.winner for row in won])
        summaries = {each.tournament: each for each in await self._views.summaries([row.id for row in won])}
        return ClubView(
            pinned=Pinned(pin.detail, pin.at) if pin and pin.detail else None,
            next=await self._views.summaries(await self._store.read(tournaments.coming, COMING)),
            winners=[Winner(names[row.winner], summaries[row.id]) for row in won if row.id in summaries],
            champions=[
                each
                for row in {row.series: row for row in won[::-1] if row.series}.values()
                for each in await self._champions(row)
            ],
        )

    async def pin(self, by: Actor, typed: str) -> None:
        """The notice is kept in the moderators' log, where the latest one stands. An empty one takes it down."""
        text = "\n".join(" ".join(line.split()) for line in typed.strip().splitlines())
        if len(text) > LONGEST_NOTICE or "\0" in text:
            raise BadRequest("A notice is plain text of at most {most} characters.", most=LONGEST_NOTICE)

        async def do(note: Note) -> None:
            await self._store.database.commit(note("pin", detail=text))

        await self._moderators.act(by, do)

    async def _champions(self, latest: Row) -> list[Champion]:
        """Those of the last three seasons of a series, given its latest tournament that was won."""
        found = []
        with suppress(Damaged, NotFound):
            series = await self.context.find(Series, latest.series)
            for season in range(series.season_of(latest.number), 0, -1)[:3]:
                if champion := (await self._seasons.season("", series, season))[2]:
                    found.append(Champion(champion, series.id, series.planned.first.name, season))
        return found
