"""Following and blocking people, and hiding from them."""

from collections.abc import Callable
from contextlib import suppress

from msgspec import Struct

from klondike.errors import BadRequest, Damaged, NotFound
from klondike.features.accounts.names import Named, names_of
from klondike.features.accounts.sessions import Sessions
from klondike.game.circle import MOST_TIES, Circle, Tie, Tied
from klondike.game.duellist import HOUSE_PLAYERS
from klondike.game.records import Event
from klondike.runtime.context import Context
from klondike.runtime.tasks import with_retries
from klondike.store.queries import social


class CircleView(Struct, tag="circle"):
    following: list[Named]
    blocked: list[Named]
    hidden: bool


class Circles:
    def __init__(self, context: Context, sessions: Sessions) -> None:
        self._context, self._store, self._sessions = context, context.store, sessions

    async def of(self, player: str) -> Circle | None:
        """A damaged one reads as empty, so that it keeps nobody from their inbox or a profile."""
        with suppress(Damaged):
            return await self._store[Circle].fresh(player)
        return None

    async def show(self, player: str) -> CircleView:
        circle = await self.of(player)
        ties = circle.ties if circle else {}
        names = await names_of(self._store, ties)

        def tied_by(tie: Tie) -> list[Named]:
            others = {names[other] for other in ties if ties[other] == tie and names[other].id != player}
            return sorted(
                (each for each in others if each.name), key=lambda each: ((each.name or "").casefold(), each.id)
            )

        return CircleView(tied_by("follows"), tied_by("blocks"), bool(circle and circle.hidden))

    async def tie(self, player: str, other: str, tie: Tie, wanted: bool) -> None:
        if other in HOUSE_PLAYERS.values() or not (found := await self._context.player_now(other)):
            raise NotFound("There is no such player.")
        if found.id == player:
            raise BadRequest("You cannot follow or block yourself.")

        async def attempt() -> None:
            before = await self._store[Circle].fresh(player)
            ties = before.ties if before else {}
            names = await names_of(self._store, ties)
            # The other may be there as a guest who has since signed in. Deleted players make room for new ties.
            theirs = [each for each in ties if names[each].id == found.id]
            gone = [each for each in ties if names[each].name is None]
            if any(ties[each] == tie for each in theirs) == wanted:
                return
            if wanted and len(ties) - len(theirs) - len(gone) >= MOST_TIES:
                raise BadRequest("You can follow or block at most {most} players.", most=MOST_TIES)
            changes: dict[str, Tie | None] = dict.fromkeys([*gone, *theirs])
            await self._append(player, before, Tied(changes | {found.id: tie if wanted else None}))

        await with_retries(attempt)

    async def change(self, player: str, event: Event, is_needed: Callable[[Circle | None], bool]) -> None:
        async def attempt() -> None:
            if is_needed(before := await self._store[Circle].fresh(player)):
                await self._append(player, before, event)

        await with_retries(attempt)

    async def blocks(self, player: str, other: str) -> bool:
        return (player, other) in await self._store.read(social.tied, [player], "blocks")

    async def _append(self, player: str, before: Circle | None, event: Event) -> None:
        await self._sessions.profile(player)  # A player who is gone is told so, and not to try again.
        await self._store.log.append(self._context.evolve(Circle, player, before, event))
