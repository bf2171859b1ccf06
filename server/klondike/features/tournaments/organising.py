"""Announcing and closing tournaments, and changing who is on their tables."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import UTC, datetime, time, timedelta
from functools import partial

from msgspec.structs import replace

from klondike.errors import BadRequest, Forbidden, IllegalAction, NotFound, RateLimited
from klondike.features.accounts import Accounts
from klondike.features.accounts.acts import ActName
from klondike.features.accounts.moderators import Actor, Note, unlogged
from klondike.features.deals.dealer import Dealer
from klondike.features.deals.ids import day_of
from klondike.features.play.timed_games import TimedGames
from klondike.game.entrant import Entrant, Reinstated, Removed, entrant_id
from klondike.game.series import Series
from klondike.game.tournament import BREAK_MS, LEAD_MS, Announced, Closed, Ended, Listed, Opened, Plan, Tournament
from klondike.rules.options import Rules
from klondike.runtime.cancelling import forbid_cancelling
from klondike.runtime.context import Context
from klondike.runtime.ids import could_be_id, derived_id
from klondike.runtime.tasks import with_retries
from klondike.store.databases.base import Conflict
from klondike.store.queries import deals, games, players, tournaments
from klondike.store.streams.tournaments import locking_open

LONGEST_DAYS = 90
WEEKLY_ROUNDS, WEEKLY_LIMIT_MS = 5, 10 * 60_000


class Organising:
    def __init__(self, context: Context, accounts: Accounts, dealer: Dealer, timed_games: TimedGames) -> None:
        self._context, self._store = context, context.store
        self._sessions, self._moderators = accounts.sessions, accounts.moderators
        self._dealer, self._timed_games = dealer, timed_games
        self._announcing = asyncio.Lock()  # When a crowd lists the tournaments, only one makes the weekly deals.

    async def create(self, player: str, request: str, plan: Plan) -> Tournament:
        tournament_id = derived_id(self._store.secret, "tournament", player, request)

        async def attempt() -> Tournament:
            if resent := await self._store[Tournament].fresh(tournament_id):
                return resent
            await self.check_plan(player, plan)
            return await self.announce(tournament_id, player, plan)

        return await with_retries(attempt)

    async def check_plan(self, player: str, plan: Plan) -> None:
        now = self._context.clock()
        if plan.starts_at is not None and not 0 < plan.starts_at - now <= LONGEST_DAYS * 86_400_000:
            raise BadRequest("The start must be in the next {days} days.", days=LONGEST_DAYS)
        if plan.starts_at and plan.closes_at <= plan.starts_at:
            raise BadRequest("The closing time must be after the start.")
        if not 0 < plan.closes_at - (plan.starts_at or now) <= LONGEST_DAYS * 86_400_000:
            raise BadRequest("The closing time must be in the next {days} days.", days=LONGEST_DAYS)
        await self._sessions.check_may_compete(player)
        if await self._store.read(tournaments.running_by, player) >= self._context.limits.tournaments:
            raise RateLimited("You are running too many tournaments. Close one first.")

    async def announce_weekly(self) -> None:
        """The weekly tournament runs from Monday to Monday, UTC. Its id comes from the week, so only one is made."""
        today = day_of(self._context.clock())
        monday = today + timedelta(7 - today.weekday())
        tournament_id = derived_id(self._store.secret, "weekly", monday.isoformat())
        async with self._announcing:
            if await self._store[Tournament].get(tournament_id):
                return
            closes_at = int(datetime.combine(monday, time(), UTC).timestamp() * 1000)
            rules = Rules(draw=3 if monday.toordinal() // 7 % 2 else 1)
            plan = Plan("Weekly tournament", rules, WEEKLY_ROUNDS, WEEKLY_LIMIT_MS, closes_at, public=True)
            with suppress(Conflict):
                await self.announce(tournament_id, None, plan)

    async def runs(self, player: str, tournament: Tournament) -> bool:
        return await self._organised(player, tournament) or await self._moderators.include(player)

    async def may_remove(self, player: str, tournament: Tournament) -> bool:
        is_open = not tournament.is_closed and self._context.clock() < tournament.closes_at
        return await self._moderators.include(player) or (is_open and await self._organised(player, tournament))

    async def own(self, player: str, tournament_id: str) -> Tournament:
        tournament = await self._context.find(Tournament, tournament_id)
        if not await self.runs(player, tournament):
            await self._sessions.check_may_compete(player)
            raise Forbidden("Only its organiser can do that.")
        return tournament

    async def close_early(self, by: Actor, tournament: Tournament) -> Tournament:
        async def do(note: Note) -> None:
            if not (latest := await self._context.find(Tournament, tournament.id)).is_closed:
                line = note("close_tournament", None, latest.id, latest.announced.name)
                await self._store.log.append(self._context.after(latest, Closed()), also=line)

        await self._act(by, tournament, do)
        return await self.close(tournament.id, early=True)

    async def close(self, tournament_id: str, early: bool = False) -> Tournament:
        """Closing has three steps, which any node can take: refuse new rounds, end those under way, and end it all.

        At the announced time, only a round that was given time back can be under way, and it is waited for.
        """

        async def attempt() -> Tournament:
            tournament = await self._context.find(Tournament, tournament_id)
            if not tournament.is_closed:
                await self._store.log.append(tournament := after(tournament, Closed()))
            if not tournament.is_over:
                rounds = await self._store.read(games.under_way_in, tournament_id)
                if early or tournament.closes_at < tournament.announced.closes_at:
                    await self._timed_games.cut_short(rounds)
                elif await self._timed_games.enforce(rounds):
                    return tournament
                await self._store.log.append(tournament := after(tournament, Ended()))
            return tournament

        after = self._context.after
        return await with_retries(attempt)

    async def sweep(self) -> None:
        for tournament_id in await self._store.read(tournaments.due, self._context.clock()):
            self._context.tasks.soon(f"advance/{tournament_id}", partial(self._advance, tournament_id))

    async def _advance(self, tournament_id: str) -> None:
        """Starts a tournament, opens the next round of a live one, or closes it. Any node may, and one succeeds."""
        tournament, now = await self._context.find(Tournament, tournament_id), self._context.clock()
        announced, opened = tournament.announced, tournament.opened
        if tournament.is_closed or now >= tournament.closes_at:
            await self.close(tournament_id)
        elif now < tournament.due_at:
            return
        elif not opened:
            await self._store.log.append(self._context.after(tournament, Opened(1, now + LEAD_MS * announced.live)))
        elif await self._round_is_over(tournament, opened):
            is_last = opened.round == len(announced.deals)
            await self._store.log.append(
                self._context.after(tournament, Closed() if is_last else Opened(opened.round + 1, now + BREAK_MS))
            )

    async def _round_is_over(self, tournament: Tournament, opened: Opened) -> bool:
        """A live round is over once all who began it have finished. If nobody has begun it, it waits its full time."""
        announced = tournament.announced
        if await self._store.read(games.under_way_in, tournament.id):
            return False
        is_up = self._context.clock() >= opened.opens_at + announced.limit_ms
        return is_up or await self._store.read(tournaments.has_begun, announced.deals[opened.round - 1])

    async def set_removed(self, by: Actor, tournament: Tournament, player: str, removed: bool) -> None:
        """Take a line off the table, or put it back. Once the tournament has closed, only a moderator can."""

        async def do(note: Note) -> None:
            by_moderator, entrant = note is not unlogged, await self._entrant(player, tournament.id)
            latest = await self._context.find(Tournament, tournament.id)
            if by.player and not await self.may_remove(by.player, latest):
                raise Forbidden("This tournament is over, so only a moderator can change its table.")
            if not by_moderator and entrant.by_moderator and not removed:
                raise Forbidden("A moderator removed this player, so only a moderator can put them back.")
            if entrant.removed != removed:
                act: ActName = "remove_entrant" if removed else "reinstate_entrant"
                line = note(act, entrant.player, latest.id, latest.announced.name) or [locking_open(latest.id)]
                event = Removed(by_moderator) if removed else Reinstated()
                await self._store.log.append(self._context.after(entrant, event), also=line)
            if removed:
                await self._timed_games.cut_short([each.game for each in entrant.rounds if not each.ended])

        await self._act(by, tournament, do)

    async def set_listed(self, by: Actor, tournament_id: str, listed: bool) -> None:
        """Only a moderator can list or unlist a tournament. Whoever has the link of an unlisted one can still play."""

        async def do(note: Note) -> None:
            if not (latest := await self._context.find(Tournament, tournament_id)).announced.public:
                raise IllegalAction("This tournament is private, and so is never listed.")
            if latest.public != listed:
                line = note(
                    "list_tournament" if listed else "unlist_tournament", None, latest.id, latest.announced.name
                )
                await self._store.log.append(self._context.after(latest, Listed(listed)), also=line)

        await self._moderators.act(by, do)

    async def _entrant(self, player: str, tournament_id: str) -> Entrant:
        """A guest who has signed in may have kept a line of their own, and a deleted player keeps theirs."""
        now = await self._context.player_now(player)
        for each in (player, now and now.id) if could_be_id(player) else ():
            if (
                each
                and (found := await self._store[Entrant].fresh(entrant_id(each, tournament_id)))
                and found.joined_at
            ):
                return found
        raise NotFound("That player is not in this tournament.")

    async def _organised(self, player: str, tournament: Tournament) -> bool:
        """Whether this player organised the tournament and still has an organiser's powers, which a bar takes away."""
        organiser = tournament.announced.organiser
        is_theirs = organiser is not None and await self._sessions.stands_for(player, organiser)
        return is_theirs and not (await self._sessions.profile(player)).barred

    async def _act(self, by: Actor, tournament: Tournament, do: Callable[[Note], Awaitable[None]]) -> None:
        """All that a moderator does is logged, in their own tournament too."""
        if by.player and not await self._moderators.include(by.player) and await self._organised(by.player, tournament):
            await with_retries(partial(do, unlogged))
        else:
            await self._moderators.act(by, do)

    async def announce(self, tournament_id: str, organiser: str | None, plan: Plan, *series: Series) -> Tournament:
        """`series` are the new states of its series, if it has one, which commit with it."""
        dealt = [await self._dealer.secret(plan.rules, True, organiser or "weekly") for _ in range(plan.rounds)]
        ids = tuple(deal.id for deal in dealt)
        announced = Announced(
            organiser, plan.name, plan.rules, ids, plan.limit_ms, plan.closes_at, plan.public, plan.starts_at, plan.live
        )
        announced = replace(announced, series=series[-1].id, number=series[-1].count) if series else announced
        tournament = self._context.evolve(Tournament, tournament_id, None, announced)
        held = [players.locking_unbarred(organiser)] if organiser else []
        adding = deals.adding(*(deal._replace(tournament=tournament_id) for deal in dealt))
        forbid_cancelling()
        await self._store.log.append(tournament, *series, also=[*held, adding])
        return tournament
