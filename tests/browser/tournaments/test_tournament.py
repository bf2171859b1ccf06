"""A tournament in the page: creating one, playing its rounds, and the table."""

import csv
import re

import pytest
from playwright.async_api import expect

from klondike.features.tournaments import feed, tables, view
from klondike.game.events import Extended
from klondike.game.state import Game
from tests.browser.accessibility import assert_accessible
from tests.browser.card_table import box_of
from tests.browser.chromium import PHONE
from tests.browser.clocks import stop_clock
from tests.browser.racing import enter
from tests.support.contests import announce, deal_known_cards, round_to, stop_the_clock
from tests.support.moderators import moderator_of

FORMULA, PASSWORD = "=1+1<b>", "a long password"


@pytest.fixture
def local(local, monkeypatch):
    monkeypatch.setattr(feed, "PAUSE", 0)
    return deal_known_cards(stop_the_clock(local, monkeypatch))


async def players(server, *names):
    return [await (await server.client(hello=False)).hello(name=name) for name in names]


async def lists(page, *names):
    await expect(page.page.locator(".standings .entrant")).to_have_text(list(names))


async def begin(page, number):
    await page.button(f"Play round {number}").click()
    await page.button("Start").click()
    await page.reaches(1)


async def test_from_the_form_to_the_podium(visit, local):
    ann, bob, cat = await players(local, "Ann", FORMULA, "Cat")
    page = await enter(visit, local, "/tournaments", ann, **PHONE)
    await page.says("Weekly tournament")
    await page.button("Create a tournament").click()
    await page.dialog.get_by_label("Name of the tournament").fill("Club <i>night")
    await page.dialog.get_by_label("Rounds").fill("2")
    await page.dialog.get_by_label("Open for").select_option("")
    await page.dialog.get_by_label("Closing time").fill("2001-01-01T12:00")
    await page.dialog.get_by_role("button", name="Create a tournament").click()
    await expect(page.dialog.get_by_role("alert")).to_contain_text("in the next 90 days")
    await page.dialog.get_by_label("Open for").select_option(label="3 days")
    await page.dialog.get_by_role("button", name="Create a tournament").dblclick()
    await page.is_headed("Club <i>night")
    (created,) = (await ann.ask("list_tournaments"))["own"]
    night = created["tournament"]
    assert (created["deals"], created["public"], round(created["closes_in_ms"] / 86_400_000)) == (2, False, 3)
    link = page.page.get_by_label("Link to this tournament", exact=True)
    await expect(link).to_have_value(f"{local.url}/tournament/{night}")

    await round_to(local, bob, night, 2, 3)
    await round_to(local, cat, night, 1, 1)
    await lists(page, FORMULA, "Cat")
    await begin(page, 1)
    await page.drag("AC", "f1")
    await page.advances()
    await page.tool("Give Up").click()
    await page.dialog.get_by_role("button", name="Give Up").click()
    await page.goes_on()
    await page.says("Your rank so far is 2 of 3.")
    await expect(page.page.locator(".rounds small")).to_have_text(["1 card · 0:00", ""])
    await expect(page.button("Play round 2")).to_be_visible()

    await page.page.get_by_text("For the organiser").click()
    await page.button("Close it now").click()
    await expect(page.dialog).to_contain_text("Club <i>night ends now.")
    await page.button("Close the tournament").click()
    await page.says("Your final rank is 2 of 3.")
    await expect(page.page.get_by_role("list", name="Podium")).to_be_in_viewport(ratio=1)
    steps = page.page.get_by_role("list", name="Podium").locator("b")
    await expect(steps).to_have_text([FORMULA, "Ann", "Cat"])
    first, second, third = [await box_of(step) for step in await steps.all()]
    assert second["x"] < first["x"] < third["x"]
    assert first["y"] < second["y"] < third["y"]
    assert await page.page.evaluate("document.querySelector('main').scrollWidth") == 360
    await assert_accessible(page.page)

    async with page.page.expect_download() as saving:
        await page.button("Download the table (CSV)").click()
    saved = await saving.value
    rows = csv.DictReader((await saved.path()).read_text("utf-8-sig").splitlines())
    assert saved.suggested_filename == "Club-i-night.csv"
    assert [row["player"] for row in rows] == [f"'{FORMULA}", "Ann", "Cat"]
    await page.button(FORMULA).click()
    await expect(page.dialog.locator("tbody tr")).to_contain_text(["Not played", "3"])
    await expect(page.button("Remove from the tournament")).to_be_hidden()
    await page.dialog.get_by_role("link", name="Replay of round 2").click()
    await page.button("Watch anyway").click()
    await expect(page["stock"]).to_be_visible()


async def test_a_round_begins_only_when_asked_and_every_way_leads_back_to_it(visit, local, wire):
    ann, guest = await players(local, "Ann", "Guest")
    await ann.ask("register", name="Ann", password=PASSWORD)
    night = await announce(local, ann)
    address = f"{local.url}/tournament/{night}/round/1"
    page = await enter(visit, local, address, guest, wire=wire)
    await page.button("Play round 1").click()
    await wire.go_down(page.page)
    await page.button("Start").click()
    await expect(page.dialog).to_be_hidden()
    await round_to(local, ann, night, 2, 1)
    await wire.come_back(page.page)
    await lists(page, "Ann")
    assert not wire.last("tournament_play")
    await expect(page.page.get_by_text("For the organiser")).to_be_hidden()

    await begin(page, 1)
    game = await page.game()
    local.ahead_ms += 7 * 60_000
    await page.page.reload()
    await expect(page.figure("left")).to_have_text(re.compile(r"^[0-3]:\d\d$"))
    await page.go(f"/tournament/{night}")
    await page.says("Round 1 is under way.")
    for path in ("/", f"/game/{game}"):
        await page.go(path)
        await expect(page.page).to_have_url(address)
        await expect(page.element).to_have_attribute("data-game", game)

    other = await page.another_tab("/account")
    await other.button("Sign in").click()
    await other.dialog.get_by_label("Name").fill("Ann")
    await other.dialog.get_by_label("Password").fill(PASSWORD)
    await other.dialog.get_by_role("radio", name="Yes, bring them").check()
    await other.dialog.get_by_role("button", name="Sign in").click()
    await expect(other.button("Sign out")).to_be_visible()
    await other.page.close()
    await page.go(f"/tournament/{night}")
    await expect(page.page.get_by_text("For the organiser")).to_be_visible()
    await page.page.get_by_role("link", name="Return to round 1").click()
    await page.reaches(1)
    await page.drag("AC", "f1")
    await page.advances()

    await stop_clock(page.page)  # The notice would leave by itself.
    await ann.ask("tournament_close", tournament=night)
    await page.says("Game overThe tournament has closed.")
    await page.page.clock.resume()
    await page.goes_on()
    await page.says("You won the tournament!")
    await expect(page.page.locator(".podium small")).to_contain_text("2 cards")


async def test_the_table_is_paged_and_live_and_the_organiser_removes_a_player(visit, local, monkeypatch):
    monkeypatch.setattr(tables, "ENTRIES_PER_PAGE", 2)
    ann, bob, cat, dan, eve, script = await players(local, "Ann", "Bob", "Cat", "Dan", "Eve", "Script")
    night = await announce(local, ann)
    for cards, player in enumerate((ann, eve, dan, cat, bob)):
        await round_to(local, player, night, 1, cards)
    await round_to(local, script, night, 1, 13, pace_ms=0)
    page = await enter(visit, local, f"/tournament/{night}", ann)
    await lists(page, "Bob", "Cat", "Ann")
    await expect(page.page.locator(".own .rank")).to_have_text("5")
    await page.button("Show more").click()
    await lists(page, "Bob", "Cat", "Dan", "Eve", "Ann")

    await page.button("Eve").focus()
    await round_to(local, eve, night, 2, 4)
    await lists(page, "Eve", "Bob", "Cat", "Dan", "Ann")
    await expect(page.button("Eve")).to_be_focused()
    await assert_accessible(page.page)
    await page.press("Enter")
    await page.button("Remove from the tournament").click()
    await page.button("Remove this player").click()
    await lists(page, "Bob", "Cat", "Dan", "Ann")
    await page.says("Eve was removed by the organiser.")

    await page.page.get_by_role("switch", name="Show programs").click()
    await lists(page, "Bob", "Cat", "Ann")
    await page.button("Show more").click()
    await lists(page, "Bob", "Cat", "Dan", "Ann")
    await page.button("Show more").click()
    await lists(page, "Bob", "Cat", "Dan", "Ann", "Script")
    await expect(page.page.locator(".standings td:first-child")).to_have_text(["1", "2", "3", "4", "–"])
    await expect(page.page.locator(".standings .tag")).to_have_text(["You", "Program"])
    await page.says("4 of 4.")
    local.ahead_ms += 3_600_000
    await expect(page.page.locator(".podium b")).to_have_text(["Bob", "Cat", "Dan"])
    await page.says("Your final rank is 4 of 4.")
    await expect(page.page.locator(".rank[data-medal]")).to_have_count(3)
    await expect(page.page.get_by_role("button", name="Put back")).to_be_hidden()


async def test_a_moderator_changes_a_finished_table_on_which_deleted_players_keep_their_lines(visit, local):
    mod, (ann, bob, cat) = await moderator_of(local), await players(local, "Ann", "Bob", "Cat")
    night = await announce(local, ann, public=True)
    for cards, player in enumerate((ann, bob, cat), start=1):
        await round_to(local, player, night, 1, cards)
    await ann.ask("tournament_close", tournament=night)
    for player in bob, cat:
        await player.ask("delete_me")
    page, entrant = [await enter(visit, local, f"/tournament/{night}", each) for each in (mod, ann)]
    await lists(page, "A deleted player", "A deleted player", "Ann")
    await page.button("Ann").click()
    await page.button("Remove from the tournament").click()
    await page.dialog.get_by_label("Reason").fill("Two accounts")
    await page.button("Remove this player").click()
    await entrant.says("Ann was removed by a moderator.")
    inbox = await entrant.another_tab("/inbox")
    await inbox.says(re.compile("removed you from the tournament .Club night.+Reason: Two accounts"))
    await page.page.get_by_role("button", name="Put back").click()
    await page.button("Put this player back").click()
    await lists(entrant, "A deleted player", "A deleted player", "Ann")

    await page.page.get_by_text("For the organiser").click()
    await page.button("Unlist it").click()
    await page.dialog.get_by_role("button", name="Unlist it").click()
    await page.says("A moderator has taken it off the public list.")
    await page.go("/moderation/log")
    deeds = ["Club night was unlisted.", "Ann was put back", "Reason: Two accounts"]
    await expect(page.page.locator(".rows li")).to_contain_text(deeds)


async def test_time_given_back_shows_on_the_rounds_clock_and_in_its_replay(visit, local):
    (ann,) = await players(local, "Ann")
    night = await announce(local, ann)
    game = (await ann.ask("tournament_play", tournament=night, round=1))["game"]
    page = await enter(visit, local, f"/tournament/{night}/round/1", ann)
    await page.reaches(1)
    local.ahead_ms += 300_000
    await page.page.reload()
    await expect(page.figure("left")).to_have_text(re.compile(r"^(4:\d\d|5:00)$"))
    await local.node.play.games.impose(await local.node.context.find(Game, game), Extended(300_000, local.now()))
    await expect(page.figure("left")).to_have_text(re.compile(r"^(9:\d\d|10:00)$"))
    await page.go(f"/tournament/{night}")
    await expect(page.figure("left")).to_have_text(re.compile(r"^(9:\d\d|10:00)$"))
    await ann.ask("tournament_close", tournament=night)
    await page.go(f"/game/{game}/replay")
    await page.says("Time given back after an outage")
    await expect(page.page.locator(".game-heading")).to_contain_text(re.compile("Played.*Club night., round 1"))


async def test_the_list_is_paged(visit, local, monkeypatch):
    monkeypatch.setattr(view, "LISTED", 2)
    (ann,) = await players(local, "Ann")
    for hours, name in enumerate(("First", "Second"), start=1):
        await announce(local, ann, hours=hours, name=name, public=True)
    page = await enter(visit, local, "/tournaments")
    await expect(page.page.locator(".contests a")).to_have_text(["First"])
    await page.button("Show more").click()
    await expect(page.page.locator(".contests a")).to_have_text(["First", "Second"])


async def test_namesakes_keep_their_marks_as_one_passes_the_other(visit, local):
    first, second = sorted(await players(local, "Sam", "Sam"), key=lambda each: each.player)
    night = await announce(local, first)
    await round_to(local, first, night, 1, 2)
    await round_to(local, second, night, 1, 1)
    page = await enter(visit, local, f"/tournament/{night}")
    await lists(page, "(guest) Sam", "(guest 2) Sam")
    await round_to(local, second, night, 2, 2)
    await lists(page, "(guest 2) Sam", "(guest) Sam")
    await first.ask("tournament_close", tournament=night)
    await expect(page.page.locator(".podium b")).to_have_text(["(guest 2) Sam", "(guest) Sam"])
