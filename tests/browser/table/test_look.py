"""Where things are drawn, and how they move."""

import re

import pytest
from playwright.async_api import expect

from tests.browser.card_table import BOXES, DRAW, move, resize
from tests.browser.chromium import MOVING, PHONE, SIDEWAYS
from tests.browser.positions import KING_IN_LAST_COLUMN, longest_column, until_finish

# From now on, notes every property that is animated on the table.
NOTE_ANIMATIONS = """() => {
  window.animated = new Set();
  addEventListener("transitionrun", (event) => event.target.closest(".table") && animated.add(event.propertyName));
}"""


async def test_the_longest_column_is_on_screen_and_readable_at_every_size(sit):
    table = await sit(KING_IN_LAST_COLUMN, longest_column(), **PHONE)
    run = (await table.view())["board"]["tableau"][6]["up"]
    sizes = [(320, 568), (360, 640), (568, 320), (740, 360), (768, 1024), (1280, 800), (1920, 1080), (3840, 2160)]
    for width, height in sizes:
        await resize(table, width, height)
        felt = await table.element.bounding_box()
        for box in await table.page.locator(".card").evaluate_all(BOXES):
            assert felt["x"] <= box["left"] < box["right"] <= felt["x"] + felt["width"] <= width, (width, height)
            assert felt["y"] <= box["top"] < box["bottom"] <= felt["y"] + felt["height"] <= height, (width, height)
        for box in await table.page.locator("header button:visible").evaluate_all(BOXES):
            assert 0 <= box["left"] < box["right"] <= width, (width, height)
            assert 0 <= box["top"] < box["bottom"] <= height, (width, height)
        first, second = [await table[card].bounding_box() for card in run[:2]]
        assert second["y"] - first["y"] >= (20 if min(width, height) >= 360 else 17), (width, height)
        assert first["width"] >= (44 if min(width, height) >= 360 else 40), (width, height)
        assert await table.page.evaluate("document.scrollingElement.scrollHeight") <= height


async def test_draw_3_fans_three_cards(sit):
    table = await sit(line=[DRAW, DRAW], rules={"draw": 3})
    for card in "JS", "3S", "8S":
        box = await table[card].bounding_box()
        assert await table.top_card_at(box["x"] + 20, box["y"] + 20) == card


async def test_the_stock_shows_what_recycling_costs_and_when_it_is_spent(sit):
    table = await sit(line=[DRAW] * 24, rules={"passes": 2})
    stock, signs = table["stock"], table["stock"].locator(".icon")
    await expect(stock).to_have_text("−100")
    await expect(stock).to_have_accessible_name("Stock, empty. Recycle the waste for 100 points")
    await expect(signs.first).to_be_visible()

    await table.play_elsewhere(*[DRAW] * 25)
    await expect(stock).to_have_accessible_name("Stock, spent")
    await expect(signs.first).to_be_hidden()
    await expect(signs.last).to_be_visible()
    await table.click("stock")
    await expect(table.toast).to_have_text("There is no pass left through the stock.")


@pytest.mark.parametrize("device", [{}, PHONE, SIDEWAYS], ids=["desk", "phone", "sideways"])
async def test_restart_is_kept_in_the_menu_and_asks_first(sit, device):
    table = await sit(line=[DRAW], **device)
    await expect(table.tool("Restart")).to_have_count(0)
    await table.choose("Restart")
    await table.dialog.get_by_role("button", name="Cancel").click()
    await table.tool("Undo").click()
    await table.advances()
    assert (await table.view())["attempt"] == 1
    await table.choose("Restart")
    await table.dialog.get_by_role("button", name="Restart").click()
    await table.advances()
    assert (await table.view())["attempt"] == 2


async def test_a_wide_screen_has_new_games_buttons_in_one_row(sit):
    table = await sit(line=[DRAW])
    await table.tool("New Game").click()
    first, *others = await table.dialog.locator(".actions > *").evaluate_all(BOXES)
    assert [box["top"] for box in others] == [first["top"]] * 2


async def test_settings_for_a_left_hand_and_for_colour_blindness_are_remembered(sit):
    table = await sit(3)
    page = table.page
    await table.choose("Settings")
    for name in "Left-handed", "Four colours", "Mark red and black", "Show the timer", "Show the score":
        await page.get_by_role("switch", name=name).click()
    await page.get_by_role("radio", name="Dark").check()
    await page.reload()
    await table.reaches(1)

    foundation, waste, stock = await table.points("f4", "waste", "stock")
    assert foundation < waste < stock
    await expect(table.figure("time")).to_be_hidden()
    await expect(table.figure("score")).to_be_hidden()
    await expect(page.locator("html")).to_have_css("color-scheme", "dark")

    inks, open_pips = {}, set()
    for card in "7C", "8D", "4H", "KS":
        paint = "(suit) => ['color', '--deck-pip-edge'].map((name) => getComputedStyle(suit).getPropertyValue(name))"
        ink, edge = await table[card].locator("[class^=deck-suit]").evaluate(paint)
        inks[card[1]] = tuple(map(int, re.findall(r"\d+", ink)))
        open_pips |= {card[1]} if edge else set()
    assert len(set(inks.values())) == 4
    assert {suit for suit, (red, _, blue) in inks.items() if red > blue} == open_pips == {"D", "H"}


async def test_cards_animate_by_transform_and_a_win_is_celebrated_without_holding_up_the_state(sit):
    table = await sit(line=until_finish(), **MOVING)
    await table.page.evaluate(NOTE_ANIMATIONS)
    await table.tool("Finish").click()
    await table.has_status("won")
    flights = (
        "document.getAnimations().filter((a) => a.constructor === Animation).map((a) => a.effect.getKeyframes()[1])"
    )
    keyframes = await table.page.evaluate(flights)
    assert len(keyframes) == 52
    assert set().union(*keyframes) == {"transform", "offset", "computedOffset", "easing", "composite"}
    await table.choose("Restart")
    await table.has_status("playing")
    assert await table.page.evaluate(flights) == []
    assert await table.page.evaluate("[...animated]") == ["transform"]


async def test_nothing_animates_for_a_player_who_wants_less_motion(sit):
    table = await sit(line=until_finish())
    await table.page.evaluate(NOTE_ANIMATIONS)
    await table.tool("Finish").click()
    await table.has_status("won")
    assert await table.page.evaluate("[document.getAnimations().length, animated.size]") == [0, 0]


async def test_a_card_in_sight_has_its_back_however_it_came_to_lie_face_down(sit):
    table = await sit(line=[move("AC", "f"), *[DRAW] * 24])
    backs = table.page.locator(".card:not(.up, .buried) .back")
    await expect(backs.locator("svg")).to_have_count(21)
    for action, count in (DRAW, 25), ("pause", 27 + 4 + 1):  # The columns, the stock's top, and the ace.
        await table.play_elsewhere(action)
        await expect(backs).to_have_count(count)
        await expect(backs.locator("svg")).to_have_count(count)
