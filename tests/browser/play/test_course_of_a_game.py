"""New Game, pausing, dead ends and automatic play."""

from playwright.async_api import expect

from klondike.errors import Unavailable
from klondike.features.deals.winnable import WinnableDeals
from klondike.rules.deals import numbered
from tests.browser.accessibility import assert_accessible
from tests.browser.card_table import DRAW, Table, move
from tests.browser.chromium import PHONE
from tests.browser.places import go_to
from tests.browser.positions import DEAD_IN_DRAW_3, until_finish
from tests.support.contests import deal_known_cards, send_home


async def statuses(table):
    """A game that was left pauses itself, but is none the less unfinished."""
    games = (await table.owner.ask("list_games"))["games"]
    return {row["deal"]: row["status"].replace("paused", "playing") for row in games}


async def test_new_game_keeps_or_gives_up_the_old_one_and_remembers_the_options(sit):
    table = await sit(line=[DRAW])
    page, dialog = table.page, table.dialog
    await table.tool("New Game").click()
    await dialog.get_by_label("Three cards").check()
    await dialog.get_by_label("Vegas").check()
    await dialog.get_by_label("Deal number").fill("3")
    await dialog.get_by_role("button", name="Keep it and deal").click()
    await expect(page.get_by_role("heading", name="Deal 3")).to_be_visible()
    assert (await table.view())["rules"] == {"draw": 3, "scoring": "vegas", "passes": 3}
    await expect(table.figure("score")).to_have_text("−52")

    await table.click("stock")
    await table.reaches(2)
    await page.reload()
    await table.tool("New Game").click()
    await expect(dialog.get_by_label("Vegas")).to_be_checked()
    await dialog.get_by_label("Deal number").fill("<b>no</b>")
    await dialog.get_by_role("button", name="Give it up and deal").click()
    await expect(dialog.get_by_role("alert")).not_to_be_empty()
    assert await statuses(table) == {"80": "playing", "3": "playing"}

    await dialog.get_by_label("Deal number").fill("98")
    await dialog.get_by_role("button", name="Give it up and deal").click()
    await expect(page.get_by_role("heading", name="Deal 98")).to_be_visible()
    assert await statuses(table) == {"80": "playing", "3": "resigned", "98": "playing"}


async def test_a_difficulty_is_dealt_remembered_and_gives_way_when_none_is_ready(sit, wire, local, monkeypatch):
    async def graded(*arguments):  # How long the search for a hard deal takes is a matter of luck.
        return numbered(3)

    monkeypatch.setattr(WinnableDeals, "graded", graded)
    table = await sit(line=[DRAW], server=local, wire=wire, **PHONE)
    page, difficulty = table.page, table.dialog.get_by_label("Difficulty")
    for winnable, chosen in (False, "Any deal"), (True, "Any winnable deal"):  # As older pages stored it.
        await page.evaluate("(winnable) => localStorage['klondike.choice'] = JSON.stringify({ winnable })", winnable)
        await table.press("Escape", "F2")
        await expect(difficulty).to_have_value(chosen)
    await expect(table.dialog).to_be_in_viewport(ratio=1)
    await expect(table.dialog.get_by_role("button", name="Import")).to_be_in_viewport(ratio=1)
    await difficulty.select_option("Hard, winnable")
    await table.dialog.get_by_role("button", name="Keep it and deal").tap()
    await table.reaches(1)
    assert [request.get("grade") for request in wire.requests if request["type"] == "new_game"] == ["hard"]

    await page.reload()
    await table.reaches(1)
    await table.press("F2")
    await expect(difficulty).to_have_value("Hard, winnable")
    wire.refused["new_game"] = Unavailable("No such deal is ready.")
    await table.press("Enter")
    await expect(table.dialog).to_contain_text("No such deal is ready.")
    wire.refused.clear()
    await expect(table.toast).to_contain_text("may not be winnable")
    asked = [request for request in wire.requests if request["type"] == "new_game"][1:4]
    assert [(each.get("grade"), each.get("winnable")) for each in asked] == [("hard", None), (None, True), (None, None)]


async def test_vegas_brings_its_passes_but_never_in_place_of_the_players_own(sit):
    table = await sit()
    await table.tool("New Game").click()
    passes = table.dialog.get_by_label("Stock passes")
    for choice, customary in ("Vegas", "1"), ("Three cards", "3"), ("Standard", ""):
        await table.dialog.get_by_label(choice).check()
        await expect(passes).to_have_value(customary)
    await passes.fill("2")
    for choice in "Vegas", "One card", "Standard":
        await table.dialog.get_by_label(choice).check()
        await expect(passes).to_have_value("2")


async def test_a_deals_link_carries_its_options_and_resumes_the_game_on_it(sit):
    rules = {"draw": 3, "scoring": "vegas", "passes": None}
    table = await sit(line=[DRAW], rules=rules, permissions=["clipboard-read", "clipboard-write"])
    game, page = await table.element.get_attribute("data-game"), table.page
    await table.choose("Copy link to this deal")
    await expect(table.toast).to_have_text("Link copied.")
    await page.goto(await page.evaluate("navigator.clipboard.readText()"))
    await expect(table.element).to_have_attribute("data-game", game)

    await page.goto("/deal/80")
    await table.reaches(1)
    assert (await table.view())["rules"] == {"draw": 1, "scoring": "standard", "passes": None}


async def test_an_address_that_opens_nothing_says_so_and_leads_back(visit):
    page = await visit("/game/missing1")
    await expect(page.get_by_role("heading", name="That did not open")).to_be_visible()
    await page.goto("/deal/1?draw=2")
    await expect(page.locator(".empty p")).to_have_text("“draw” must be 1 or 3, not 2.")
    await page.get_by_role("link", name="Back to the table").click()
    await Table(page).reaches(1)


async def test_a_pause_covers_the_cards_also_after_a_reload(sit):
    table = await sit(line=[DRAW])
    piles = await table.piles()
    await table.tool("Pause").click()
    for _ in range(2):
        await expect(table.page.get_by_role("heading", name="Game paused")).to_be_visible()
        assert await table.piles() == {}
        await table.page.reload()
    await table.tool("Resume").click()
    await table.has_status("playing")
    assert await table.piles() == piles


async def test_a_dead_end_is_named_once_the_stock_has_been_seen(sit):
    table = await sit(DEAD_IN_DRAW_3, [DRAW] * 7, {"draw": 3})
    notice = table.page.get_by_role("region", name="Dead end")
    assert (await table.view())["stuck"]
    await expect(notice).to_have_count(0)
    await table.click("stock")
    await expect(notice.get_by_role("button")).to_have_text(["Give up and review", "New Game"])
    await expect(table.spoken).to_contain_text("Dead end: no move leads anywhere. New Game, or Give up and review.")
    await assert_accessible(table.page)
    await table.choose("Give Up")
    await table.dialog.get_by_role("button", name="Give Up").click()
    await expect(table.page.get_by_role("heading", name="Game over")).to_be_visible()


async def test_an_opening_ace_plays_itself_on_arriving_and_after_a_restart(visit):
    table = Table(await visit("/deal/80", settings={"autoPlay": True}))
    await table.reaches(2)
    assert (await table.piles())["AC"] == "f1"
    await table.choose("Restart")
    await table.dialog.get_by_role("button", name="Restart").click()
    await table.advances(2)
    assert (await table.piles())["AC"] == "f1"


async def test_safe_cards_play_themselves_but_stay_down_after_an_undo(sit):
    table = await sit(line=[move("AC", "f1")], settings={"autoPlay": True, "sound": True})
    await table.page.clock.install()
    await table.drag("JH", "t2")
    await table.advances(2)
    piles = await table.piles()
    assert {piles["AC"], piles["AH"]} == {"f1", "f2"}
    await table.press("Control+z")
    await table.advances()
    await table.page.clock.run_for(1000)
    await table.press("d")
    await table.advances()
    await table.page.clock.run_for(1000)
    await table.press("p")
    await table.has_status("paused")
    assert (await table.view())["moves"] == 4


async def test_finish_appears_when_it_is_legal_and_can_be_automatic(sit):
    *line, last = until_finish()
    table = await sit(line=line)
    await expect(table.tool("Finish")).to_have_count(0)
    await table.play_by_mouse(last)
    await expect(table.tool("Finish")).to_be_visible()
    await table.has_status("playing")
    await table.choose("Settings")
    await table.page.get_by_role("switch", name="Finish automatically").check()
    await table.has_status("won")


async def test_a_double_tap_on_import_deals_once(sit, wire):
    table = await sit(wire=wire)
    await table.tool("New Game").click()
    await table.dialog.get_by_role("button", name="Import").click()
    importing = table.page.get_by_role("dialog", name="Import a deal")
    await importing.get_by_role("textbox").fill("Deal 5")
    wire.delay = 0.1
    await importing.get_by_role("button", name="Import").dblclick()
    await expect(table["AC"]).to_have_count(0)
    assert [request["type"] for request in wire.requests].count("new_game") == 1


async def test_play_opens_the_game_just_chosen_until_another_is_taken_up(sit):
    table = await sit(80, ["draw"])
    older = await table.game()
    await table.tool("New Game").click()
    await table.dialog.get_by_label("Deal number").fill("1")
    await table.dialog.get_by_role("button", name="Keep it and deal").click()
    heading = table.page.get_by_role("heading", level=1)
    await expect(heading).to_have_text("Deal 1")
    await go_to(table.page, "Me", "My games")
    await go_to(table.page, "Play")
    await expect(heading).to_have_text("Deal 1")

    await go_to(table.page, "Me", "My games")
    await table.page.get_by_role("link", name="Resume").click()
    await expect(table.element).to_have_attribute("data-game", older)
    await table.press("d")
    await expect(table.figure("moves")).to_have_text("2")
    await go_to(table.page, "Me", "My games")
    await go_to(table.page, "Play")
    await expect(heading).to_have_text("Deal 80")


async def test_a_retry_counts_the_cards_that_it_began_with(visit, shared_server):
    ann = await shared_server.client()
    ended = await ann.game(80, move("AC", "f"), "draw", "resign")
    retry = await ann.ask("practice", game=ended["game"], attempt=1, version=2)
    table = Table(await visit(f"/game/{retry['game']}", token=ann.token), ann)
    await table.reaches(1)
    for line in (["draw", "resign"], ["restart", "draw", "resign"]):
        retry = await ann.play(retry, *line)
        await table.reaches(retry["version"])
        await expect(table.page.locator(".notice")).to_contain_text("1 of 52 cards")


async def test_todays_deal_offers_no_peek_until_it_is_won(visit, local):
    ann = await deal_known_cards(local).client()
    view = await ann.ask("new_game", deal=(await ann.ask("daily"))["deal"])
    table = Table(await visit(f"/game/{view['game']}", url=local.url, token=ann.token), ann)
    await table.reaches(1)
    await table.choose("Keyboard")
    await expect(table.dialog).to_contain_text("Hint")
    await expect(table.dialog).not_to_contain_text("Peek")
    await table.press("Escape")

    won = await send_home(local, ann, view, 52)
    await table.reaches(won["version"])
    await table.page.get_by_role("button", name="Play it again").click()
    await table.reaches(won["version"] + 1)
    await table.press("d")
    await table.reaches(won["version"] + 2)
    await table.tool("Hint").click()
    await table.dialog.get_by_role("button", name="Show hint").click()
    await expect(table.toast.get_by_role("button", name="Peek")).to_be_visible()
