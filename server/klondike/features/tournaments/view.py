"""What is shown of a tournament. Its deals have no names until it is over."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Literal

from msgspec import Struct

from klondike.errors import Damaged, NotFound, Unavailable
from klondike.features.accounts.names import Named, names_of
from klondike.features.tournaments.organising import Organising
from klondike.game.entrant import Entrant, Round, entrant_id
from klondike.game.tournament import Tournament
from klondike.rules.options import Rules
from klondike.runtime.context import Context
from klondike.store.queries import tournaments

LISTED = 20  # How many public tournaments are on a page, and how many of the player's own.


class TournamentSummary(Struct):
    tournament: str
    state: Literal["upcoming", "running", "over"]
    name: str
    organiser: Named | None  # None for the server's weekly one.
    rules: Rules
    deals: int
    minutes: float
    closes_at: int
    closes_in_ms: int
    public: bool
    unlisted: bool  # Whether a moderator has taken it off the public list.
    players: int  # Those who have a rank on its table.
    starts_at: int | None
    starts_in_ms: int | None  # Until it starts.
    live: bool
    series: str | None


class TournamentView(TournamentSummary, tag="tournament"):
    organising: bool  # Whether this player may close it, and download its table.
    may_remove: bool  # Whether they may take players off its table, and put them back.
    removed: bool
    joined: bool  # Whether this player has signed up, or begun a round.
    round: int | None  # The current one of a live tournament,
    round_starts_in_ms: int | None  # which is less than 0 once that round has started.
    rounds: tuple[Round, ...]  # Those that this player has begun.
    deal_ids: tuple[str, ...] | None


class TournamentList(Struct, tag="tournaments"):
    public: list[TournamentSummary]
    own: list[TournamentSummary]
    next: int | None


class Views:
    def __init__(self, context: Context, organising: Organising) -> None:
        self._context, self._store, self._organising = context, context.store, organising

    async def one(self, player: str, tournament: Tournament) -> TournamentView:
        entrant = None
        with suppress(Damaged):  # A damaged entrant can play no round, but may still look on and organise.
            entrant = await self._store[Entrant].fresh(entrant_id(player, tournament.id))
        (summary,) = await self._summaries([tournament])
        opened = tournament.opened if tournament.announced.live and not tournament.is_closed else None
        return TournamentView(
            **{name: getattr(summary, name) for name in summary.__struct_fields__},
            organising=await self._organising.runs(player, tournament),
            may_remove=await self._organising.may_remove(player, tournament),
            removed=bool(entrant and entrant.removed),
            joined=bool(entrant and entrant.joined_at),
            round=opened.round if opened else None,
            round_starts_in_ms=opened.opens_at - self._context.clock() if opened else None,
            rounds=entrant.rounds if entrant else (),
            deal_ids=tournament.announced.deals if tournament.is_over else None,
        )

    async def listed(self, player: str, skip: int) -> TournamentList:
        with suppress(Unavailable, Damaged):  # The other tournaments are still worth listing.
            await self._organising.announce_weekly()
        public = await self._store.read(tournaments.public, skip, LISTED + 1)
        own = await self._store.read(tournaments.of_player, player, skip, LISTED + 1)
        pages = [await self.summaries(ids[:LISTED]) for ids in (public, own)]
        return TournamentList(pages[0], pages[1], skip + LISTED if public[LISTED:] or own[LISTED:] else None)

    async def running(self) -> list[TournamentSummary]:
        """For moderators: private ones too, the soonest to close first."""
        return await self.summaries(await self._store.read(tournaments.running, 10 * LISTED))

    async def summaries(self, ids: Sequence[str]) -> list[TournamentSummary]:
        """A damaged tournament is left out."""
        found = []
        for each in ids:
            with suppress(Damaged, NotFound):
                found.append(await self._context.find(Tournament, each))
        return await self._summaries(found)

    def _starts_in(self, tournament: Tournament) -> int | None:
        wait = (tournament.announced.starts_at or 0) - self._context.clock()
        return wait if wait > 0 and not tournament.is_closed else None

    async def _summaries(self, some: Sequence[Tournament]) -> list[TournamentSummary]:
        names = await names_of(self._store, {*filter(None, (each.announced.organiser for each in some))})
        sizes = await self._store.read(tournaments.sizes, [each.id for each in some])
        return [
            TournamentSummary(
                tournament=each.id,
                state="over" if each.is_over else "upcoming" if self._starts_in(each) else "running",
                name=each.announced.name,
                organiser=names.get(each.announced.organiser or ""),
                rules=each.announced.rules,
                deals=len(each.announced.deals),
                minutes=each.announced.limit_ms / 60_000,
                closes_at=each.closes_at,
                closes_in_ms=0 if each.is_closed else max(0, each.closes_at - self._context.clock()),
                public=each.public,
                unlisted=each.announced.public and not each.public,
                players=sizes.get(each.id, 0),
                starts_at=each.announced.starts_at,
                starts_in_ms=self._starts_in(each),
                live=each.announced.live,
                series=each.announced.series,
            )
            for each in some
        ]
