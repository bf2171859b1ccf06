"""Fair hints, from the engine. It is told only what this game has shown its player."""

import asyncio
from collections.abc import MutableMapping

from klondike.engine.knowledge import Knowledge
from klondike.engine.reasons import reason
from klondike.errors import Unavailable
from klondike.features.history.outlines import Outlines
from klondike.game.events import Advice
from klondike.game.state import Game
from klondike.rules.scoring import score_lost_by_recycling
from klondike.rules.steps import Line
from klondike.runtime import jobs
from klondike.runtime.workers import Workers
from klondike.solver import COMPILED

PATIENCE = 5.0  # Seconds. A late hint is refused, since the quicker plain advice depends on hidden cards.


class Hints:
    def __init__(
        self, workers: Workers, outlines: Outlines, lines: MutableMapping[str, dict[Knowledge, tuple[Line, float]]]
    ) -> None:
        self._workers, self._outlines = workers, outlines
        self.lines = lines

    async def advise(self, game: Game, player: str) -> Advice:
        async with self._outlines.of(game.id) as outline:
            knowledge = Knowledge.of(game.board, game.rules, outline.seen(game.version))
        line, chance = self.lines.get(game.id, {}).get(knowledge) or await self._ask(game.id, knowledge, player)
        cost = score_lost_by_recycling(game.board, game.turn.points, game.elapsed_ms, game.rules)
        action, why = line[0] if line else None, reason(knowledge, line, chance, cost)
        return Advice(action, "unknown", reason=why, chance=chance, full_strength=COMPILED)

    async def _ask(self, game_id: str, knowledge: Knowledge, player: str) -> tuple[Line, float]:
        try:
            async with asyncio.timeout(PATIENCE):
                line, chance, _ = await self._workers.run(player, jobs.fair_hint, knowledge)
        except TimeoutError:
            raise Unavailable("The coach is too busy for a hint just now.") from None
        positions = zip(range(len(line)), knowledge.along(line), strict=False)
        self.lines[game_id] = {known: (line[index:], chance) for index, known in positions}
        return line, chance
