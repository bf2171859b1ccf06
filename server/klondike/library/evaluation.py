"""Measuring a player against the engine's levels, on the same deals."""

from collections.abc import Iterable, Sequence
from copy import deepcopy
from dataclasses import dataclass

from joblib import Parallel, delayed
from rich.console import Console
from rich.progress import track

from klondike.errors import BadRequest, Refusal
from klondike.library.engine import Engine
from klondike.library.game import Player, deal
from klondike.library.rates import WinRate
from klondike.rules.options import DrawCount


@dataclass(frozen=True)
class Evaluation:
    deals: Sequence[int]
    player: WinRate
    levels: dict[int, WinRate]

    def __str__(self) -> str:
        lines = [f"Wins in {len(self.deals):,} deals, with 95% intervals", f"{'Your player':<12}{self.player}"]
        for level, rate in self.levels.items():
            lead, margin = self.player.lead_over(rate)
            lines.append(f"{f'Level {level}':<12}{rate!s:<26}your lead: {100 * lead:+.1f} ± {100 * margin:.1f} points")
        return "\n".join(lines)

    __repr__ = __str__


def evaluate(
    player: Player,
    deals: int | Iterable[int] = 1000,
    *,
    draw: DrawCount = 1,
    passes: int | None = None,
    levels: Iterable[int] = (1, 2, 3, 4, 5),
    workers: int | None = None,
) -> Evaluation:
    """Plays each deal once with the player and once with each level, by default on every core.

    `deals` is how many to play from number 1, or their numbers. A player that is an object is copied for each game.
    """
    numbers, levels = list(range(1, deals + 1) if isinstance(deals, int) else deals), list(levels)
    if not numbers:
        raise BadRequest("There are no deals to play.")
    players = [player, *map(Engine, levels)]
    work = Parallel(workers or -1, return_as="generator")(
        delayed(_wins)(players, each, draw, passes) for each in numbers
    )
    console = Console(stderr=True)
    is_watched = console.is_terminal or console.is_jupyter
    rows = [*track(work, "Playing", len(numbers), console=console, transient=True, disable=not is_watched)]
    own, *theirs = map(WinRate, zip(*rows, strict=True))
    return Evaluation(numbers, own, dict(zip(levels, theirs, strict=True)))


def _wins(players: Sequence[Player], number: int, draw: DrawCount, passes: int | None) -> list[bool]:
    try:
        return [deal(number, draw=draw, passes=passes).play_out(deepcopy(player)).won for player in players]
    except Refusal as refusal:
        raise type(refusal)(f"In deal {number}: {refusal}") from None
