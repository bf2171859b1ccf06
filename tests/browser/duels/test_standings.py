"""The ladder, a profile, and someone else's duel."""

import re

from playwright.async_api import expect

from klondike.features.duels import standings
from klondike.game.duellist import HOUSE_NAMES
from klondike.game.rating import HOUSE_RATINGS
from tests.browser.accessibility import assert_accessible
from tests.browser.racing import enter
from tests.support.contests import duel_to
from tests.support.damage import tamper


async def test_the_ladder_leads_to_a_profile_and_on_to_a_duel_that_is_over(visit, local, monkeypatch):
    monkeypatch.setattr(standings, "RUNGS_PER_PAGE", 1)
    ann, bob, cat = [await (await local.client(hello=False)).hello(name=name) for name in ("Ann", "Bob", "Cat")]
    for client in (ann, bob, bob, cat):
        await duel_to(local, client, 0)
    settled = HOUSE_RATINGS[1][4] + 1
    await tamper(local, f"UPDATE ratings SET provisional = 0, minus_rating = -{settled} WHERE player = '{ann.player}'")
    # The house's level is drawn at random, so losses alone would not fix the order.
    await tamper(local, f"UPDATE ratings SET minus_rating = -100 WHERE player = '{cat.player}'")
    table = await enter(visit, local, "/ladder", cat)
    page, names = table.page, table.page.locator("tbody .subject, .divider")
    house = [f"{HOUSE_NAMES[level]} Program" for level in (5, 4, 3, 2, 1)]
    await expect(names).to_have_text([house[0], "Ann", "Your place", "Cat You"])
    await table.button("Show more").click()
    await expect(names).to_have_text([house[0], "Ann", *house[1:], "Provisional", "Bob", "Your place", "Cat You"])
    await page.get_by_role("radio", name="Draw 3").check()
    await expect(names).to_have_text(house)
    await expect(page.get_by_role("link", name="Start a duel")).to_have_attribute("href", "/duel?draw=3")
    await page.get_by_role("radio", name="Draw 1").check()
    await table.button("Show more").click()

    await page.get_by_role("link", name="Bob").click()
    await table.is_headed("Bob")
    rating = (await bob.ask("profile"))["ratings"]["1"]["rating"]
    await expect(page.locator(".tiles").first).to_have_text(f"Rating{rating}?Won0Lost2")
    await expect(page.get_by_role("img", name="The rating after each of the latest duels")).to_be_visible()
    await expect(page.locator(".x-tick")).to_have_text(["0", "1", "2"])
    await assert_accessible(page)
    await page.get_by_role("link", name="Lost").first.click()
    await expect(table.button("Watch anyway")).to_be_visible()
    await expect(page.locator("[data-card]")).to_have_count(0)
    await page.get_by_role("link", name=re.compile("|".join(HOUSE_NAMES.values()))).click()
    await table.says("This is a program.")
