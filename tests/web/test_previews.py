"""What a shared link unfolds to."""

import asyncio
import html
import re

from klondike.game.duellist import HOUSE_NAMES
from klondike.web import languages, previews
from tests.support.contests import announce, begin_duel, deal_known_cards, give_up_with
from tests.support.servers import fetch


async def unfolded(server, path, **headers):
    reply = await fetch(server.port, path, **headers)
    assert reply.status == 200
    tags = re.findall(r'<meta property="og:(\w+)" content="([^"<>]*)">', reply.body.decode())
    return {key: html.unescape(value) for key, value in tags}


async def test_each_kind_of_link_has_its_title_and_a_closed_site_tells_only_its_name(start_local):
    server = deal_known_cards(await start_local(name="Us", welcome="Come in."))
    ann = await server.client()
    await ann.ask("register", name="Ann", password="a long password")
    duel, view = await begin_duel(server, ann)
    night = await announce(server, ann, name='"><b>Night')
    titles = {
        "/": "Us",
        "/deal/007?draw=3": "Deal 7",
        "/deal/daily-2026-01-02": "Daily deal 2026-01-02",
        "/daily": "Daily deal",
        "/leaderboard/7": "Deal 7",
        "/join/code": "An invitation to play solitaire",
        f"/game/{view['game']}/replay": "Ann plays solitaire",
        f"/duel/{duel['duel']}": "Duel",
        f"/player/{ann.player}": "Ann",
        f"/race/{(await ann.ask('race_create'))['race']}": "Race against Ann",
        f"/tournament/{night}": '"><b>Night',
    }
    pages = {path: await unfolded(server, path) for path in titles}
    assert {path: tags["title"] for path, tags in pages.items()} == titles
    assert all(tags["url"] == server.url + path for path, tags in pages.items())
    for path in titles:
        assert (await fetch(server.port, f"{path}).")).headers["location"] == path
    assert pages["/"]["description"] == "Come in."
    assert view["deal"] not in str(pages)
    (picture,) = {tags["image"] for tags in pages.values()}
    assert (await fetch(server.port, picture.removeprefix(server.url))).headers["content-type"] == "image/png"

    await give_up_with(server, ann, view, 1)
    name = HOUSE_NAMES[duel["opponent"]["level"]]
    assert (await unfolded(server, f"/duel/{duel['duel']}"))["title"] == f"Ann against {name} (program)"

    server.node.context.invite_only = True
    bare = {"type": "website", "site_name": "Us", "title": "Us", "image": picture}
    for path in titles:
        assert await unfolded(server, path) == bare | {"url": server.url + path}


async def test_a_link_unfolds_in_the_askers_language_but_a_name_stays_as_it_is(local, monkeypatch):
    german = {"Race against {name}": "Rennen gegen {name}", "Duel": "Duell"}
    monkeypatch.setattr(languages, "translations", lambda catalogue: german)
    host = await local.client()
    await host.ask("register", name="Duel", password="a long password")
    race = (await host.ask("race_create"))["race"]
    assert (await unfolded(local, f"/race/{race}"))["title"] == "Race against Duel"
    assert (await unfolded(local, f"/race/{race}", Accept_Language="de"))["title"] == "Rennen gegen Duel"


async def test_a_dead_or_mangled_link_and_a_hung_database_still_give_the_page(either, monkeypatch):
    for screen in ("deal", "game", "race", "tournament", "player"):
        for rest in ("no-such", "%00", "%ED%A0%80", "9" * 5000):
            assert (await unfolded(either, f"/{screen}/{rest}"))["title"] in ("Klondike", "A shuffled deal")
    monkeypatch.setattr(previews, "PATIENCE", 0)
    monkeypatch.setattr(either.node, "preview", lambda path: asyncio.Event().wait())
    assert (await unfolded(either, "/daily"))["title"] == "Klondike"
