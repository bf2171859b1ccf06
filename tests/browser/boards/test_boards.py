"""Leaderboards, challenges, comparisons and the daily deal."""

import re
from datetime import datetime, timedelta, timezone
from itertools import pairwise

import pytest
from playwright.async_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.card_table import Table, move
from tests.browser.chromium import CLIPBOARD, PHONE
from tests.browser.clocks import zone_at_noon
from tests.browser.places import go_to
from tests.browser.positions import until_finish
from tests.support.contests import deal_known_cards, send_home

HOSTILE = "<img src=x onerror=alert(1)>"


def rows(page):
    return page.get_by_role("table", name="Leaderboard").locator("tbody tr:not(.house)")


async def test_two_players_go_from_a_challenge_through_the_leaderboard_to_each_others_replay(sit, visit, local):
    local.pace_ms = 500
    first = await sit(line=until_finish(), server=local, **CLIPBOARD)
    await first.owner.ask("rename", name=HOSTILE)
    await first.tool("Finish").click()
    await expect(first.page.get_by_text("You are the first on this board.")).to_be_visible()
    await assert_accessible(first.page)
    await first.page.get_by_role("button", name="Challenge").click()
    await expect(first.toast).to_have_text("Link copied.")
    challenge = await first.page.evaluate("navigator.clipboard.readText()")

    friend = await local.client()
    second = Table(await visit(challenge, url=local.url, token=friend.token), friend)
    await second.reaches(1)
    await second.drag("AC", "f1")
    await second.advances()
    await second.choose("Give Up")
    await second.dialog.get_by_role("button", name="Give Up").click()
    await second.has_status("resigned")

    games = [await table.element.get_attribute("data-game") for table in (first, second)]
    for table, rival, game in (first, friend.name, games[1]), (second, HOSTILE, games[0]):
        page = table.page
        await page.get_by_role("main").get_by_role("link", name="Leaderboard").click()
        await expect(rows(page)).to_contain_text([f"1{HOSTILE}", f"2{friend.name}"])
        await expect(page.get_by_text("A known deal")).to_be_visible()
        await rows(page).filter(has_text=rival).get_by_role("cell").first.click()
        await expect(page.get_by_text("later results on this deal count as assisted")).to_be_visible()
        await page.get_by_role("button", name="Watch anyway").click()
        await page.get_by_role("heading", name=rival).wait_for()
        await expect(table.element).to_have_attribute("data-game", game)
        await table.reaches(1)
        await table.press("ArrowRight")
        await table.reaches(2)
        await expect(page.locator("img")).to_have_count(0)
    assert HOSTILE in await second.page.title()

    # The deal has been shown, so nothing is left to lose.
    await page.reload()
    await second.reaches(1)
    await page.goto(f"/compare/{games[0]}-1/{games[1]}-1")
    await expect(page.get_by_role("heading", name="They parted at move")).to_be_visible()


async def test_a_long_board_keeps_ones_own_row_in_view_and_can_be_sorted(visit, server):
    async def entrant(*line):
        client = await server.client()
        await client.game(80, *line, "resign")
        return client

    brief = await entrant(move("AC", "f"))
    for _ in range(51):
        await entrant("draw", move("AC", "f"))
    last = await entrant("draw")
    await last.game(80, move("AC", "f"), move("JH", "t2"), move("AH", "f"), "resign")

    page = await visit("/leaderboard/80", url=server.url, token=last.token, **PHONE)
    own = rows(page).filter(has=page.get_by_text("You", exact=True))
    await expect(rows(page)).to_have_count(51)
    await expect(own).to_be_in_viewport(ratio=0.9)
    await expect(own.get_by_role("cell").first).to_have_text("53")
    await page.get_by_role("button", name="Show more").click()
    await expect(rows(page)).to_have_count(53)
    await rows(page).nth(51).scroll_into_view_if_needed()
    await rows(page).nth(51).get_by_role("cell").first.click()
    await page.get_by_role("button", name="Watch anyway").wait_for()
    await page.go_back()
    await expect(rows(page)).to_have_count(53)
    await expect(rows(page).nth(51)).to_be_in_viewport()

    await expect(page.get_by_role("radio")).to_have_count(2)
    await page.get_by_role("button", name="More views").click()
    await page.get_by_role("radio", name="Best attempts").check()
    await expect(own.get_by_role("cell").first).to_have_text("1")
    await page.get_by_label("Sort by").select_option("moves")
    await page.reload()
    await expect(page.get_by_label("Sort by")).to_have_value("moves")
    await expect(rows(page).nth(1)).to_contain_text(brief.name)
    await rows(page).last.scroll_into_view_if_needed()
    await expect(own).to_be_in_viewport(ratio=0.9)
    await expect(page.get_by_role("table", name="Your attempts").get_by_role("row")).to_have_count(2)

    await expect(page.get_by_label("Passes").locator(":checked")).to_have_text("∞ passes")
    await page.get_by_role("radio", name="Draw 3").check()
    await expect(page.get_by_text("First place is free.")).to_be_visible()
    await expect(page.get_by_role("link", name="Play again")).to_have_attribute("href", "/deal/80?draw=3")

    await go_to(page, "Compete", "Leaderboards")
    await expect(page.get_by_role("row", name="Deal 80").get_by_role("cell").nth(1)).to_have_text("53")
    await assert_accessible(page)


async def test_a_board_is_found_by_its_name_and_says_how_it_is_ordered(visit, shared_server):
    player = await shared_server.client()
    await player.game(7007, "draw", "pause", "resume", "resign")
    page = await visit("/deals", token=player.token)
    finder = page.get_by_label("Deal number")
    await finder.fill("my best one")
    await finder.press("Enter")
    await expect(page.locator("input:invalid")).to_have_count(1)
    assert "such as 7" in await finder.evaluate("(input) => input.validationMessage")
    await finder.fill(" Deal #7,007 ")
    await finder.press("Enter")
    await expect(rows(page).get_by_role("cell")).to_contain_text(["1 pause", "0", "0:00", "0", "0"])
    await page.get_by_role("button", name="How ranking works").click()
    await expect(page.get_by_role("dialog")).to_contain_text("More cards home rank higher, then less time.")


async def test_a_comparison_shows_figures_freely_and_asks_before_it_shows_where_they_parted(visit, shared_server):
    one, other, visitor = [await shared_server.client() for _ in range(3)]
    await other.ask("rename", name=HOSTILE)
    games = [
        (await one.game(80, move("AC", "f1"), "draw", "draw", "resign"))["game"],
        (await other.game(80, move("AC", "f3"), "pause", "resume", "draw", move("JH", "t2"), "resign"))["game"],
    ]
    page = await visit(f"/compare/{games[0]}-1/{games[1]}-1", token=visitor.token, color_scheme="dark")
    await expect(page.get_by_role("figure").get_by_role("listitem")).to_have_text([one.name, HOSTILE])
    assert (await visitor.ask("deal_info", deal="80"))["first_attempt"] == "ahead"

    await page.get_by_role("button", name="Show it anyway").click()
    await expect(page.get_by_role("heading", name="They parted at move 3")).to_be_visible()
    await expect(page.locator(".divergence strong")).to_have_text(
        [re.compile("^Draw 2♣"), re.compile("^J♥.* column 2$")]
    )
    await expect(page.locator("img")).to_have_count(0)
    await assert_accessible(page)
    await page.get_by_role("link", name="Replay from here").last.click()
    await expect(Table(page).element).to_have_attribute("data-game", games[1])
    await Table(page).reaches(5)


async def test_a_chart_shows_both_of_two_equal_lines_and_a_finish_as_a_climb(visit, shared_server):
    player, line = await shared_server.client(), until_finish()
    won = await player.game(80, *line, "finish", "restart", *line, "finish")
    page = await visit(f"/compare/{won['game']}-1/{won['game']}-2", token=player.token)
    await page.get_by_role("heading", level=2).wait_for()  # The chart is drawn again with this.
    await page.locator(".plot").scroll_into_view_if_needed()
    # Along the last fifth of the way: points on the screen, and the line that is uppermost at each.
    points, uppermost = await page.locator(".plot .line-0").evaluate("""(line) => {
      const points = Array.from({ length: 40 }, (_, index) => 0.8 + index / 200)
        .map((share) => line.getPointAtLength(share * line.getTotalLength()))
        .map((point) => point.matrixTransform(line.getScreenCTM()))
        .map(({ x, y }) => [x, y]);
      return [points, points.map((point) => document.elementFromPoint(...point).classList[1])];
    }""")
    assert set(uppermost) == {"line-0", "line-1"}
    assert all(right > left and higher < lower for (left, lower), (right, higher) in pairwise(points))


async def test_the_daily_deal_is_played_from_its_page_and_marks_the_calendar(visit, shared_server):
    player = await shared_server.client()
    page = await visit("/daily", token=player.token, timezone_id=zone_at_noon())
    table, today = Table(page, player), page.locator("[aria-current=date]")
    await expect(today).to_have_accessible_name(re.compile("not played"))
    warning = page.get_by_text("One ranked try, in either draw.")
    await expect(warning).to_be_in_viewport()
    await page.get_by_role("link", name="Play draw 3").click()
    await table.reaches(1)
    view = await table.view()
    assert (view["deal"][:6], view["rules"]["draw"]) == ("daily-", 3)
    await expect(page.get_by_role("link", name="Today's deal is waiting")).to_be_visible()
    view = await player.play(view, "draw")
    await page.goto("/daily")
    await page.get_by_role("link", name="Continue").click()
    await table.reaches(view["version"])
    await table.play_elsewhere("resign")
    await expect(page.locator(".notice .primary")).to_have_text("Try again")

    await page.goto("/daily")
    await expect(today).to_have_accessible_name(re.compile("0 cards"))
    await expect(warning).to_be_hidden()
    await expect(rows(page).filter(has_text=player.name)).to_contain_text("You")
    await assert_accessible(page)
    await today.click()
    await expect(page.get_by_role("table", name="Your attempts")).to_be_visible()
    await assert_accessible(page)


@pytest.mark.parametrize(("zone", "offset"), [("America/Los_Angeles", -8), ("Pacific/Auckland", 13)])
async def test_the_daily_page_turns_at_the_players_own_midnight(visit, local, zone, offset):
    def at(day, hour, minute=0):
        local.skip_to(moment := datetime(2100, 1, day, hour, minute, tzinfo=timezone(timedelta(hours=offset))))
        return moment

    evening, player = at(4, 23, 59), await local.client()
    page = await visit("/help", url=local.url, token=player.token, timezone_id=zone)
    play = page.get_by_role("link", name="Play draw 1")
    await page.clock.install(time=evening - timedelta(minutes=1))
    await page.clock.pause_at(evening)
    await go_to(page, "Daily")
    await expect(play).to_have_attribute("href", "/deal/daily-2100-01-04")

    at(5, 0, 1)
    await page.clock.fast_forward("02:00")
    await expect(play).to_have_attribute("href", "/deal/daily-2100-01-05")
    await expect(page.get_by_text("Tuesday 5 January")).to_be_visible()

    # In a sleep the date moves on, and the timers do not.
    await page.clock.set_system_time(at(6, 7))
    await page.clock.run_for(1000)
    await expect(play).to_have_attribute("href", "/deal/daily-2100-01-06")
    await page.clock.set_system_time(at(7, 22))
    await play.click()
    await page.clock.resume()
    await Table(page).reaches(1)
    assert (await Table(page, player).view())["deal"] == "daily-2100-01-07"


async def test_yesterdays_deal_counts_in_a_tokyo_afternoon_and_the_page_says_why(visit, local):
    afternoon = datetime(2100, 1, 5, 15, tzinfo=timezone(timedelta(hours=9)))
    player = await deal_known_cards(local).client()
    local.skip_to(afternoon)
    await send_home(local, player, await player.game("daily-2100-01-04"), 52)
    page = await visit("/help", url=local.url, token=player.token, timezone_id="Asia/Tokyo")
    await page.clock.set_system_time(afternoon)
    await go_to(page, "Daily")
    await expect(page.get_by_text("Tuesday 5 January")).to_be_visible()
    await expect(page.get_by_role("link", name="4 January: won for the streak")).to_be_visible()
    await page.get_by_role("button", name="How trophies work").click()
    await expect(page.get_by_text("A day lasts while it is that date anywhere on Earth.")).to_be_visible()
