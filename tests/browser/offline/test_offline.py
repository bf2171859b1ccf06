"""Games without the server, and the service worker that keeps the page for them."""

import re

import pytest
from playwright.async_api import expect

from klondike.errors import Forbidden
from klondike.web import server as web
from tests.browser.account.test_account import submit
from tests.browser.app.test_upgrade import upgraded_client  # noqa: F401
from tests.browser.card_table import DRAW, Table
from tests.support.lines import winning_line
from tests.support.offline import hand_out_known_deals
from tests.support.servers import eventually, free_port

WORKER = {"service_workers": "allow"}
SHELF = "Object.keys(localStorage).filter((key) => /offline\\.(deal|game|receipt)/.test(key))"
KEPT = """async () => {
  const [name] = await caches.keys();
  return name ? (await (await caches.open(name)).keys()).map(({ url }) => url) : [];
}"""
KEPT_PAGE = "async (root) => (await caches.match(root, { ignoreVary: true })).text()"
NEW_SCRIPT = re.compile(r"-2\w{8}\.js")


@pytest.fixture(autouse=True)
def _one_deal_in_each_draw(monkeypatch):
    hand_out_known_deals(monkeypatch, most=1)


async def prepared(page, worker=True):
    """Waits until the browser has what it needs for an outage."""
    await page.wait_for_function(f"() => {SHELF}.length === 2")
    if worker:
        await page.wait_for_function("() => navigator.serviceWorker.controller")
    else:
        await page.wait_for_function("() => performance.getEntries().some(({ name }) => /offline-judge/.test(name))")
    return Table(page)


async def serve_again(server, **site):
    server.web = web.WebServer(server.node, web.Site(port=server.port, **site))
    await server.web.start()


async def offline_games(owner):
    return [game for game in (await owner.ask("list_games"))["games"] if game["offline"]]


async def test_a_game_is_won_with_the_server_off_and_is_then_replayed_and_reviewed(visit, local):
    token = (await local.client()).token
    table = await prepared(page := await visit("/", url=local.url, token=token, **WORKER))
    await local.web.stop()
    await page.goto("about:blank")
    await page.goto("/")
    await expect(page.locator(".caption")).to_contain_text("Offline")
    game, line = await table.game(), winning_line(80)
    await table.press("a", "Control+z")
    for number, action in enumerate(line):
        if number == 20:
            piles, score = await table.piles(), await table.figure("score").text_content()
            await page.reload()
            await expect(table.figure("score")).to_have_text(score)
            assert await table.piles() == piles
        if await table.tool("Finish").is_visible():
            break
        await table.play_by_mouse(action)
    await table.tool("Finish").click()
    await table.has_status("won")
    score, moves = [int(await table.figure(name).text_content()) for name in ("score", "moves")]

    await serve_again(local)
    owner = await local.client(token)
    (saved,) = await eventually(lambda: offline_games(owner))
    assert (saved["game"], saved["status"], saved["score"], saved["moves"]) == (game, "won", score, moves)
    await page.goto(f"/game/{game}/replay")
    await table.reaches(1)
    await page.goto(f"/game/{game}/review")
    await expect(page.get_by_role("region", name="Review")).to_contain_text("Accuracy", timeout=60_000)


async def test_a_server_game_offers_an_offline_one_that_two_tabs_share_and_upload_once(sit, local, wire):
    first = await sit(line=[DRAW], server=local, wire=wire)
    page, server_game = first.page, await first.game()
    await prepared(page, worker=False)
    await wire.go_down(page)
    await page.get_by_role("link", name="Play offline").click()
    await expect(first.element).not_to_have_attribute("data-game", server_game)
    await expect(first.trouble).to_be_hidden()
    await first.click("stock")
    second = Table(await page.context.new_page())
    await second.page.goto("/offline")
    await expect(second.figure("moves")).to_have_text("1")
    await second.click("stock")
    await expect(first.figure("moves")).to_have_text("2")
    assert await first.piles() == await second.piles()
    await wire.come_back(page, second.page)
    assert [game["moves"] for game in await eventually(lambda: offline_games(first.owner))] == [2]


async def test_with_the_setting_a_refused_game_is_kept_and_a_deleted_player_leaves_nothing(visit, local, wire):
    page = await visit("/help", url=local.url, wire=wire, settings={"playOffline": True})
    table = await prepared(page, worker=False)
    wire.refused["upload_game"] = Forbidden("This server did not hand out that deal.")
    await page.goto("/")
    await expect(page.locator(".caption")).to_contain_text("Offline")
    await table.click("stock")
    await table.toast.get_by_role("button", name="See why").click()
    await expect(page.get_by_text("This server did not hand out that deal.")).to_be_visible()
    wire.refused.clear()
    await page.get_by_role("button", name="Try again").click()
    await expect(page.locator(".saved-games")).to_contain_text("Offline")

    await page.goto("/account")
    await submit(page, "Delete me")
    await expect(table.toast).to_contain_text("You are deleted")
    assert await page.evaluate(SHELF) == []


async def test_a_new_release_takes_over_under_a_path_in_the_players_language(
    start_local,
    visit,
    upgraded_client,  # noqa: F811
):
    port = free_port()
    root = f"http://127.0.0.1:{port}/cards"
    server = await start_local(port=port, public_url=root)
    page = await visit("/cards/help", url=server.url, **WORKER)
    await page.context.add_cookies([{"name": "klondike-language", "value": "de", "url": server.url}])
    await page.goto(f"{root}/offline")
    await (old := Table(page)).reaches(1)
    await page.wait_for_function("() => navigator.serviceWorker.controller")
    await old.click("stock")
    await server.web.stop()
    upgraded_client()
    await serve_again(server, public_url=root)
    new = Table(await page.context.new_page())
    await new.page.goto(f"{root}/")

    async def is_new_page_kept():
        return NEW_SCRIPT.search(await page.evaluate(KEPT_PAGE, f"{root}/"))

    await eventually(is_new_page_kept)
    await server.web.stop()
    await new.page.goto(f"{root}/offline")
    await expect(new.page.locator("html")).to_have_attribute("lang", "de")
    await expect(new.page.locator('script[type="module"]')).to_have_attribute("src", NEW_SCRIPT)
    await expect(new["stock"]).to_have_accessible_name(re.compile("23 Karten"))
    await old.click("stock")
    await expect(new.figure("moves")).to_have_text("2")
    assert all(url.startswith(f"{root}/") for url in await page.evaluate(KEPT))
