"""The notice that ends an attempt."""

import re

from playwright.async_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.card_table import DRAW, box_of, move, resize
from tests.browser.chromium import MOVING, PHONE, SIDEWAYS, screen
from tests.browser.positions import until_finish
from tests.support.lines import winning_line

PAST_THE_HIGH_POINT = [move("AC", "f1"), move("JH", "t2"), DRAW, "resign"]

# Holds the notice back, however slow the test is.
HOLD_THE_NOTICE = """() => new MutationObserver(() => {
  window.entrance ??= document.querySelector(".notice")?.getAnimations()[0];
  window.entrance?.pause();
}).observe(document.querySelector(".notices"), { childList: true })"""


async def test_a_win_notice_takes_no_input_until_it_can_be_seen(sit):
    table = await sit(line=until_finish(), **PHONE | screen(390, 720) | MOVING)
    page, notice = table.page, table.page.locator(".notice")
    await page.evaluate(HOLD_THE_NOTICE)
    await table.tool("Finish").tap()
    await expect(notice).to_have_css("opacity", "0")
    await expect(notice).to_contain_text("marked as a program")
    await expect(notice).to_contain_text("Par ")
    for label in "Play it again", "New Game":
        box = await box_of(notice.get_by_text(label))
        await page.touchscreen.tap(box["x"] + 20, box["y"] + 20)
    await table.press("Tab")
    await expect(notice.locator(":focus")).to_have_count(0)
    await expect(table.dialog).to_have_count(0)
    assert (await table.view())["status"] == "won"

    await page.evaluate("entrance.finish()")
    await expect(notice).to_be_focused()
    await notice.get_by_text("Play it again").tap()
    await table.has_status("playing")


async def test_a_loss_shows_the_most_cards_home_and_the_figures_that_the_game_ended_with(sit):
    table = await sit(rules={"scoring": "vegas"}, **PHONE)
    await table.reaches((await table.play_elsewhere(*PAST_THE_HIGH_POINT))["version"])
    notice = table.page.get_by_role("region", name="Game over")
    await expect(notice).to_contain_text("At best, 1 of 52 cards home.")
    await expect(notice.get_by_role("definition")).to_have_text(["−47", re.compile(r"0:\d\d"), "3"])
    await expect(notice.locator(".button")).to_have_text(["New Game"])
    await expect(notice.get_by_role("link", name="Make an account")).to_have_count(0)
    for size in (360, 640), (740, 360):
        await resize(table, *size)
        assert await notice.evaluate("(notice) => notice.scrollHeight <= notice.clientHeight"), size

    await table.play_elsewhere("restart", move("AC", "f1"), "resign")
    await table.advances(3)
    await expect(notice.get_by_role("definition").last).to_have_text("1")
    await table.play_elsewhere("restart", "resign")
    await expect(notice).to_contain_text("No move was made, so there is no result.")


async def test_a_hidden_score_and_time_stay_hidden_until_asked_for(sit):
    table = await sit(settings={"showScore": False, "showTime": False})
    notice = table.page.locator(".notice")
    for title, line in ("Game over", PAST_THE_HIGH_POINT), ("You won!", ["restart", *winning_line(80)]):
        await table.play_elsewhere(*line)
        for told in notice, table.spoken.locator("p").last:
            await expect(told).to_contain_text(title)
            await expect(told).to_contain_text("Moves")
            await expect(told).not_to_contain_text(re.compile(r"Score|points|\d:\d\d"))
        await notice.get_by_role("button", name="Show the score and time").press("Enter")
        await expect(notice.get_by_role("term")).to_have_text(["Score", "Time", "Moves"])
        await expect(notice.locator(":focus")).to_have_count(1)


async def test_only_a_guest_who_wins_is_offered_an_account(sit):
    table = await sit(line=until_finish(), rules={"scoring": "vegas", "passes": None}, **SIDEWAYS)
    await table.tool("Finish").tap()
    page, offer = table.page, table.page.get_by_role("link", name="Make an account")
    await expect(offer).to_be_in_viewport(ratio=1)
    await assert_accessible(page)
    await offer.tap()
    await expect(page).to_have_url(re.compile("/account$"))

    await table.owner.ask("register", name=f"Winner {table.owner.player[:8]}", password="a long password")
    view = await table.owner.game(80, *until_finish())
    await page.goto(f"/game/{view['game']}")
    await table.tool("Finish").tap()
    await expect(page.get_by_role("heading", name="You won!")).to_be_visible()
    await expect(offer).to_have_count(0)
