"""Ending duels. An ending is one commit with the last event of its game, and a live duel's rates both players."""

from contextlib import suppress

from klondike.engine.house import LIMIT_MS
from klondike.errors import Damaged
from klondike.features.play import Play
from klondike.game.decide import pending_result
from klondike.game.duellist import Duellist, OpponentFinished, Performance, VoidBy, Waiting, against, decided, why_void
from klondike.game.events import TimedOut
from klondike.game.state import Game
from klondike.runtime.context import Context
from klondike.runtime.tasks import with_retries
from klondike.store.databases.base import Conflict
from klondike.store.kinds import State
from klondike.store.queries import games


class Endings:
    def __init__(self, context: Context, play: Play) -> None:
        self._context, self._store = context, context.store
        self._games, self._timed_games = play.games, play.timed_games

    async def ending(self, game: Game) -> list[State]:
        """What is to be committed with the event that has ended this game."""
        own = await self._duellist_in(game)
        if game.dealt.rival:
            return await self._live_ending(game, own, await self._whole_game(game.dealt.rival))
        if not (own and own.running):
            return []
        return [self._context.after(own, decided(own, own.running, Performance.of(game), why_void(game, own)))]

    async def settled(self, player: str) -> Duellist | None:
        """Reads a duellist, after ending any duel of theirs that can no longer be played."""
        return await with_retries(lambda: self._settled(player))

    async def _settled(self, player: str) -> Duellist | None:
        if not (found := await self._store[Duellist].fresh(player)):
            return None
        for waiting in found.waiting:
            if not await self._whole_game(waiting.duel.opponent.game):
                found = self._context.after(found, decided(found, waiting.duel, waiting.performance, "server"))
                await self._store.log.append(found)
        if not (duel := found.running):
            return found
        if not (game := await self._whole_game(duel.duel)):
            await self._store.log.append(self._context.after(found, decided(found, duel, Performance(), "server")))
        elif game.is_over:  # It ended since the duellist was read, or while that could not be read.
            if ending := await self.ending(game):
                await self._store.log.append(*ending)
        elif self._context.clock() < duel.starts_at - LIMIT_MS:  # The clock has been set back, into a long countdown.
            await self._games.impose(game, TimedOut(void=True))
        elif await self._timed_games.enforce([game.id]):
            return found
        return await self._store[Duellist].fresh(player)

    async def keep_one_running(self, guest: str, account: str) -> None:
        """If a guest who signs in and their account both have a duel running, the guest's ends as it stands."""
        with suppress(Damaged):
            left, own = await self.settled(guest), await self.settled(account)
            if left and left.running and own and own.running:
                await self._timed_games.cut_short([left.running.duel])

    async def withdraw(self, player: str) -> None:
        """A deleted player's duel ends as it stands before its game goes, so that a live opponent has an outcome."""
        await self._timed_games.cut_short(await self._store.read(games.under_way_under, player, "duel"))

    async def _live_ending(self, game: Game, own: Duellist | None, rival: Game | None) -> list[State]:
        """A win or a void settles the duel, and so ends the other game too. Otherwise the first to finish waits."""
        did, void_by = Performance.of(game), why_void(game, own)
        other = await self._duellist_in(rival) if rival else None
        duel, other_void_by, states = own and own.open_duel(game.id), None, list[State]()
        if rival and not rival.is_over:
            if _waits_in(own, game) or _waits_in(other, rival):
                raise Conflict  # That game has ended since it was read.
            if game.status != "won" and not void_by:
                states += [self._context.after(own, Waiting(duel, did))] if own and duel else []
                return states + ([self._context.after(other, OpponentFinished(did))] if other else [])
            playing, rival = rival, self._context.after(rival, TimedOut(pending_result(rival), void_by == "server"))
            states += [rival, *await self._games.histories_after(rival.dealt.player, playing, rival)]
            other_void_by = None if void_by else why_void(rival, other)
        elif not rival and not (duel and duel.opponent.finished):
            void_by = "server"
        theirs = Performance.of(rival) if rival else duel.opponent.performance if duel else Performance()
        if own and duel:
            ended = decided(own, against(duel, theirs), did, void_by or _as_opponent(other_void_by))
            states.append(own := self._context.after(own, ended))
        if own and other and own.id == other.id:  # A guest has signed in to the account that they were playing.
            other = own
        if other and rival and (duel := other.open_duel(rival.id)):
            ended = decided(other, against(duel, did), theirs, other_void_by or _as_opponent(void_by))
            states.append(self._context.after(other, ended))
        return states

    async def _duellist_in(self, game: Game) -> Duellist | None:
        """None if its player is deleted or their duels cannot be read. Either way, the opponent's duel still ends."""

        async def find(player: str) -> Duellist | None:
            found = await self._store[Duellist].fresh(player)
            return found if found and found.open_duel(game.id) else None

        with suppress(Damaged):
            found = await self._timed_games.playing(game, find)
            return found if found and await self._context.player_now(found.player) else None
        return None

    async def _whole_game(self, game_id: str) -> Game | None:
        with suppress(Damaged):
            return await self._store[Game].fresh(game_id)
        return None


def _waits_in(duellist: Duellist | None, game: Game) -> bool:
    return bool(duellist and any(each.duel.duel == game.id for each in duellist.waiting))


def _as_opponent(void_by: VoidBy | None) -> VoidBy | None:
    return "opponent" if void_by == "giving_up" else void_by
