"""A closed site, from an invitation to a bar."""

import json
import re

from playwright.async_api import expect

from klondike.features.social.inbox import KEPT_MS
from tests.browser.accessibility import assert_accessible
from tests.browser.account.test_account import own_name, submit
from tests.browser.chromium import PHONE
from tests.browser.places import go_to
from tests.support.moderators import PASSWORD, moderator_of
from tests.support.nodes import DAY
from tests.support.servers import eventually

# Scrolls a Strike button to where its dialog's own will be, presses it, and tells what the finger would meet next.
TAP_UNDER_THE_DIALOG = """async () => {
  const middle = (box) => [box.x + box.width / 2, box.y + box.height / 2];
  const strike = document.querySelectorAll(".rows button")[2];
  strike.click();
  const [, y] = middle(document.querySelector("dialog .danger").getBoundingClientRect());
  document.querySelector("dialog").remove();
  document.querySelector("main").scrollBy(0, middle(strike.getBoundingClientRect())[1] - y);
  const [x] = middle(strike.getBoundingClientRect());
  const first = document.elementFromPoint(x, y);
  for (const type of ["pointerdown", "pointerup", "click"]) {
    first.dispatchEvent(new PointerEvent(type, { clientX: x, clientY: y, bubbles: true }));
  }
  await null;
  return [first.textContent, document.elementFromPoint(x, y).closest("button")?.textContent];
}"""


async def confirm(page, opener, title):
    await page.get_by_role("button", name=opener).click()
    await page.get_by_role("dialog").get_by_role("button", name=title).click()


async def test_a_newcomer_is_invited_removed_from_a_lobby_and_barred(visit, local):
    mod = await moderator_of(local)
    local.node.context.invite_only = True
    desk = await visit("/moderation/invitations", url=local.url)
    await expect(desk.get_by_text("This site is for its members.")).to_be_visible()
    await expect(desk.get_by_role("navigation", name="Site")).to_be_hidden()
    await assert_accessible(desk)
    await desk.get_by_label("Name").fill("Mod")
    await desk.get_by_label("Password").fill(PASSWORD)
    await desk.get_by_role("button", name="Sign in").click()
    await submit(desk, "Make an invitation", Whom="<b>Bo</b>", How_many="2")
    link = await desk.get_by_label("Link to join").input_value()

    newcomer = await visit(link, url=local.url)
    await newcomer.get_by_label("Your name").fill("Mod")
    await newcomer.get_by_role("button", name="Join").click()
    await expect(newcomer.get_by_role("alert")).to_have_text("That name belongs to an account.")
    await newcomer.get_by_label("Your name").fill("Rude")
    await newcomer.get_by_role("button", name="Join").click()
    await expect(newcomer.get_by_role("heading", name="Who is here")).to_be_visible()
    rude = await local.client(await newcomer.evaluate("JSON.parse(localStorage['klondike.token'])"))
    await rude.game(80, "draw", "resign")
    await rude.ask("tournament_create", name="Rude cup", deals=1, closes_at=local.now() + DAY)

    race = (await mod.ask("race_create"))["race"]
    for page in (desk, newcomer):
        await page.goto(f"/race/{race}")
    await newcomer.get_by_role("button", name="Join the race").click()
    await expect(newcomer.get_by_text("You are in. The host")).to_be_visible()
    await own_name(newcomer).click()
    await expect(newcomer.get_by_text("You have a seat in a race lobby.")).to_be_visible()
    await confirm(desk, "Remove Rude", "Remove this racer")
    await expect(newcomer.get_by_text("The host has removed you from this race.")).to_be_visible()

    await expect(own_name(newcomer)).to_have_text("Rude")
    await go_to(desk, "Me", "Moderation")
    await desk.get_by_label("Find a player").fill("rud")
    await expect(desk.get_by_role("main").get_by_role("listitem")).to_have_count(1)
    await desk.get_by_role("link", name="Rude").click()
    await expect(desk.get_by_text("Came in by the invitation <b>Bo</b>.")).to_be_visible()
    await assert_accessible(desk)
    await confirm(desk, "Strike", "Strike this result")
    await expect(desk.get_by_text("This player has no result on a leaderboard.")).to_be_visible()
    await submit(desk, "Rename", Name="Polite")
    await expect(desk.get_by_role("heading", name="Polite")).to_be_visible()
    await expect(own_name(newcomer)).to_have_text("Polite")
    await submit(desk, "Bar this player")
    for place in "main", ".trouble":
        await expect(newcomer.locator(place)).to_contain_text("A moderator has barred you.")
    await newcomer.get_by_role("button", name="Sign in").click()
    await expect(newcomer.get_by_role("dialog")).to_contain_text("their games stay behind")
    await submit(desk, "Revoke the invitation")
    await expect(desk.get_by_text("That invitation still works")).to_be_hidden()

    sections = desk.get_by_role("navigation", name="Moderation")
    await sections.get_by_role("link", name="Tournaments").click()
    cup = desk.get_by_role("listitem").filter(has_text="Rude cup")
    await cup.get_by_role("button", name="Close it now").click()
    await desk.get_by_role("button", name="Close the tournament").click()
    await expect(cup).to_be_hidden()
    await sections.get_by_role("link", name="Log").click()
    deeds = ["was closed", "was revoked", "was barred", "from Rude", "was struck", "</b> was made", "made a moderator"]
    await expect(desk.get_by_role("main").get_by_role("listitem")).to_have_text([*map(re.compile, deeds)])

    await desk.goto("/account")
    await submit(desk, "Sign out")
    await expect(desk.get_by_text("This site is for its members.")).to_be_visible()


async def test_a_stranger_never_sees_the_site_and_a_lost_answer_costs_no_use(visit, local, wire, monkeypatch):
    monkeypatch.setattr("klondike.web.conversation.HELLO_SECONDS", 3600)
    mod = await moderator_of(local)
    local.node.context.invite_only = True
    link = "/join/" + (await mod.ask("mod_invite", uses=1))["invitation"]["code"]
    wire.lost = {"hello"}
    page = await visit("/help", url=local.url, wire=wire)
    await eventually(lambda: wire.last("hello"))
    await expect(page.locator("main[data-waiting]")).to_be_empty()
    await expect(page.get_by_role("navigation", name="Site")).to_be_hidden()

    wire.lost = set()
    await page.goto(link)
    await page.get_by_label("Your name").fill("Bo")
    wire.lost = {"hello"}
    await page.get_by_role("button", name="Join").click()
    joining = await eventually(
        lambda: next((each for each in wire.requests if "name" in each and "invite" in each), None)
    )
    await (await local.client(hello=False)).socket.send(json.dumps(joining))  # It lands, but the page never hears.
    await eventually(lambda: len(local.node.accounts.sessions.present) == 2)
    wire.lost = set()
    await page.reload()
    await page.get_by_label("Your name").fill("Bo")
    await page.get_by_role("button", name="Join").click()
    await expect(page.get_by_role("heading", name="Who is here")).to_be_visible()
    await page.goto(link)
    await expect(page.get_by_text(re.compile("You are a member already, as .?Bo"))).to_be_visible()


async def test_a_removed_member_is_told_so_and_their_invitation_is_dead_until_they_are_readmitted(visit, local):
    mod = await moderator_of(local)
    local.node.context.invite_only = True
    code = (await mod.ask("mod_invite"))["invitation"]["code"]
    bo = await (await local.client(hello=False)).hello(name="Bo", invite=code)
    member = await visit("/games", url=local.url, token=bo.token)
    desk = await visit(f"/moderation/player/{bo.player}", url=local.url, token=mod.token)
    await submit(desk, "Remove this member", Reason="Left the club")
    await expect(member.get_by_role("heading", level=1)).to_have_text("You are no longer a member")
    await expect(member.get_by_role("main")).to_contain_text("A moderator has removed you from this site.")
    await member.goto(f"/join/{code}")
    await expect(member.get_by_role("heading", level=1)).to_have_text("This invitation does not work")

    await submit(desk, "Readmit")
    await expect(desk.get_by_role("button", name="Remove this member")).to_be_visible()
    await member.goto("/games")
    await expect(own_name(member)).to_have_text("Bo")


async def test_each_act_and_its_reason_wait_in_the_inbox_however_long_the_player_is_away(visit, local):
    mod, ann = await moderator_of(local), await (await local.client(hello=False)).hello(name="Rude")
    struck = await ann.game(80, "draw", "resign")
    await mod.ask("mod_rename", player=ann.player, name="Polite", reason="<b>Rude</b>")
    local.ahead_ms += KEPT_MS + DAY
    page = await visit("/", url=local.url, token=ann.token, **PHONE)
    mark, notices = page.get_by_role("img", name="New in your inbox"), page.locator(".inbox li")
    await expect(mark).to_be_visible()
    await page.get_by_role("link", name="From a moderator").click()
    await expect(notices).to_contain_text([re.compile("changed your name from .Rude.+Reason: <b>Rude</b>")])
    await expect(mark).to_be_hidden()
    await assert_accessible(page)
    await go_to(page, "Learn")
    await mod.ask("mod_strike", game=struck["game"])
    await expect(mark).to_be_visible()
    await page.reload()
    await go_to(page, "Me")
    await expect(notices).to_contain_text(["has struck one of your results"])


async def test_a_double_tap_strikes_nothing(visit, local):
    mod, ann = await moderator_of(local), await local.client()
    for deal in range(1, 8):
        await ann.game(deal, "draw", "resign")
    page = await visit(f"/moderation/player/{ann.player}", url=local.url, token=mod.token, **PHONE)
    await expect(page.get_by_role("button", name="Strike")).to_have_count(7)
    assert await page.evaluate(TAP_UNDER_THE_DIALOG) == ["Strike", None]
