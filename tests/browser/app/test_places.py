"""The five places, and settings on a second device."""

from playwright.async_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.chromium import PHONE
from tests.browser.places import go_to
from tests.support.lines import winning_line
from tests.support.moderators import account


async def test_on_a_phone_the_tab_bar_makes_way_for_a_game_and_returns_in_a_pause(sit):
    table = await sit(**PHONE)
    tabs, stock = table.page.get_by_role("navigation", name="Site"), await table["stock"].bounding_box()
    await expect(tabs).to_be_in_viewport(ratio=1)
    await table.tap("stock")
    await expect(tabs).to_be_hidden()
    assert await table["stock"].bounding_box() == stock
    await expect(table.page.locator(".move-tools :visible > span")).to_have_text(
        ["New Game", "Auto-Move", "Hint", "Undo"]
    )
    await table.tool("Undo").tap()
    await table.choose("Redo")
    await table.advances(3)
    await table.tool("Pause").tap()
    await expect(tabs).to_be_in_viewport(ratio=1)


async def test_the_places_gather_a_players_games_and_what_is_going_on(visit, local):
    local.pace_ms = 500
    ann = await account(local, "Ann")
    won = await ann.game(80, *winning_line(80))
    await ann.game(3, "draw", "resign", draw=3)
    await (await local.client()).ask("race_create", public=True)
    page = await visit("/me", url=local.url, token=ann.token, **PHONE)
    await expect(page.get_by_role("heading", level=1)).to_have_text("Ann")
    await expect(page.locator(".tiles").first).to_have_text("Games2Won1Win rate50%")
    await expect(page.locator(".tiles").last).to_contain_text(f"Score{won['score']}Streak1")
    await assert_accessible(page)
    await go_to(page, "Compete")
    await expect(page.get_by_role("link", name="Races 1 open")).to_be_visible()
    await assert_accessible(page)
    await go_to(page, "Learn")
    review = page.get_by_role("link", name="Deal 80 Won")
    await expect(review).to_have_attribute("href", f"/game/{won['game']}/review?attempt=1")
    await assert_accessible(page)
    await page.goto("/stats")
    await expect(page.locator(".places [aria-current]")).to_have_text("Me")


async def test_settings_follow_a_player_except_those_of_the_device(visit, local):
    ann = await account(local, "Ann")
    await ann.ask("change_settings", settings={"back": "unheard-of"})
    earlier = {"felt": "wine", "thumb": "left", "leftHanded": False}
    phone = await visit("/me", url=local.url, token=ann.token, settings=earlier, **PHONE)
    desk = await visit("/me", url=local.url, token=ann.token)
    await expect(desk.locator("html")).to_have_attribute("data-felt", "wine")
    await expect(desk.locator("html")).to_have_attribute("data-thumb", "off")
    await expect(desk.locator("html")).to_have_attribute("data-back", "star")
    for page in phone, desk:
        await page.get_by_role("button", name="Settings").click()
    await desk.get_by_role("switch", name="Left-handed").check()
    await expect(phone.get_by_role("switch", name="Left-handed")).to_be_checked()
    await expect(phone.get_by_role("switch", name="One tap plays a card")).to_be_checked()
    await expect(desk.get_by_role("switch", name="One click plays a card")).not_to_be_checked()
    await expect(phone.locator("html")).to_have_attribute("data-thumb", "left")
