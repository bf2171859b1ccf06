"""A node behind the real nginx: as the manual sets it up, and as people first try it."""

import json
import re
import shutil
import subprocess
from ipaddress import ip_network
from textwrap import dedent

import pytest
from websockets.asyncio.client import connect
from websockets.exceptions import InvalidStatus

from tests.deployment.caddy import ROOT
from tests.deployment.programs import nginx
from tests.support.client import Client
from tests.support.servers import PROGRAM, fetch

MANUAL = (ROOT / "docs/deployment.md").read_text()
LOCATION = re.search(r"location \^~ /cards/ \{.*?\}", MANUAL, re.DOTALL)[0]
UNIT = dedent(re.search(r" +\[Unit\].*?WantedBy=\S+\n", MANUAL, re.DOTALL)[0])
PROXY = [ip_network("127.0.0.1")]


def before(node, without="nothing"):
    lines = LOCATION.replace("^~ /cards/", "/").replace(":8000", f":{node.port}").splitlines()
    return nginx("\n".join(line for line in lines if without not in line))


async def play_through(port, origin=None):
    client = await Client.connect(port, origin=origin or f"http://127.0.0.1:{port}")
    try:
        assert (await (await client.hello()).game(80, "draw"))["moves"] == 1
    finally:
        await client.close()


async def test_the_manuals_settings_work_without_a_warning(start_local, caplog):
    async with before(await start_local(trusted_proxies=PROXY)) as port:
        assert b"<title>Klondike" in (await fetch(port, "/")).body
        await play_through(port)
        assert (await fetch(port, "/", "POST", body=b"a=1")).status == 400
    assert not caplog.messages


@pytest.mark.parametrize(
    ("line", "status", "advice"),
    [
        ("Upgrade", 426, "Upgrade and Connection"),
        ("Connection", 426, "Upgrade and Connection"),
        ("Host", 403, "--public-url"),
    ],
)
async def test_a_missing_line_is_named_in_the_log_once(start_local, caplog, line, status, advice):
    async with before(await start_local(trusted_proxies=PROXY), without=line) as port:
        for _ in range(3):
            with pytest.raises(InvalidStatus, match=str(status)):
                await play_through(port)
    (warning,) = caplog.messages
    assert advice in warning


async def test_a_public_url_stands_in_for_the_host_and_an_untrusted_proxy_is_named(start_local, caplog):
    async with before(await start_local(public_url="https://cards.example:443"), without="Host") as port:
        await play_through(port, origin="https://cards.example")
    (warning,) = caplog.messages
    assert re.search(r"from 127\.0\.0\.1 .* --trusted-proxies", warning)


async def test_the_manuals_unit_and_location_serve_under_a_path_beside_the_sites_own_files(start_server):
    settings = dict(re.findall(r'^Environment="?KLONDIKE_(\w+)=([^"\n]+)', UNIT, re.MULTILINE))
    del settings["DATABASE"]
    server = await start_server(
        None, *(f"--{name.lower().replace('_', '-')}={each}" for name, each in settings.items())
    )
    async with nginx(LOCATION.replace(":8000", f":{server.port}") + r"location ~ \.js$ { return 418; }") as port:
        assert (await fetch(port, "/cards")).headers["location"].endswith("/cards/")
        page = (await fetch(port, "/cards/deal/1")).body.decode()
        assert "<title>Klondike" in page
        for path in re.findall(r'(?:src|href)="(.+?)"', page):
            assert (await fetch(port, path)).status == 200, path
        async with connect(f"ws://127.0.0.1:{port}/cards/ws", origin="https://example.org", proxy=None) as socket:
            await socket.send('{"type": "hello", "id": "1"}')
            assert json.loads(await socket.recv())["public_url"] == "https://example.org/cards"
    assert "proxy" not in server.log.read_text()


async def test_a_proxy_that_drops_the_path_is_named_in_the_log(start_local, caplog):
    server = await start_local(public_url="https://example.org/cards")
    async with nginx(LOCATION.replace(":8000", f":{server.port}/")) as port:
        await fetch(port, "/cards/")
    (warning,) = caplog.messages
    assert "whole path" in warning


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="systemd-analyze is not installed")
def test_systemd_finds_no_fault_in_the_manuals_unit(tmp_path):
    (unit := tmp_path / "klondike.service").write_text(UNIT.replace("/opt/klondike/bin/klondike", PROGRAM))
    run = subprocess.run(["systemd-analyze", "verify", unit], capture_output=True, text=True, check=False)
    assert (run.returncode, [line for line in run.stderr.splitlines() if "klondike" in line]) == (0, [])
