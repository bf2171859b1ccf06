"""Races in the browser. The server runs in this process, so that a test can move its clock on."""

import re

from playwright.async_api import expect

from klondike.game.race import COUNTDOWN_MS
from tests.browser.accessibility import assert_accessible
from tests.browser.card_table import BOXES, DRAW, resize
from tests.browser.chromium import PHONE
from tests.browser.racing import enter, game_in, gather, move_on, start_at_once, winning_line_of

MARKUP = "<img src=x onerror=alert(1)>"


async def test_two_players_go_from_a_public_lobby_to_the_standings_and_a_rematch(visit, start_local):
    local = await start_local(public_url="https://cards.example.org")
    ann, bob = [await (await local.client(hello=False)).hello(name=name) for name in (MARKUP, "Bob")]
    host, guest = (
        await enter(visit, local, "/races", ann),
        await enter(visit, local, "/races", bob, color_scheme="dark"),
    )
    await guest.says("Nobody is waiting")
    await host.page.get_by_label("Time limit").select_option("5")
    await host.page.get_by_text("More options").click()
    await host.page.get_by_role("radio", name="Timed").check()
    await host.page.get_by_role("switch", name="List it publicly").check()
    await host.button("Create race").click()
    await expect(host.button("Start the race")).to_be_disabled()
    race = host.page.url.rpartition("/")[2]
    await expect(host.page.get_by_label("Link to this race")).to_have_value(f"https://cards.example.org/race/{race}")

    await guest.says(f"{MARKUP}1 racer · Draw 1 · Timed · 5 minutes")
    await assert_accessible(guest.page)
    await guest.button("Join").click()
    await guest.button("Change my name").click()
    await guest.dialog.get_by_label("Name").fill("Robert")
    await guest.press("Enter")
    await expect(host.racer(bob.player)).to_have_text("Robert")
    await expect(guest.button("Start the race")).to_be_hidden()
    await assert_accessible(host.page)

    await ann.ask("race_open", race=race)
    await host.button("Start the race").click()
    await ann.push("race", lambda pushed: pushed["state"] != "lobby")
    move_on(local, race, COUNTDOWN_MS)
    await guest.reaches(1)
    await host.reaches(1)
    await expect(guest.racer(ann.player)).to_contain_text(MARKUP)
    await expect(guest.figure("left")).to_have_text(re.compile(r"^4:\d\d$"))
    for name in "Hint", "Pause", "Restart":
        await expect(guest.tool(name)).to_be_hidden()
    await guest.click("stock")
    await expect(host.racer(bob.player).locator(".moves")).to_have_text("1 move")

    line = await winning_line_of(local.database, (await host.view())["game"])
    local.pace_ms = 300
    await host.play_elsewhere(*line)
    await expect(guest.racer(ann.player)).to_contain_text("Won in")
    await expect(guest.racer(ann.player).locator(".home")).to_have_text("52 of 52 cards home")
    await host.goes_on()
    await host.says("You won the race!")
    await guest.tool("Give Up").click()
    await guest.dialog.get_by_role("button", name="Give Up").click()
    await guest.goes_on()

    await host.says("You won the race!")
    await guest.says(f"You came 2nd of 2.{MARKUP} won.")
    cells = guest.page.get_by_role("table", name="Standings").get_by_role("row").nth(1).get_by_role("cell")
    await expect(cells).to_have_text(["1", MARKUP, "52", re.compile(":"), str(len(line)), ""], use_inner_text=True)
    await expect(guest.page.locator("[data-medal]")).to_have_text(["1"])
    await expect(guest.page.locator(".plot .line")).to_have_count(2)
    await assert_accessible(guest.page)
    replay = await guest.racer(ann.player).get_by_role("link", name="Replay").get_attribute("href")
    assert replay.startswith(f"/game/{(await game_in(race, ann))['game']}")

    await guest.button("Rematch").click()
    await host.button("Join the rematch").click()
    await expect(guest.button("Start the race")).to_be_enabled()
    await host.says("The host will start the race.")
    assert host.page.url == guest.page.url
    assert race not in host.page.url


async def test_a_racer_is_led_back_to_the_race_and_stays_in_it_until_time_is_up(visit, local, wire):
    race, (ann, bob) = await gather(local, "Ann", "Bob")
    await start_at_once(local, race, ann)
    own, rival = await game_in(race, ann), await game_in(race, bob)
    table = await enter(visit, local, "/", ann, wire=wire)
    for path in None, f"/game/{own['game']}", f"/game/{rival['game']}":
        if path:
            await table.go(path)
        await table.reaches(1)
        await expect(table.page).to_have_url(re.compile(f"/race/{race}$"))

    move_on(local, race, 4 * 60_000)
    await table.page.reload()
    await expect(table.figure("left")).to_have_text(re.compile(r"^(5:\d\d|6:00)$"))
    wire.hold()
    await table.click("stock")
    await wire.loses_reply_to("play")
    await bob.play(rival, DRAW, DRAW)
    await wire.cut()
    await table.advances()
    await expect(table.racer(bob.player).locator(".moves")).to_have_text("2 moves")
    await bob.close()
    await expect(table.racer(bob.player)).to_contain_text("Offline")

    move_on(local, race, 6 * 60_000)
    await table.is_headed("Nobody sent a card home, so nobody won.")
    await expect(table.racer(ann.player)).to_contain_text("Out of time")


async def test_a_racer_cannot_deal_a_new_game_but_can_give_up(visit, local):
    race, (ann, _) = await gather(local, "Ann", "Bob")
    await start_at_once(local, race, ann)
    table = await enter(visit, local, f"/race/{race}", ann)
    await table.reaches(1)
    await table.press("F2")
    assert await table.dialog.count() == 0
    await table.press("?")
    await expect(table.dialog).to_contain_text("Auto-Move")
    await expect(table.dialog.get_by_text(re.compile("Hint|Peek|Pause|New Game"))).to_have_count(0)
    await table.press("Escape")
    await expect(table.dialog).to_have_count(0)

    # The notice soon leaves by itself, so the page takes note of it.
    await table.page.evaluate("""() => new MutationObserver(() => {
      const notice = document.querySelector(".notice");
      if (notice) window.ending = [notice.ariaLabel, notice.querySelector("h2").textContent];
    }).observe(document.body, { childList: true, subtree: true })""")
    await table.tool("Give Up").click()
    await table.dialog.get_by_role("button", name="Give Up").click()
    await table.goes_on()
    await table.says("Your game is over.")
    assert await table.page.evaluate("ending") == ["You stopped here"] * 2


async def test_sixteen_racers_leave_every_card_on_a_phones_screen(visit, local):
    race, racers = await gather(local, *(f"{number} {'W' * 28}" for number in range(16)))
    await racers[0].ask("race_start", race=race)
    move_on(local, race, -60_000)  # The countdown outlasts any page load.
    table = await enter(visit, local, f"/race/{race}", racers[9], **PHONE)
    await table.is_headed("Get ready")
    move_on(local, race, 60_000 + COUNTDOWN_MS)
    await table.reaches(1)
    line = await winning_line_of(local.database, (await table.view())["game"])
    await racers[15].play(await game_in(race, racers[15]), *line[:-10])
    await table.reaches((await table.play_elsewhere(*line[:-40]))["version"])
    panel, page = table.page.get_by_role("region", name="Racers"), table.page
    await expect(panel.get_by_role("listitem").first).to_have_attribute("data-racer", racers[15].player)

    for width, height, shown in (1280, 800, 16), (740, 360, 5), (320, 568, 5), (360, 640, 5):
        await resize(table, width, height)
        await expect(panel.get_by_role("listitem")).to_have_count(shown)
        await expect(table.racer(racers[9].player)).to_be_visible()
        cards = await page.locator(".card").evaluate_all(BOXES)
        others = await page.locator(".rival:visible, button:visible").evaluate_all(BOXES)
        assert len(cards) == 52
        assert min(card["width"] for card in cards) >= (44 if width >= 360 else 40)
        for box in cards + others:
            assert 0 <= box["left"] < box["right"] <= width, (width, height)
            assert 0 <= box["top"] < box["bottom"] <= height, (width, height)
        for box in others:
            assert [other for other in cards + others if overlap(box, other)] == [box], (width, height)
    await assert_accessible(page)
    await table.button("All 16 racers").tap()
    await expect(table.dialog.get_by_role("listitem")).to_have_count(16)


def overlap(a, b):
    across, down = (
        min(a[end], b[end]) - max(a[start], b[start]) for start, end in [("left", "right"), ("top", "bottom")]
    )
    return across > 1 and down > 1


async def test_a_latecomer_follows_the_race_by_its_figures(visit, local):
    race, (ann, bob) = await gather(local, "Ann", "Bob")
    late = await enter(visit, local, f"/race/{race}")
    await expect(late.button("Join the race")).to_be_visible()
    await start_at_once(local, race, ann)
    await late.says("This race has started without you.")
    await bob.play(await game_in(race, bob), DRAW, "resign")
    await expect(late.racer(bob.player)).to_contain_text("Gave up")
    await expect(late.page.locator(".card")).to_have_count(0)
    await assert_accessible(late.page)
    await ann.ask("race_leave", race=race)
    await late.says("Nobody sent a card home, so nobody won.")
    await expect(late.racer(bob.player).locator(".rank")).to_have_text("1")
    await expect(late.page.locator("[data-medal]")).to_have_count(0)
    await expect(late.page.get_by_role("main")).not_to_contain_text("Bob won")
