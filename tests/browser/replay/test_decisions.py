"""What a review says by the cards that the player had seen: the chance, the marks, and luck."""

import re

import msgspec
from playwright.async_api import expect

from klondike.rules.options import Rules
from tests.browser.accessibility import assert_accessible
from tests.browser.card_table import Table, box_of
from tests.browser.chromium import PHONE
from tests.engine.games import played
from tests.support.lines import two_mistakes, winning_line

WON_WITH_SLIPS = 28  # In draw 3.
STUCK_WITH_A_WAY_ON = 3  # For level 1, in draw 1.
MARKS = "(all) => all.map((each) => each.dataset.mark)"


async def test_mistakes_are_marked_stepped_through_and_retried(visit, shared_server):
    player = await shared_server.client()
    game = (await player.game(*two_mistakes(), "resign", draw=3))["game"]
    page = await visit(f"/game/{game}/review", token=player.token, **PHONE)
    table, review = Table(page), page.get_by_role("region", name="Review")
    await expect(review).to_contain_text("Move 33 lost the game")
    await expect(review).to_contain_text("That was a mistake, not bad luck.")
    await expect(page.get_by_role("button", name="Retry")).to_be_in_viewport(ratio=1)
    found = await player.ask("review", game=game, attempt=1)
    await expect(review).to_contain_text(f"Accuracy {int(100 * found['accuracy'] + 0.5)}%")
    chart, moves = page.get_by_role("img", name="Chance of winning"), page.get_by_role("list", name="Moves")
    for place in chart, moves:
        assert await place.locator(".mark").evaluate_all(MARKS) == [each["mark"] for each in found["decisions"]]

    row, mistakes = (
        page.get_by_role("group", name="Decisions"),
        [d for d in found["decisions"] if d["why"]],
    )
    await table.reaches(found["losing_version"])
    await expect(row).to_contain_text(re.compile(r"Mistake: .*took the place that"))
    await table.press("Home")
    await expect(row.get_by_role("button")).to_have_text(["Retry", re.compile("Next (mistake|slip)")])
    for mistake in *mistakes, mistakes[0]:
        await row.get_by_role("button", name=f"Next {mistake['mark']}").tap()
        await table.reaches(mistake["version"])
        await expect(moves.locator("[aria-current]")).to_contain_text(mistake["mark"].title())
        await expect(chart).to_contain_text(f"{round(100 * dict(found['chances'])[mistake['version']])}%")
    await moves.get_by_role("button", name="Lost here").tap()
    await expect(row).to_contain_text(re.compile(r"Mistake: \d+% less likely to win. Better: 10♦.* to column 2"))
    await expect(row).to_contain_text(re.compile(r"The 10♥.* took the place that the 10♦.* needed\. The better line"))
    await assert_accessible(page)

    await table.press("ArrowLeft")
    await table.reaches(33)
    piles = await table.piles()
    await table.press("ArrowRight")
    await row.get_by_role("button", name="Retry").tap()
    await expect(page.get_by_role("heading", name="Find a better move")).to_be_visible()
    assert await table.piles() == piles
    await page.get_by_role("link", name="Back to the review").tap()
    await table.reaches(34)


async def test_a_win_is_reviewed_and_its_chart_scrubs_the_replay(sit):
    *line, last = winning_line(WON_WITH_SLIPS, 3)
    table = await sit(WON_WITH_SLIPS, line, {"draw": 3})
    page = table.page
    await table.play_by_mouse(last)
    await page.get_by_role("link", name="Review: how well did I play?").click()
    review, chart = page.get_by_role("region", name="Review"), page.get_by_role("img", name="Chance of winning")
    await expect(review.get_by_role("heading")).to_have_text("All cards home, with room to improve")
    await table.reaches(1)
    box = await box_of(chart)
    await page.mouse.click(box["x"] + box["width"], box["y"] + box["height"] / 2)
    await table.has_status("won")
    await expect(chart).to_contain_text("100%")
    await page.get_by_role("button", name="Next slip").click()
    await expect(table.spoken).to_contain_text(re.compile(r"Move \d+: .*Slip: .*Better: "))
    await assert_accessible(page)

    await page.goto(f"/game/{await table.game()}/replay")
    await expect(review.get_by_role("button", name="Review this attempt")).to_be_visible()


async def test_a_player_who_stopped_with_a_way_on_is_told_so(visit, shared_server):
    player = await shared_server.client()
    line = msgspec.to_builtins(played(STUCK_WITH_A_WAY_ON, Rules(1), 1)[0])
    game = (await player.game(STUCK_WITH_A_WAY_ON, *line, "resign", draw=1))["game"]
    page = await visit(f"/game/{game}/review", token=player.token, **PHONE)
    await expect(page.get_by_role("region", name="Review")).to_contain_text("there was still a way on")
