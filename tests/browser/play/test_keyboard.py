"""Keys, and what a screen reader is told."""

import pytest
from playwright.async_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.card_table import DRAW, Table, move
from tests.browser.chromium import PHONE
from tests.browser.places import go_to
from tests.browser.positions import until_finish

# What an Arabic keyboard reports for a shortcut: the character typed, and the place of its key.
ARABIC = {"5": ("٥", "Digit5"), "D": ("ي", "KeyD"), "Z": ("ئ", "KeyZ"), "⇧Z": ("~", "KeyZ"), "⇧?": ("؟", "Slash")}


async def strike(page, key, code, *, shift=False, control=False):
    device = await page.context.new_cdp_session(page)
    event = {"type": "rawKeyDown", "key": key, "code": code, "modifiers": 8 * shift + 2 * control}
    await device.send("Input.dispatchKeyEvent", event)
    await device.detach()


async def shows_the_cursor(table, name, ring="solid"):
    await expect(table.page.locator(":focus")).to_have_accessible_name(name)
    assert (
        await table.page.locator(".cursor").evaluate("card => getComputedStyle(card, '::after').outlineStyle") == ring
    )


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


async def test_shortcuts_work_on_a_layout_without_latin_letters(sit):
    table = await sit()
    page = table.page
    await table.press("1")
    await strike(page, *ARABIC["5"])
    await shows_the_cursor(table, "Queen of hearts")
    for name, said in ("D", "Drew"), ("Z", "Undone"), ("⇧Z", "Redone"):
        await strike(page, *ARABIC[name], shift="⇧" in name, control="Z" in name)
        await table.advances()
        await expect(table.spoken.locator("p").last).to_contain_text(said)
    await strike(page, *ARABIC["⇧?"], shift=True)
    await expect(table.dialog).to_contain_text("Go to a column")
    await table.press("Escape")
    await shows_the_cursor(table, "Queen of hearts")
    view = await table.play_elsewhere("resign")

    await page.goto(f"/game/{view['game']}/replay")
    speed = page.get_by_label("Speed")
    usual = await speed.input_value()
    await strike(page, "-", "Digit6")
    await expect(speed).not_to_have_value(usual)
    await strike(page, "ъ", "Equal")
    await expect(speed).to_have_value(usual)
    await strike(page, "؟", "Slash", shift=True)
    await expect(table.dialog).to_contain_text("Step back")


async def test_the_cursor_has_the_focus_on_arriving_and_a_ring_after_a_key_but_neither_for_a_finger(visit):
    table = Table(await visit("/deal/80"))
    await shows_the_cursor(table, "Stock, 24 cards", ring="none")
    await table.page.reload()
    await shows_the_cursor(table, "Stock, 24 cards", ring="none")
    await table.press("F2")
    await table.page.get_by_label("Deal number").fill("3")
    await table.press("Enter")
    await expect(table.page.get_by_role("heading", name="Deal 3")).to_be_visible()
    await shows_the_cursor(table, "Stock, 24 cards")

    phone = Table(await visit("/deal/80", **PHONE))
    await phone.reaches(1)
    await expect(phone.element.locator(":focus")).to_have_count(0)


async def test_a_button_hands_the_focus_to_the_one_that_takes_its_place(sit):
    *line, last = until_finish()
    table = await sit(line=line)
    await table.tool("Pause").focus()
    for name in "Resume", "Pause":
        await table.press("Enter")
        await table.advances()
        await expect(table.tool(name)).to_be_focused()
    await table.tool("Auto-Move").focus()
    await table.play_elsewhere(last)
    await expect(table.tool("Finish")).to_be_focused()
    await table.press("Control+z")
    await expect(table.tool("Auto-Move")).to_be_focused()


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
    await table.press("Escape")
    await go_to(page, "Learn", "How to play")
    await expect(page.get_by_role("heading", name="How to play")).to_be_visible()
    await assert_accessible(page)
    await go_to(page, "Me")
    await page.get_by_role("main").get_by_role("button", name="Settings").click()
    await assert_accessible(page)
