"""Keys, and what a screen reader is told."""

import pytest
from playwright.async_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.chromium import PHONE
from tests.browser.table import DRAW, move


async def test_shortcuts(sit):
    table = await sit(settings={"hintWarning": False})
    for key, said in [
        ("d", "Drew 9 of clubs."),
        ("Control+z", "Undone. The waste is empty."),
        ("Meta+Shift+z", "Redone. The waste shows the 9 of clubs."),
        ("a", "1 card to the foundations. Column 1 is empty."),
        ("p", "Game paused."),
        ("p", "Game resumed."),
    ]:
        await table.press(key)
        await table.advances()
        await expect(table.spoken.locator("p").last).to_have_text(said)
    await table.press("h")
    await table.advances()
    assert (await table.view())["hints"] == 1
    await table.press("?")
    await expect(table.dialog).to_contain_text("Pick up or put down")


async def test_no_shortcut_fires_while_typing(sit):
    table = await sit()
    await table.press("F2")
    await table.page.get_by_label("Deal number").press_sequentially("dap 1")
    await expect(table.page.get_by_label("Deal number")).to_have_value("dap 1")
    await table.press("Escape")
    await expect(table.dialog).to_have_count(0)
    await table.press("d")
    await expect(table.spoken).to_contain_text("Drew")
    assert (await table.view())["version"] == 2


async def test_the_cursor_is_the_focus_and_piles_have_names(sit):
    table = await sit(line=[move("JH", "t2")])
    focus = table.page.locator(":focus")
    for key, name in [
        ("ArrowRight", "Waste, empty"),
        ("ArrowDown", "Jack of hearts"),
        ("ArrowUp", "Queen of clubs, under 1 card"),
        ("ArrowUp", "Waste, empty"),
        ("ArrowLeft", "Stock, 24 cards"),
        ("ArrowLeft", "3 of hearts"),
    ]:
        await table.press(key)
        await expect(focus).to_have_accessible_name(name)
    await expect(table["t7"]).to_have_accessible_name("Column 7, 6 face down")
    assert await table["3H"].evaluate("card => getComputedStyle(card, '::after').outlineStyle") == "solid"

    await table.press("6", "Space")
    await expect(table.spoken).to_contain_text("Picked up the Ace of hearts. It can go to")
    await table.press("Escape")
    await expect(table.page.locator(".selected")).to_have_count(0)
    await table.press("p")
    await expect(focus).to_have_text("Resume")
    await table.press("Enter")
    await expect(focus).to_have_accessible_name("Ace of hearts")


async def test_a_screen_readers_own_clicks_move_a_card(sit):
    table = await sit()
    for name in "Jack of hearts", "Queen of clubs":
        await table.page.get_by_role("button", name=name).dispatch_event("click")
    await expect(table.spoken).to_contain_text("Jack of hearts to column 2. Column 6 turns up the Ace of hearts.")


@pytest.mark.parametrize("device", [{"color_scheme": "light"}, PHONE | {"color_scheme": "dark"}], ids=["desk", "phone"])
async def test_axe_finds_nothing_serious(sit, device):
    table = await sit(line=[DRAW], **device)
    page = table.page
    await assert_accessible(page)
    for key in "F2", "?", "h":
        await table.press(key)
        await expect(table.dialog).to_be_visible()
        await assert_accessible(page)
        await table.press("Escape")
        await expect(table.dialog).to_have_count(0)
    await table.press("p")
    await table.has_status("paused")
    await assert_accessible(page)
    await table.tool("Menu").click()
    await assert_accessible(page)
    await page.get_by_role("link", name="How to play").click()
    await expect(page.get_by_role("heading", name="How to play")).to_be_visible()
    await assert_accessible(page)
    await page.get_by_role("main").get_by_role("button", name="Settings").click()
    await assert_accessible(page)
