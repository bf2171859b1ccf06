"""Klondike solitaire: a library, a client and a server. docs/library.md teaches the names below.

    game = klondike.deal(13)
    game.play(game.hint().move)

Each name is imported when it is first used, so that `import klondike` costs nothing.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from klondike.errors import IllegalAction, Refusal
    from klondike.library.engine import Engine, Hint
    from klondike.library.evaluation import Evaluation, evaluate
    from klondike.library.game import Game, deal, read
    from klondike.library.rates import WinRate
    from klondike.library.review import Decision, Review
    from klondike.library.view import View
    from klondike.online.client import Client, connect
    from klondike.rules.options import Rules
    from klondike.rules.steps import DRAW, Draw, Move, Step
    from klondike.solver import Solution

_HOMES = {
    "errors": ("IllegalAction", "Refusal"),
    "library.engine": ("Engine", "Hint"),
    "library.evaluation": ("Evaluation", "evaluate"),
    "library.game": ("Game", "deal", "read"),
    "library.rates": ("WinRate",),
    "library.review": ("Decision", "Review"),
    "library.view": ("View",),
    "online.client": ("Client", "connect"),
    "rules.options": ("Rules",),
    "rules.steps": ("DRAW", "Draw", "Move", "Step"),
    "solver": ("Solution",),
}

__all__ = [
    "DRAW", "Client", "Decision", "Draw", "Engine", "Evaluation", "Game", "Hint", "IllegalAction", "Move", "Refusal",
    "Review", "Rules", "Solution", "Step", "View", "WinRate", "connect", "deal", "evaluate", "read",
]  # fmt: skip


def __getattr__(name: str) -> Any:
    for module, names in _HOMES.items():
        if name in names:
            globals()[name] = getattr(import_module(f"klondike.{module}"), name)
            return globals()[name]
    raise AttributeError(f"module 'klondike' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
