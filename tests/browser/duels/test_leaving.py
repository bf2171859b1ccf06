"""Other screens, while a duel, a round or a race of the player's is running."""

from playwright.async_api import expect

from tests.browser.chromium import PHONE
from tests.browser.places import go_to
from tests.browser.racing import enter, game_in, gather, start_at_once
from tests.support.contests import announce, begin_duel, round_to


async def test_a_bar_and_play_lead_back_to_a_duel_until_it_ends(visit, local):
    ann = await local.client()
    duel, view = await begin_duel(local, ann)
    local.ahead_ms += 1000
    await ann.game(80, "draw")
    table = await enter(visit, local, f"/duel/{duel['duel']}", ann, **PHONE)
    await table.reaches(1)
    await expect(table.bar.get_by_role("link")).to_be_hidden()
    await go_to(table.page, "Me", "Statistics")
    await expect(table.bar).to_contain_text("Your duel is under way.")
    await go_to(table.page, "Play")
    await expect(table.element).to_have_attribute("data-game", duel["game"])
    await go_to(table.page, "Me", "My games")
    await table.page.reload()
    await table.bar.get_by_role("link", name="Return").click()
    await expect(table.element).to_have_attribute("data-game", duel["game"])

    await go_to(table.page, "Me", "Statistics")
    await expect(table.bar).to_be_visible()
    await ann.play(view, "draw", "resign")
    await table.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    await expect(table.bar).to_be_hidden()


async def test_a_round_has_that_bar_in_every_tab_and_loses_it_as_it_ends(visit, local):
    ann = await local.client()
    tournament = await announce(local, ann)
    view = await ann.ask("tournament_play", tournament=tournament, round=2)
    other = await enter(visit, local, "/stats", ann)
    await other.is_headed("Statistics")
    table = await other.another_tab("/")
    await table.reaches(1)
    await expect(other.bar).to_contain_text("Round 2 is under way.")
    await ann.play(view, "resign")
    await expect(other.bar).to_be_hidden()


async def test_games_that_are_still_closed_offer_nothing_that_would_be_refused(visit, local):
    race, (ann, _) = await gather(local, "Ann", "Bob")
    played = await round_to(local, ann, await announce(local, ann), 1, 1)
    await start_at_once(local, race, ann)
    await ann.play(await game_in(race, ann), "draw", "resign")
    local.ahead_ms += 1000
    await begin_duel(local, ann)
    table = await enter(visit, local, "/games", ann)
    await expect(table.page.locator(".saved-games .actions a")).to_have_text(["Resume", "Result", "Result"])
    await table.page.goto(f"/game/{played['game']}/replay")
    await table.is_headed("Not open yet")
    await expect(table.page.get_by_role("main").get_by_role("link")).to_have_text(["Back to the table"])
