"""The house players' par, programs' results, and what a daily win shows."""

import re

from playwright.async_api import expect

from klondike.features.boards import months
from klondike.game.duellist import HOUSE_NAMES
from klondike.rules.deals import numbered, pack
from klondike.store.queries import deals
from tests.browser.accessibility import assert_accessible
from tests.browser.chromium import CLIPBOARD, PHONE
from tests.browser.places import go_to
from tests.browser.positions import until_finish
from tests.support.lines import winning_line


def clock(ms):
    return f"{ms // 60_000}:{ms // 1000 % 60:02}"


async def test_a_daily_win_from_its_notice_to_a_board_with_a_par_and_a_hidden_program(sit, local, monkeypatch):
    monkeypatch.setitem(months.DAYS_NEEDED, "bronze", 1)
    local.skip_to_noon()
    script, slow = await local.client(), await local.client()
    deal = (await script.ask("daily"))["deal"]
    await local.store.write(deals.add, deals.Deal(deal, "daily", pack(numbered(80))))
    await script.game(deal, *winning_line(80))
    local.pace_ms = 10_000
    await slow.game(deal, *winning_line(80))
    marks = (await slow.ask("par", deal=deal))["marks"]
    marks.sort(key=lambda mark: (-mark["foundation_cards"], mark["elapsed_ms"]))

    local.pace_ms = 300
    table = await sit(deal, until_finish(), server=local, timezone_id="UTC", **PHONE | CLIPBOARD)
    page, notice = table.page, table.page.get_by_role("region", name="You won!")
    await page.clock.set_fixed_time(local.now() / 1000)
    await table.tool("Finish").tap()
    await expect(notice).to_contain_text("Rank 1 of 2")
    await expect(notice.locator(".win-chips > *")).to_have_text(["1-day streak", "You beat the par"])
    await expect(notice.locator(".primary")).to_have_text("Share")
    await expect(page.get_by_role("link", name="Today's deal is won · 1-day streak")).to_be_visible()
    won = await table.view()
    line = f"Klondike {deal[6:]} · Draw 1 · Won in {clock(won['elapsed_ms'])} · First attempt · Beat the par"
    await assert_accessible(page)
    await notice.get_by_role("button", name="Share").tap()
    await expect(table.toast).to_have_text("Copied.")
    assert await page.evaluate("navigator.clipboard.readText()") == f"{line} {local.url}/deal/{deal}"

    await notice.get_by_role("link", name="Leaderboard").tap()
    rows = page.get_by_role("table", name="Leaderboard").locator("tbody tr")
    best = HOUSE_NAMES[marks[0]["level"]]
    await expect(rows).to_contain_text([f"1{table.owner.name} You", f"{best} ParProgram", f"2{slow.name}"])
    await expect(rows).to_have_count(3)
    await expect(page.locator("[data-medal]")).to_have_text(["1", "2"])

    await page.get_by_role("button", name="More views").click()
    await page.get_by_role("switch", name="Show programs").check()
    await page.reload()
    await expect(rows).to_have_count(8)
    await expect(rows.first).to_contain_text(re.compile(f"^1{script.name} Program"))
    await expect(page.locator("[data-medal]")).to_have_text(["2", "3"])
    await expect(page.locator(".own [data-medal]")).to_have_attribute("data-medal", "1")
    await page.goto("/daily")
    month = page.get_by_role("table", name="The month's standing").locator("tbody .subject")
    await expect(month).to_have_text([table.owner.name, slow.name])
    await expect(page.locator(".trophy-track [data-earned]")).to_have_count(1)
    await page.evaluate("navigator.clipboard.writeText('')")
    await page.get_by_role("button", name="Share").tap()
    await expect(table.toast).to_have_text("Copied.")
    assert await page.evaluate("navigator.clipboard.readText()") == f"{line} {local.url}/deal/{deal}"
    await assert_accessible(page)
    bronze = page.get_by_role("list", name="Trophies").get_by_role("img", name="Bronze")
    await month.last.click()
    await expect(bronze).to_be_visible()
    await go_to(table.page, "Me")
    await expect(page.locator(".me").locator(bronze)).to_be_visible()
    await go_to(table.page, "Me", "My games")
    await expect(page.get_by_role("link", name="Review")).to_have_attribute("href", re.compile(won["game"]))


async def test_a_board_does_not_wait_for_its_par(visit, shared_server, wire):
    wire.lost.add("par")
    page = await visit("/leaderboard/424242", wire=wire)
    await expect(page.get_by_text("First place is free.")).to_be_visible()
    await expect(page.locator(".house")).to_have_count(0)
    wire.lost.clear()
    await page.get_by_role("radio", name="Draw 3").check()
    await expect(page.locator(".house")).to_have_count(1)


async def test_the_par_shows_at_the_table_and_joins_the_first_attempt_as_a_ghost(sit, local, wire):
    table = await sit(server=local, wire=wire, **PHONE)
    page, game = table.page, (await table.view())["game"]
    await expect(page.get_by_role("link", name="Today's deal is waiting")).to_be_visible()
    assert not wire.last("par")
    await table.tap("stock")
    par = await table.owner.ask("par", deal="80")
    (best,) = [mark for mark in par["marks"] if mark["level"] == par["ghost"]["level"]]
    await page.get_by_role("link", name=f"Par {clock(best['elapsed_ms'])}").tap()
    await expect(page.locator("[data-racer=ghost]")).to_contain_text(
        re.compile(f"{HOUSE_NAMES[best['level']]}.*Program")
    )
    await expect(table.element).to_have_attribute("data-game", game)
    await assert_accessible(page)

    local.pace_ms = 300
    await table.play_elsewhere("undo", *winning_line(80))
    await expect(page.locator(".ghost-verdict")).to_contain_text("You beat the ghost by")
    assert (await table.owner.ask("leaderboard", deal="80"))["own"]["game"] == game
