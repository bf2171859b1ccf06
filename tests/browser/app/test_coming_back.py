"""Which game opens, who the player is, and what the clock says, after being away."""

import re

from playwright.async_api import expect

from tests.browser.card_table import DRAW, Table, move
from tests.browser.places import go_to
from tests.support.servers import eventually

PASSWORD = "correct horse"

# A headless browser never hides a tab.
HIDE = """(hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""
BLOCK = """Object.defineProperty(window, "localStorage", { get() { throw new DOMException("", "SecurityError"); } })"""


async def sign_in(table, name, password=PASSWORD):
    await table.page.get_by_role("button", name="Sign in").click()
    await table.dialog.get_by_label("Name").fill(name)
    await table.dialog.get_by_label("Password").fill(password)
    await table.dialog.get_by_role("button", name="Sign in").click()
    await expect(table.toast).to_have_text("You are signed in.")


async def is_paused(owner, game):
    return (await owner.ask("game_info", game=game))["status"] == "paused"


async def test_a_practice_game_never_stands_in_for_a_game_that_counts(visit, shared_server):
    owner = await shared_server.client()
    lost = await owner.game(80, DRAW, "resign")
    practice = await owner.play(await owner.ask("practice", game=lost["game"], attempt=1, version=2), DRAW)
    table = Table(await visit("/deal/80", token=owner.token), owner)
    await table.reaches(1)
    assert (await table.view())["ranked"]
    assert await table.game() != practice["game"]


async def test_after_signing_in_play_opens_the_half_played_game(visit, shared_server):
    owner = await shared_server.client()
    await owner.ask("register", name="Half Way", password=PASSWORD)
    begun = await owner.game(80, DRAW)
    table = Table(await visit("/"))
    await table.reaches(1)
    await go_to(table.page, "Me", "Account")
    await sign_in(table, "Half Way")
    await table.page.get_by_role("button", name="Change name").click()
    await expect(table.dialog).to_contain_text("you will sign in with the new one")
    await table.press("Escape")
    await go_to(table.page, "Play")
    await expect(table.element).to_have_attribute("data-game", begun["game"])


async def test_starting_a_deal_that_has_an_unfinished_game_is_a_choice(sit):
    table = await sit(3, [DRAW])
    owner, page = table.owner, table.page
    ghost = await owner.game(80, DRAW, "resign")
    unfinished = (await owner.game(80, DRAW))["game"]
    await table.tool("New Game").click()
    await table.dialog.get_by_label("Deal number").fill("Deal 80")
    await table.dialog.get_by_role("button", name="Keep it and deal").click()
    await page.get_by_role("button", name="Resume it").click()
    await expect(table.element).to_have_attribute("data-game", unfinished)

    await page.goto(f"/deal/80?ghost={ghost['game']}")
    await page.get_by_role("button", name="Start a new one").click()
    await table.reaches(1)
    await expect(page.get_by_text("Your ghost")).to_be_visible()


async def test_a_password_changed_elsewhere_signs_out_in_words_and_keeps_unsent_moves(sit, wire, shared_server):
    table = await sit(line=[DRAW], wire=wire)
    await table.owner.ask("register", name="Changing", password=PASSWORD)
    await table.page.reload()
    await table.reaches(2)
    await wire.go_down(table.page)
    await table.click("stock")
    elsewhere = await (await shared_server.client(hello=False)).sign_in("Changing", PASSWORD)
    await elsewhere.ask("change_password", password=PASSWORD, new_password="battery staple")
    await wire.come_back()
    await expect(table.page.get_by_role("heading", name="You were signed out")).to_be_visible()
    await sign_in(table, "Changing", "battery staple")
    await expect(table.figure("moves")).to_have_text("2")


async def test_a_guest_outlasts_the_loss_of_what_scripts_stored(visit):
    table = Table(await visit("/deal/80"))
    await table.reaches(1)
    await table.click("stock")
    await table.advances()
    game = await table.game()
    (cookie,) = await eventually(table.page.context.cookies)
    assert (cookie["httpOnly"], cookie["sameSite"], cookie["path"]) == (True, "Strict", "/ws")
    await table.page.evaluate("localStorage.clear()")
    await table.page.goto("/")
    await expect(table.element).to_have_attribute("data-game", game)


async def test_with_site_data_blocked_the_page_warns_and_a_reload_keeps_the_game(visit):
    table = Table(await visit("/help"))
    await table.page.context.add_init_script(BLOCK)
    await table.page.context.route("**/cookie*", lambda route: route.abort())
    await table.page.context.clear_cookies()
    await table.page.goto("/")
    await table.reaches(1)
    await expect(table.trouble).to_contain_text("blocks site data")
    await table.click("stock", "stock", "stock")
    await table.advances(3)
    assert table.page.url.endswith(f"/game/{await table.game()}")
    await table.page.reload()
    await expect(table.figure("moves")).to_have_text("3")
    await table.click("stock")
    await expect(table.figure("moves")).to_have_text("4")


async def test_a_game_pauses_while_no_page_shows_it_and_goes_on_by_itself(sit):
    table = await sit(line=[DRAW])
    owner, game, page = table.owner, await table.game(), table.page
    await owner.ask("close_game", game=game)
    for hidden, status in (True, "paused"), (False, "playing"):
        await page.evaluate(HIDE, hidden)
        await table.has_status(status)

    await go_to(table.page, "Learn", "How to play")
    await eventually(lambda: is_paused(owner, game))
    await go_to(table.page, "Play")
    await table.reaches(6)
    await page.goto("about:blank")
    await eventually(lambda: is_paused(owner, game))


async def test_every_page_shows_one_time_and_a_timed_score_follows_it(local, visit):
    owner, url = await local.client(), local.url
    view = await owner.game(80, move("AC", "f"), move("JH", "t2"), move("AH", "f"), scoring="timed")
    assert view["score"] == 30
    local.ahead_ms += 61_000
    player = Table(await visit(f"/game/{view['game']}", url=url, token=owner.token))
    watcher = Table(await visit(f"/game/{view['game']}", url=url))
    await watcher.page.get_by_role("button", name="Watch anyway").click()
    await player.page.clock.install()
    for table in player, watcher:
        await expect(table.figure("time")).to_have_text(re.compile(r"^1:[012]"))
    await player.page.clock.fast_forward("02:00")
    await expect(player.figure("score")).to_have_text("0")
