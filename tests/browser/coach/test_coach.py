"""From Me to a lesson, and from Learn through the mistakes that have come back."""

import re

from playwright.async_api import expect

from klondike.rules.cards import spoken
from tests.browser.accessibility import assert_accessible
from tests.browser.card_table import Table
from tests.browser.chromium import PHONE
from tests.support.lines import two_mistakes

STILL_PHONE = PHONE | {"reduced_motion": "reduce"}


async def blunderer(server):
    """A player whose one game has been reviewed in the background."""
    player = await server.client()
    await player.game(*two_mistakes(), "resign", draw=3)
    assert await server.node.coach.background.assess_one()
    return player


async def play(table, line):
    for step in line:
        await table.play_by_mouse(step)


async def test_a_mistake_comes_back_is_judged_and_is_shown_on_request(visit, local):
    player = await blunderer(local)
    due = (await player.ask("mistakes"))["due"]
    first, second, *_ = [(await player.ask("retry", **place))["exercise"] for place in due]
    page = await visit("/learn", url=local.url, token=player.token, **STILL_PHONE)
    table, words = Table(page), page.locator(".exercise-words")
    await page.get_by_role("link", name=f"Retry {len(due)} mistakes").click()
    await expect(words).to_contain_text(re.compile("Find a better move.*You played"))
    await assert_accessible(page)
    await play(table, first["why"]["line"])
    await expect(words).to_contain_text("Good. That is the better line.")

    await page.get_by_role("button", name="Next mistake").click()
    await expect(page.get_by_text(f"2 of {len(due)}")).to_be_visible()
    await play(table, second["played"])
    await expect(words).to_contain_text(re.compile(r"That costs \d+%The .* took the"))
    await page.get_by_role("button", name="Show me").click()
    await expect(words).to_contain_text("The better line")
    last = second["why"]["line"][-1]
    await expect(table[last["to"]].get_by_role("button", name=spoken(last["card"]))).to_be_attached()
    await page.get_by_role("link", name="Back to Learn").click()
    await expect(page.get_by_role("heading", name="My mistakes")).to_be_visible()
    assert [(queue := await player.ask("mistakes"))["due"], queue["resting"]] == [due[2:], 1]


async def test_me_leads_from_a_habit_to_its_lesson_which_is_played_and_ticked_off(visit, local):
    player = await blunderer(local)
    page = await visit("/me", url=local.url, token=player.token, **STILL_PHONE)
    accuracy = (await player.ask("form"))["accuracy"]
    await expect(page.locator(".form")).to_contain_text(f"Accuracy{int(100 * accuracy + 0.5)}%")
    habit = page.get_by_role("listitem").filter(has_text="Giving a place away")
    await expect(habit.get_by_role("link", name="Puzzles")).to_have_attribute("href", "/puzzles?theme=order")
    await assert_accessible(page)
    await habit.get_by_role("link", name="Lesson").click()
    await expect(page.locator(".evidence")).to_contain_text(re.compile(r"Waiting until it helps \d+%"))
    await page.get_by_role("button", name="Try it").click()
    exercises = (await player.ask("lesson", lesson="places"))["exercises"]
    for number, exercise in enumerate(exercises, start=1):
        await expect(page.get_by_text(f"{number} of {len(exercises)}")).to_be_visible()
        await play(Table(page), exercise["why"]["line"])
        await page.get_by_role("button", name=re.compile("Next (position|lesson)")).click()
    await expect(page.get_by_role("heading", name="Choose your King")).to_be_visible()
    await page.get_by_role("link", name="Learn").click()
    await expect(page.get_by_role("link", name="Done Let the stock wait")).to_be_visible()
