"""Starting duels. Each is one commit with its games, so neither is ever without the other."""

from typing import NamedTuple

from klondike.engine.house import LIMIT_MS
from klondike.errors import NotFound
from klondike.features.accounts.sessions import Sessions
from klondike.features.deals.dealer import Dealer
from klondike.features.duels.endings import Endings
from klondike.features.duels.pairing import COUNTDOWN_MS, Pairing
from klondike.features.duels.view import DuelView, Views
from klondike.features.play.timed_games import TimedGames
from klondike.game.duellist import Duellist, Opponent, Performance, Started, is_rated_against
from klondike.game.events import Contest
from klondike.game.rating import Rating
from klondike.game.state import Game
from klondike.rules.options import DrawCount, Rules
from klondike.runtime.context import Context
from klondike.runtime.ids import could_be_id, derived_id
from klondike.runtime.limits import Throttle
from klondike.runtime.tasks import with_retries
from klondike.store.databases.base import Conflict
from klondike.store.kinds import State
from klondike.store.queries import deals, duels, players
from klondike.store.queries.deals import Deal


class Contender(NamedTuple):
    """A player who is about to duel."""

    player: str
    duel: str  # The id that their duel will have.
    before: Duellist | None
    bot: bool

    def rating(self, draw: int) -> Rating:
        return self.before.tally(draw).rating if self.before else Rating()


class Duelling:
    def __init__(
        self,
        context: Context,
        sessions: Sessions,
        dealer: Dealer,
        timed_games: TimedGames,
        pairing: Pairing,
        endings: Endings,
        views: Views,
    ) -> None:
        self._context, self._store, self._sessions, self._dealer = context, context.store, sessions, dealer
        self._timed_games, self._pairing, self._endings, self._views = timed_games, pairing, endings, views
        self.throttle = Throttle(
            context.limits.duels, "Too many duels have been started from this address. Wait a while."
        )

    async def contender(self, player: str, request: str, bot: bool) -> Contender:
        """The id comes from the request, so that a resend finds the duel that it started."""
        duel_id = derived_id(self._store.secret, "duel", player, request)
        return Contender(player, duel_id, await self._endings.settled(player), bot)

    async def start(self, player: str, address: str, request: str, rules: Rules) -> DuelView:
        """Against a recording or the house. A player who has a duel running gets that one."""

        async def attempt() -> str:
            profile = await self._sessions.check_may_duel(player)
            own = await self.contender(player, request, profile.bot)
            if await self._store[Game].fresh(own.duel):  # A resend.
                return own.duel
            if own.before and own.before.running:
                return own.before.running.duel
            self.throttle.take(address)
            pair = await self._pairing.find(profile, rules, own.rating(rules.draw))
            begun = self._begun(own, pair.opponent, pair.deal, rules, self._context.clock() + COUNTDOWN_MS, rated=True)
            await self._store.log.append(*begun, *pair.house_game, also=[players.locking_unbarred(player), *pair.also])
            return own.duel

        return await self.show(player, await with_retries(attempt))

    async def start_live(
        self, one: Contender, other: Contender, draw: DrawCount, rated: bool, *also: State
    ) -> list[Duellist]:
        """It is a Conflict if either has started another duel since they were read, or can no longer compete."""
        if any(each.before and each.before.running for each in (one, other)):
            raise Conflict
        rules = Rules(draw)
        deal = await self._dealer.secret(rules, True, one.player)
        starts_at, sides = self._context.clock() + COUNTDOWN_MS, []
        for own, rival in ((one, other), (other, one)):
            opponent = Opponent(rival.player, rival.duel, rival.rating(draw), Performance(), live=True)
            is_rated = rated and own.bot == rival.bot and is_rated_against(own.rating(draw), opponent.rating)
            sides.append(self._begun(own, opponent, deal, rules, starts_at, is_rated))
        locks = players.locking_unbarred(one.player, other.player)
        await self._store.log.append(*sides[0], *sides[1], *also, also=[locks, deals.adding(deal)])
        return [duellist for duellist, _ in sides]

    async def show(self, player: str, duel_id: str) -> DuelView:
        """A running duel is shown only to its player, and one that is over to anyone."""
        duellist = await self._store[Duellist].fresh(player)
        if duellist and (duel := duellist.open_duel(duel_id)):
            return await self._views.running(duellist, duel)
        if could_be_id(duel_id) and (rows := await self._store.read(duels.by_ids, [duel_id])):
            return (await self._views.over(player, [rows[duel_id]]))[0]
        raise NotFound("There is no such duel, or it is someone else's and still running.")

    def _begun(
        self, own: Contender, opponent: Opponent, deal: Deal, rules: Rules, starts_at: int, rated: bool
    ) -> tuple[Duellist, Game]:
        contest, rival = Contest("duel", own.duel, LIMIT_MS), opponent.game if opponent.live else None
        game = self._timed_games.deal(own.duel, own.player, deal, rules, contest, starts_at, rival)
        started = Started(own.duel, rules.draw, deal.id, starts_at, starts_at + LIMIT_MS, opponent, rated, own.bot)
        return self._context.evolve(Duellist, own.player, own.before, started), game
