"""What the page shows, keeps and sends while its server is out of reach."""

import random

import pytest
from playwright.async_api import expect

from klondike.features.play import downtimes
from tests.browser.card_table import DRAW, UNDO, Table, move
from tests.browser.clocks import stop_clock
from tests.browser.places import go_to
from tests.support.contests import announce, deal_known_cards
from tests.support.lines import winning_line
from tests.support.servers import eventually

WAITS = "Waiting for the server"


async def actions(table, game=None):
    """The game's log, without the pauses that leaving it made."""
    steps = await table.owner.pages("replay", "steps", game=game or await table.game())
    return [step["action"] for step in steps[1:] if step["action"]["do"] not in ("pause", "resume")]


async def test_moves_made_in_an_outage_are_counted_outlive_the_tab_and_are_saved_once(sit, server):
    table = await sit(server=server)
    game, context = await table.game(), table.page.context
    await server.kill()
    await expect(table.trouble).to_contain_text("Offline")
    line = [move("JH", "t2"), move("TC", "t2"), DRAW]
    for action in line:
        await table.play_by_mouse(action)
    await expect(table.trouble).to_contain_text("3 moves unsent")
    await table.page.close()

    await server.start()
    table = Table(await context.new_page(), await server.client(table.owner.token))
    await table.page.goto("/games")
    await expect(table.page.locator(".saved-games")).to_be_visible()
    await go_to(table.page, "Play")
    await table.reaches(4)
    assert await actions(table, game) == line
    assert not await table.page.evaluate("Object.keys(localStorage).filter((key) => key.includes('unsent'))")


async def test_unsent_moves_are_still_counted_after_a_reload(sit, wire):
    table = await sit(wire=wire)
    await wire.go_down(table.page)
    await table.click("stock", "stock")
    await table.page.reload()
    await expect(table.trouble).to_contain_text("2 moves unsent")
    await wire.come_back(table.page)
    await table.reaches(3)


async def test_what_the_table_cannot_show_is_not_queued(sit, wire):
    table = await sit(line=[DRAW], wire=wire)
    await wire.go_down(table.page)
    for key in "a", "Control+z":
        await table.press(key)
        await expect(table.toast).to_contain_text(WAITS)
    await table.click(*["stock"] * 5)
    await expect(table["stock"]).to_have_accessible_name("Stock, 23 cards")  # No card is drawn face down.
    await expect(table.trouble).to_contain_text("5 moves unsent")
    await wire.come_back(table.page)
    await table.advances(5)
    assert await actions(table) == [DRAW] * 6


async def test_a_silent_link_is_named_and_input_behind_an_unknown_outcome_is_dropped(sit, wire):
    table = await sit(wire=wire)
    await stop_clock(table.page)
    wire.silent = True
    await table.press("a", "d", "d")
    await table.page.clock.run_for(2900)
    assert await table.trouble.text_content() == f"{WAITS}… 1 move unsent."
    await table.page.clock.resume()
    await wire.cut()
    await wire.come_back(table.page)
    await table.advances()
    assert await actions(table) == [{"do": "auto_move"}]


@pytest.mark.parametrize("silently", [False, True])
async def test_what_was_cancelled_never_happens(sit, wire, silently):
    table = await sit(line=[DRAW], wire=wire)
    page, game = table.page, await table.game()

    async def fail():
        wire.silent = silently
        if not silently:
            await wire.go_down(page)

    await fail()
    await table.tool("New Game").click()
    await table.dialog.get_by_role("button", name="Give it up and deal").click()
    await expect(table.dialog.get_by_role("alert")).not_to_be_empty()
    await table.press("Escape")
    await expect(table.dialog).to_have_count(0)
    await table.click("stock")
    await wire.cut()
    await wire.come_back(page)
    await table.advances()

    await go_to(table.page, "Me", "Account")
    await page.get_by_role("button", name="Delete me").click()
    await fail()
    await table.dialog.get_by_role("button", name="Delete me").click()
    await table.dialog.get_by_role("button", name="Cancel").click()
    await expect(table.dialog).to_have_count(0)
    await wire.cut()
    await wire.come_back(page)
    await go_to(table.page, "Play")
    await expect(table.element).to_have_attribute("data-game", game)
    assert not wire.last("delete_me")
    assert await actions(table) == [DRAW, DRAW]
    assert len((await table.owner.ask("list_games"))["games"]) == 1


async def test_play_comes_back_to_the_current_position_offline(sit, wire):
    table = await sit(wire=wire)
    await wire.go_down(table.page)
    await table.drag("JH", "t2")
    await table.click(*["stock"] * 7)
    await go_to(table.page, "Play")
    await expect(table.trouble).to_contain_text("8 moves unsent")
    await table.drag("TC", "t2")
    await wire.come_back(table.page)
    await table.reaches(10)
    assert await actions(table) == [move("JH", "t2"), *[DRAW] * 7, move("TC", "t2")]


async def test_offline_a_pause_hides_the_cards_at_once_and_an_import_says_why_it_waits(sit, wire):
    table = await sit(line=[DRAW], wire=wire)
    piles = await table.piles()
    await wire.go_down(table.page)
    await table.tool("Pause").click()
    assert await table.piles() == {}
    await expect(table.page.locator(".notice")).to_contain_text("The clock runs on")
    await wire.come_back(table.page)
    await expect(table.page.locator(".notice")).to_contain_text("The clock has stopped")
    await wire.go_down(table.page)
    await table.tool("Resume").click()
    assert await table.piles() == piles

    await table.tool("New Game").click()
    await table.dialog.get_by_role("button", name="Import").click()
    importing = table.page.get_by_role("dialog", name="Import a deal")
    await importing.get_by_role("textbox").fill("Talon:")
    await importing.get_by_role("button", name="Import").click()
    await expect(importing.get_by_role("alert")).to_contain_text("Offline")


async def test_in_an_outage_a_tab_goes_on_from_the_moves_that_a_closed_one_left(sit, wire):
    first = await sit(wire=wire)
    second = Table(await first.page.context.new_page(), first.owner)
    await second.page.goto(first.page.url)
    await second.reaches(1)
    await wire.go_down(first.page, second.page)
    await first.click("stock", "stock", "stock")
    await expect(second.trouble).to_contain_text("3 moves unsent")
    await first.page.close()
    await second.drag("JH", "t2")
    await wire.come_back(second.page)
    await second.reaches(5)
    assert await actions(second) == [DRAW, DRAW, DRAW, move("JH", "t2")]


async def test_of_two_devices_that_played_offline_the_later_says_what_it_lost(sit, visit, wire):
    first = await sit(wire=wire)
    second = Table(await visit(first.page.url, token=first.owner.token, wire=wire))
    await second.reaches(1)
    await wire.go_down(first.page, second.page)
    await first.click("stock", "stock")
    await second.drag("JH", "t2")
    await second.drag("TC", "t2")
    await wire.come_back(first.page, second.page)
    for table in first, second:
        await table.reaches(3)
    lost, won = (second, first) if await actions(first) == [DRAW, DRAW] else (first, second)
    await expect(lost.toast).to_have_text(
        "This game has moved on in another tab or on another device. 2 moves dropped."
    )
    await expect(won.toast).to_have_count(0)
    assert await first.piles() == await second.piles()


async def test_a_pause_made_elsewhere_costs_no_unsent_move(sit, wire):
    table = await sit(line=[DRAW], wire=wire)
    await wire.go_down(table.page)
    await table.play_elsewhere("pause")
    await table.click("stock", "stock")
    await table.press("Control+z")
    await wire.come_back(table.page)
    await table.advances(5)
    assert await actions(table) == [DRAW, DRAW, DRAW, UNDO]


async def test_a_pause_made_offline_outlasts_the_one_for_being_away(sit, wire):
    table = await sit(line=[DRAW], wire=wire)
    game = await table.game()
    await wire.go_down(table.page)

    async def leave():
        return (await table.owner.ask("attend", game=game, player="away"))["away"]

    await eventually(leave)
    await table.tool("Pause").click()
    await wire.come_back(table.page)
    await table.advances(3)
    view = await table.view()
    assert (view["status"], view["away"]) == ("paused", False)


async def test_a_reload_at_every_point_under_a_failing_link_loses_and_doubles_nothing(sit, wire):
    table, chance, line = await sit(wire=wire), random.Random(7), winning_line(80)[:24]
    for played, action in enumerate(line, start=1):
        match fault := chance.choice(["down", "request lost", "reply lost"]):
            case "down":
                await wire.go_down(table.page)
            case "request lost":
                wire.silent = True
            case "reply lost":
                wire.hold()
        await table.play_by_mouse(action)
        if fault == "reply lost":
            await wire.loses_reply_to("play")
        await wire.go_down()
        await table.page.reload()
        await expect(table.trouble).to_contain_text("1 move unsent")
        await wire.come_back(table.page)
        await expect(table.figure("moves")).to_have_text(str(played))
    assert await actions(table) == line


async def test_a_hint_that_was_dropped_is_not_said_to_be_sought(sit, wire):
    table = await sit(wire=wire, settings={"hintWarning": False})
    await wire.go_down(table.page)
    await stop_clock(table.page)
    await table.press("d", "h")
    await table.page.clock.run_for(600)
    assert WAITS in await table.toast.text_content()


async def test_offline_a_screen_says_that_it_waits_and_opens_when_the_server_is_back(sit, wire):
    table = await sit(line=[DRAW], wire=wire)
    page = table.page
    await go_to(page, "Me")
    await expect(page.get_by_role("link", name="Statistics")).to_be_visible()
    await wire.go_down(page)
    await page.get_by_role("link", name="Statistics").click()
    says = "getComputedStyle(document.querySelector('main'), '::before').content"
    await page.wait_for_function(f"() => {says}.includes('{WAITS}')")

    await page.route("**/daily-screen-*.js", lambda route: route.abort())
    await go_to(table.page, "Daily")
    await page.get_by_role("link", name="Back to the table").click()
    await table.click("stock")
    await go_to(table.page, "Daily")
    await expect(page.get_by_role("main")).to_contain_text("will open once the server can be reached")
    await page.unroute("**/daily-screen-*.js")
    await wire.come_back()
    await expect(page.get_by_role("heading", name="Daily deal")).to_be_visible()
    await go_to(table.page, "Play")
    await expect(table.figure("moves")).to_have_text("2")


async def test_offline_the_tools_that_need_the_server_are_off_until_it_is_back(sit, wire):
    table = await sit(line=[DRAW], wire=wire)
    await wire.go_down(table.page)
    for name in ("Hint", "Auto-Move"):
        await expect(table.tool(name)).to_be_disabled()
    await table.tool("Menu").click()
    await expect(table.dialog.get_by_role("button", name="Settings")).to_be_visible()
    for name in ("Restart", "Give Up"):
        await expect(table.dialog.get_by_role("button", name=name)).to_have_count(0)
    await table.press("Escape")
    await expect(table.tool("Pause")).to_be_enabled()
    await table.press("h")
    await expect(table.toast).to_contain_text(WAITS)
    await expect(table.dialog).to_have_count(0)
    await wire.come_back(table.page)
    await expect(table.tool("Hint")).to_be_enabled()


async def test_moves_that_waited_out_downtime_go_on_top_of_the_time_given_back(visit, local, wire, monkeypatch):
    ann = await deal_known_cards(local).client()
    view = await ann.ask("tournament_play", tournament=await announce(local, ann), round=1)
    table = Table(await visit(f"/game/{view['game']}", url=local.url, token=ann.token, wire=wire), ann)
    await table.reaches(1)
    await wire.go_down(table.page)
    await table.click("stock", "stock")
    await expect(table.trouble).to_contain_text("2 moves unsent")
    monkeypatch.setattr(downtimes, "SHORTEST_MS", 500_000)
    local.ahead_ms += 600_000
    await wire.come_back(table.page)
    await table.reaches(4)
    await expect(table.figure("moves")).to_have_text("2")
