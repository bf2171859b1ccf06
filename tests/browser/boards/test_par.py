"""The house players' par, programs' results, and what a daily win shows."""

import re

from playwright.async_api import expect

from klondike.rules.deals import numbered, pack
from klondike.store.queries import deals
from tests.browser.accessibility import assert_accessible
from tests.browser.chromium import CLIPBOARD, PHONE
from tests.browser.places import go_to
from tests.browser.positions import until_finish
from tests.support.lines import winning_line


def clock(ms):
    return f"{ms // 60_000}:{ms // 1000 % 60:02}"


async def test_a_daily_win_from_its_notice_to_a_board_with_a_par_and_a_hidden_program(sit, local):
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
    await expect(notice).to_contain_text("Rank 1 of 2 among first attempts")
    await expect(notice).to_contain_text(f"Par is a win in {clock(marks[0]['elapsed_ms'])}.")
    await expect(notice.get_by_role("link", name="1-day streak")).to_be_visible()
    won = await table.view()
    beaten = sum(not mark["won"] or mark["elapsed_ms"] > won["elapsed_ms"] for mark in marks)
    line = f"Klondike {deal[6:]} · Draw 1 · Won in {clock(won['elapsed_ms'])} · First attempt"
    line += f" · Beat {beaten} of 5 programs" * bool(beaten)
    await expect(notice.locator(".share-line")).to_have_text(line)
    await assert_accessible(page)
    await notice.get_by_role("button", name="Share").tap()
    await expect(table.toast).to_have_text("Copied.")
    assert await page.evaluate("navigator.clipboard.readText()") == f"{line} {local.url}/deal/{deal}"

    await notice.get_by_role("link", name="Leaderboard").tap()
    rows = page.get_by_role("table", name="Leaderboard").locator("tbody tr")
    house = [(mark["won"], mark["elapsed_ms"], f"House player {mark['level']} Program") for mark in marks]
    people = [(True, won["elapsed_ms"], f"1{table.owner.name} You"), (True, 10**6, f"2{slow.name}")]
    order = [name for *_, name in sorted(house + people, key=lambda each: (not each[0], each[0] and each[1]))]
    await expect(rows).to_contain_text(order)
    await expect(rows).to_have_count(7)
    await expect(rows.filter(has=page.get_by_text("Par", exact=True))).to_contain_text(house[0][2])
    await expect(page.locator("[data-medal]")).to_have_text(["1", "2"])

    await page.get_by_role("switch", name="too fast for a person").check()
    await page.reload()
    await expect(rows).to_have_count(8)
    await expect(rows.first).to_contain_text(re.compile(f"^1{script.name} Program"))
    await expect(page.locator("[data-medal]")).to_have_text(["2", "3"])
    await expect(page.locator(".own [data-medal]")).to_have_attribute("data-medal", "1")
    await page.goto("/daily")
    await expect(page.locator(".share-line")).to_have_text(line)
    await assert_accessible(page)
    await go_to(table.page, "Me", "My games")
    await expect(page.get_by_role("link", name="Review")).to_have_attribute("href", re.compile(won["game"]))


async def test_a_board_does_not_wait_for_its_par(visit, shared_server, wire):
    wire.lost.add("par")
    page = await visit("/leaderboard/424242", wire=wire)
    await expect(page.get_by_text("No player is on this board yet")).to_be_visible()
    await expect(page.locator(".house")).to_have_count(0)
    await expect(page.get_by_text("Working out the par…")).to_be_visible()
    wire.lost.clear()
    await page.get_by_label("Draw").select_option("3")
    await expect(page.locator(".house")).to_have_count(5)
    await expect(page.locator(".par-pending")).to_be_hidden()
