"""The coach: reviews, practice, and peeks that know whether a game can be won."""

import re
from functools import cache
from itertools import accumulate

import msgspec
from playwright.async_api import expect

from klondike.rules.board import Board
from klondike.rules.deals import numbered
from klondike.rules.options import Rules
from klondike.rules.steps import DRAW as DRAW_STEP
from klondike.solver import solve
from tests.browser.accessibility import assert_accessible
from tests.browser.card_table import DRAW, Table, move
from tests.browser.chromium import CLIPBOARD, PHONE, SIDEWAYS, screen
from tests.browser.places import go_to
from tests.browser.positions import DEAD_IN_DRAW_3, LOST_BY_TC_TO_T1
from tests.support.servers import eventually

DEAL, ONE_PASS = 55, {"passes": 1}


@cache
def until_the_brink():
    """A winning line, up to the last position in which a draw would lose."""
    rules, dealt = Rules(passes=1), Board.dealt(numbered(DEAL))
    line = solve(dealt, rules, 30).line
    boards = [*accumulate(line, lambda board, step: board.after(step, 1), initial=dealt)]
    brink = next(
        index
        for index, board in reversed([*enumerate(boards)])
        if board.stock_size and solve(board.after(DRAW_STEP, 1), rules, 30).verdict == "unwinnable"
    )
    return [*msgspec.to_builtins(line[:brink])]


async def follow_peek(table):
    """Does what the marks on the table say."""
    await table.press("k")
    await table.advances()
    marked = """() => {
      const card = document.querySelector(".hint").dataset.card;
      const target = document.querySelector(".hint-target")?.dataset;
      return card ? [card, target.card ?? target.pile] : null;
    }"""
    move = await table.page.evaluate(marked)
    await (table.drag(*move) if move else table.click("stock"))
    await table.advances()


async def test_a_lost_game_is_reviewed_tried_again_from_the_losing_move_and_won_by_peeks(sit):
    line = until_the_brink()
    table = await sit(DEAL, line, ONE_PASS)
    page, brink, piles = table.page, table.version, await table.piles()
    await table.click("stock")
    await table.advances()
    await table.choose("Give Up")
    await table.dialog.get_by_role("button", name="Give Up").click()
    await page.get_by_role("link", name="Review").click()

    review, slider = page.get_by_role("region", name="Review"), page.get_by_role("slider", name="Position")
    await expect(review.get_by_role("heading")).to_have_text(f"Move {len(line) + 1} lost the game")
    await expect(review).to_contain_text(re.compile("until you drew from the stock.*solver sees the hidden cards"))
    await table.reaches(brink + 1)
    await table.press("ArrowLeft")
    await table.reaches(brink)
    await expect(slider).to_have_attribute("aria-valuetext", re.compile("Winnable$"))
    stripes = await page.locator(".track > *").evaluate_all("(all) => all.map((each) => each.dataset.verdict)")
    assert stripes == ["winnable", "unwinnable"]
    await table.press("ArrowRight")
    await expect(slider).to_have_attribute("aria-valuetext", re.compile("Lost$"))
    await assert_accessible(page)

    await review.get_by_role("button", name="Show the win").click()
    await table.press("End")
    await table.has_status("won")
    assert len(await table.piles()) == 52

    await page.get_by_role("radio", name="Without undos").check(force=True)
    await table.reaches(brink)
    await page.get_by_role("button", name="Play on").click()
    await expect(page.get_by_text("Practice")).to_be_visible()
    await table.reaches(1)
    assert await table.piles() == piles
    for _ in range(100):
        await follow_peek(table)
        if await table.element.get_attribute("data-status") == "won":
            break
    await expect(page.get_by_role("region", name="You won!")).to_contain_text("not ranked")


async def test_a_link_into_the_winning_line_opens_there_for_its_player_and_at_its_start_for_others(
    visit, shared_server
):
    player = await shared_server.client()
    lost = await player.game(LOST_BY_TC_TO_T1, move("TC", "t1"), "resign", draw=3)
    page = await visit(f"/game/{lost['game']}/review", token=player.token, **CLIPBOARD)
    table, slider = Table(page), page.get_by_role("slider", name="Position")
    await page.get_by_role("radio", name="The win").click()
    await slider.fill("9")
    await page.get_by_role("button", name="Copy link").click()
    await expect(table.toast).to_have_text("Link copied.")
    link, position = await page.evaluate("navigator.clipboard.readText()"), await slider.get_attribute("aria-valuetext")
    await page.goto(link)
    await expect(page.get_by_role("radio", name="The win")).to_be_checked()
    await expect(slider).to_have_attribute("aria-valuetext", position)
    await expect(page).to_have_url(link)

    other = Table(await visit(link))
    await other.page.get_by_role("button", name="Watch anyway").click()
    await expect(other.toast).to_contain_text("Only its player can see")
    await other.reaches(1)


async def test_a_phone_and_a_laptop_show_a_reviews_buttons_without_scrolling(visit, shared_server):
    player = await shared_server.client()
    lost = await player.game(LOST_BY_TC_TO_T1, move("TC", "t1"), "resign", draw=3)
    page = await visit(f"/game/{lost['game']}/review", token=player.token, **PHONE)
    for device in PHONE, screen(390, 780), screen(1366, 768), SIDEWAYS:
        await page.set_viewport_size(device["viewport"])
        await expect(page.get_by_role("button", name="Show the win")).to_be_in_viewport(ratio=1)
    await expect(page.get_by_role("region", name="Review")).to_contain_text("That was bad luck, not a mistake.")
    await expect(page.get_by_role("group", name="Decisions")).to_be_hidden()


async def test_a_peek_in_a_lost_game_offers_to_go_back_to_the_last_winnable_position(sit):
    table = await sit(DEAL, until_the_brink(), ONE_PASS, settings={"hintWarning": False})
    piles = await table.piles()
    await table.click("stock")
    await table.advances()
    go_back = table.toast.get_by_role("button", name="Go back 1 move")

    async def is_offered():
        # A peek has a deadline, and on a busy machine may come back undecided.
        await table.press("k")
        await table.advances()
        return await go_back.is_visible()

    await eventually(is_offered)
    await expect(table.toast).to_contain_text("can no longer be won")
    await table.page.set_viewport_size(PHONE["viewport"])
    assert await go_back.evaluate("(button) => button.scrollWidth <= button.clientWidth")
    await go_back.click()
    await table.advances()
    assert await table.piles() == piles

    # Left standing, the offer would undo moves in a game that is no longer on the table.
    await table.click("stock")
    await table.advances()
    await eventually(is_offered)
    await go_to(table.page, "Learn", "How to play")
    await expect(table.page.get_by_role("heading", name="How to play")).to_be_visible()
    assert not await go_back.is_visible()


async def test_a_dead_end_leads_to_a_review_which_may_blame_the_deal(sit):
    table = await sit(DEAD_IN_DRAW_3, [DRAW] * 8, {"draw": 3})
    await table.page.get_by_role("button", name="Give up and review").click()
    review = table.page.get_by_role("region", name="Review")
    await expect(review.get_by_role("heading")).to_have_text("This deal could not be won")
    await expect(review.get_by_role("button")).to_have_count(0)


async def test_a_restart_offers_a_review_and_leaving_cancels_it(sit, wire):
    table = await sit(line=[DRAW], wire=wire)
    page, review = table.page, table.page.get_by_role("region", name="Review")
    await table.choose("Restart")
    await table.dialog.get_by_role("button", name="Restart").click()
    wire.lost.add("review")
    await table.toast.get_by_role("button", name="Review that attempt").click()
    await expect(review.get_by_role("progressbar")).to_be_visible()
    await go_to(page, "Me")
    cancel = await eventually(lambda: wire.last("cancel"))
    assert cancel["request"] == wire.last("review")["id"]

    wire.lost.clear()
    await page.go_back()
    await expect(review.get_by_role("heading")).to_have_text("You could still have won")


async def test_a_review_of_todays_deal_keeps_its_fair_part_and_says_when_the_rest_opens(visit, shared_server):
    player = await shared_server.client()
    ended = await player.game((await player.ask("daily"))["deal"], "draw", "resign")
    page = await visit(f"/game/{ended['game']}/review", token=player.token)
    await expect(page.get_by_role("heading", name="Your decisions")).to_be_visible()
    await expect(page.locator(".review")).to_contain_text("open once you win today's deal")
    await expect(page.get_by_role("button", name=re.compile("Download log|Show the win|Try again"))).to_have_count(0)
