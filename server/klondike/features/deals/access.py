"""Who may see what. Every reading, listing and preview asks here, and a preview asks as the player "".

docs/rules.md states these rules for players.
"""

from collections.abc import Collection
from typing import Literal

from klondike.errors import Forbidden
from klondike.features.accounts.sessions import Sessions
from klondike.features.deals.ids import is_public, is_todays
from klondike.game.attempts import Attempt, Outline
from klondike.game.state import Game
from klondike.phrases import translatable
from klondike.runtime.context import Context
from klondike.store.queries import access

_CLOSED = {
    "race": translatable("A race's deal and games stay closed until it is over."),
    "tournament": translatable("A tournament's deals and games stay closed until it is over."),
    "duel": translatable("This deal is still in use in duels. It is open only to those who have finished one on it."),
}


class Access:
    def __init__(self, context: Context, sessions: Sessions) -> None:
        self._clock, self._store, self._sessions = context.clock, context.store, sessions

    # Ids. Anyone who knows an id can use it, so naming one lets the reader in.

    async def listed_deals(self, player: str, deals: Collection[str]) -> set[str]:
        """Those of these deals that a listing may name to this player."""
        secret = {deal for deal in deals if not is_public(deal)}
        return set(deals) - secret | (await self._store.read(access.played_among, player, secret) if secret else set())

    async def may_name(self, player: str, kind: Literal["race", "tournament"], contest: str) -> bool:
        """Whether the contest is public, or this player took part in it."""
        return await self._store.read(access.IS_OPEN_TO[kind], contest, player)

    # The cards that have been face up.

    async def closed_deals(self, player: str, deals: Collection[str]) -> dict[str, str]:
        """The deals that this player may not yet play or see a game on, each with the reason."""
        secret = [deal for deal in deals if not is_public(deal)]
        found = await self._store.read(access.closed_among, player, secret, self._clock()) if secret else {}
        return {deal: _CLOSED[kind] for deal, kind in found.items()}

    async def closed_or_todays(self, player: str, deals: Collection[str]) -> set[str]:
        """Those about which the coach volunteers nothing to this player."""
        return {deal for deal in deals if is_todays(deal, self._clock())} | set(await self.closed_deals(player, deals))

    async def why_closed(self, player: str, deal: str) -> str | None:
        return (await self.closed_deals(player, [deal])).get(deal)

    async def why_not_watch(self, player: str, game: Game) -> str | None:
        """Why this player may not watch or replay this game yet, or None. Even their own game can be closed."""
        deal = game.dealt.deal
        if game.puzzle and not await self.owns(player, game):
            return translatable("A try at a puzzle is shown only to its player.")
        if closed := _CLOSED["race"] if game.racing else await self.why_closed(player, deal):
            return closed
        if not is_todays(deal, self._clock()) or await self.owns(player, game):
            return None
        own, theirs = await self._store.read(access.most_cards, player, deal, game.id)
        if own is None:
            return translatable(
                "Other people's games on this deal open once you have a result on it, or its day is over worldwide."
            )
        if own < 52 and theirs == 52:
            return translatable(
                "Other people's wins on this deal open once you have won it too, or its day is over worldwide."
            )
        return None

    async def check_watch(self, player: str, game: Game) -> None:
        if why := await self.why_not_watch(player, game):
            raise Forbidden(why)

    async def check_progress(self, player: str, game: Game) -> None:
        """Progress names no card, but a recorded duel's progress would tell its opponent how the duel ends."""
        is_duel = game.contest_kind == "duel"
        if is_duel and not await self.owns(player, game) and (why := await self.why_closed(player, game.dealt.deal)):
            raise Forbidden(why)

    # The hidden cards, and what the solver makes of them.

    async def is_guarded(self, player: str, deal: str) -> bool:
        """Whether the deal's hidden cards and solution are kept from this player, as today's are until they win it."""
        return is_todays(deal, self._clock()) and (await self._store.read(access.most_cards, player, deal))[0] != 52

    async def check_unguarded(self, player: str, deal: str) -> None:
        if await self.is_guarded(player, deal):
            raise Forbidden("Today's deal keeps its hidden cards until you have won it, or its day is over worldwide.")

    async def ended(self, player: str, outline: Outline, number: int | None) -> Attempt:
        """Finds an attempt with a result, for its owner to review, export or practise. The default is the last."""
        await self.check_owner(player, outline.game)
        await self.check_watch(player, outline.game)
        if outline.game.puzzle:
            raise Forbidden("A puzzle has a solution, but no review, export or practice.")
        for attempt in reversed(outline.attempts) if number is None else [outline.attempt(number)]:
            if attempt.has_result:
                return attempt
        raise Forbidden("This opens once the attempt has ended, after at least one move.")

    async def owns(self, player: str, game: Game) -> bool:
        return await self._sessions.stands_for(player, game.dealt.player)

    async def check_owner(self, player: str, game: Game) -> None:
        if not await self.owns(player, game):
            raise Forbidden("This is someone else's game.")
