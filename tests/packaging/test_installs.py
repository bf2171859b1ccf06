"""The package as users get it, outside the checkout. What downloads its dependencies runs only in CI."""

import asyncio
import os
import re
import subprocess
import sys
import tomllib
import venv
import zipfile
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from tests.support.bundle import first_script
from tests.support.lines import winning_line
from tests.support.servers import ENVIRONMENT, eventually, fetch

CHECKOUT = Path(__file__).parents[2]
LOCK = CHECKOUT / "requirements.lock"
PINS = dict(re.findall(r"^(\S+)==(\S+)", LOCK.read_text(), re.MULTILINE))
PROJECT = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())

downloads = pytest.mark.skipif(not os.environ.get("CI"), reason="installing is tested with CI=true")


@pytest.fixture(autouse=True)
def outside_the_checkout(monkeypatch):
    for environment in os.environ, ENVIRONMENT:
        monkeypatch.delitem(environment, "PYTHONPATH", raising=False)


async def pip(*arguments, python=sys.executable, **environment):
    command = [sys.executable, "-m", "pip", "--python", python, "--quiet", *arguments]
    environment = os.environ | environment
    run = await asyncio.to_thread(subprocess.run, command, env=environment, capture_output=True, text=True)
    assert run.returncode == 0, run.stderr


def held_to(file):
    """As the Makefile and the image do it. A URL, since pip splits these variables at spaces."""
    return dict.fromkeys(["PIP_CONSTRAINT", "PIP_BUILD_CONSTRAINT"], file.as_uri())


async def install(source, tmp_path, **environment):
    venv.create(home := tmp_path / "elsewhere")
    await pip("install", "--no-compile", source, python=home / "bin/python", **environment)
    return home / "bin/klondike"


async def play_on(server):
    """Returns the server's log."""
    for path in ("/", first_script(), "/icons/icon.svg"):
        assert (await fetch(server.port, path)).status == 200
    ann = await server.client()
    assert (await ann.game(80, *winning_line(80)))["status"] == "won"

    async def proves_a_win():
        return (await ann.game(80, *winning_line(80)[:-20], "hint"))["hint"]["verdict"] == "winnable"

    await eventually(proves_a_win)
    return server.log.read_text()


def test_the_lock_pins_all_that_the_package_and_its_build_require():
    for each in map(Requirement, PROJECT["build-system"]["requires"] + PROJECT["project"]["dependencies"]):
        assert PINS[each.name] in each.specifier


@downloads
@pytest.mark.unmigrated
async def test_a_wheel_is_built_by_the_lock_and_runs_with_the_compiled_solver(tmp_path, start_server):
    await pip("wheel", "--no-deps", "--wheel-dir", tmp_path, CHECKOUT, CFLAGS="-O0", **held_to(LOCK))
    (wheel,) = tmp_path.glob("klondike_server-*.whl")
    about = zipfile.Path(wheel, f"klondike_server-{PROJECT['project']['version']}.dist-info/WHEEL").read_text()
    assert f"hatchling {PINS['hatchling']}\n" in about
    client = [name for name in zipfile.ZipFile(wheel).namelist() if name.startswith("klondike/client/")]
    assert all("/bundle/" in name for name in client if name.endswith((".js", ".css", ".ts")))
    program = await install(wheel, tmp_path, **held_to(LOCK))
    assert "interpreted" not in await play_on(await start_server(program=program))


@downloads
@pytest.mark.unmigrated
async def test_a_git_url_installs_with_the_oldest_libraries_and_no_c_compiler(tmp_path, start_server, postgres_url):
    floors = re.findall(r"^([\w-]+)\S*>=([\d.]+)", "\n".join(PROJECT["project"]["dependencies"]), re.MULTILINE)
    assert len(floors) == len(PROJECT["project"]["dependencies"])
    (oldest := tmp_path / "oldest.txt").write_text("\n".join(map("==".join, floors)))
    source = f"git+{CHECKOUT.as_uri()}"
    program = await install(source, tmp_path, CC="no-compiler", PIP_NO_CACHE_DIR="1", **held_to(oldest))
    for database in (None, postgres_url):
        assert "solver runs interpreted" in await play_on(await start_server(database, program=program))
    mistyped = await asyncio.to_thread(subprocess.run, [program, "serve", "--prot"], capture_output=True, text=True)
    assert (mistyped.returncode, len(mistyped.stderr.splitlines())) == (2, 1)
