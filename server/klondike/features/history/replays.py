"""A game version by version: its views, or only its figures."""

from typing import Annotated

import msgspec
from msgspec import Raw, Struct

from klondike.features.deals import Deals
from klondike.features.history.outlines import Outlines
from klondike.game.actions import Action
from klondike.game.attempts import CHECKPOINT_EVERY, Outline
from klondike.game.events import action_behind
from klondike.game.state import Game
from klondike.game.view import View, for_onlookers, view
from klondike.store.budget import off_loop

STEPS_PER_PAGE = 250


class ReplayStep(Struct):
    version: int
    action: Action | None
    view: View
    final: bool


class Replay(Struct, tag="replay"):
    steps: Annotated[Raw, list[ReplayStep]]  # Encoded early, since the text takes a tenth of the memory.
    next: int | None


class Progress(Struct, tag="progress"):
    game: str
    attempt: int
    points: Annotated[Raw, list[tuple[int, int, int, int]]]


class Replays:
    def __init__(self, outlines: Outlines, deals: Deals) -> None:
        self._outlines, self._access, self._showings = outlines, deals.access, deals.showings

    async def replay(self, player: str, game_id: str, attempt: int | None, after: int) -> Replay:
        page, shown = await self._page(player, game_id, attempt, after)
        if shown:
            await self._showings.note(player, shown, "game")
        return page

    async def progress(self, player: str, game_id: str, attempt: int) -> Progress:
        """Progress holds only figures, so it does not count as being shown the deal."""
        async with self._outlines.of(game_id) as outline:
            await self._access.check_progress(player, outline.game)
            return Progress(game_id, attempt, Raw(await off_loop(msgspec.json.encode, outline.attempt(attempt).points)))

    async def _page(self, player: str, game_id: str, attempt: int | None, after: int) -> tuple[Replay, str | None]:
        """Returns the page and the id of the deal that it shows. The id is None if the game is the player's own."""
        async with self._outlines.of(game_id, CHECKPOINT_EVERY + STEPS_PER_PAGE) as outline:
            await self._access.check_watch(player, outline.game)
            shown = None if await self._access.owns(player, outline.game) else outline.game.dealt.deal
            first, end = after + 1, outline.version
            if attempt is not None:
                wanted = outline.attempt(attempt)
                first, end = max(first, wanted.first), wanted.end.version
            last = min(end, first + STEPS_PER_PAGE - 1)
            versions = await self._outlines.versions(outline, first, last) if first <= last else []
            return Replay(await off_loop(_steps, outline, versions, not shown), last if last < end else None), shown


def _steps(outline: Outline, versions: list[Game], own: bool) -> Raw:
    final = outline.final_lines({game.attempt for game in versions})
    views = [view(each) if own else for_onlookers(view(each)) for each in versions]
    steps = [
        ReplayStep(game.version, action_behind(game.last.event), shown, game.version in final)
        for game, shown in zip(versions, views, strict=True)
    ]
    return Raw(msgspec.json.encode(steps))
