"""A phone on its side, where height is scarce."""

import pytest
from playwright.async_api import expect

from tests.browser.card_table import DRAW, box_of
from tests.browser.chromium import SIDEWAYS


async def test_the_first_saved_game_can_be_resumed_without_scrolling(visit, shared_server):
    player = await shared_server.client()
    await player.game(80, DRAW)
    page = await visit("/games", token=player.token, **SIDEWAYS)
    await expect(page.get_by_role("link", name="Resume")).to_be_in_viewport(ratio=1)


async def test_the_open_lobbies_stand_beside_the_form_for_a_race(visit):
    page = await visit("/races", **SIDEWAYS)
    await expect(page.get_by_role("heading", name="Open lobbies")).to_be_in_viewport(ratio=1)
    title, form = [await box_of(page.get_by_role("heading", name=name).first) for name in ("Races", "Host a")]
    assert form["x"] == title["x"]


async def test_a_deal_can_be_imported_without_scrolling(sit):
    table = await sit(**SIDEWAYS)
    await table.tool("New Game").tap()
    await table.dialog.get_by_role("button", name="Import…").tap()
    await expect(table.dialog.get_by_role("button", name="Import", exact=True)).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("left_handed", [False, True])
async def test_a_long_message_keeps_off_the_buttons(sit, left_handed):
    table = await sit(settings={"leftHanded": left_handed}, **SIDEWAYS)
    toast, rail = await table.page.evaluate("""() => {
      document.querySelector(".toasts").innerHTML = `<div class="toast">${"A long message. ".repeat(8)}</div>`;
      return [".toast", ".bar"].map((name) => document.querySelector(name).getBoundingClientRect().toJSON());
    }""")
    assert rail["right"] <= toast["left"] if left_handed else toast["right"] <= rail["left"]
