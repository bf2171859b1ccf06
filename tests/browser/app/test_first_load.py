import pytest
from playwright.async_api import expect

from tests.browser.account.test_account import submit
from tests.browser.app.test_coming_back import HIDE
from tests.browser.card_table import BOXES, DRAW, Table
from tests.browser.chromium import PHONE
from tests.browser.places import go_to
from tests.support.servers import eventually, free_port

LOADED = "performance.getEntries().filter((entry) => entry.transferSize).map((entry) => entry.toJSON())"


@pytest.mark.parametrize("locale", ["en", "ja"])
async def test_the_first_load_is_light_and_the_page_names_all_that_the_table_needs(visit, wire, locale):
    wire.hold()
    page = await visit("/deal/80", locale=locale, wire=wire)
    loaded = await page.evaluate(LOADED)
    assert sum(entry["transferSize"] for entry in loaded) <= 150_000
    code = {entry["name"] for entry in loaded if entry["name"].endswith((".js", ".css"))}
    named = "[...document.head.querySelectorAll('script[src], [rel=stylesheet]')].map((each) => each.src ?? each.href)"
    assert code == set(await page.evaluate(named))
    assert len(code) <= 3
    await page.route("**/bundle/*", lambda route: route.abort())
    wire.release()
    await Table(page).reaches(1)


async def test_the_last_table_shows_and_on_a_return_plays_before_the_server_has_spoken_unless_paused(sit, wire):
    table = await sit(line=[DRAW], wire=wire, **PHONE)
    page, cards = table.page, table.page.locator(".card.up")
    places = sorted(map(str, await cards.evaluate_all(BOXES)))
    wire.hold()
    await page.reload()
    await expect(page.get_by_role("main")).to_contain_text("Opening your game")
    assert sorted(map(str, await cards.evaluate_all(BOXES))) == places
    await expect(page.locator("[data-card]")).to_have_count(0)
    wire.release()
    await table.reaches(2)

    wire.hold()
    await page.goto("/")
    await table.reaches(2)
    await table.tap("stock")
    await eventually(lambda: wire.last("find_game"))
    wire.release()
    await table.reaches(3)
    assert [request["type"] for request in wire.requests].count("find_game") == 1

    await table.tool("Pause").click()
    await table.has_status("paused")
    wire.hold()
    await page.reload()
    await expect(page.get_by_role("main")).to_contain_text("Shuffling")
    await expect(cards).to_have_count(0)


async def test_the_last_table_gives_way_to_a_game_that_was_played_since_and_is_left_alone(sit):
    table = await sit(line=[DRAW])
    left, owner = await table.game(), table.owner
    await owner.ask("close_game", game=left)
    await table.page.goto("about:blank")

    async def paused():
        info = await owner.ask("game_info", game=left)
        return info["status"] == "paused" and info["version"]

    before = await eventually(paused)
    newer = await owner.game(3, DRAW)
    await table.page.goto("/")
    await expect(table.element).to_have_attribute("data-game", newer["game"])
    assert await paused() == before


async def test_the_last_table_outlasts_a_hidden_tab_but_no_unanswered_move_and_not_its_player(sit, wire, local):
    table = await sit(line=[DRAW], wire=wire, server=local)
    page = table.page
    await table.owner.ask("close_game", game=await table.game())
    local.node.context.invite_only = True

    async def comes_back_to(words, cards):
        wire.hold()
        await page.goto("/")
        await expect(page.get_by_role("main")).to_contain_text(words)
        await expect(page.locator(".card.up")).to_have_count(cards)
        wire.lost.clear()
        wire.release()

    await page.evaluate(HIDE, True)
    await table.has_status("paused")
    await comes_back_to("Deal 80", 8)
    await table.has_status("playing")

    wire.lost.add("play")
    await table.click("stock")
    await eventually(wire.plays)
    await comes_back_to("Shuffling", 0)
    await table.has_status("playing")

    await go_to(table.page, "Me", "Account")
    await submit(page, "Delete me")
    await expect(page.get_by_text("This site is for its members.")).to_be_visible()
    assert await page.evaluate("localStorage['klondike.table']") is None
    wire.hold()
    await page.goto("/")
    await expect(page.locator("main[data-waiting]")).to_be_empty()


async def test_a_site_under_a_path_has_its_own_players_and_never_leaves_the_path(start_local, visit):
    port = free_port()
    root = f"http://127.0.0.1:{port}/cards"
    server = await start_local(port=port, public_url=root, name="<b>Us</b>", welcome="Bring <tea>.")
    ann = await server.client()
    race = (await ann.ask("race_create"))["race"]
    page = await visit("/cards/deal/80", url=server.url, token=ann.token, settings={"leftHanded": True})
    await (table := Table(page)).reaches(1)
    assert not (await ann.ask("find_game", deal="80"))["game"]
    await expect(page.locator("html")).to_have_attribute("data-hand", "right")
    await expect(page).to_have_title("Deal 80 · <b>Us</b>")
    await go_to(page, "Compete")
    await expect(page.get_by_role("main")).to_contain_text("Bring <tea>.")
    await go_to(page, "Me", "Statistics")
    await expect(page).to_have_url(f"{root}/stats")
    await page.goto(f"{root}/race/{race}")
    await expect(page.get_by_label("Link to this race")).to_have_value(f"{root}/race/{race}")
    await page.get_by_role("button", name="QR code").click()
    await table.dialog.get_by_role("img", name="QR code").evaluate("(picture) => picture.decode()")
    addresses = await page.evaluate("[...document.links].map((link) => link.href)")
    addresses += [entry["name"] for entry in await page.evaluate(LOADED)]
    assert [address for address in addresses if not address.startswith(f"{root}/")] == []
