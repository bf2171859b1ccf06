"""Learning the game: the pictures, and the guided game."""

import re

from playwright.async_api import expect

from klondike.features.deals.winnable import WinnableDeals
from klondike.rules.deals import numbered
from tests.browser.accessibility import assert_accessible
from tests.browser.card_table import Table
from tests.browser.chromium import PHONE
from tests.browser.places import go_to
from tests.browser.positions import until_finish

# Every card of every picture lies within its frame.
CUT_OFF = """() => [...document.querySelectorAll(".picture .card")].filter((card) => {
  const [a, b] = [card, card.closest(".picture")].map((each) => each.getBoundingClientRect());
  return a.left < b.left || a.top < b.top || a.right > b.right || a.bottom > b.bottom;
}).length"""


async def test_each_picture_marks_a_move_and_makes_it(visit):
    page = await visit("/help", settings={"thumb": "right"}, **PHONE)
    await expect(page.locator(".picture .card")).to_have_count(6 * 52)
    picture = page.get_by_role("img", name="Move the King of clubs to column 1.")
    king = await picture.locator(".hint").element_handle()
    await page.get_by_role("listitem").filter(has=picture).get_by_role("button", name="Show the move").tap()
    assert await king.bounding_box() == await picture.locator('[data-pile="t1"]').bounding_box()
    assert await page.evaluate(CUT_OFF) == 0
    await expect(page.locator("[data-game], [data-card]")).to_have_count(0)
    await assert_accessible(page)


async def test_the_guide_follows_the_player_through_a_real_game_and_can_be_left(visit, local, monkeypatch):
    grades = []

    async def graded(_self, _rules, grade, _player):
        grades.append(grade)
        return numbered(80)

    monkeypatch.setattr(WinnableDeals, "graded", graded)
    owner = await local.client()
    page = await visit("/guide", url=local.url, token=owner.token, settings={"hintWarning": False}, **PHONE)
    table, guide = Table(page, owner), page.get_by_role("region", name="Guide")
    await table.reaches(1)
    await owner.ask("attend", game=await table.game())
    await expect(guide).to_contain_text("Aces start the four foundations")
    await expect(table["AC"]).to_contain_class("hint")
    await expect(page.get_by_role("heading", level=1)).to_have_text(re.compile(r"^Deal [A-Z][a-z]+ \d{3}$"))
    await assert_accessible(page)

    await table.tap("AC")
    await expect(guide).to_contain_text("next higher one of the other colour")
    await table.swipe(*await table.points("TC", "t4", "JH"))  # Not the move that is marked, but one of its kind.
    await table.advances(2)
    await page.reload()
    await table.reaches(3)
    await expect(guide).to_contain_text("A card moves together with the cards on top of it")
    await expect(guide).to_contain_text("Move the Jack of hearts to column 2.")
    await go_to(table.page, "Me", "Statistics")
    await go_to(table.page, "Play")
    await expect(guide).to_contain_text("Move the Jack of hearts to column 2.")
    await page.goto("/guide")
    await expect(guide).to_contain_text("Move the Jack of hearts to column 2.")
    await table.tap("JH")
    await expect(guide).to_contain_text("Hint shows a good move")
    await expect(page.locator(".table .hint")).to_have_count(0)
    assert (await table.view())["ranked"]

    await table.play_elsewhere("restart", *until_finish())
    await expect(guide).to_contain_text("The win is certain now")
    game = await table.game()
    await guide.get_by_role("button", name="Leave the guide").tap()
    await expect(page).to_have_url(f"{local.url}/")
    await expect(guide).to_have_count(0)
    await table.tool("Finish").tap()
    await table.has_status("won")
    assert (await table.game(), grades) == (game, ["easy"])
