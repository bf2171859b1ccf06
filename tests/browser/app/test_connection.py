"""Reloads, crashes, slow links and second tabs."""

import random
import sqlite3
from contextlib import closing

from playwright.async_api import expect

from klondike.errors import Unavailable
from klondike.store.databases.base import Outage
from tests.browser.card_table import DRAW, UNDO, Table, move
from tests.browser.chromium import HOME_NETWORK_NAME
from tests.support.servers import eventually


async def test_the_front_page_deals_at_once_and_later_resumes(visit):
    table = Table(await visit("/"))
    await table.reaches(1)
    await table.click("stock")
    await table.advances()
    piles, page = await table.piles(), table.page

    await page.reload()
    await expect(table.figure("moves")).to_have_text("1")
    assert await table.piles() == piles

    later = Table(await page.context.new_page())
    await later.page.goto("/")
    await expect(later.figure("moves")).to_have_text("1")
    assert await later.piles() == piles


async def test_input_made_while_the_server_is_down_is_played_when_it_returns(sit, server):
    table = await sit(line=[DRAW], server=server)
    await server.kill()
    offline = table.page.get_by_role("status").filter(has_text="Offline")
    await expect(offline).to_be_visible()
    await table.drag("JH", "t2")
    await table.drag("TC", "t2")
    await table.click("stock")
    await server.start()
    await table.advances(3)
    await expect(offline).to_have_count(0)
    piles = await table.piles()
    assert [piles[card] for card in ("JH", "TC", "AH", "2C")] == ["t2", "t2", "t6", "waste"]


async def test_a_lost_database_is_named_until_it_returns_and_costs_no_proven_deal(visit, wire):
    wire.refused = dict.fromkeys(["hello", "new_game"], Outage("locked"))
    table = Table(await visit("/", wire=wire))
    trouble = table.page.locator(".trouble")
    await expect(trouble).to_contain_text("cannot reach its database")
    del wire.refused["hello"]
    await eventually(lambda: wire.last("new_game"))
    await expect(trouble).to_contain_text("cannot reach its database")
    wire.refused.clear()
    await table.reaches(1)
    await expect(trouble).to_be_empty()
    assert wire.last("new_game")["winnable"]

    wire.refused["new_game"] = Unavailable("The solver is too busy just now.")
    await table.press("F2", "Enter")
    await eventually(lambda: "winnable" not in wire.last("new_game"))
    await expect(table.dialog).to_contain_text("too busy")
    wire.refused.clear()
    await expect(table.toast).to_contain_text("may not be winnable")


async def test_a_move_whose_reply_is_lost_is_sent_again_and_played_once(sit, wire):
    table = await sit(wire=wire)
    wire.hold()
    await table.click("stock")
    lost = await wire.loses_reply_to("play")
    await wire.cut()
    await table.advances()
    assert [request["id"] for request in wire.requests if request["type"] == "play"] == [lost["re"]] * 2
    assert (await table.view())["board"]["waste"] == ["9C"]

    await table.play_elsewhere(DRAW)
    await table.advances()


async def test_a_card_moves_before_the_reply_and_goes_back_if_another_tab_was_first(sit, wire):
    table = await sit(wire=wire)
    wire.hold()
    await table.play_elsewhere(DRAW)
    await table.drag("JH", "t2")
    assert (await table.piles())["JH"] == "t2"
    await table.reaches(1)
    wire.release()
    await expect(table.toast).to_contain_text("moved on")
    piles = await table.piles()
    assert (piles["JH"], piles["9C"]) == ("t6", "waste")


async def test_quick_play_over_a_slow_link_loses_nothing(sit, wire):
    table = await sit(wire=wire)
    wire.delay = 0.2
    line = [move("JH", "t2"), move("TC", "t2"), DRAW, DRAW, UNDO, move("AC", "f1"), UNDO, move("AC", "f2"), DRAW]
    for action in line:
        await (table.press("Control+z") if action == UNDO else table.play_by_mouse(action))
    await table.advances(len(line))
    assert [request["action"] for request in wire.requests if request["type"] == "play"] == line


async def test_ten_quick_clicks_on_the_stock_draw_ten_cards_without_waiting(sit, wire):
    table = await sit(wire=wire, reduced_motion="no-preference")
    wire.hold()
    await table.click(*["stock"] * 10)
    await expect(table["stock"]).to_have_accessible_name("Stock, 14 cards")
    wire.release()
    await table.advances(10)
    waste = (await table.view())["board"]["waste"]
    assert len(waste) == 10
    for card in waste:
        await expect(table[card]).to_have_count(1)


async def test_after_a_storm_of_input_the_table_shows_the_servers_board(sit, wire):
    table, chance = await sit(rules={"draw": 3}, wire=wire, settings={"autoPlay": True}), random.Random(1)
    wire.delay = 0.03
    spots = await table.points("stock", "waste", "f1", *(f"t{n}" for n in range(1, 8)))
    for _ in range(80):
        match chance.choice(["draw", "click", "key", "drag", "drag"]):
            case "draw":
                await table.click("stock")
            case "click":
                await table.page.mouse.click(*chance.choice(spots), click_count=chance.choice([1, 2]))
            case "key":
                await table.press(chance.choice(["Control+z", "Control+Shift+z", "a", "Enter", "ArrowRight", "Space"]))
            case "drag":
                await table.page.mouse.move(*chance.choice(spots))
                await table.page.mouse.down()
                await table.page.mouse.move(*chance.choice(spots))
                await table.page.mouse.up()
    # A pause waits behind all that, and ends automatic play.
    for status in "paused", "playing":
        await table.press("p")
        await table.has_status(status)
    view, shown = await table.view(), await table.piles()
    assert view["moves"] > 10
    await table.page.reload()
    await table.reaches(view["version"])
    assert shown == await table.piles()


async def test_a_damaged_game_does_not_lock_its_player_out(sit, server):
    table = await sit(line=[DRAW], server=server)
    game = await table.element.get_attribute("data-game")
    await server.kill()
    with closing(sqlite3.connect(server.database.removeprefix("sqlite:///"))) as database, database:
        database.execute("UPDATE events SET body = '{' WHERE stream LIKE ?", [f"%{game}"])
    await server.start()
    await expect(table.toast).to_contain_text("could not be opened")
    await expect(table.element).not_to_have_attribute("data-game", game)
    await table.reaches(1)


async def test_a_token_that_the_server_does_not_know_makes_a_new_guest(visit):
    await Table(await visit("/deal/80", token="from-another-database")).reaches(1)


async def test_a_friend_on_the_home_network_plays_and_shares_over_plain_http(visit, shared_server):
    url = f"http://{HOME_NETWORK_NAME}:{shared_server.port}"
    table = Table(await visit("/deal/80?draw=3", url=url))
    await table.reaches(1)
    assert await table.page.evaluate("isSecureContext") is False
    await table.drag("JH", "t2")
    await table.advances()
    await table.choose("Copy link to this deal")
    await expect(table.dialog.get_by_role("textbox")).to_have_value(f"{url}/deal/80?draw=3")


async def test_the_page_can_be_installed(visit):
    page = await visit("/help")
    manifest = await (await page.request.get(await page.locator("[rel=manifest]").get_attribute("href"))).json()
    assert manifest["display"] == "standalone"
    assert {"192x192", "512x512"} <= {icon["sizes"] for icon in manifest["icons"]}
    for icon in manifest["icons"]:
        assert (await page.request.get(f"/{icon['src']}")).headers["content-type"].startswith(icon["type"])


async def test_a_missing_script_a_mangled_address_and_a_lost_file_are_told_in_plain_words(sit):
    table = await sit()
    page = table.page
    await table.tool("New Game").click()
    await table.dialog.get_by_role("button", name="Import").click()
    await page.evaluate("() => { Blob.prototype.arrayBuffer = () => Promise.reject(new DOMException('Gone')) }")
    await page.locator("[type=file]").set_input_files({"name": "deal.txt", "mimeType": "text/plain", "buffer": b"A"})
    await expect(page.get_by_role("dialog", name="Import a deal")).to_contain_text("That file cannot be read")

    await page.route("**/ghost-screen-*.js", lambda route: route.abort())
    for path, words in ("/deal/80?ghost=x", "could not be fetched"), ("/deal/%E0", "no page at this address"):
        await page.evaluate(
            "(path) => { history.pushState(null, '', path); dispatchEvent(new Event('popstate')) }", path
        )
        await expect(page.get_by_role("main")).to_contain_text(words)
