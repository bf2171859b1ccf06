"""Hint, which goes by what the player has seen, and Peek, which sees every card."""

import re

from playwright.async_api import expect

from tests.browser.card_table import DRAW, move
from tests.browser.chromium import PHONE
from tests.browser.positions import LOST_BY_TC_TO_T1, NEVER_WINNABLE


async def test_a_first_hint_warns_and_then_marks_a_legal_move_with_its_reason_and_the_chance(sit, wire):
    table = await sit(wire=wire)
    await table.tool("Hint").click()
    await expect(table.dialog).to_contain_text("leaderboards")
    await table.dialog.get_by_role("button", name="Show hint").click()
    await table.advances()
    assert wire.last("play")["action"] == {"do": "hint", "fair": True}
    said = r"^(Move the [^.]+|Turn the stock)\. [A-Z].+\. Chance of winning: (over )?[1-9]\d%\.Peek$"
    await expect(table.page.get_by_role("status").locator(".toast")).to_have_text(re.compile(said))
    card = await table.page.locator(".hint").first.get_attribute("data-card")
    assert card is None or card in (await table.view())["legal"]["moves"]
    await table.press("d")
    await expect(table.page.locator(".hint, .hint-target")).to_have_count(0)


async def test_a_hint_offers_a_peek_and_the_replay_tells_them_apart(sit):
    table = await sit(**PHONE)
    await table.press("k")
    warning = table.page.get_by_role("dialog", name="Take a peek?")
    await expect(warning).to_contain_text(re.compile("looks at the hidden cards.*leaderboards"))
    await warning.get_by_role("button", name="Cancel").tap()
    await table.tool("Hint").tap()
    await table.dialog.get_by_role("button", name="Show hint").tap()
    await table.toast.get_by_role("button", name="Peek").tap()
    await expect(table.toast).to_contain_text("This leads to a win.")
    await table.advances(2)
    await table.page.goto(f"/game/{await table.game()}/replay")
    moves = table.page.get_by_role("list", name="Moves").get_by_role("button")
    await expect(moves).to_contain_text(["The deal", "Hint", "Peek"])


async def test_a_peek_in_a_lost_game_leads_back_to_where_it_could_be_won(sit):
    line, options = [move("TC", "t1"), DRAW, DRAW], {"reduced_motion": "no-preference"}
    table = await sit(LOST_BY_TC_TO_T1, line, {"draw": 3}, settings={"hintWarning": False}, **options)
    await table.press("k")
    await expect(table.toast).to_contain_text("This game can no longer be won.")
    await table.toast.get_by_role("button", name="Go back 3 moves").click()
    await table.advances(4)
    await table.press("k")
    await expect(table.toast).to_contain_text("This leads to a win.")
    await expect(table.page.locator(".card")).to_have_count(52)


async def test_a_peek_on_a_deal_that_never_could_be_won_says_so_and_offers_another(sit):
    table = await sit(NEVER_WINNABLE, settings={"hintWarning": False}, **PHONE)
    another = table.toast.get_by_role("button", name="Deal another")
    await table.press("k")
    await expect(table.toast).to_contain_text("this deal could never be won.")
    await another.tap()
    await expect(table.dialog).to_have_accessible_name("New Game")
