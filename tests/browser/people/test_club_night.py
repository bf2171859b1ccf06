"""Three players have a club night, from the invitation to the season's table."""

import asyncio
import re
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

from icalendar import Calendar
from playwright.async_api import expect

from klondike.features.tournaments import feed, organising
from klondike.game.tournament import LEAD_MS, SHORTEST_ROUND_MS
from tests.browser.accessibility import assert_accessible
from tests.browser.account.test_account import submit
from tests.browser.chromium import DESKTOP, PHONE
from tests.browser.clocks import zone_at_noon
from tests.browser.places import go_to
from tests.browser.racing import enter
from tests.features.tournaments.test_club_nights import HOUR, later
from tests.support.contests import deal_known_cards, give_up_with
from tests.support.moderators import moderator_of

BREAK_MS = 300_000  # No break ends by itself, however slow the machine is.


async def join(visit, local, link, name):
    member = await enter(visit, local, link, timezone_id=zone_at_noon(), **PHONE)
    await member.page.get_by_label("Your name").fill(name)
    await member.button("Join").click()
    await member.says("Tea at <b>six</b>.")
    member.owner = await local.client(await member.page.evaluate("JSON.parse(localStorage['klondike.token'])"))
    return member


async def plan(host, starts_at):
    start, form = datetime.fromtimestamp(starts_at / 1000, UTC), host.dialog
    await host.button("Create a tournament").click()
    await form.get_by_label("Name of the tournament").fill("Club night")
    await form.get_by_label("Rounds").fill("2")
    await form.get_by_label("Starts").select_option("later")
    await form.get_by_label("Start time").fill(f"{start:%Y-%m-%dT%H:%M}")
    await form.get_by_label("Repeat").select_option("weekly")
    await expect(form.get_by_label("Repeat")).to_contain_text(re.compile(f"{start:%A}s at 0?{start.hour}:00"))
    await assert_accessible(host.page)
    await form.get_by_role("button", name="Create a tournament").click()
    await host.is_headed("Club night")
    return host.page.url.rpartition("/")[2]


async def test_three_players_have_a_club_night_and_pass_on_nothing_but_the_invitation(visit, local, monkeypatch):
    monkeypatch.setattr(feed, "PAUSE", 0)
    monkeypatch.setattr(organising, "BREAK_MS", BREAK_MS)
    ada = await moderator_of(deal_known_cards(local), "Ada")
    local.node.context.invite_only = True
    host = await enter(visit, local, "/moderation/invitations", ada, timezone_id="UTC", **DESKTOP)
    await submit(host.page, "Make an invitation")
    link = await host.page.get_by_label("Link to join").input_value()
    await host.page.keyboard.press("Escape")
    await go_to(host.page, "Compete", "Club")
    await host.button("Pin a notice").click()
    await host.dialog.get_by_role("textbox").fill("Tea at <b>six</b>.")
    await host.button("Pin the notice").click()
    await host.says("Tea at <b>six</b>.")
    starts_at = (local.now() // HOUR + 2) * HOUR
    night = await plan(host, starts_at)

    bo, cy = [await join(visit, local, link, name) for name in ("Bo", "Cy")]
    await expect(cy.page.locator(".people li")).to_have_text(["Ada", "Bo"])
    await assert_accessible(cy.page)
    everyone = host, bo, cy
    for member in bo, cy:
        await member.page.get_by_role("link", name="Club night").click()
    for each in everyone:
        await each.button("Sign up").click()
        await each.says("it takes you into each round")
    async with bo.page.expect_download() as saving:
        await bo.button("Add to calendar").click()
    dates = Calendar.from_ical((await (await saving.value).path()).read_text()).events
    assert dates[0].start.timestamp() * 1000 == starts_at
    await go_to(cy.page, "Play")
    await cy.reaches(1)

    async def after(ms):
        await later(ms, local)
        local.node.tournaments.feed.changed(night, 0)

    async def play_round(number, *cards):
        for each, home in zip(everyone, cards, strict=True):
            await each.is_headed(f"Tournament, round {number}")
            await give_up_with(local, each.owner, await each.view(), home)
        await asyncio.gather(*(each.goes_on() for each in everyone))
        await after(SHORTEST_ROUND_MS)

    await after(starts_at - local.now())
    await after(LEAD_MS)
    await cy.page.get_by_role("link", name=re.compile("Club night.* has started")).click()
    await play_round(1, 1, 3, 2)
    for each in everyone:
        await each.says("Round 2 of 2")
        await expect(each.page.locator(".schedule").get_by_role("timer")).to_have_text(re.compile(r"^\d:\d\d$"))
    await after(BREAK_MS)
    await play_round(2, 1, 2, 1)
    await bo.says("You won the tournament!")

    for each in everyone:
        await each.page.get_by_role("link", name="Season table").click()
        await expect(each.page.get_by_role("table").get_by_role("link")).to_have_text(["Bo", "Cy", "Ada"])
    await bo.says("1 of 10 played")
    await expect(bo.button("Stop the series")).to_be_hidden()
    await host.button("Stop the series").click()
    await host.dialog.get_by_role("button", name="Stop the series").click()
    await host.says("BoChampion of season 1")
    await assert_accessible(host.page)
    await bo.owner.game(f"daily-{datetime.now(ZoneInfo(zone_at_noon())).date()}", "draw", "resign")
    await go_to(cy.page, "Compete", "Club")
    await cy.says("BoClub night · Season 1")
    await expect(cy.page.get_by_role("table", name="Draw 1").get_by_role("link")).to_have_text(["Bo"])
    await host.go("/moderation/log")
    await host.says("A notice was pinned: Tea at <b>six</b>.")
