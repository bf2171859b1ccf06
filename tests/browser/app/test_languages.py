"""The page in other languages than English."""

import re

from playwright.async_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.chromium import PHONE
from tests.support.contests import deal_known_cards
from tests.support.moderators import moderator_of
from tests.support.servers import free_port


async def test_a_japanese_player_hears_moves_reasons_and_refusals_in_japanese(sit):
    table = await sit(locale="ja-JP", settings={"hintWarning": False})
    page = table.page
    await expect(page.locator("html")).to_have_attribute("lang", "ja")
    await table.press("h")
    await expect(table.toast).to_contain_text(re.compile(r"^[^A-Za-z ]+。クリアの見込み：[^A-Za-z]+$"))
    await table.advances()
    await table.drag("AC", "f1")
    await expect(table.spoken).to_contain_text("クラブのエースを組札1へ。")

    await page.goto("/account")
    await page.get_by_role("button", name="名前を変更").click()
    for length, refusal in (40, "名前は32文字までです。"), (5000, "長すぎるか、使えない値があります。"):
        await table.dialog.get_by_label("名前").fill("あ" * length)
        await table.press("Enter")
        await expect(table.dialog.get_by_role("alert")).to_contain_text(refusal)


async def test_a_stranger_to_a_closed_site_picks_a_language_which_stays_until_they_pick_again(visit, local):
    code = (await (await moderator_of(local)).ask("mod_invite"))["invitation"]["code"]
    local.node.context.invite_only = True
    page = await visit(f"/join/{code}", url=local.url, **PHONE)
    await page.get_by_label("Language").select_option(label="Deutsch")
    await expect(page.get_by_role("heading", level=1)).to_have_text("Du bist eingeladen")
    await expect(page.get_by_text("von einem Sprachmodell übersetzt")).to_be_visible()
    await assert_accessible(page)
    await page.get_by_label("Dein Name").fill("Jo")
    await page.get_by_role("button", name="Beitreten").click()
    await page.wait_for_url("**/club")
    await page.locator(".brand").click()
    await expect(page.get_by_role("button", name="Talon, 24 Karten")).to_be_visible()

    await page.goto("/ladder")
    await expect(page.get_by_role("main")).to_contain_text("Biscuit Programm")
    await page.goto("/me")
    await page.get_by_role("button", name="Einstellungen").click()
    await page.get_by_label("Sprache").select_option(label="Wie im Browser")
    await expect(page.get_by_role("button", name="Settings")).to_be_visible()
    await expect(page.locator("html")).to_have_attribute("lang", "en")


async def test_choices_that_are_too_long_for_a_phone_take_a_second_row(visit, shared_server):
    await (player := await shared_server.client()).game(80, "draw", "resign")
    page = await visit("/games", token=player.token, locale="es", **PHONE)
    await expect(page.get_by_role("radio", name="Ganadas")).to_be_visible()
    assert await page.locator(".segmented > div").evaluate("(row) => row.scrollWidth <= row.clientWidth")


async def test_a_language_that_is_picked_in_an_outage_waits_for_the_server(start_local, visit):
    server = await start_local(port=free_port())
    page = await visit("/me", url=server.url)
    await expect(page.get_by_role("link", name="Statistics")).to_be_visible()
    await page.get_by_role("button", name="Settings").click()
    await server.web.stop()
    await page.get_by_label("Language").select_option(label="Deutsch")
    await expect(page.get_by_text("The language will change once the server can be reached.")).to_be_visible()
    await server.web.start()
    await expect(page.get_by_role("button", name="Einstellungen")).to_be_visible()


async def test_an_unknown_address_says_so_and_leads_back_to_the_table(visit):
    page = await visit("/nope", locale="de")
    await page.get_by_role("main").get_by_role("link", name="Tisch").click()
    await expect(page.get_by_role("button", name="Talon, 24 Karten")).to_be_visible()


async def test_a_phone_has_room_for_a_clubs_name_and_german_tabs_and_the_log_translates_the_weekly(visit, start_local):
    server = deal_known_cards(await start_local(name="Thursday Club"))
    mod = await moderator_of(server)
    (weekly,) = (await mod.ask("list_tournaments"))["public"]
    await mod.ask("mod_unlist", tournament=weekly["tournament"])
    page = await visit("/moderation/log", url=server.url, token=mod.token, locale="de", **PHONE)
    await expect(page.get_by_role("main")).to_contain_text("Wochenturnier")
    await expect(page.locator(".brand")).to_have_text("Thursday Club")
    labels = await page.locator(".brand, .places a").evaluate_all(
        "(all) => all.map((each) => [each.textContent, each.scrollWidth > each.clientWidth])"
    )
    assert len(labels) == 6
    assert [text for text, is_cut in labels if is_cut] == []
