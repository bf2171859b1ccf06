"""Challenges and live duels between two pages."""

import re

import pytest
from playwright.async_api import expect

from klondike.features.duels import seeking
from klondike.features.duels.pairing import COUNTDOWN_MS
from tests.browser.accessibility import assert_accessible
from tests.browser.app.test_coming_back import HIDE
from tests.browser.chromium import DESKTOP, PHONE
from tests.browser.duels.test_duel import wait_out
from tests.browser.places import go_to
from tests.browser.racing import enter
from tests.browser.tournaments.test_tournament import players
from tests.support.contests import deal_known_cards, give_up_with, send_home
from tests.support.servers import eventually


@pytest.fixture
def local(local):
    return deal_known_cards(local)


def link(table, name):
    return table.page.get_by_role("main").get_by_role("link", name=re.compile(name))


async def begin(local, *tables):
    for table in tables:
        await table.page.wait_for_url("**/duel/*")
    await wait_out(local, COUNTDOWN_MS)
    for table in tables:
        await table.is_headed("Duel")
        await table.reaches(1)


async def test_a_challenge_waits_for_both_and_leads_to_a_live_duel_and_a_rematch(visit, local):
    ann, bob = await players(local, "Ann", "Bob")
    desk = await enter(visit, local, f"/player/{bob.player}", ann, **DESKTOP)
    phone = await enter(visit, local, "/", bob, **PHONE)
    await phone.says("2 online")
    await desk.button("Follow").click()
    await expect(desk.button("Unfollow")).to_be_visible()
    await link(desk, "Challenge").click()
    await desk.says("Rated")
    await desk.button("Send the challenge").click()
    await desk.is_headed("Waiting for Bob")
    await desk.page.evaluate(HIDE, True)
    await eventually(lambda: not local.node.duels.challenges.audiences)

    await phone.says("challenges you")
    await link(phone, "Ann.* challenges you").click()
    await phone.is_headed("Ann challenges you")
    await phone.button("Accept").click()
    await phone.is_headed("Waiting for Ann")
    await assert_accessible(phone.page)
    await desk.page.evaluate(HIDE, False)
    await desk.button("Accept").click()
    await begin(local, desk, phone)

    view = await send_home(local, bob, await phone.view(), 2)
    await expect(desk.racer(bob.player)).to_contain_text("2 of 52 cards homeLive")
    await bob.play(view, "resign")
    await phone.goes_on()
    await phone.says("is still playing")
    await desk.says("has stopped at 2 cards.")
    view = await send_home(local, ann, await desk.view(), 3)
    await phone.says("2 – 3")
    await ann.play(view, "resign")
    await desk.goes_on()
    await desk.is_headed("You won the duel!")
    await desk.button("Rematch").click()
    await phone.says("wants a rematch")
    await phone.button("Accept the rematch").click()
    await begin(local, desk, phone)
    await ann.play(await desk.view(), "resign")
    await phone.says("backed out before the first move")

    await link(phone, "Ladder").click()
    await link(phone, "Ann").click()
    await phone.says("You0 – 1Ann")
    await phone.button("Block").click()
    await expect(link(phone, "Challenge")).to_be_hidden()
    await go_to(phone.page, "Me")
    await phone.says("BlockedAnn")
    await phone.page.get_by_label("Hide that I am online").click()
    await expect(phone.page.get_by_label("Hide that I am online")).to_be_checked()
    assert (await bob.ask("circle"))["hidden"]


async def test_nobody_is_left_seeking_or_waiting_by_a_screen_that_they_have_left(visit, local, wire, monkeypatch):
    monkeypatch.setattr(seeking, "SEEK_SECONDS", 3600)
    ann, bob = await players(local, "Ann", "Bob")
    phone, duels = await enter(visit, local, "/duel", ann, wire=wire, **PHONE), local.node.duels
    await phone.is_headed("Looking for an opponent…")
    await eventually(lambda: len(duels.seekers))
    await phone.button("Cancel").click()
    await eventually(lambda: not len(duels.seekers))

    await link(phone, "Challenge a friend").click()
    await phone.page.get_by_label("Rated").uncheck()
    await phone.button("Make a link").click()
    await phone.is_headed("Waiting for an opponent")
    challenge = (await phone.page.get_by_label("Link to this challenge").input_value()).rpartition("/")[2]
    await wire.go_down(phone.page)
    await eventually(lambda: not duels.challenges.count(challenge, ann.player))
    await wire.come_back(phone.page)
    await eventually(lambda: duels.challenges.count(challenge, ann.player))
    await go_to(phone.page, "Learn")
    await eventually(lambda: not duels.challenges.count(challenge, ann.player))

    assert (await bob.ask("challenge_accept", challenge=challenge))["type"] == "challenge"
    await expect(phone.page.get_by_role("img", name="New in your inbox")).to_be_visible()
    await phone.toast.get_by_role("button", name="Show").click()
    await phone.says("Unrated")
    await phone.button("Decline").click()
    await bob.push("challenge", lambda shown: shown["state"] == "declined")


async def test_a_result_on_a_link_reaches_its_sharer_whose_board_can_show_only_those_followed(visit, local):
    ann, bob, cat = await players(local, "Ann", "Bob", "Cat")
    shared = await give_up_with(local, ann, await ann.game(80, "draw"), 0)
    await cat.game(80, "draw", "resign")
    await ann.ask("follow", player=bob.player)
    table = await enter(visit, local, f"/deal/80?ghost={shared['game']}", bob, **PHONE)
    await table.reaches(1)
    await table.play_elsewhere("draw", "resign")

    sharer = await enter(visit, local, "/me", ann, **PHONE)
    await sharer.says("raced your ghost")
    await link(sharer, "Bob.* raced your ghost").click()
    names = sharer.page.locator(".board .player")
    await expect(names).to_have_count(3)
    await sharer.page.get_by_label("Only those I follow").check()
    await expect(names).to_have_count(2)
    await sharer.says("Bob")
    assert (await ann.ask("inbox"))["unread"] == 0
