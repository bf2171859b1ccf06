"""Dealing and playing. Every action takes this one path: decide, commit, and only then answer."""

from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from functools import partial

from msgspec import Struct

from klondike.engine.grades import Grade
from klondike.errors import Damaged, Forbidden, IllegalAction, Stale, Unauthorized
from klondike.features.deals import Deals
from klondike.features.deals.ids import plain_id
from klondike.features.play.downtimes import Downtimes
from klondike.game import actions
from klondike.game.actions import Action
from klondike.game.deal_history import DealHistory, Shown, blank, fact_in, history_id
from klondike.game.decide import NOT_STARTED, check_open, decide, pending_result
from klondike.game.downtime import extension
from klondike.game.events import Advice, Dealt, GameEvent, Hinted, Practice, TimedOut, action_behind
from klondike.game.puzzle import with_verdict
from klondike.game.state import Game
from klondike.game.view import View, view
from klondike.rules.options import Rules
from klondike.runtime.context import Context
from klondike.runtime.ids import could_be_id, derived_id
from klondike.runtime.tasks import with_retries
from klondike.store.budget import off_loop
from klondike.store.databases.base import Conflict
from klondike.store.kinds import State
from klondike.store.queries import deals, games, resuming


class Command(Struct, frozen=True, gc=False):
    player: str
    request: str
    game: str
    version: int
    action: Action
    follows: str | None = None


class FoundGame(Struct, tag="found"):
    game: str | None = None
    begun: bool = False


class Games:
    def __init__(self, context: Context, deals: Deals, downtimes: Downtimes) -> None:
        self._context, self._store = context, context.store
        self._dealer, self._access, self._showings = deals.dealer, deals.access, deals.showings
        self._downtimes = downtimes
        self.advise: Callable[[Game, actions.Hint, str], Awaitable[Advice]] | None = None  # Set by the coach.
        # By kind of contest, or "puzzle": what else is committed with the event that ends an attempt.
        self.endings: dict[str, Callable[[Game], Awaitable[Sequence[State]]]] = {}

    async def new_game(
        self,
        player: str,
        request: str,
        deal_id: str | None,
        rules: Rules,
        winnable: bool = False,
        practice: Practice | None = None,
        grade: Grade | None = None,
        ghost: str | None = None,
    ) -> Game:
        game_id = derived_id(self._store.secret, "game", player, request)

        async def attempt() -> Game:
            nonlocal player
            if self._store[Game].peek(game_id):  # A resend. The game may have moved on since, on another node.
                return await self._context.find(Game, game_id)
            if deal_id is None:
                deal = await self._dealer.secret(rules, winnable, player, grade)
            else:
                deal = await self._dealer.find(deal_id, player)
            dealt = Dealt(
                player, deal.id, deal.cards, rules, practice, sharer=await self._sharer(player, deal.id, ghost)
            )
            game = self._context.evolve(Game, game_id, None, dealt, request)
            # A practice game shows the deal, so the game and the note of that showing are committed together.
            noted = await self._showings.histories_after(player, deal.id, "practice") if practice else []
            try:
                await self._store.log.append(
                    game, *noted, also=[deals.adding(deal) if deal_id is None else deals.keeping(deal)]
                )
            except Conflict:
                await self._store[Game].fresh(game_id)  # The next attempt then recognises a resend.
                if not (account := await self._context.player_now(player)):
                    raise Unauthorized("This player is gone. Say hello again.") from None
                player = account.id
                raise
            if deal_id is None:  # Nobody has a past with this deal, so the first move need not look for one.
                self._store[DealHistory].advance(blank(history_id(player, deal.id)))
            return game

        return await with_retries(attempt)

    async def _sharer(self, player: str, deal: str, ghost: str | None) -> str | None:
        """Whom to tell of the result: the player of the ghost, if that is someone else's game on this deal."""
        row = (await self._store.read(games.by_ids, [ghost])).get(ghost) if ghost and could_be_id(ghost) else None
        owner = await self._context.player_now(row.player) if row and row.deal == deal and row.counts else None
        return owner.id if owner and owner.id != player else None

    async def find(self, player: str, deal_id: str | None, rules: Rules, prefer: str | None) -> FoundGame:
        """Finds the game to go on with, on this deal and these rules, or on any if no deal is given."""
        on = None if deal_id is None else (plain_id(deal_id), rules)
        row = await self._store.read(resuming.game_to_resume, player, on, prefer, self._context.clock())
        return FoundGame(row.id, row.begun) if row else FoundGame()

    async def own_game(self, player: str, game_id: str) -> Game:
        """The game may be behind the log."""
        game = self._store[Game].peek(game_id) or await self._context.find(Game, game_id)
        if game.dealt.player != player:
            await self._access.check_owner(player, game)
        if game.mode.countdown and game.version == 1 and self._context.clock() < game.dealt_at:
            raise Forbidden(NOT_STARTED)
        return game

    async def play(self, command: Command) -> View:
        game = await self.own_game(command.player, command.game)
        if game.last.version == command.version:
            # The game in memory may be behind the log. So it may accept an action, but a refusal is decided again.
            try:
                return await self._apply(game, command, from_log=False)
            except (Conflict, Stale, IllegalAction):
                pass
        return await with_retries(partial(self._play_from_log, command))

    async def _play_from_log(self, command: Command) -> View:
        game = await self._context.find(Game, command.game)
        if 1 <= command.version < game.version:
            record = await self._store[Game].record(game, command.version + 1)
            if record.request == command.request and action_behind(record.event) == command.action:
                self._context.announce(game)  # If the first try's outcome was unknown, no follower was told.
                return _reply(game, record.event)
        return await self._apply(game, command)

    async def _apply(self, game: Game, command: Command, from_log: bool = True) -> View:
        if game.mode.shared_clock:
            game = await self.made_up_for_downtime(game)
        if game.version != command.version or (command.follows is not None and game.last.request != command.follows):
            raise Stale(view(game))
        advice = None
        if isinstance(command.action, actions.Hint) and self.advise:
            check_open(game, command.action, self._context.clock())
            advice = await self.advise(game, command.action, command.player)
        now = self._context.game_clock.now(game)
        event = decide(game, command.action, now, advice)
        if game.puzzle:
            event = await off_loop(with_verdict, game, event)
        after = self._context.after(game, event, command.request, now)
        reply = _reply(after, after.last.event)
        await self.commit(command.player, game, after, from_log)
        return reply

    async def made_up_for_downtime(self, game: Game) -> Game:
        """Gives a timed game back the time lost to downtime. Call this before judging anything by the game's clock."""
        if game.is_over or not game.ends_at:
            return game
        since = max(game.dealt_at, game.extended.until)
        if not (owed := extension(await self._downtimes.recent(), since, game.ends_at)):
            return game
        # A duel's opponent has not stood still meanwhile, so time cannot make up for it.
        is_duel = game.contest_kind == "duel"
        return await self.impose(game, TimedOut(pending_result(game), void=True) if is_duel else owed)

    async def impose(self, game: Game, event: GameEvent) -> Game:
        """Commits an event that the server makes, rather than the player."""
        await self.commit(game.dealt.player, game, after := self._context.after(game, event))
        return after

    async def commit(self, player: str, game: Game, after: Game, from_log: bool = True) -> None:
        """Commits a game's new event together with the changes that it makes to other streams."""
        ended: Sequence[State] = ()
        ends = after.is_over or after.attempt > game.attempt
        if ends and (ending := self.endings.get("puzzle" if game.puzzle else game.contest_kind or "")):
            with suppress(Damaged):  # The game can end though its player's duels or rounds cannot be read.
                ended = await ending(after)
        await self._store.log.append(after, *ended, *await self.histories_after(player, game, after, from_log))

    async def histories_after(self, player: str, game: Game, after: Game, from_log: bool = True) -> list[DealHistory]:
        """The change, if any, that a game's new event makes to its player's deal history. They commit together."""
        if not (fact := fact_in(game, after.last.event, after.moves)):
            return []
        # The first try trusts what is in memory. The log refuses it if the player has signed in or been deleted.
        if from_log:
            if not (owner := await self._context.player_now(player)):
                return []
            player = owner.id
        histories, own = self._store[DealHistory], history_id(player, game.dealt.deal)
        before = await (histories.fresh(own) if from_log else histories.get(own))
        if isinstance(fact, Shown) and before and before.was_shown:
            return []
        return [self._context.evolve(DealHistory, own, before, fact)]


def _reply(game: Game, event: object) -> View:
    shown = view(game)
    if isinstance(event, Hinted):
        shown.hint = event.advice
    return shown
