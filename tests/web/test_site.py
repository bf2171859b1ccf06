"""A site's path, its name, and the QR codes of its links."""

import io
import json
import re
from urllib.parse import quote

import pytest
import segno

from klondike.phrases import LANGUAGES
from klondike.runtime.limits import Limits, Rate
from klondike.web import server as web
from tests.support.bundle import first_script
from tests.support.servers import fetch

URL = "https://example.org/club/cards"


async def facts(server, path="/", **headers):
    return json.loads(re.search(rb'id="site">(.*?)</script>', (await fetch(server.port, path, **headers)).body)[1])


async def test_under_a_path_only_the_health_check_stays_at_the_root(start_local):
    server = await start_local(public_url=URL)
    statuses = {
        "/healthz": 200,
        "/club/cards/healthz": 200,
        "/club/cards/help": 200,
        f"/club/cards{first_script()}": 200,
    }
    statuses |= dict.fromkeys(("/help", "/ws", "/cookie", first_script(), "/club/cardsharp/help"), 404)
    assert {path: (await fetch(server.port, path)).status for path in statuses} == statuses
    for path in ("/?a=1", "/club/cards?a=1"):
        assert (await fetch(server.port, path)).headers["location"] == "/club/cards/?a=1"
    cookie = await fetch(server.port, "/club/cards/cookie", Klondike_Token="abc")
    assert "; Path=/club/cards/ws;" in cookie.headers["set-cookie"]
    assert (await (await server.client(origin="https://example.org")).game(1))["version"] == 1


async def test_the_name_and_the_welcome_stay_text(start_local):
    name, welcome = '</title><b>"$name', "</script><b>\\1<!-- data -->"
    server = await start_local(name=name, welcome=welcome)
    assert b"<b>" not in (await fetch(server.port, "/")).body
    defaults = {"root": "", "url": None, "languages": LANGUAGES, "inviteOnly": False, "timeZone": "UTC"}
    assert await facts(server) == {"name": name, "welcome": welcome, **defaults}
    assert json.loads((await fetch(server.port, "/manifest.webmanifest")).body)["name"] == name


async def test_links_shared_from_the_servers_own_machine_carry_its_address_on_the_network(start_local, monkeypatch):
    monkeypatch.setattr(web, "urls", lambda host, port, guess: ["http://localhost:8000", "http://192.168.1.20:8000"])
    server = await start_local()
    for host in ("localhost:8000", "127.0.0.1:8000", "[::1]:8000"):
        assert (await facts(server, Host=host))["url"] == "http://192.168.1.20:8000"
    assert (await facts(server, Host="cards.example"))["url"] is None
    assert (await facts(server, X_Forwarded_For="198.51.100.7"))["url"] is None


async def test_a_qr_code_is_drawn_once_and_new_ones_are_limited(start_local):
    server = await start_local(public_url=URL, limits=Limits(qr_codes=Rate(1, 0)))
    link, expected = f"{URL}/deal/1?draw=3&passes=3", io.BytesIO()
    segno.make_qr(link, encoding="utf-8").save(expected, kind="svg")
    for _ in range(2):
        reply = await fetch(server.port, f"/club/cards/qr.svg?url={quote(link)}")
        assert re.search(rb' d="[^"]+"', expected.getvalue())[0] in reply.body
    assert (await fetch(server.port, f"/club/cards/qr.svg?url={URL}/race/x")).status == 429


@pytest.mark.parametrize("link", ["", "words", "https://other.example/", "{own}@other.example/", "{own}/" + "x" * 300])
async def test_no_qr_code_is_drawn_for_anything_but_a_link_to_the_site(shared_server, link):
    assert (await fetch(shared_server.port, f"/qr.svg?url={link.format(own=shared_server.url)}")).status == 400
