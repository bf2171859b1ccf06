"""Beginning and ending a player's rounds. Each is one commit with its game."""

from contextlib import suppress

from klondike.errors import BadRequest, Damaged, Forbidden, IllegalAction
from klondike.features.accounts.sessions import Sessions
from klondike.features.play.timed_games import TimeLimits
from klondike.game import state
from klondike.game.duellist import Performance
from klondike.game.entrant import Entrant, MergedOut, RoundBegan, RoundEnded, entrant_id, merging
from klondike.game.events import Contest, Dealt
from klondike.game.records import Record
from klondike.game.state import Game
from klondike.runtime.context import Context
from klondike.runtime.ids import random_id
from klondike.runtime.tasks import persistently
from klondike.store.queries import deals, games, players, tournaments
from klondike.store.kinds import ENTRANTS, streams_of

ENTRIES_AT_ONCE = 50


class Rounds:
    def __init__(self, context: Context, sessions: Sessions, time_limits: TimeLimits) -> None:
        self._context, self._store = context, context.store
        self._sessions, self._time_limits = sessions, time_limits

    async def play(self, player: str, tournament_id: str, number: int) -> Game:
        """The first round that a player begins enters them."""

        async def attempt() -> Game:
            tournament = await self._context.tournament(tournament_id)
            announced, own = tournament.announced, entrant_id(player, tournament_id)
            if not 1 <= number <= len(announced.deals):
                raise BadRequest("This tournament's rounds are numbered from 1 to {last}.", last=len(announced.deals))
            before = await self._store.entrants.fresh(own)
            if before and (begun := before.game_in(number)):
                return await self._context.game(begun)
            await self._sessions.check_may_compete(player)
            if before and before.removed:
                raise Forbidden("You have been removed from this tournament.")
            if not (deal := await self._store.read(deals.find, announced.deals[number - 1])):
                raise Damaged("This round's deal is missing.")
            now = self._context.clock()
            if tournament.is_closed or now >= tournament.closes_at:
                raise IllegalAction("This tournament is over.")
            contest = Contest("tournament", tournament_id, min(announced.limit_ms, tournament.closes_at - now), number)
            dealt = Dealt(player, deal.id, deal.cards, announced.rules, contest=contest)
            game = state.evolve(random_id(), None, Record(1, now, dealt))
            after = self._context.entrant_after(own, before, RoundBegan(number, game.id))
            held = [players.holding_unbarred(player), tournaments.holding(tournament_id)]
            await self._store.log.append(after, game, also=held)
            return game

        return await persistently(attempt)

    async def ending(self, game: Game) -> list[Entrant]:
        """What is to be committed with the event that has ended this game."""

        async def playing_it(player: str) -> Entrant | None:
            assert game.dealt.contest
            assert game.dealt.contest.id
            found = await self._store.entrants.fresh(entrant_id(player, game.dealt.contest.id))
            return found if found and any(each.game == game.id for each in found.rounds) else None

        # The player's own id first: a guest may have kept their line, and a deleted player always does.
        found = await playing_it(game.dealt.player)
        if not (found := found or await self._context.wherever_merged(game.dealt.player, playing_it)):
            return []
        did = Performance.of(game)
        ended = RoundEnded(game.id, did.foundation_cards, did.elapsed_ms, did.program)
        return [self._context.entrant_after(found.id, found, ended)]

    async def merge(self, guest: str, account: str) -> None:
        last = ""
        while some := await self._store.read(streams_of, ENTRANTS, guest, last, ENTRIES_AT_ONCE):
            for last in some:
                with suppress(Damaged):  # Then that entry stays with the guest.
                    await self._merge(last, account)

    async def withdraw(self, player: str) -> None:
        """A deleted player's line stays on the table, so their rounds end as they stand before the games go."""
        await self._time_limits.cut_short(await self._store.read(games.rounds_under_way_by, player))

    async def _merge(self, guests: str, account: str) -> None:
        if not (left := await self._store.entrants.fresh(guests)) or not left.rounds:
            return
        tournament, own = await self._store.tournaments.fresh(left.tournament), entrant_id(account, left.tournament)
        before, after = await self._store.entrants.fresh(own), self._context.entrant_after
        is_closed = not tournament or tournament.is_closed
        if not (merged := merging(left, before, is_closed)):
            return
        held = [] if is_closed else [tournaments.holding(left.tournament)]
        await self._store.log.append(after(guests, left, MergedOut()), after(own, before, merged), also=held)
        # A game that no longer counts would keep its player from any other until its time was up.
        await self._time_limits.cut_short([each.game for each in {*left.rounds} - {*merged.rounds} if not each.ended])
