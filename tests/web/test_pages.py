import gzip
import json
import re
import time
from email.utils import parsedate_to_datetime
from ipaddress import ip_network

import pytest
from websockets.exceptions import InvalidStatus

from klondike.shipped import shipped
from klondike.web.addresses import client_address, origin_is_own
from tests.support.bundle import FOLDER, first_script
from tests.support.servers import fetch


@pytest.mark.parametrize(
    "path",
    [
        *("/", "/help", "/games", "/daily", "/deals/", "/stats", "/account", "/races", "/race/abc", "/deal/1?draw=3"),
        *("/game/abc", "/game/abc/review/", "/leaderboard/daily-2026-01-01", "/compare/a-1", "/compare/a-1/b-2"),
    ],
)
async def test_each_screens_address_gives_the_page_under_a_strict_policy(shared_server, path):
    reply = await fetch(shared_server.port, path)
    assert (reply.status, reply.body[:15].lower()) == (200, b"<!doctype html>")
    assert "default-src 'none'" in reply.headers["content-security-policy"]
    assert "unsafe" not in reply.headers["content-security-policy"]


async def test_the_page_names_the_chunks_of_its_screen_and_each_has_a_source_map(shared_server):
    page = (await fetch(shared_server.port, "/race/abc")).body.decode()
    sources = []
    for path in re.findall(r'"(/bundle/[^"]+\.js)"', page):
        name = re.search(rb"sourceMappingURL=(\S+)", (await fetch(shared_server.port, path)).body)[1].decode()
        sources += json.loads((await fetch(shared_server.port, f"/bundle/{name}")).body)["sources"]
    assert {"../main.js", "../features/races/race-screen.js", "../ui/players/names.js"} <= set(sources)
    assert "../features/duels/duel-screen.js" not in sources


def test_every_style_sheet_that_a_module_asks_for_is_in_the_bundle():
    modules = (path for path in shipped("client").rglob("*.js") if FOLDER not in path.parents)
    asked = {sheet for path in modules for sheet in re.findall(r'"/[\w/-]+\.css"', path.read_text())}
    script = (FOLDER / first_script().removeprefix("/bundle/")).read_text()
    assert asked
    assert [sheet for sheet in asked if f"{sheet}:" not in script] == []


async def test_files_are_compressed_on_request_and_not_sent_twice(local):
    content = (shipped("client") / first_script()[1:]).read_bytes()
    packed = await fetch(local.port, first_script(), Accept_Encoding="br, gzip")
    assert gzip.decompress(packed.body) == content
    assert (await fetch(local.port, first_script(), Accept_Encoding="gzip;q=0")).body == content
    again = await fetch(local.port, first_script(), If_None_Match=packed.headers["etag"])
    head = await fetch(local.port, first_script(), "HEAD")
    assert (again.status, again.body, head.body, head.headers["content-length"]) == (304, b"", b"", str(len(content)))
    assert (await fetch(local.port, "/", "POST")).status == 405


@pytest.mark.parametrize(
    "path",
    ["/../pyproject.toml", "/%2e%2e/README.md", "/..\\README.md", "/ui/../../README.md", "/ui/", "/jsconfig.json"],
)
async def test_no_path_reaches_beyond_the_clients_files(shared_server, path):
    assert (await fetch(shared_server.port, path)).status == 404


async def test_scripts_are_kept_for_good_under_an_address_that_changes_with_them(local):
    page = await fetch(local.port, "/", Accept_Language="de")
    paths = re.findall(r'"(/[^"]+\.(?:js|css))"', page.body.decode())
    kept = [(await fetch(local.port, path)).headers["cache-control"] for path in ("/", "/locales/de.older.js", *paths)]
    assert len(set(paths)) > 3  # The table's three, and those that the service worker keeps for offline play.
    assert kept == ["no-cache"] * 2 + ["max-age=31536000, immutable"] * len(paths)
    assert (await fetch(local.port, "/service-worker.js")).headers["cache-control"] == "no-cache"
    assert (await fetch(local.port, "/bundle/daily-screen-OLDER.js")).status == 404


@pytest.mark.parametrize("path", ["/", "/healthz", "/nowhere", "/ws"])
async def test_every_answer_is_dated(shared_server, path):
    date = (await fetch(shared_server.port, path)).headers["date"]
    assert abs(parsedate_to_datetime(date).timestamp() - time.time()) < 60


@pytest.mark.parametrize(("path", "body"), [("/", b"a=1"), ("/", b"x" * 2_000_000), ("/é", b"")], ids=lambda x: len(x))
async def test_a_request_that_cannot_be_read_is_still_answered(shared_server, path, body):
    reply = await fetch(shared_server.port, path, "POST", body)
    assert (reply.status, len(reply.body)) == (400, int(reply.headers["content-length"]))


@pytest.mark.parametrize(
    ("origin", "host", "public_url", "own"),
    [
        ("https://cards.example", "node:8000", "https://Cards.example:443", True),
        ("http://cards.example", "node:8000", "http://cards.example:80", True),
        ("https://cards.example", "cards.example:443", None, True),
        ("https://cards.example", "node:8000", "https://cards.example:8443", False),
        ("https://cards.example:80", "cards.example", None, False),
    ],
)
def test_a_default_port_counts_for_nothing(origin, host, public_url, own):
    assert origin_is_own(origin, host, public_url) is own


async def test_only_our_own_pages_may_connect(start_local):
    server = await start_local(public_url="https://cards.example")
    for origin in (None, f"http://127.0.0.1:{server.port}", "https://cards.example"):
        client = await server.client(hello=False, origin=origin)
        assert (await client.ask("hello"))["public_url"] == "https://cards.example"
    for origin in ("https://other.example", "null", "http://127.0.0.1:1", "https://cards.example.other.example"):
        with pytest.raises(InvalidStatus, match="403"):
            await server.client(origin=origin)


@pytest.mark.parametrize(
    ("peer", "header", "address"),
    [
        ("192.0.2.1", "198.51.100.7", "192.0.2.1"),
        ("10.0.0.1", "203.0.113.9, 198.51.100.7, 10.0.0.2", "198.51.100.7"),
        ("::ffff:10.0.0.1", "198.51.100.7", "198.51.100.7"),
        ("10.0.0.1", "203.0.113.7:5123, 10.0.0.2:80", "203.0.113.7"),
        ("10.0.0.1", "[2001:db8::7]:5123", "2001:db8::/64"),
        ("10.0.0.1", "[2001:db8::7]", "2001:db8::/64"),
        ("10.0.0.1", "nonsense", "10.0.0.1"),
        ("2001:db8::1:2", "", "2001:db8::/64"),
    ],
)
def test_a_forwarded_address_is_believed_only_from_a_trusted_proxy(peer, header, address):
    assert client_address(peer, header, [ip_network("10.0.0.0/8")]) == address
