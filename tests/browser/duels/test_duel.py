"""Duels in the browser, from the first press to the next opponent."""

import re

import pytest
from playwright.async_api import expect

from klondike.engine.house import LIMIT_MS
from klondike.features.duels.pairing import COUNTDOWN_MS
from klondike.game.rating import Rating
from tests.browser.accessibility import assert_accessible
from tests.browser.card_table import resize
from tests.browser.chromium import PHONE
from tests.browser.places import go_to
from tests.browser.racing import enter
from tests.support.contests import begin_duel, duel_to, send_home
from tests.support.damage import tamper
from tests.support.servers import eventually

CUT_OFF = "(lines) => lines.filter((line) => line.scrollWidth > line.clientWidth).map((line) => line.textContent)"
PING = """() => {
  Object.defineProperty(document, "hidden", { value: false });
  dispatchEvent(new Event("online"));
  Object.defineProperty(document, "hidden", { value: true });
}"""
MARKUP = "<img src=x onerror=alert(1)>"


async def wait_out(local, ms):
    """Moves the server's clock, and has the next push sent at once."""
    local.ahead_ms += ms
    await local.node.duels.feed.catch_up()


async def see_the_result(table):
    """It also comes by itself, a few seconds after the ending."""
    press = "document.querySelector('.notice .primary')?.click() ?? document.querySelector('.duel-page')"
    await table.page.wait_for_function(f"() => {press}", polling=100)


async def running_duel(client):
    return (await client.ask("profile"))["running"]


async def recording(local, player, name, cards):
    """Only a settled account's duel is dealt again, and only to a player whose rating is near."""
    await player.ask("register", name=name, password="a long password")
    with pytest.MonkeyPatch.context() as patches:
        patches.setattr(Rating, "provisional", False)
        duel = await duel_to(local, player, cards)
    await tamper(local, f"UPDATE ratings SET minus_rating = -1500 WHERE player = '{player.player}'")
    return duel


async def test_a_recorded_player_is_beaten_on_a_phone_and_one_double_tap_finds_one_next_opponent(visit, local):
    ann, bob = await (await local.client(hello=False)).hello(name=MARKUP), await local.client()
    recorded = await recording(local, ann, MARKUP, 3)
    table = await enter(visit, local, "/duel", bob, **PHONE)
    page = table.page
    await expect(page.locator(".versus")).to_contain_text(f"{MARKUP}1500? Recorded")
    duel = await running_duel(bob)
    await page.reload()
    await table.is_headed("Get ready")
    assert page.url.endswith(f"/duel/{duel}")

    await wait_out(local, COUNTDOWN_MS + recorded["own"]["elapsed_ms"])
    await table.reaches(1)
    await expect(table.racer(ann.player)).to_contain_text("3 of 52 cards homeRecorded · 1500?")
    await expect(table.figure("left")).to_have_text(re.compile(r"^\d:\d\d$"))
    await expect(table.tool("Hint")).to_be_hidden()
    await table.tool("Give Up").click()
    await expect(table.dialog).to_contain_text("the duel will be void and not rated")
    await table.button("Cancel").click()
    await send_home(local, bob, await table.view(), 4)
    await expect(table.racer(bob.player)).to_contain_text("4 of 52")
    await table.tool("Give Up").click()
    await expect(table.dialog).to_contain_text("You stop at 4 cards.")
    await table.dialog.get_by_role("button", name="Give Up").click()
    await see_the_result(table)

    await table.is_headed("You won the duel!")
    await table.says("4 cards to 3.")
    after = (await bob.ask("duel_open", duel=duel))["rating"]["after"]
    await expect(page.locator(".duel-rating")).to_contain_text(f"Rating {after}? +{after - 1500}")
    await expect(page.get_by_role("link", name="Review")).to_have_attribute("href", f"/game/{duel}/review?attempt=1")
    own, other = [page.locator(f'[data-game="{game}"]') for game in (duel, recorded["game"])]
    last = str((await ann.ask("open_game", game=recorded["game"]))["version"] - 1)
    await expect(other).to_have_attribute("data-version", last)
    await assert_accessible(page)
    # The recording had ended when the player made a first move.
    await page.get_by_role("slider").fill(str(recorded["own"]["elapsed_ms"] // 1000))
    await expect(own).to_have_attribute("data-version", "1")
    await expect(other).not_to_have_attribute("data-version", "1")
    await page.get_by_role("slider").fill("0")
    await expect(other).to_have_attribute("data-version", "1")
    await table.button("Play both games").click()
    await expect(other).to_have_attribute("data-version", last)

    await page.get_by_role("link", name="Next opponent").dblclick()
    await expect(page.locator(".versus")).to_contain_text(re.compile(r"^[A-Z][a-z]+\d+ Program"))
    assert page.url.endswith(f"/duel/{await running_duel(bob)}")
    assert not await page.evaluate("String(getSelection())")
    await page.go_back()
    await table.is_headed("You won the duel!")


async def test_every_way_to_its_game_leads_to_the_duel_which_outlasts_signing_in_and_a_lost_link(visit, local, wire):
    account, guest = await local.client(), await local.client()
    await account.ask("register", name="Ann", password="a long password")
    duel = (await guest.ask("duel", draw=3))["duel"]
    table = await enter(visit, local, f"/game/{duel}", guest, wire=wire)
    page = table.page
    await table.is_headed("Get ready")
    await wait_out(local, COUNTDOWN_MS)
    await table.reaches(1)
    for path in ("/", "/duel?draw=1"):
        await table.go(path)
        await table.reaches(1)
        assert page.url.endswith(f"/duel/{duel}")

    await table.go("/account")
    await table.button("Sign in").click()
    await table.dialog.get_by_label("Name").fill("Ann")
    await table.dialog.get_by_label("Password").fill("a long password")
    await table.dialog.get_by_role("radio", name="Yes, bring them").check()
    await table.dialog.get_by_role("button", name="Sign in").click()
    await expect(table.button("Sign out")).to_be_visible()
    await table.go("/games")
    await page.get_by_role("link", name="Duel", exact=True).click()
    await table.reaches(1)
    await table.click("stock")
    await table.advances()

    await go_to(page, "Compete", "Start a duel")
    await table.reaches(2)
    await wire.go_down(page)
    for way in ["Play"], ["Compete", "Start a duel"]:
        await table.click("stock")
        await expect(table.toast).to_have_text("The stock will turn when the server is back.")
        await go_to(page, *way)
        await expect(table["stock"]).to_have_accessible_name("Stock, 21 cards")
    local.ahead_ms += LIMIT_MS
    await wire.come_back(page)
    await expect(table.toast).to_contain_text("2 moves dropped.")
    await see_the_result(table)
    await table.is_headed("You lost the duel")
    await table.says("A duel without a card home is lost.")
    await expect(page.locator(".duel-games header").last).to_contain_text(re.compile(r"^[A-Z][a-z]+\d+Program"))
    await expect(page.get_by_role("link", name="Next opponent")).to_have_attribute("href", "/duel?draw=3")
    assert (await account.ask("profile"))["ratings"]["3"]["lost"] == 1


async def test_no_duel_starts_unseen_and_a_player_is_told_when_theirs_is_lost(visit, local, wire):
    ann, bob = await (await local.client(hello=False)).hello(name="Ann"), await local.client()
    recorded = await recording(local, ann, "Ann", 52)
    table = await enter(visit, local, "/ladder", bob, wire=wire)
    page = table.page
    await table.is_headed("Ladder")
    await wire.go_down(page)
    await page.get_by_role("main").get_by_role("link", name="Start a duel").click()
    await table.says("The server is out of reach.")
    await wire.come_back(page)
    await page.evaluate("Object.defineProperty(document, 'hidden', { value: true, configurable: true })")
    await page.get_by_role("link", name="Try again").click()
    await table.says("Looking for an opponent…")
    for _ in range(2):  # A page that is told of a network sends a ping, and so would have sent its request before.
        earlier = wire.last("ping")
        await page.evaluate(PING)
        await eventually(lambda earlier=earlier: wire.last("ping") is not earlier and wire.has_reply_to("ping"))
    assert not wire.last("seek")

    await page.evaluate("delete document.hidden; document.dispatchEvent(new Event('visibilitychange'))")
    await table.is_headed("Get ready")
    await wait_out(local, COUNTDOWN_MS + recorded["own"]["elapsed_ms"])
    await table.says("has sent all the cards home, and wins.")
    await expect(table.racer(ann.player)).to_contain_text("RecordedWon in")
    for size in (800, 600), (740, 360), (360, 640):
        await resize(table, *size)
        assert not await page.locator(".rival .details").evaluate_all(CUT_OFF)


async def test_backing_out_is_void_once_and_equal_cards_are_drawn_on_every_screen(visit, local):
    ann, bob = await local.client(), await local.client()
    duel, _ = await begin_duel(local, bob)
    table = await enter(visit, local, f"/duel/{duel['duel']}", bob)
    await table.reaches(1)
    await table.tool("Give Up").click()
    await table.dialog.get_by_role("button", name="Give Up").click()
    await see_the_result(table)
    await table.is_headed("The duel is void")
    await table.says("It was given up before the first move.")
    await expect(table.page.locator(".duel-rating")).to_contain_text("±0A void duel is not rated.")

    await recording(local, ann, "Ann", 3)
    duel, view = await begin_duel(local, bob)
    await table.go(f"/duel/{duel['duel']}")
    await table.reaches(1)
    await table.tool("Give Up").click()
    await expect(table.dialog).to_contain_text("You cannot back out twice running, so giving up loses the duel.")
    await table.button("Cancel").click()
    await bob.play(await send_home(local, bob, view, 3, pace_ms=900), "resign")
    await see_the_result(table)
    await table.is_headed("The duel is drawn")
    await table.says("Both sent 3 cards home.")

    await table.go("/games")
    await expect(table.page.locator(".saved-games .tag")).to_have_text(["Drawn", "Void"])
    await expect(table.page.locator(".saved-games > li").first).to_contain_text(re.compile("Duel against .Ann"))
    await table.page.get_by_role("link", name="Replay").first.click()
    await expect(table.page.locator(".game-heading .tag")).to_have_text("Drawn")
    await table.go("/stats")
    await expect(table.page.locator(".tiles")).to_have_text("Won0Lost0Drawn1")
    await table.go("/profile")
    await expect(table.page.locator("[data-outcome]")).to_have_text(["Drawn", "Void"])


async def test_a_duel_that_is_lost_with_all_cards_home_never_reads_as_won(visit, local):
    ann, bob = await local.client(), await local.client()
    recorded = await recording(local, ann, "Ann", 52)
    stranger = await enter(visit, local, f"/duel/{recorded['duel']}")
    await stranger.says("This deal is still in use in duels.")
    await expect(stranger.page.locator("[data-card], .plot")).to_have_count(0)

    duel = await duel_to(local, bob, 52, pace_ms=900)
    table = await enter(visit, local, "/games", bob)
    for path in "/games", f"/game/{duel['game']}/replay", f"/compare/{duel['game']}-1/{duel['game']}-1":
        await table.go(path)
        await expect(table.page.get_by_role("main").locator(".tag").first).to_have_text("Lost")
        await expect(table.page.locator(".saved-games, .game-heading, .data")).not_to_contain_text("Won")
    for path in "/me", "/learn":
        await table.go(path)
        await expect(table.page.locator(f'.shelf a[href*="{duel["game"]}"] .tag')).to_have_text("Lost")
