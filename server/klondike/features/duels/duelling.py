"""Starting and ending duels. Each is one commit with its game, so neither is ever without the other."""

from contextlib import suppress

from klondike.engine.house import LIMIT_MS
from klondike.errors import Damaged, NotFound
from klondike.features.accounts.sessions import Sessions
from klondike.features.duels.pairing import COUNTDOWN_MS, Pairing
from klondike.features.duels.view import DuelView, Views
from klondike.features.play import Play
from klondike.game import state
from klondike.game.duellist import Duellist, MergedOut, Started, ending, merging
from klondike.game.events import Contest, Dealt, TimedOut
from klondike.game.rating import Rating
from klondike.game.records import Record
from klondike.game.state import Game
from klondike.rules.options import Rules
from klondike.runtime.context import Context
from klondike.runtime.ids import could_be_id, derived_id
from klondike.runtime.limits import Throttle
from klondike.runtime.tasks import persistently
from klondike.store.queries import duels, players


class Duelling:
    def __init__(self, context: Context, sessions: Sessions, pairing: Pairing, play: Play, views: Views) -> None:
        self._context, self._store = context, context.store
        self._sessions, self._pairing, self._views = sessions, pairing, views
        self._games, self._time_limits = play.games, play.time_limits
        self._throttle = Throttle(
            context.limits.duels, "Too many duels have been started from this address. Wait a while."
        )

    async def start(self, player: str, address: str, request: str, rules: Rules) -> DuelView:
        """Or go on with the one that is running."""
        duel_id = derived_id(self._store.secret, "duel", player, request)

        async def attempt() -> str:
            profile = await self._sessions.check_may_compete(player)
            before = await self._settled(player)
            if await self._store.games.fresh(duel_id):  # A resend.
                return duel_id
            if before and before.running:
                return before.running.duel
            self._throttle.take(address)
            pair = await self._pairing.find(profile, rules, before.tally(rules.draw).rating if before else Rating())
            deal, starts_at = pair.deal, self._context.clock() + COUNTDOWN_MS
            dealt = Dealt(player, deal.id, deal.cards, rules, contest=Contest("duel", duel_id, LIMIT_MS))
            game = state.evolve(duel_id, None, Record(1, starts_at, dealt, request))
            started = Started(duel_id, rules.draw, deal.id, starts_at, starts_at + LIMIT_MS, pair.opponent)
            after = self._context.duellist_after(player, before, started)
            also = [players.holding_unbarred(player), *pair.also]
            await self._store.log.append(after, game, *pair.house_game, also=also)
            return duel_id

        return await self.show(player, await persistently(attempt))

    async def show(self, player: str, duel_id: str) -> DuelView:
        """One that is over, to anyone."""
        duellist = await self._store.duellists.fresh(player)
        if duellist and duellist.running and duellist.running.duel == duel_id:
            return await self._views.running(duellist, duellist.running)
        if could_be_id(duel_id) and (rows := await self._store.read(duels.by_ids, [duel_id])):
            return (await self._views.over(player, [rows[duel_id]]))[0]
        raise NotFound("There is no such duel, or it is someone else's and still running.")

    async def ending(self, game: Game) -> list[Duellist]:
        """What is to be committed with the event that has ended this game."""

        async def playing_it(player: str) -> Duellist | None:
            found = await self._store.duellists.fresh(player)
            return found if found and found.running and found.running.duel == game.id else None

        found = await self._context.wherever_merged(game.dealt.player, playing_it)
        return [self._ended(found, game)] if found else []

    async def merge(self, guest: str, account: str) -> None:
        """If both have a duel running, the guest's ends as it stands."""
        with suppress(Damaged):  # Then the guest's duels stay with the guest.
            if not (left := await self._settled(guest)) or not left.tallies:
                return
            before = await self._settled(account)
            if left.running and before and before.running:
                await self._time_limits.cut_short([left.running.duel])
                left = await self._settled(guest) or left
            after = self._context.duellist_after
            await self._store.log.append(after(guest, left, MergedOut()), after(account, before, merging(left, before)))

    async def prune(self) -> None:
        self._throttle.sweep()

    async def _settled(self, player: str) -> Duellist | None:
        """Without a duel that can no longer be played: one whose game is damaged or gone is void."""
        found = await self._store.duellists.fresh(player)
        if not (found and found.running):
            return found
        game = None
        with suppress(Damaged):
            game = await self._store.games.fresh(found.running.duel)
        if not game or game.is_over:
            await self._store.log.append(ended := self._ended(found, game))
            return ended
        # One that was dealt before the clock was set far back would hold its player in the countdown.
        if self._context.clock() < found.running.starts_at - LIMIT_MS:
            await self._games.impose(game, TimedOut(void=True))
        elif await self._time_limits.enforce([game.id]):
            return found
        return await self._store.duellists.fresh(player)

    def _ended(self, duellist: Duellist, game: Game | None) -> Duellist:
        assert duellist.running
        return self._context.duellist_after(duellist.id, duellist, ending(duellist, duellist.running, game))
