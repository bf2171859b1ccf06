import gymnasium
import pytest
from gymnasium.utils.env_checker import check_env

import klondike
from klondike.gym import ACTIONS, UNSEEN


@pytest.mark.parametrize("draw", [1, 3])
def test_it_passes_gymnasiums_checker(draw):
    check_env(gymnasium.make("Klondike-v0", draw=draw, render_mode="ansi").unwrapped)


def test_a_win_earns_one_in_all_and_a_masked_action_changes_nothing():
    env = gymnasium.make("Klondike-v0")
    seen, info = env.reset(options={"deal": 13})
    assert (seen["pile"] == UNSEEN).sum() == 52 - 7
    after, earned, *_ = env.step(int(info["action_mask"].argmin()))
    assert (after["pile"] == seen["pile"]).all()
    for move in klondike.deal(13).solve().line:
        action = ACTIONS.index(klondike.Move(move.card, "f") if getattr(move, "to", "").startswith("f") else move)
        assert info["action_mask"][action]
        _, reward, is_over, _, info = env.step(action)
        earned += reward
    assert (earned, is_over, info["won"]) == (pytest.approx(1), True, True)
