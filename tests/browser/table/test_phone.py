"""The table on a phone, either way up: all of it can be read, and no message covers any of it."""

import pytest
from playwright.async_api import expect

from klondike.features.deals.winnable import WinnableDeals
from klondike.rules.deals import numbered
from tests.browser.card_table import DRAW, resize
from tests.browser.chromium import PHONE
from tests.browser.places import go_to
from tests.browser.positions import DEAD_IN_DRAW_3, KING_IN_LAST_COLUMN, longest_column
from tests.browser.racing import enter, gather, start_at_once

SIZES = [(360, 640), (390, 720), (740, 360)]

SHOW_MESSAGES = """() => {
  const advice = "Turn the stock. It looks best, but the solver cannot tell whether it wins.";
  document.querySelector(".toasts").innerHTML = `<div class="toast">${advice}</div>`;
  document.querySelector(".trouble").textContent = "Offline. 12 moves unsent. Reconnecting…";
}"""
# Each message that is off the screen, or lies on a card, a pile, a control or another message.
COVERED = """() => {
  const all = (selector) => [...document.querySelectorAll(selector)].filter((each) => each.offsetHeight);
  const messages = ".toast, .trouble, .banner";
  return all(messages).flatMap((message) => {
    const a = message.getBoundingClientRect();
    if (a.left < 0 || a.top < 0 || a.right > innerWidth || a.bottom > innerHeight) return [message.className];
    return all(`.card, .slot, .pass-count, .notice, .rival, button, ${messages}`).filter((other) => {
      const b = other.getBoundingClientRect();
      return !message.contains(other) && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    }).map((other) => `${message.className} on ${other.className}`);
  });
}"""
# Text that is under 12 px, or wider than its button.
UNREADABLE = """() => [...document.querySelectorAll("body *")].filter((element) => {
  const worded = [...element.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.data.trim());
  const spills = element.offsetWidth > element.closest("button")?.offsetWidth;
  return worded && element.checkVisibility() && (spills || parseFloat(getComputedStyle(element).fontSize) < 12);
}).map((element) => element.textContent)"""


async def assert_nothing_is_covered(table, messages):
    for size in SIZES:
        await table.page.evaluate(SHOW_MESSAGES)
        await resize(table, *size)
        assert await table.page.locator(":is(.toast, .trouble, .banner):visible").count() == messages
        assert await table.page.evaluate(COVERED) == [], size


@pytest.mark.parametrize("left_handed", [False, True])
async def test_the_longest_column_closes_up_for_messages_and_opens_again(sit, left_handed):
    table = await sit(KING_IN_LAST_COLUMN, longest_column(), settings={"leftHanded": left_handed}, **PHONE)
    await assert_nothing_is_covered(table, 2)
    last = table[(await table.view())["board"]["tableau"][6]["up"][-1]]
    closed = await last.bounding_box()
    await table.page.evaluate("document.querySelectorAll('.toasts, .trouble').forEach((e) => e.replaceChildren())")
    await resize(table, *SIZES[-1])
    opened = await last.bounding_box()
    assert (opened["y"] > closed["y"] + 40, opened["width"]) == (True, closed["width"])

    await table.choose("Pause")
    await table.has_status("paused")
    await assert_nothing_is_covered(table, 2)


async def test_a_dead_end_covers_nothing_and_has_one_main_choice(sit):
    table = await sit(DEAD_IN_DRAW_3, [DRAW] * 8, {"draw": 3}, **PHONE)
    await assert_nothing_is_covered(table, 3)
    await expect(table.page.locator(".primary:visible")).to_have_text(["New Game"])
    assert await table.page.evaluate(UNREADABLE) == []


async def test_so_does_a_dead_end_in_a_race(visit, local, monkeypatch):
    async def take(*_):
        return numbered(DEAD_IN_DRAW_3)

    monkeypatch.setattr(WinnableDeals, "take", take)
    race, (host, *_) = await gather(local, "Ann", "Bob", "Cy", "Di", rules={"draw": 3})
    await start_at_once(local, race, host)
    table = await enter(visit, local, f"/race/{race}", host, **PHONE)
    await table.reaches(1)
    await table.play_elsewhere(*[DRAW] * 8)
    banner = table.page.get_by_role("region", name="Dead end")
    await expect(banner.get_by_role("button")).to_have_text(["Give Up", "Undo"])
    await expect(table.page.locator(".primary:visible")).to_have_text(["Undo"])
    await assert_nothing_is_covered(table, 3)


async def test_away_from_the_table_the_line_of_trouble_has_room_of_its_own(sit):
    table = await sit(**PHONE)
    await go_to(table.page, "Learn", "How to play")
    await expect(table.page.get_by_role("heading", name="How to play")).to_be_visible()
    await table.page.evaluate(SHOW_MESSAGES)
    for width, height in SIZES:
        await resize(table, width, height)
        main, line = [await table.page.locator(name).bounding_box() for name in ("main", ".trouble")]
        assert main["y"] + main["height"] <= line["y"] < height - 12


async def test_labels_the_pass_and_the_suits_in_a_fan_can_be_read(sit):
    table = await sit(line=[DRAW, DRAW], rules={"draw": 3, "passes": 3}, **PHONE)
    for size in (320, 568), *SIZES:
        await resize(table, *size)
        assert await table.page.evaluate(UNREADABLE) == [], size
        if size != SIZES[-1]:  # Sideways the fan runs downwards, and shows each card's whole top.
            suit, cover = await table["JS"].locator(".deck-aside").bounding_box(), await table["3S"].bounding_box()
            assert suit["x"] + 12 <= suit["x"] + suit["width"] <= cover["x"], size
    await expect(table.page.locator(".pass-count")).to_have_text("Pass 1 of 3")
    await expect(table.page.locator(".pass-count")).to_be_in_viewport(ratio=1)
