"""Racing a ghost, and being watched."""

from playwright.async_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.card_table import DRAW, UNDO, move
from tests.browser.chromium import PHONE
from tests.browser.racing import enter
from tests.support.lines import winning_line

MINUTE = 60_000


async def test_a_ghost_keeps_to_the_players_clock_and_costs_no_first_attempt(visit, local, wire):
    haunter, player = await (await local.client(hello=False)).hello(name="<i>Ann</i>"), await local.client()
    line = winning_line(80)
    ghost = await haunter.game(80, *line[:20])
    local.ahead_ms += 4 * MINUTE
    won_in = "{}:{:02}".format(*divmod((await haunter.play(ghost, *line[20:]))["elapsed_ms"] // 1000, 60))
    down = sum(column["down"] for column in ghost["board"]["tableau"])

    table = await enter(visit, local, f"/deal/80?ghost={ghost['game']}&attempt=1", player, wire=wire, **PHONE)
    await table.reaches(1)
    rival = table.racer("ghost")
    await expect(rival).to_contain_text("<i>Ann</i>")
    await expect(rival.locator(".moves")).to_have_text("0 moves")
    await table.says(f"To beat: a win in {won_in}")
    await assert_accessible(table.page)

    await table.tap("stock")
    await expect(rival.locator(".details")).to_have_text(f"{down} down20 moves")
    await table.page.reload()
    await expect(rival.locator(".moves")).to_have_text("20 moves")
    local.ahead_ms += MINUTE
    await table.play_elsewhere({"do": "undo"}, *line)
    await table.says("You beat the ghost by 2:")
    board = await player.ask("leaderboard", deal="80")
    assert (board["board"], board["own"]["rank"], board["own"]["assisted"]) == ("first", 1, False)
    assert {each["type"] for each in wire.requests if each.get("game") == ghost["game"]} == {"game_info", "progress"}

    await table.button("Play it again").tap()
    await expect(rival.locator(".moves")).to_have_text("0 moves")
    await table.play_elsewhere(DRAW)
    local.ahead_ms += 5 * MINUTE
    await table.play_elsewhere(DRAW)
    await expect(rival).to_contain_text(f"Won in {won_in}")
    await table.play_elsewhere({"do": "resign"})
    await table.says("The ghost wins by 52 cards.")


async def test_ones_own_attempt_is_a_ghost_once_it_has_a_result(visit, local):
    player = await local.client()
    game = (await player.game(80, move("AC", "f"), "restart"))["game"]
    table = await enter(visit, local, f"/deal/80?ghost={game}&attempt=1", player)
    await expect(table.racer("ghost")).to_contain_text("Your ghost")
    await table.says("To beat: a high point of 1 card in 0:00.")
    await table.play_elsewhere(DRAW)
    local.ahead_ms += MINUTE
    await table.play_elsewhere(move("AC", "f"), UNDO)
    await expect(table.racer(player.player).locator(".current")).to_have_text("High point, now 0")
    await expect(table.page.locator(".rival .home")).to_have_text(["1 of 52 cards home"] * 2)
    await expect(table.page.locator(".rival .name")).to_have_text(["Your ghost", "You"])


async def test_without_its_ghost_a_challenge_still_offers_the_deal(visit, local):
    sender = await local.client()
    game = (await sender.game(80, move("AC", "f"), "restart"))["game"]
    table = await enter(visit, local, f"/deal/80?ghost={game}&attempt=2")
    await expect(table.toast).to_contain_text("That attempt has no result")
    await table.go(f"/deal/3?ghost={game}&attempt=1")
    await expect(table.toast).to_contain_text("That ghost played another deal.")
    await sender.ask("delete_me")
    await table.go(f"/deal/80?ghost={game}&attempt=1")
    await expect(table.toast).to_contain_text("That ghost is gone")
    await expect(table["AC"]).to_be_visible()
    await expect(table.racer("ghost")).to_have_count(0)


async def test_the_player_sees_how_many_are_watching(sit, shared_server):
    table = await sit()
    game, count = (await table.view())["game"], table.page.locator(".watchers")
    watchers = [await shared_server.client() for _ in range(2)]
    for watcher in watchers:
        await watcher.ask("watch", game=game)
    await expect(count).to_have_text("2 watching")
    await table.page.reload()
    await expect(count).to_have_text("2 watching")
    for watcher in watchers:
        await watcher.close()
    await expect(count).to_be_hidden()


async def test_a_deleted_players_challenge_says_what_has_become_of_it(visit, shared_server):
    ann = await shared_server.client()
    view = await ann.play(await ann.ask("new_game"), "draw", "resign")
    await ann.ask("delete_me")
    page = await visit(f"/deal/{view['deal']}?ghost={view['game']}&attempt=1")
    await expect(page.get_by_role("main")).to_contain_text("This challenge no longer exists.")
