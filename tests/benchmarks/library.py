"""The library's import time, and the Gymnasium environment's steps a second, each beside a baseline."""

import statistics
import subprocess
import sys
import time

import gymnasium

import klondike.gym  # noqa: F401

STEPS = 20_000


def import_ms(code):
    timed = f"import time; began = time.perf_counter(); {code}; print(time.perf_counter() - began)"
    return 1000 * statistics.median(float(subprocess.check_output([sys.executable, "-c", timed])) for _ in range(11))


def steps_a_second(name):
    env = gymnasium.make(name)
    (_, info), _, began = env.reset(seed=1), env.action_space.seed(1), time.perf_counter()
    for _ in range(STEPS):
        *_, terminated, truncated, info = env.step(env.action_space.sample(info.get("action_mask")))
        if terminated or truncated:
            _, info = env.reset()
    return STEPS / (time.perf_counter() - began)


for code in ("import klondike", "import klondike; klondike.deal(1).play('draw')", "import asyncio"):
    print(f"{import_ms(code):6.1f} ms  {code}")
for name in ("Klondike-v0", "CartPole-v1"):
    print(f"{steps_a_second(name):8,.0f} random steps a second in {name}")
