"""A game going out as a file."""

from msgspec import Struct
from msgspec.structs import replace

from klondike.features.deals import Deals
from klondike.features.history.outcomes import Outcomes
from klondike.features.history.outlines import Outlines
from klondike.game.attempts import CHECKPOINT_EVERY
from klondike.game.events import Dealt, Practice, Source
from klondike.game.transcript import Contested, write_transcript
from klondike.rules.steps import Line
from klondike.store import Store
from klondike.store.budget import off_loop
from klondike.store.queries import games


class Export(Struct, tag="export"):
    game: str
    filename: str
    text: str


class Exports:
    def __init__(self, store: Store, outlines: Outlines, deals: Deals, outcomes: Outcomes) -> None:
        self._store, self._outlines, self._outcomes = store, outlines, outcomes
        self._access, self._showings = deals.access, deals.showings

    async def export(self, player: str, game_id: str, attempt: int | None) -> Export:
        """Exports the game from its deal to the end of the attempt."""
        dealt, last = await self._deal_and_last_version(player, game_id, attempt)
        await self._access.check_unguarded(player, dealt.deal)
        text = await self._written(game_id, await self._with_all_steps(dealt), last)
        await self._showings.note(player, dealt.deal, "export")
        return Export(game_id, f"klondike-{game_id}.jsonl", text)

    async def _deal_and_last_version(self, player: str, game_id: str, attempt: int | None) -> tuple[Dealt, int]:
        async with self._outlines.of(game_id) as outline:
            end = (await self._access.ended(player, outline, attempt)).end
            # The restart that ends an attempt is the first version of the next.
            return end.dealt, end.version + (end.attempt < len(outline.attempts))

    async def _written(self, game_id: str, dealt: Dealt, last: int) -> str:
        rows = await self._store.read(games.by_ids, [game_id])
        played_for = (await self._outcomes.of([*rows.values()])).get(game_id)
        contest = (
            Contested(played_for.kind, played_for.outcome, played_for.place, played_for.round) if played_for else None
        )
        async with self._outlines.of(game_id, last):
            return await off_loop(write_transcript, dealt, await self._outlines.records(game_id, last), contest)

    async def _with_all_steps(self, dealt: Dealt) -> Dealt:
        """Gives a practice game all the steps from the deal to its start, by following its chain of source games."""
        if not (start := dealt.practice):
            return dealt
        parts: list[Line] = []
        earliest: Practice | None = start
        while earliest and (source := earliest.source):
            earliest, steps = await self._way_to(source)
            parts.append(steps)
        parts.append(earliest.steps if earliest else ())
        return replace(dealt, practice=Practice(tuple(step for part in parts[::-1] for step in part), start.points))

    async def _way_to(self, source: Source) -> tuple[Practice | None, Line]:
        async with self._outlines.of(source.game, CHECKPOINT_EVERY) as outline:
            (then,) = await self._outlines.versions(outline, source.version, source.version)
            return then.dealt.practice, then.steps()
