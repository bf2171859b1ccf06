"""Mouse and touch."""

import pytest
from playwright.async_api import expect

from tests.browser.card_table import DRAW, UNDO, move
from tests.browser.chromium import PHONE
from tests.browser.positions import ACE_ON_ACE, TWO_WAYS


async def test_a_drop_goes_to_the_legal_pile_that_it_overlaps_most(sit):
    table = await sit(TWO_WAYS)
    (first, _), (second, _) = await table.points("t1", "t2")
    # The last of these lies mostly over t3, which does not accept the card.
    for share, pile in [(0.4, "t1"), (0.6, "t2"), (1.6, "t2")]:
        await table.carry("2C", "t1", right=share * (second - first))
        await expect(table.page.locator(".target")).to_have_count(2)
        await table.page.mouse.up()
        await table.advances()
        assert (await table.piles())["2C"] == pile
        await table.press("Control+z")
        await table.advances()


async def test_a_bad_drop_goes_back_and_says_why(sit):
    table = await sit()
    before = await table.piles()
    await table.drag("3H", "t2")
    await expect(table.page.get_by_role("status").filter(has_text="The 3 of hearts needs a black 4.")).to_be_visible()
    assert await table.piles() == before
    assert (await table.view())["version"] == 1


async def test_a_run_is_dragged_whole(sit):
    table = await sit(line=[move("TC", "t6")])
    await table.carry("JH", "t2")
    piles = await table.piles()
    assert (piles["JH"], piles["TC"]) == ("t2", "t2")
    await table.page.mouse.up()
    await table.advances()
    assert (await table.view())["board"]["tableau"][1]["up"] == ["QC", "JH", "TC"]


async def test_dragging_the_wastes_top_card_shows_the_one_beneath(sit):
    table = await sit(line=[DRAW, DRAW])
    (waste,) = await table.points("waste")
    assert await table.top_card_at(*waste) == "2C"
    await table.carry("2C", "t4")
    assert await table.top_card_at(*waste) == "9C"


@pytest.mark.parametrize("interruption", ["key", "push"])
async def test_a_key_or_a_push_cancels_a_drag(sit, interruption):
    table = await sit()
    await table.carry("JH", "t2")
    await (table.press("d") if interruption == "key" else table.play_elsewhere(DRAW))
    await table.advances()
    assert (await table.piles())["JH"] == "t6"
    await expect(table.page.locator(".held, .selected, .target, .over")).to_have_count(0)
    await table.page.mouse.up()
    await table.click("stock")
    await table.advances()
    view = await table.view()
    assert (view["moves"], view["board"]["waste"]) == (2, ["9C", "2C"])


@pytest.mark.parametrize("way", ["click", "click that plays", "tap"])
async def test_a_double_press_moves_one_card_though_the_next_could_go_too(sit, way):
    device = PHONE if way == "tap" else {"settings": {"oneTap": way != "click"}}
    table = await sit(ACE_ON_ACE, [DRAW, DRAW], **device)
    await (table.double_tap("AH") if way == "tap" else table.click("AH", click_count=2))
    # Input is played in order, so a second Ace would have gone before this draw.
    await table.click("stock")
    await expect(table.spoken).to_contain_text("Drew")
    board = (await table.view())["board"]
    assert (board["foundations"], board["waste"][0]) == (["AH", None, None, None], "AD")


@pytest.mark.parametrize("touch", [False, True])
async def test_a_tap_or_a_double_click_tries_the_foundation_and_then_a_column(sit, touch):
    # The last release stored this default with every other setting.
    table = await sit(settings={"oneTap": False}, **PHONE if touch else {})
    await (table.tap("AC", "JH") if touch else table.click("AC", "JH", click_count=2))
    await table.advances(2)
    piles = await table.piles()
    assert (piles["AC"], piles["JH"]) == ("f1", "t2")


async def test_one_tap_on_a_face_down_card_does_nothing(sit):
    table = await sit(**PHONE)
    await table.tap("t6", "stock")
    await expect(table.spoken).to_contain_text("Drew")
    assert ((await table.view())["moves"], (await table.piles())["JH"]) == (1, "t6")


async def test_shaky_taps_move_a_card_and_a_swipe_neither_scrolls_nor_zooms(sit):
    table = await sit(settings={"tapPlays": False}, **PHONE)
    for x, y in await table.points("TC", "t6"):
        await table.swipe((x, y), (x + 9, y + 4), (x - 6, y + 8), (x + 7, y + 5))
    await table.advances()

    (x, y), target = await table.points("JH", "t2")
    await table.swipe((x, y), (x, y + 60), (x - 40, y + 300), (x - 80, y - 100), target)
    await table.advances()
    assert (await table.piles())["TC"] == "t2"
    assert await table.page.evaluate("[visualViewport.scale, visualViewport.pageTop, scrollY]") == [1, 0, 0]


async def test_a_tap_on_another_playable_card_picks_that_one_instead(sit):
    table = await sit()
    await table.click("3H", "JH", "t2")
    await table.advances()
    assert (await table.piles())["JH"] == "t2"


async def test_the_felt_below_a_column_takes_a_card_but_gives_none(sit):
    table = await sit(line=[DRAW, UNDO])
    box = await table["QC"].bounding_box()
    below = box["x"] + 20, box["y"] + box["height"] + 40
    await table.page.mouse.click(*below)
    assert await table.page.locator(".selected").count() == 0
    await table.click("JH")
    await table.page.mouse.click(*below)
    await table.advances()
    assert (await table.piles())["JH"] == "t2"
