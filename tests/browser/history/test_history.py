"""My games, statistics, and importing a deal."""

import re

from playwright.async_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.card_table import Table, box_of, move
from tests.browser.places import go_to
from tests.support.lines import winning_line

DEAL_1 = """Talon: 4H AC 4D 7S 3S TD 4S TH 8H 2C JH 7D 6D 8S 8D QS 6C 3D 8C TC 6S 9C 2H 6H
QH
<7H> TS
<5D> <9S> 5C
<JC> <KC> <KH> 4C
<9H> <KD> <QC> <KS> 3C
<2D> <5H> <AD> <2S> <QD> AH
<JD> <7C> <5S> <3H> <9D> <JS> AS
"""


async def test_my_games_are_paged_and_filtered_and_can_be_resumed_replayed_or_dealt_again(visit, shared_server):
    player = await shared_server.client()
    page = await visit("/games", token=player.token)
    table, games = Table(page), page.locator(".saved-games > li")
    await expect(page.get_by_text("Your games will be here")).to_be_visible()

    kept = await player.game(3, "draw", draw=3)
    today = (await player.ask("daily"))["today"]
    for deal in f"daily-{today}", *range(101, 131):
        ended = await player.game(deal, "draw", "resign")
    await page.reload()
    await expect(games).to_have_count(30)
    await page.get_by_role("button", name="Show more").click()
    await expect(games).to_have_count(32)
    await expect(page.get_by_role("button", name="Show more")).to_be_hidden()
    await games.nth(30).get_by_role("link", name="Replay").click()
    await table.reaches(1)
    await page.go_back()
    await expect(games).to_have_count(32)
    await expect(games.nth(30)).to_be_in_viewport()

    await page.get_by_role("radio", name="Won").check()
    await expect(page.get_by_text("None of your games is like that")).to_be_visible()
    await page.get_by_role("radio", name="All").check()
    await page.get_by_text("Search").click()
    await page.get_by_label("Options").select_option(label="Draw 3 · Standard")
    await expect(games).to_have_count(1)
    await expect(games.locator(".thumbnail")).to_contain_text("K♠")
    await assert_accessible(page)
    await games.get_by_role("link", name="Resume").click()
    await expect(table.element).to_have_attribute("data-game", kept["game"])

    await page.go_back()
    await expect(games).to_have_count(1)
    await page.get_by_label("Options").select_option("")
    for typed, found in ("which one?", "Give a deal's number"), (today, "Daily deal"), ("Deal 130", "Deal 130"):
        await page.get_by_role("searchbox", name="Deal").fill(typed)
        await table.press("Enter")
        await expect(page.locator(".listing")).to_contain_text(found)
        await expect(games).to_have_count(0 if typed.endswith("?") else 1)
    await games.get_by_role("link", name="Replay").click()
    await expect(table.element).to_have_attribute("data-game", ended["game"])
    await page.go_back()
    await games.get_by_role("link", name="Play again").click()
    await expect(page.get_by_role("heading", name="Deal 130", level=1)).to_be_visible()
    await table.has_status("playing")


async def test_my_games_keep_a_win_that_is_played_again_and_show_high_points_but_no_untouched_deal(
    visit, shared_server
):
    player = await shared_server.client()
    await player.game(80, *winning_line(80), "restart")
    await player.game(80, "draw", move("AC", "f"), "undo", "draw", "resign")
    await player.game(5)
    page = await visit("/games", token=player.token)
    games = page.locator(".saved-games > li")
    lost, won = re.compile(r"1 card · \d:\d\d · 2 moves · 10 points"), "Attempt 1 · Won"
    await expect(games).to_contain_text([lost, won])
    await expect(games).to_have_count(2)
    await assert_accessible(page)
    for shelf, expected in ("Unfinished", []), ("Finished", [lost, won]), ("Won", [won]):
        await page.get_by_role("radio", name=shelf, exact=True).check()
        await expect(games).to_have_count(len(expected))
        await expect(games).to_contain_text(expected)
    await go_to(page, "Me", "Statistics")
    await expect(page.locator("dt:text-is('Games') + dd")).to_have_text("2")


async def test_statistics_are_kept_per_set_of_options_with_a_chart(visit, local):
    local.pace_ms = 500
    player = await local.client()
    page = await visit("/stats", url=local.url, token=player.token, color_scheme="dark")
    await expect(page.get_by_text("your record begins here")).to_be_visible()
    await player.game(80, *winning_line(80))
    await player.game(80, "draw", "restart", "draw", "restart", "hint", *winning_line(80))
    await player.game(1, "draw")
    await player.game(3, "draw", draw=3)
    await player.game(80, *winning_line(80), scoring="vegas", passes=None)
    local.pace_ms = 0
    await player.game(80, *winning_line(80), scoring="vegas", passes=None)
    await page.reload()

    figures = page.get_by_role("definition")
    time = re.compile(r"\d:\d\d")
    more = page.get_by_text("More figures")
    await more.click()
    await expect(figures).to_have_text(["4", "1", "33%", "0", "1", time, "1", "1", "25%", time])
    chart = page.get_by_role("img", name="You won 1 of your last 3 games")
    await expect(chart.locator(".x-tick")).to_have_text(["1", "2", "3", "4"])
    box = await box_of(chart)
    await chart.hover(position={"x": box["width"] / 3, "y": 20})
    await expect(page.get_by_role("listitem").first).to_have_text("Games won50%")
    await assert_accessible(page)
    await page.get_by_label("Options").select_option(index=1)
    await more.click()
    await expect(figures).to_have_text(["2", "1", "50%", "0", "1", time, "0", "0", "50%", time])
    await expect(page.get_by_text("1 win was too fast for a person")).to_be_visible()
    await expect(page.locator(".bankroll strong")).to_have_text("+208")
    await expect(page.get_by_role("table", name="Best scores").locator("strong")).to_have_text(["208"])
    await page.get_by_label("Options").select_option(index=2)
    await more.click()
    await expect(figures).to_have_text(["0", "0", "–", "0", "0", "–", "0", "1", "0%", "–"])


async def test_a_race_is_marked_among_my_games_and_counted_in_the_statistics(visit, shared_server):
    racer, rival = await shared_server.client(), await shared_server.client()
    race = (await racer.ask("race_create"))["race"]
    await rival.ask("race_join", race=race)
    await racer.ask("race_start", race=race)
    page = await visit("/help", token=racer.token)
    game = (await racer.push("race", lambda news: news["state"] == "running"))["game"]
    await racer.play(await racer.ask("open_game", game=game), "draw", "resign")
    await page.goto(f"/game/{game}")
    await expect(page).to_have_url(f"/race/{race}")

    await rival.ask("race_leave", race=race)
    await racer.push("race", lambda news: news["state"] == "over")
    await go_to(page, "Me", "My games")
    await expect(page.get_by_role("link", name="Race, place 1 of 2")).to_have_attribute("href", f"/race/{race}")
    await expect(page.locator(".saved-games .tag")).to_have_text("No winner")
    await expect(page.locator(".saved-games")).to_contain_text("0 cards")
    await go_to(page, "Me", "Statistics")
    await expect(page.locator("dt:text('Raced') + dd")).to_have_text("1")
    await expect(page.locator("dt:text-is('Won') + dd").last).to_have_text("0")


async def test_a_deal_is_imported_from_a_paste_or_a_file_and_a_bad_one_is_explained(sit, wire):
    table = await sit(wire=wire)
    page, importing = table.page, table.page.get_by_role("dialog", name="Import a deal")
    problem, file = importing.get_by_role("alert"), importing.locator("[type=file]")

    async def open_import():
        await table.tool("New Game").click()
        await page.get_by_role("button", name="Import…").click()

    async def deals_anew():
        await expect(table.element).not_to_have_attribute("data-game", before)
        assert await table.piles() == {row[-2:]: f"t{n}" for n, row in enumerate(DEAL_1.splitlines()) if n}
        return await table.element.get_attribute("data-game")

    before = await table.element.get_attribute("data-game")
    await open_import()
    await file.set_input_files({"name": "big.txt", "mimeType": "text/plain", "buffer": b" " * (16 * 1024 + 1)})
    await expect(problem).to_contain_text("over 16 kB")
    assert not wire.last("import_deal")
    await importing.get_by_role("textbox").fill(DEAL_1.replace("<7H>", "<QH>"))
    await importing.get_by_role("button", name="Import", exact=True).click()
    await expect(problem).to_contain_text(re.compile("line 3", re.IGNORECASE))
    await assert_accessible(page)
    await importing.get_by_role("textbox").fill(DEAL_1)
    await importing.get_by_role("button", name="Import", exact=True).click()
    before = await deals_anew()

    await open_import()
    await file.set_input_files({"name": "deal.txt", "mimeType": "text/plain", "buffer": DEAL_1.encode("utf-16")})
    await deals_anew()


async def test_a_secret_deal_is_listed_and_found_by_its_label(visit, shared_server):
    player = await shared_server.client()
    secret = await player.play(await player.ask("new_game"), "draw")
    await player.game(80, "draw")
    page = await visit("/games", token=player.token)
    names = page.locator(".saved-games h2")
    await expect(names).to_have_count(2)
    (label,) = set(await names.all_inner_texts()) - {"Deal 80"}
    await expect(page.locator("main")).not_to_contain_text(secret["deal"])
    await page.get_by_text("Search").click()
    await page.get_by_role("searchbox").fill(label.lower())
    await page.get_by_role("searchbox").press("Enter")
    await expect(names).to_have_text([label])

    typed = label.removeprefix("Deal ")
    table = Table(page)
    await go_to(table.page, "Compete", "Leaderboards")
    await page.get_by_role("textbox").fill(f" {typed.upper().replace(' ', '')}. ")
    await page.get_by_role("textbox").press("Enter")
    await expect(page.get_by_role("heading", level=1)).to_have_text(label)
    await go_to(table.page, "Play")
    await table.tool("New Game").click()
    number = table.dialog.get_by_label("Deal number")
    await number.fill("Rigel 100" if typed != "Rigel 100" else "Rigel 101")
    await number.press("Enter")
    await expect(table.dialog.get_by_role("alert")).to_contain_text("None of your games is on deal Rigel 10")
    await number.fill(typed.lower().replace(" ", "   "))
    await number.press("Enter")
    await page.get_by_role("button", name="Resume it").click()
    await expect(table.element).to_have_attribute("data-game", secret["game"])
    await table.tool("New Game").click()
    await number.fill(f"Try https://cards.example.org/club/deal/{'9' * 20}?draw=3&scoring=vegas.")
    await number.press("Enter")
    await expect(page.locator(".caption")).to_contain_text(f"Deal {'9' * 20}Draw 3 · Vegas")
