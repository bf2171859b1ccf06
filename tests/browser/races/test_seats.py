"""Taking, keeping and leaving a seat in a race's lobby."""

from playwright.async_api import expect

from klondike.errors import NotFound
from klondike.features.races.feed import AWAY_MS
from klondike.game.race import COUNTDOWN_MS, LOBBY_IDLE_MS
from tests.browser.accessibility import assert_accessible
from tests.browser.card_table import box_of
from tests.browser.chromium import PHONE
from tests.browser.racing import enter, game_in, gather, move_on, seated_in, start_at_once
from tests.support.servers import eventually

# Keeps a finger tapping on one spot, through any change of the page, and notes what each tap would press.
KEEP_TAPPING = """async ([x, y, awaited]) => {
  const [met, deadline] = [new Set(), Date.now() + 20_000];
  const hasCome = () => document.querySelector("main").textContent.includes(awaited);
  for (let after = 0; after < 3 && met.size < 2; after += hasCome()) {
    if (Date.now() > deadline) throw new Error(`The page never said "${awaited}".`);
    const target = document.elementFromPoint(x, y);
    if (target.closest("button, a")) met.add(target.closest("button, a").textContent);
    for (const type of ["pointerdown", "pointerup", "click"]) {
      target.dispatchEvent(new PointerEvent(type, { clientX: x, clientY: y, bubbles: true, cancelable: true }));
    }
    await new Promise((resolve) => setTimeout(resolve, 40));
  }
  return [...met];
}"""


async def middle_of(control):
    await control.click(trial=True)
    box = await box_of(control)
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


async def test_no_button_appears_under_a_finger_that_is_still_tapping(visit, local):
    race, (ann,) = await gather(local, "Ann")
    guest = await enter(visit, local, f"/race/{race}", bob := await local.client(), **PHONE)
    spot = await middle_of(guest.button("Join the race"))
    assert await guest.page.evaluate(KEEP_TAPPING, [*spot, "You are in."]) == ["Join the race"]
    assert await seated_in(race, ann) == [ann.player, bob.player]
    await guest.button("Leave").click(trial=True)
    hit = "([x, y]) => document.elementFromPoint(x, y).textContent"
    assert await guest.page.evaluate(hit, spot) == "Leave"

    # The same from one scene to another.
    await start_at_once(local, race, ann)
    for racer in ann, bob:
        await racer.ask("race_leave", race=race)
    await guest.is_headed("Nobody made a move.")
    spot = await middle_of(guest.button("Rematch"))
    met = await guest.page.evaluate(KEEP_TAPPING, [*spot, "Race lobby"])
    assert met == ["Rematch"]


async def test_a_seat_is_the_same_in_every_tab_and_a_bar_leads_back_to_it(visit, local):
    race, (ann,) = await gather(local, "Ann")
    one = await enter(visit, local, f"/race/{race}", bob := await local.client())
    other = await one.another_tab(f"/race/{race}")
    await one.button("Join the race").click()
    await other.says("You are in.")
    await expect(one.bar).to_be_hidden()
    await one.go("/help")
    await expect(one.bar).to_contain_text("You have a seat")
    await assert_accessible(one.page)
    assert await seated_in(race, ann) == [ann.player, bob.player]

    await other.button("Leave").click()
    await expect(one.bar).to_be_hidden()
    await other.is_headed("Races")
    await other.go(f"/race/{race}")
    await other.button("Join the race").click()
    await one.bar.get_by_role("button", name="Leave").click()
    await other.button("Join the race").click()
    await expect(one.bar).to_be_visible()
    await other.page.close()

    await ann.ask("race_leave", race=race)
    await one.page.reload()
    await expect(one.bar).to_contain_text("Your lobby is waiting for a rival.")
    await ann.ask("race_join", race=race)
    await expect(one.bar).to_contain_text("1 rival waiting for you to start.")
    assert (await ann.ask("race_open", race=race))["racers"][0]["connected"]
    await bob.ask("race_start", race=race)
    await expect(one.bar).to_contain_text("Your race is starting!")
    move_on(local, race, COUNTDOWN_MS)
    await expect(one.bar).to_contain_text("Your race has started!")
    await one.bar.get_by_role("link", name="Return").click()
    await one.reaches(1)
    await expect(one.bar).to_be_hidden()


async def test_a_seat_lost_offline_is_taken_again_and_one_given_up_is_not(visit, local, wire):
    race, (ann,) = await gather(local, "Ann")
    guest = await enter(visit, local, f"/race/{race}", bob := await local.client(), wire=wire)

    async def loses_seat_unheard(away):
        await guest.says("You are in.")
        await eventually(lambda: wire.has_reply_to("race_join"))
        wire.hold()
        await local.node.races.lobbies.leave(bob.player, race, away=away)
        while (await wire.answered()).get("joined", True):
            pass
        await wire.cut()

    async def is_back():
        return await seated_in(race, ann) == [ann.player, bob.player]

    await guest.button("Join the race").click()
    await loses_seat_unheard(away=False)
    await guest.button("Join the race").click()
    await loses_seat_unheard(away=True)
    await eventually(is_back)

    # An absence counts from the push that tells of it. The page may have learnt of it sooner, from a reply.
    await (onlooker := await local.client()).ask("race_open", race=race)
    await ann.close()
    await onlooker.push("race", lambda news: [racer["connected"] for racer in news["racers"]] == [False, True])
    await expect(guest.racer(ann.player)).to_contain_text("Offline")
    move_on(local, race, AWAY_MS)
    await expect(guest.racer(bob.player)).to_contain_text("Host")
    move_on(local, race, LOBBY_IDLE_MS)
    await guest.is_headed("This lobby has closed")


async def test_a_button_pressed_offline_does_nothing_once_its_scene_has_gone(visit, local, wire):
    race, (ann,) = await gather(local, "Ann")
    guest = await enter(visit, local, f"/race/{race}", bob := await local.client(), wire=wire)
    await guest.is_headed("Race lobby")
    wire.hold()
    await guest.button("Join the race").click()
    await guest.go("/races")
    await wire.cut()
    await guest.says("Nobody is waiting")
    assert wire.last("race_join") is None

    await guest.go(f"/race/{race}")
    await guest.button("Join the race").click()
    await guest.says("You are in.")
    wire.hold()
    await guest.button("Leave").click()
    await start_at_once(local, race, ann)
    await wire.cut()
    await guest.reaches(1)
    assert (await game_in(race, bob))["status"] == "playing"


async def test_racers_of_one_name_can_be_told_apart(visit, local):
    race, guests = await gather(local, "Ann", "ann")
    account = await (await local.client(hello=False)).hello(name="Ann")
    await account.ask("register", name="Ann", password="correct horse battery")
    await account.ask("race_join", race=race)
    page = await enter(visit, local, f"/race/{race}")
    names = ["(guest) Ann", "(guest 2) ann", "Ann"]
    await expect(page.page.locator(".seats bdi")).to_have_text(names)
    await start_at_once(local, race, guests[0])
    await expect(page.page.locator(".rival .name")).to_have_text(names)


async def test_a_refused_join_from_the_list_says_why(visit, local, wire):
    await gather(local, "Ann", public=True)
    page = await enter(visit, local, "/races", wire=wire)
    wire.refused["race_join"] = NotFound("There is no such race.")
    await page.button("Join").click()
    await expect(page.toast).to_have_text("There is no such race.")
