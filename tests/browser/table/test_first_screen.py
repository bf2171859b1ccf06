"""What a first visit shows, and how a player makes the table their own."""

import pytest
from playwright.async_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.card_table import BOXES, DRAW, Table, resize
from tests.browser.chromium import PHONE
from tests.browser.positions import KING_IN_LAST_COLUMN, longest_column
from tests.browser.table.test_phone import assert_nothing_is_covered

SIZES = [(320, 568), (360, 640), (568, 320), (740, 360), (800, 533), (900, 600), (1024, 768), (1280, 800)]

# The contrast of text on the felt and on the bar, and of a card on the felt's brightest part, in each preview.
CONTRASTS = """() => [...document.querySelectorAll(".gallery [data-felt]")].map((felt) => {
  const light = (name) => getComputedStyle(felt).getPropertyValue(name).match(/\\w\\w/g)
    .map((hex) => ((parseInt(hex, 16) / 255 + 0.055) / 1.055) ** 2.4)
    .reduce((sum, part, at) => sum + part * [0.2126, 0.7152, 0.0722][at], 0.05);
  return [["--on-felt-soft", "--felt"], ["--on-felt-soft", "--bar"], ["--deck-paper", "--felt-lit"]]
    .map(([front, back]) => light(front) / light(back));
})"""


def overlap(a, b):
    return a["left"] < b["right"] and b["left"] < a["right"] and a["top"] < b["bottom"] and b["top"] < a["bottom"]


async def test_a_newcomer_is_greeted_at_a_dealt_table_with_the_five_places_in_sight(visit, start_server):
    server = await start_server(None, "--welcome", "Tea is at <b>four</b>.")
    table = Table(page := await visit("/deal/80", url=server.url, **PHONE))
    await table.reaches(1)
    welcome, ways = page.get_by_role("region", name="Welcome"), page.get_by_role("navigation").get_by_role("link")
    await expect(welcome).to_contain_text("Tea is at <b>four</b>.")
    await expect(welcome.get_by_role("link", name="Learn to play")).to_have_attribute("href", "/guide")
    await expect(ways).to_have_text(["Play", "Daily", "Compete", "Learn", "Me"])
    await assert_accessible(page)
    for width, height in SIZES:
        await resize(table, width, height)
        others = await page.locator(".slot, .banner, .caption h1, button:visible").evaluate_all(BOXES)
        for way in await ways.evaluate_all(BOXES):
            assert 0 <= way["left"] < way["right"] <= width, (width, height)
            assert 0 <= way["top"] <= way["bottom"] - 24 <= height - 24, (width, height)
            assert not any(overlap(way, other) for other in others), (width, height)

    await table.tap("stock")
    await table.advances()
    await expect(welcome).to_have_count(0)


@pytest.mark.parametrize("side", ["left", "right"])
async def test_the_stock_by_the_thumb_is_played_by_every_means(sit, side):
    table = await sit(settings={"thumb": side, "hintWarning": False}, **PHONE)
    (x, y), (_, columns) = await table.points("stock", "t1")
    assert (x > 180, y > 450, columns < 150) == (side == "right", True, True)
    await table.tap("stock")
    await table.advances()
    await table.swipe(*await table.points("AC", "t4", "f2"))
    await table.advances()
    await table.press("1" if side == "left" else "7", "ArrowDown", "Space")
    await table.advances()
    await table.tap("2C")
    await table.advances()
    assert (await table.view())["board"]["foundations"] == [None, "2C", None, None]


async def test_the_longest_column_and_the_messages_keep_off_a_stock_by_the_thumb(sit):
    table = await sit(KING_IN_LAST_COLUMN, longest_column(), settings={"thumb": "right", "face": "large"}, **PHONE)
    run = (await table.view())["board"]["tableau"][6]["up"]
    king, queen, last, stock = [await table[name].bounding_box() for name in (*run[:2], run[-1], "stock")]
    assert last["y"] + last["height"] < stock["y"]
    index = await table[run[0]].locator(".deck-index").first.bounding_box()
    assert king["y"] + 18 < index["y"] + index["height"] <= queen["y"] + 1
    await assert_nothing_is_covered(table, 2)


async def test_looks_are_chosen_by_their_previews_and_join_the_settings_already_stored(sit):
    table = await sit(line=[DRAW], settings={"theme": "light", "leftHanded": True})
    page, back = table.page, table.page.locator("#deck-back use")
    await expect(back).to_have_attribute("href", "#deck-star")
    await table.choose("Settings")
    for theme in "Light", "Dark":
        await page.get_by_role("radio", name=theme).check()
        felts = await page.evaluate(CONTRASTS)
        assert len({tuple(felt) for felt in felts}) == 4
        assert all(min(text, bar) >= 4.5 and card >= 4 for text, bar, card in felts), felts
    for name in "Pines", "Wine red", "Large index":
        await page.get_by_role("radio", name=name).check()
    await assert_accessible(page)
    await page.reload()
    await table.reaches(2)
    await expect(back).to_have_attribute("href", "#deck-pine")
    await expect(page.locator("body")).to_have_css("background-color", "rgb(48, 22, 30)")
    card, index = [await each.bounding_box() for each in (table["5S"], table["5S"].locator(".deck-index").first)]
    assert index["height"] > card["width"] / 3
    foundation, stock = await table.points("f4", "stock")
    assert foundation < stock
