"""Finding an opponent, and with them a deal."""

import asyncio
import random
from collections.abc import Sequence
from typing import NamedTuple

import msgspec

from klondike.engine.house import LIMIT_MS
from klondike.features.duels.house import House
from klondike.game.duellist import HOUSE_PLAYERS, Opponent, Performance
from klondike.game.events import Contest, Dealt
from klondike.game.rating import HOUSE_RATINGS, NEAR, Rating, house_level
from klondike.game.state import Game
from klondike.game.transcript import played_out
from klondike.rules.deals import pack
from klondike.rules.options import Rules
from klondike.runtime.context import Context
from klondike.runtime.ids import random_id
from klondike.store.databases.bulk import Write
from klondike.store.queries import deals, duels, players
from klondike.store.queries.deals import Deal
from klondike.store.queries.players import Profile

OFFERED_MS = 30 * 86_400_000  # A recording waits this long for an opponent. Then its deal opens to everyone.
COUNTDOWN_MS = 3000
_CHANCE = random.SystemRandom()


class Pair(NamedTuple):
    opponent: Opponent
    deal: Deal
    also: Sequence[Write]  # These writes and the house's game are committed with the duel.
    house_game: Sequence[Game] = ()


class Pairing:
    def __init__(self, context: Context, house: House) -> None:
        self._context, self._store, self._house = context, context.store, house

    async def find(self, player: Profile, rules: Rules, rating: Rating) -> Pair:
        """A bot neither meets a recording nor leaves one."""
        recorded = None if player.bot else await self._recorded(player.id, rules, rating)
        return recorded or await self._from_the_house(player, rules, rating)

    async def _recorded(self, player: str, rules: Rules, rating: Rating) -> Pair | None:
        near = range(rating.points - NEAR, rating.points + NEAR + 1)
        until = self._context.clock() + LIMIT_MS  # So that the deal does not open while this duel is being dealt.
        row = await self._store.read(duels.recording, player, rules.draw, near, until, _CHANCE.random())
        if not (row and (deal := await self._store.read(deals.find, row.deal))):
            return None
        performance = msgspec.json.decode(row.performance, type=Performance)
        opponent = Opponent(row.player, row.id, Rating(-row.minus_rating, row.deviation), performance)
        return Pair(opponent, deal, [deals.taking(deal)])

    async def _from_the_house(self, player: Profile, rules: Rules, rating: Rating) -> Pair:
        """Only a duel against the house is recorded, so that no more than two people ever play its deal."""
        level = house_level(rules.draw, rating, _CHANCE)
        cards, acts = await self._house.take(rules, level, player.id)
        now, owner, game_id = self._context.clock(), HOUSE_PLAYERS[level], random_id()
        # A guest or a new account costs nothing to make, and could throw a game for a friend to beat.
        is_recorded = player.password_hash and not (rating.provisional or player.bot)
        deal = Deal(random_id(), "secret", pack(cards), offered_until=now + OFFERED_MS if is_recorded else None)
        dealt = Dealt(owner, deal.id, deal.cards, rules, contest=Contest("duel", game_id, LIMIT_MS), house=level)
        versions = await asyncio.to_thread(played_out, game_id, dealt, now - LIMIT_MS, acts)
        also = [deals.adding(deal)]
        if not await self._store.read(players.by_id, owner):
            also.append(players.adding_house(level, now))
        opponent = Opponent(
            owner, game_id, Rating(HOUSE_RATINGS[rules.draw][level], 0), Performance.of(versions[-1]), level
        )
        return Pair(opponent, deal, also, versions)
