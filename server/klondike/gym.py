"""A Gymnasium environment. It needs the extra `gym`, and importing this module registers `Klondike-v0`."""

import random
from typing import Any, ClassVar, TypeAlias

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from klondike.library.game import deal
from klondike.rules.cards import DECK, RANKS
from klondike.rules.options import DrawCount
from klondike.rules.steps import COLUMNS, DRAW, Move, Step

ACTIONS: tuple[Step, ...] = (*(Move(card, pile) for card in DECK for pile in (*COLUMNS, "f")), DRAW)
UNSEEN, WASTE, STOCK, HOME = 0, 8, 9, 10  # Where a card is, besides the columns 1 to 7.

_ACTION_NUMBERS = {step: number for number, step in enumerate(ACTIONS)}
_CARD_NUMBERS = {card: number for number, card in enumerate(DECK)}

Observation: TypeAlias = dict[str, NDArray[np.int8]]


class KlondikeEnv(gymnasium.Env[Observation, np.int64]):
    """The reward is 1/52 for each card that goes home, less the same for each that comes back.

    An action that the mask rules out changes nothing. An episode ends in a win, or at a proved dead end.
    """

    metadata: ClassVar[dict[str, Any]] = {"render_modes": ["ansi"], "render_fps": 4}  # type: ignore[misc]

    def __init__(self, draw: DrawCount = 1, passes: int | None = None, render_mode: str | None = None) -> None:
        self.render_mode, self._draw, self._passes = render_mode, draw, passes
        self.game = deal(1, draw=draw, passes=passes)
        self.action_space = spaces.Discrete(len(ACTIONS))
        self.observation_space = spaces.Dict(  # type: ignore[assignment]
            pile=spaces.Box(0, HOME, (52,), np.int8),  # For each card.
            depth=spaces.Box(0, 24, (52,), np.int8),  # Its place in that pile, among the cards that are not face down.
            face_down=spaces.Box(0, 6, (7,), np.int8),
            stock=spaces.Box(0, 99, (2,), np.int8),  # Its size, and which pass this is.
        )

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """`options={"deal": 13}` deals by number."""
        super().reset(seed=seed)
        which = (options or {}).get("deal") or random.Random(int(self.np_random.integers(2**62)))
        self.game = deal(which, draw=self._draw, passes=self._passes)
        return self._observation(), self._info()

    def step(self, action: np.int64) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        before, move = self.game.view.cards_home, ACTIONS[action]
        if move in self.game.legal_moves:
            self.game.play(move)
        is_over = not self.game.legal_moves or self.game.stuck
        return self._observation(), (self.game.view.cards_home - before) / 52, is_over, False, self._info()

    def action_masks(self) -> NDArray[np.int8]:
        """1 for each legal action. It is also `info["action_mask"]`."""
        mask = np.zeros(len(ACTIONS), np.int8)
        mask[[_ACTION_NUMBERS[move] for move in self.game.legal_moves]] = 1
        return mask

    def render(self) -> Any:
        return str(self.game) if self.render_mode else None

    def _info(self) -> dict[str, Any]:
        return {"action_mask": self.action_masks(), "won": self.game.won}

    def _observation(self) -> Observation:
        view, piles, depths = self.game.view, [UNSEEN] * 52, [0] * 52
        homes = [
            (HOME, [rank + top[1] for rank in RANKS[: RANKS.index(top[0]) + 1]]) for top in view.foundations if top
        ]
        for pile, cards in (*enumerate(view.face_up, start=1), (WASTE, view.waste), (STOCK, view.stock), *homes):
            for depth, card in enumerate(cards):
                if card:
                    piles[_CARD_NUMBERS[card]], depths[_CARD_NUMBERS[card]] = pile, depth
        parts = {
            "pile": piles,
            "depth": depths,
            "face_down": view.face_down,
            "stock": (len(view.stock), min(view.trip, 99)),
        }
        return {name: np.array(values, np.int8) for name, values in parts.items()}


gymnasium.register("Klondike-v0", entry_point="klondike.gym:KlondikeEnv", max_episode_steps=1000)
