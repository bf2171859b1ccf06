"""The coach where there was no C compiler."""

import asyncio
import subprocess

from klondike.engine.levels import INTERPRETED
from tests.solver.cores import copy_without_libraries
from tests.support.servers import ENVIRONMENT, PROGRAM, eventually


async def test_it_plays_hints_and_reviews_and_says_that_it_thinks_less(start_server, tmp_path, monkeypatch):
    install = copy_without_libraries(tmp_path / "install")
    (install / "sitecustomize.py").write_text("import os; os.nice = int")  # Or other tests would starve its solvers.
    monkeypatch.setitem(ENVIRONMENT, "PYTHONPATH", str(install))
    command = [PROGRAM, "autoplay", "4", "--draw", "3", "--level", "4"]
    run = await asyncio.to_thread(subprocess.run, command, env=ENVIRONMENT, capture_output=True, text=True)
    assert (run.stdout.startswith("Deal 4: won"), run.stderr) == (True, INTERPRETED + "\n")

    server = await start_server(program=PROGRAM)
    ann = await server.client()
    view = await ann.game(2, "draw", draw=3)

    async def hinted():  # A busy machine may refuse it.
        reply = await ann.answer("play", game=view["game"], version=2, action={"do": "hint", "fair": True})
        return reply if "hint" in reply else None

    view = await eventually(hinted, 120)
    assert (0 < view["hint"]["chance"] < 1, view["hint"]["full_strength"]) == (True, False)
    await ann.play(view, view["hint"]["action"], "resign")
    review = await ann.ask("review", game=view["game"], attempt=1)
    assert (review["deal_verdict"], len(review["chances"]), review["full_strength"]) == ("winnable", 3, False)
    assert INTERPRETED in server.log.read_text()
