"""The package as users get it, outside the checkout. These download its dependencies, so they run only in CI."""

import asyncio
import os
import subprocess
import sys
import venv
from pathlib import Path

import pytest

from tests.support.lines import winning_line
from tests.support.servers import eventually, fetch

CHECKOUT = Path(__file__).parents[2]

pytestmark = pytest.mark.skipif(not os.environ.get("CI"), reason="installing is tested with CI=true")


async def pip(*arguments, python=sys.executable, **environment):
    command = [sys.executable, "-m", "pip", "--python", python, "--quiet", *arguments]
    run = await asyncio.to_thread(subprocess.run, command, env=os.environ | environment, capture_output=True, text=True)
    assert run.returncode == 0, run.stderr


async def install_and_play(source, tmp_path, start_server, **environment):
    """Returns the server's log."""
    venv.create(home := tmp_path / "elsewhere")
    await pip(
        "install", "--constraint", CHECKOUT / "requirements.lock", source, python=home / "bin/python", **environment
    )
    server = await start_server(program=home / "bin/klondike")
    for path in ("/", "/main.js", "/icons/icon.svg"):
        assert (await fetch(server.port, path)).status == 200
    ann = await server.client()
    assert (await ann.game(80, *winning_line(80)))["status"] == "won"

    async def proves_a_win():
        return (await ann.game(80, *winning_line(80)[:-20], "hint"))["hint"]["verdict"] == "winnable"

    await eventually(proves_a_win)
    return server.log.read_text()


async def test_a_wheel_runs_with_the_compiled_solver(tmp_path, start_server):
    await pip("wheel", "--no-deps", "--wheel-dir", tmp_path, CHECKOUT)
    (wheel,) = tmp_path.glob("klondike-*.whl")
    assert "interpreted" not in await install_and_play(wheel, tmp_path, start_server)


async def test_a_git_url_installs_even_without_a_c_compiler(tmp_path, start_server):
    source = f"git+{CHECKOUT.as_uri()}"
    assert "solver runs interpreted" in await install_and_play(
        source, tmp_path, start_server, CC="no-compiler", PIP_NO_CACHE_DIR="1"
    )
