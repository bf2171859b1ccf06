"""Beginning and ending a player's rounds. Each is one commit with its game."""

from contextlib import suppress

from klondike.errors import BadRequest, Damaged, Forbidden, IllegalAction
from klondike.features.accounts.sessions import Sessions
from klondike.features.play.timed_games import TimedGames
from klondike.game.duellist import Performance
from klondike.game.entrant import Entrant, RoundBegan, RoundEnded, SignedUp, entrant_id
from klondike.game.events import Contest
from klondike.game.state import Game
from klondike.game.tournament import Tournament
from klondike.runtime.context import Context
from klondike.runtime.ids import random_id
from klondike.runtime.tasks import with_retries
from klondike.store.queries import deals, games, players
from klondike.store.streams.tournaments import locking_open


class Rounds:
    def __init__(self, context: Context, sessions: Sessions, timed_games: TimedGames) -> None:
        self._context, self._store = context, context.store
        self._sessions, self._timed_games = sessions, timed_games

    async def sign_up(self, player: str, tournament_id: str) -> None:
        """The player is then on its table, and their inbox tells them when it starts."""

        async def attempt() -> None:
            if (await self._context.find(Tournament, tournament_id)).is_closed:
                raise IllegalAction("This tournament is over.")
            await self._sessions.check_may_compete(player)
            if (
                not (before := await self._store[Entrant].fresh(own := entrant_id(player, tournament_id)))
                or not before.joined_at
            ):
                locks = [players.locking_unbarred(player), locking_open(tournament_id)]
                await self._store.log.append(self._context.evolve(Entrant, own, before, SignedUp()), also=locks)

        await with_retries(attempt)

    async def play(self, player: str, tournament_id: str, number: int) -> Game:
        """The first round that a player begins enters them."""

        async def attempt() -> Game:
            tournament = await self._context.find(Tournament, tournament_id)
            announced, own = tournament.announced, entrant_id(player, tournament_id)
            if not 1 <= number <= len(announced.deals):
                raise BadRequest("This tournament's rounds are numbered from 1 to {last}.", last=len(announced.deals))
            before = await self._store[Entrant].fresh(own)
            if before and (begun := before.game_in(number)):
                return await self._context.find(Game, begun)
            await self._sessions.check_may_compete(player)
            if before and before.removed:
                raise Forbidden("You have been removed from this tournament.")
            if not (deal := await self._store.read(deals.find, announced.deals[number - 1])):
                raise Damaged("This round's deal is missing.")
            now = self._context.clock()
            late_ms, limit_ms = tournament.time_for(number, now)
            contest = Contest("tournament", tournament_id, limit_ms, number, late_ms)
            game = self._timed_games.deal(random_id(), player, deal, announced.rules, contest, now)
            after = self._context.evolve(Entrant, own, before, RoundBegan(number, game.id))
            held = [players.locking_unbarred(player), locking_open(tournament_id)]
            await self._store.log.append(after, game, also=held)
            return game

        return await with_retries(attempt)

    async def ending(self, game: Game) -> list[Entrant]:
        """The entrant's state that must be committed with the event that ended this game."""
        if not (entrant := await self._entrant_playing(game)):
            return []
        did, late_ms = Performance.of(game), game.dealt.contest.late_ms if game.dealt.contest else 0
        elapsed_ms = did.elapsed_ms + late_ms if did.foundation_cards else 0
        return [self._context.after(entrant, RoundEnded(game.id, did.foundation_cards, elapsed_ms, did.program))]

    async def end_uncounted(self, guest: str, account: str) -> None:
        """A guest's round does not count where the account has played it. It would only keep them from other games."""
        for game_id in await self._store.read(games.under_way_under, guest, "tournament"):
            with suppress(Damaged):
                if (game := await self._store[Game].fresh(game_id)) and not await self._entrant_playing(game):
                    await self._timed_games.cut_short([game_id])

    async def withdraw(self, player: str) -> None:
        """A deleted player's line stays on the table, so their rounds end as they stand before the games go."""
        await self._timed_games.cut_short(await self._store.read(games.under_way_under, player, "tournament"))

    async def _entrant_playing(self, game: Game) -> Entrant | None:
        async def find(player: str) -> Entrant | None:
            assert game.dealt.contest
            found = await self._store[Entrant].fresh(entrant_id(player, game.dealt.contest.id or ""))
            return found if found and any(each.game == game.id for each in found.rounds) else None

        return await self._timed_games.playing(game, find)
