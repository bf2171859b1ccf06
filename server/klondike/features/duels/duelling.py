"""Starting and ending duels. Each is one commit with its game, so neither is ever without the other."""

from contextlib import suppress

from klondike.engine.house import LIMIT_MS
from klondike.errors import Damaged, NotFound
from klondike.features.accounts.sessions import Sessions
from klondike.features.duels.pairing import COUNTDOWN_MS, Pairing
from klondike.features.duels.view import DuelView, Views
from klondike.features.play import Play
from klondike.game.duellist import Duellist, Started, ending
from klondike.game.events import Contest, TimedOut
from klondike.game.rating import Rating
from klondike.game.state import Game
from klondike.rules.options import Rules
from klondike.runtime.context import Context
from klondike.runtime.ids import could_be_id, derived_id
from klondike.runtime.limits import Throttle
from klondike.runtime.tasks import with_retries
from klondike.store.queries import duels, players


class Duelling:
    def __init__(self, context: Context, sessions: Sessions, pairing: Pairing, play: Play, views: Views) -> None:
        self._context, self._store = context, context.store
        self._sessions, self._pairing, self._views = sessions, pairing, views
        self._games, self._timed_games = play.games, play.timed_games
        self._throttle = Throttle(
            context.limits.duels, "Too many duels have been started from this address. Wait a while."
        )

    async def start(self, player: str, address: str, request: str, rules: Rules) -> DuelView:
        """A player who has a duel running gets that one."""
        duel_id = derived_id(self._store.secret, "duel", player, request)

        async def attempt() -> str:
            profile = await self._sessions.check_may_compete(player)
            before = await self._settled(player)
            if await self._store[Game].fresh(duel_id):  # The request is a resend.
                return duel_id
            if before and before.running:
                return before.running.duel
            self._throttle.take(address)
            pair = await self._pairing.find(profile, rules, before.tally(rules.draw).rating if before else Rating())
            deal, starts_at = pair.deal, self._context.clock() + COUNTDOWN_MS
            game = self._timed_games.deal(duel_id, player, deal, rules, Contest("duel", duel_id, LIMIT_MS), starts_at)
            started = Started(duel_id, rules.draw, deal.id, starts_at, starts_at + LIMIT_MS, pair.opponent)
            after = self._context.evolve(Duellist, player, before, started)
            also = [players.locking_unbarred(player), *pair.also]
            await self._store.log.append(after, game, *pair.house_game, also=also)
            return duel_id

        return await self.show(player, await with_retries(attempt))

    async def show(self, player: str, duel_id: str) -> DuelView:
        """A running duel is shown only to its player, and one that is over to anyone."""
        duellist = await self._store[Duellist].fresh(player)
        if duellist and duellist.running and duellist.running.duel == duel_id:
            return await self._views.running(duellist, duellist.running)
        if could_be_id(duel_id) and (rows := await self._store.read(duels.by_ids, [duel_id])):
            return (await self._views.over(player, [rows[duel_id]]))[0]
        raise NotFound("There is no such duel, or it is someone else's and still running.")

    async def ending(self, game: Game) -> list[Duellist]:
        """The duellist's state that must be committed with the event that ended this game."""

        async def playing_it(player: str) -> Duellist | None:
            found = await self._store[Duellist].fresh(player)
            return found if found and found.running and found.running.duel == game.id else None

        found = await self._timed_games.playing(game, playing_it)
        return [self._ended(found, game)] if found and await self._context.player_now(found.player) else []

    async def keep_one_running(self, guest: str, account: str) -> None:
        """If a guest who signs in and their account both have a duel running, the guest's ends as it stands."""
        with suppress(Damaged):
            left, own = await self._settled(guest), await self._settled(account)
            if left and left.running and own and own.running:
                await self._timed_games.cut_short([left.running.duel])

    async def _settled(self, player: str) -> Duellist | None:
        """Reads a duellist, after ending any duel of theirs that can no longer be played."""
        found = await self._store[Duellist].fresh(player)
        if not (found and found.running):
            return found
        game = None
        with suppress(Damaged):
            game = await self._store[Game].fresh(found.running.duel)
        if not game or game.is_over:
            await self._store.log.append(ended := self._ended(found, game))
            return ended
        # If the clock was set far back after the deal, the countdown would hold the player, so the duel is void.
        if self._context.clock() < found.running.starts_at - LIMIT_MS:
            await self._games.impose(game, TimedOut(void=True))
        elif await self._timed_games.enforce([game.id]):
            return found
        return await self._store[Duellist].fresh(player)

    def _ended(self, duellist: Duellist, game: Game | None) -> Duellist:
        assert duellist.running
        return self._context.after(duellist, ending(duellist, duellist.running, game))
