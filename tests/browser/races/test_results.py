"""A race's figures, its end, and the rematch."""

import pytest
from playwright.async_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.clocks import stop_clock
from tests.browser.places import go_to
from tests.browser.racing import ACE_HOME, enter, game_in, gather, move_on, race_on_deal_80, start_at_once
from tests.support.lines import winning_line


@pytest.fixture(autouse=True)
def known_deal(monkeypatch):
    race_on_deal_80(monkeypatch)


async def test_the_panel_the_end_notice_and_the_standings_go_by_the_high_point(visit, local):
    race, (bob, ann) = await gather(local, "Bob", "Ann")
    await start_at_once(local, race, bob)
    table = await enter(visit, local, f"/race/{race}", ann, settings={"showTime": False})
    await table.reaches(1)
    await table.play_elsewhere(ACE_HOME, "undo", "draw")
    local.ahead_ms += 5000
    await bob.play(await game_in(race, bob), ACE_HOME)
    await expect(table.page.locator(".rival .home")).to_have_text(["1 of 52 cards home"] * 2)
    await expect(table.page.locator(".rival .name")).to_have_text(["You", "Bob"])
    await expect(table.page.locator(".rival .position")).to_have_text(["1", "2"])
    await expect(table.page.locator(".rival .current")).to_have_text(["High point, now 0", ""])

    await table.tool("Give Up").click()
    await expect(table.dialog).to_contain_text("You stop at 1 card. That still counts for your place")
    await table.button("Cancel").click()
    await stop_clock(table.page)  # The notice would leave by itself.
    await table.play_elsewhere("resign")
    notice = table.page.locator(".notice")
    await expect(notice.locator("dd")).to_have_text(["1", "Show"])
    await table.page.clock.run_for(1000)
    await table.button("Show the time").dispatch_event("click")
    time = await notice.locator("dd").nth(1).inner_text()
    await table.page.clock.resume()

    await bob.ask("race_leave", race=race)
    await table.goes_on()
    await table.is_headed("You won the race!")
    await expect(table.page.get_by_role("main")).not_to_contain_text(time)
    await table.button("Show the times").click()
    await expect(table.racer(ann.player).locator("td:nth-child(n+3)")).to_have_text(["1", time, "1", ""])


async def test_a_winner_whose_rival_is_offline_has_a_result_and_a_rematch_at_once(visit, local):
    race, (ann, bob) = await gather(local, "Ann", "Bob")
    await start_at_once(local, race, ann)
    await bob.close()
    await ann.play(await game_in(race, ann), *winning_line(80))
    winner = await enter(visit, local, f"/race/{race}", ann)
    await winner.says("You came first, but a program's pace earns no win.")
    await winner.says("Whoever has not finished is offline.")
    await assert_accessible(winner.page)
    await winner.button("Rematch").click()
    await winner.is_headed("Race lobby")
    old = await ann.ask("race_open", race=race)
    assert (old["state"], [racer["place"] for racer in old["racers"]]) == ("running", [1, None])
    assert winner.page.url.endswith(old["rematch"])

    move_on(local, race, 3_600_000)
    await winner.page.goto(f"/race/{race}")
    standings = winner.page.get_by_role("table", name="Standings")
    await expect(standings.locator(".own")).to_contain_text("1Ann You Program")  # She won at a script's pace.
    await expect(standings.locator("[data-medal]")).to_have_count(0)


async def test_an_offer_of_a_rematch_is_withdrawn_and_says_why(visit, local):
    race, (ann, bob, cat) = await gather(local, "Ann", "Bob", "Cat")
    await start_at_once(local, race, ann)
    for racer in ann, bob, cat:
        await racer.ask("race_leave", race=race)
    page = await enter(visit, local, f"/race/{race}", cat)
    await page.says("Nobody made a move.")
    await expect(page.page.locator("[data-racer] td:first-child")).to_have_text(["–"] * 3)

    async def offered_by(racer):
        rematch = (await racer.ask("race_rematch", race=race))["race"]
        await expect(page.button("Join the rematch")).to_be_visible()
        return rematch

    await ann.ask("race_leave", race=await offered_by(ann))
    await page.says("The rematch was withdrawn: its host left.")
    await expect(page.button("Rematch")).to_be_visible()
    await offered_by(ann)
    await ann.close()
    await page.says("The rematch was withdrawn: its host is offline.")
    rematch = await offered_by(bob)
    await (await local.client(ann.token)).ask("race_start", race=rematch)
    await page.says("The rematch has started without you.")
    await page.button("See the rematch").click()
    await page.is_headed("Race under way")


async def test_a_racer_plays_on_offline_and_is_told_of_moves_that_came_too_late(visit, local, wire):
    race, (bob, ann) = await gather(local, "Bob", "Ann")
    await start_at_once(local, race, bob)
    table = await enter(visit, local, f"/race/{race}", ann, wire=wire)
    await table.reaches(1)
    await wire.go_down(table.page)
    await table.click("stock")
    await expect(table.toast).to_have_text("The stock will turn when the server is back.")
    await go_to(table.page, "Play")
    await expect(table["stock"]).to_have_accessible_name("Stock, 24 cards")
    await table.click("stock")
    move_on(local, race, 3_600_000)
    await bob.push("race", lambda pushed: pushed["state"] == "over")
    await wire.come_back(table.page)
    await expect(table.toast).to_have_text("The race's time ran out first. 2 moves dropped.")
