"""Hints from the solver, which looks at the hidden cards. Following them wins whatever can be won."""

import asyncio
from collections.abc import MutableMapping
from contextlib import suppress

from msgspec.structs import replace

from klondike.errors import Refusal
from klondike.features.deals.access import Access
from klondike.game.decide import plain_advice
from klondike.game.events import Advice
from klondike.game.state import Game
from klondike.rules.board import Board
from klondike.rules.options import Rules
from klondike.rules.steps import Line, Step
from klondike.runtime import jobs
from klondike.runtime.workers import Workers
from klondike.solver import Verdict

DEADLINE = 0.85  # Seconds of waiting, after which the hint is the plain advice. The reply is due within one.
SOLVING, LOOKING_BACK = 0.6, 0.15  # Seconds of CPU.


class Peeks:
    def __init__(self, workers: Workers, access: Access, lines: MutableMapping[str, dict[Board, Step]]) -> None:
        self._workers, self._access = workers, access
        self.lines = lines

    async def advise(self, game: Game, player: str) -> Advice:
        await self._access.check_unguarded(player, game.dealt.deal)
        if step := self.lines.get(f"{game.id}/peek", {}).get(_position(game.board, game.rules)):
            return Advice(step, "winnable")
        verdict: Verdict = "unknown"
        undos = None
        with suppress(TimeoutError, Refusal):  # A busy solver costs the verdict, not the hint.
            async with asyncio.timeout(DEADLINE):
                found = await self._workers.run(player, jobs.solution, game.board, game.rules, SOLVING)
                if (verdict := found.verdict) == "winnable":
                    self.lines[f"{game.id}/peek"] = _steps_by_position(game.board, game.rules, found.line)
                    return Advice(found.line[0], verdict)
                if verdict == "unwinnable":
                    undos = await self._undos_to_a_win(game, player)
        return Advice(await asyncio.to_thread(plain_advice, game), verdict, undos)

    async def _undos_to_a_win(self, game: Game, player: str) -> int | None:
        """How many undos make a lost game winnable: 0 if even its opening is lost, and None if that is undecided."""
        boards = [turn.board for turn in game.line()]
        if len(boards) == 1:
            return 0
        found = await self._workers.run(player, jobs.losing_move, boards, game.rules, LOOKING_BACK)
        if found.verdicts[0] == "unwinnable":
            return 0
        return len(boards) - found.losing_index if found.losing_index else None


def _position(board: Board, rules: Rules) -> Board:
    return board if rules.passes else replace(board, trip=1)


def _steps_by_position(board: Board, rules: Rules, line: Line) -> dict[Board, Step]:
    steps = {}
    for step in line:
        steps[_position(board, rules)] = step
        board = board.after(step, rules.draw)
    return steps
