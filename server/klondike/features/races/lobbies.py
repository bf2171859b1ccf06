"""Taking and leaving seats, starting a race, and offering a rematch."""

from klondike.errors import Forbidden, IllegalAction, RateLimited
from klondike.features.accounts.sessions import Sessions
from klondike.features.deals.dealer import Dealer
from klondike.features.play.timed_games import TimedGames
from klondike.features.races.endings import Endings
from klondike.game import race
from klondike.game.events import Contest
from klondike.game.race import COUNTDOWN_MS, Race
from klondike.game.state import Game
from klondike.rules.options import Rules
from klondike.runtime.context import Context
from klondike.runtime.ids import could_be_id, derived_id, random_id
from klondike.runtime.tasks import with_retries
from klondike.store.databases.base import Conflict
from klondike.store.queries import deals, players, races


class Lobbies:
    def __init__(
        self, context: Context, sessions: Sessions, dealer: Dealer, timed_games: TimedGames, endings: Endings
    ) -> None:
        self._sessions, self._timed_games = sessions, timed_games
        self._context, self._store, self._dealer, self._endings = context, context.store, dealer, endings

    async def seat(self, player: str, found: Race) -> str | None:
        """The id under which a player is in a race: their own, or that of the guest they were."""
        if player in found.racers:
            return player
        return next((each for each in await self._store.read(players.ids_of, player) if each in found.racers), None)

    async def create(self, player: str, request: str, rules: Rules, limit_ms: int, public: bool) -> Race:
        race_id = derived_id(self._store.secret, "race", player, request)

        async def attempt() -> Race:
            if resent := await self._store[Race].fresh(race_id):
                return resent
            await self._check_lobbies(player)
            return await self._append(player, race_id, None, race.Opened(player, rules, limit_ms, public))

        return await with_retries(attempt)

    async def join(self, player: str, race_id: str) -> Race:
        async def attempt() -> Race:
            found = await self._context.find(Race, race_id)
            if await self.seat(player, found):
                return found
            joined = race.join(found, player, await self._store.read(players.ids_of, player) if found.removed else ())
            return await self._append(player, race_id, found, joined)

        return await with_retries(attempt)

    async def leave(self, player: str, race_id: str, lobby_only: bool = False, away: bool = False) -> Race:
        async def attempt() -> Race:
            found = await self._context.find(Race, race_id)
            if found.places is not None or not (seat := await self.seat(player, found)):
                return found
            if found.started:
                if not lobby_only:
                    await self._endings.resign(player, found.games[seat])
                return found
            states = [self._context.after(found, race.Left(seat, away))]
            if not states[0].racers:
                states.append(self._context.after(states[0], race.Ended()))
            await self._store.log.append(*states)
            return states[-1]

        return await with_retries(attempt)

    async def remove(self, host: str, race_id: str, player: str) -> None:
        async def attempt() -> None:
            found = await self._context.find(Race, race_id)
            seat = await self.seat(player, found) if could_be_id(player) else None
            if left := race.remove(found, await self.seat(host, found), seat):
                await self._store.log.append(self._context.after(found, left))

        await with_retries(attempt)

    async def start(self, player: str, race_id: str) -> Race:
        async def attempt() -> Race:
            found = await self._context.find(Race, race_id)
            race.check_start(found, await self.seat(player, found))
            if found.started:
                return found  # The request is a resend.
            await self._sessions.check_may_compete(player)
            for seat, racer in (await self._store.read(players.now, found.racers)).items():
                if racer.barred:  # A bar is committed before the player's seats are taken away.
                    await self.leave(seat, race_id, lobby_only=True)
                    raise Conflict
            rules = found.opened.rules
            deal = (await self._dealer.secret(rules, True, player))._replace(race=race_id)
            starts_at = self._context.clock() + COUNTDOWN_MS
            contest = Contest("race", race_id, found.opened.limit_ms)
            dealt = [
                self._timed_games.deal(random_id(), each, deal, rules, contest, starts_at) for each in found.racers
            ]
            started = race.Started(deal.id, starts_at, {game.dealt.player: game.id for game in dealt})
            after = self._context.after(found, started)
            await self._store.log.append(after, *dealt, also=[deals.adding(deal)])
            return after

        return await with_retries(attempt)

    async def rematch(self, player: str, race_id: str) -> Race:
        """The first racer to ask hosts it, and the others join them. Whoever has finished need not wait."""

        async def attempt() -> Race:
            found = await self._context.find(Race, race_id)
            if not (seat := await self.seat(player, found)):
                raise Forbidden("Only a racer can ask for a rematch.")
            if not (found.places or (found.started and (await self._context.find(Game, found.games[seat])).is_over)):
                raise IllegalAction("Finish this race before you ask for a rematch.")
            if found.rematch and (offered := await self._endings.whole_race(found.rematch)) and offered.places != ():
                return await self.join(player, offered.id)
            await self._sessions.check_may_compete(player)
            await self._check_lobbies(player)
            opening = race.Opened(player, found.opened.rules, found.opened.limit_ms, found.opened.public)
            opened = self._context.evolve(Race, random_id(), None, opening)
            rematched = self._context.after(found, race.Rematched(opened.id))
            await self._store.log.append(opened, rematched, also=[players.locking_unbarred(player)])
            return opened

        return await with_retries(attempt)

    async def withdraw(self, player: str) -> None:
        for race_id in await self._store.read(races.open_for, player):
            if await self._endings.whole_race(race_id):
                await self.leave(player, race_id)

    async def keep_one_seat(self, guest: str, account: str) -> None:
        """A guest who signs in gives up their seat wherever the account has one too."""
        for race_id in await self._store.read(races.open_for, guest):
            found = await self._endings.whole_race(race_id)
            if found and {*found.racers} & {*await self._store.read(players.ids_of, account)} - {guest}:
                await self.leave(guest, race_id)

    async def _check_lobbies(self, player: str) -> None:
        if await self._store.read(races.lobbies_hosted, player) >= self._context.limits.lobbies:
            raise RateLimited("You are hosting too many races that have not started. Leave one first.")

    async def _append(self, player: str, race_id: str, before: Race | None, event: race.RaceEvent) -> Race:
        """Appends the event by which a player takes a seat, unless they are barred."""
        await self._sessions.check_may_compete(player)
        after = self._context.evolve(Race, race_id, before, event)
        await self._store.log.append(after, also=[players.locking_unbarred(player)])
        return after
