"""From guest to account and back, on two devices and in two tabs."""

import json
import secrets

from playwright.async_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.card_table import Table
from tests.browser.places import go_to

PASSWORD, NEW_PASSWORD = "correct horse", "battery staple"


async def submit(page, title, **fields):
    """Fills in the dialog that this button opens. Fields go by their labels."""
    if not await page.get_by_role("dialog").is_visible():
        await page.get_by_role("button", name=title).click()
    dialog = page.get_by_role("dialog", name=title)
    for label, value in fields.items():
        await dialog.get_by_label(label.replace("_", " ")).fill(value)
    await dialog.get_by_role("button", name=title).click()


def own_name(page):
    return page.get_by_role("banner").locator("bdi")


def guest_notice(page):
    return page.get_by_text("your games live in this browser")


async def second_tab(page, path):
    tab = await page.context.new_page()
    await tab.goto(path)
    return tab


async def new_account(server):
    client = await server.client()
    client.name = f"Player {secrets.token_hex(4)}"
    await client.ask("register", name=client.name, password=PASSWORD)
    return client


async def test_a_guest_is_renamed_adds_a_password_and_downloads_their_data(visit, shared_server):
    guest, other = await shared_server.client(), await new_account(shared_server)
    game = (await guest.game(80, "draw"))["game"]
    page = await visit("/account", token=guest.token)
    tab = await second_tab(page, "/help")
    await expect(own_name(tab)).to_have_text(guest.name)
    await expect(guest_notice(page)).to_be_visible()
    await assert_accessible(page)

    await submit(page, "Change name", name=other.name.upper())
    await expect(page.get_by_role("alert")).to_have_text("That name belongs to an account.")
    await assert_accessible(page)
    name = f"<b>{secrets.token_hex(4)}</b> مريم"
    await submit(page, "Change name", name=name)
    for each in page, tab:
        await expect(own_name(each)).to_have_text(name)

    await submit(page, "Add a password", password=PASSWORD)
    await page.get_by_role("dialog", name="Your recovery code").get_by_role("button", name="Done").click()
    await expect(page.get_by_role("button", name="Sign out")).to_be_visible()
    await expect(guest_notice(page)).to_have_count(0)
    async with page.expect_download() as download:
        await page.get_by_role("button", name="Download").click()
    data = json.loads((await (await download.value).path()).read_bytes())
    assert data["player"] == {"id": guest.player, "name": name, "account": True}
    assert [each["info"]["game"] for each in data["games"]] == [game]
    assert data.keys() == (await guest.ask("my_data")).keys() - {"type", "re", "next"}


async def test_signing_in_brings_a_guests_game_along_and_the_other_tab_follows_in_and_out(visit, shared_server):
    account, guest = await new_account(shared_server), await shared_server.client()
    game = (await guest.game(80, "draw"))["game"]
    page = await visit("/account", token=guest.token)
    table = Table(await second_tab(page, "/"))
    await table.reaches(2)

    await submit(page, "Sign in", name=account.name, password="a wrong guess")
    await expect(page.get_by_role("alert")).to_have_text("Say whether those games are yours.")
    await assert_accessible(page)
    await page.get_by_role("radio", name="Yes, bring them").check()
    await submit(page, "Sign in")
    await expect(page.get_by_role("alert")).to_have_text("That name and password do not match.")
    await submit(page, "Sign in", password=PASSWORD)
    await expect(own_name(page)).to_have_text(account.name)
    await account.play(await account.ask("open_game", game=game), "draw")
    await table.reaches(3)
    await table.press("d")
    await table.advances()
    await page.reload()
    await expect(own_name(page)).to_have_text(account.name)

    await submit(page, "Sign out")
    await expect(guest_notice(page)).to_be_visible()
    await expect(table.element).not_to_have_attribute("data-game", game)
    await table.page.goto("/account")
    await expect(guest_notice(table.page)).to_be_visible()
    await expect(own_name(page)).to_have_text(await own_name(table.page).inner_text())
    assert (await account.ask("open_game", game=game))["version"] == 4


async def test_a_guest_whose_games_are_left_behind_is_back_after_signing_out(visit, shared_server):
    account, guest = await new_account(shared_server), await shared_server.client()
    await guest.game(80, "draw")
    page = await visit("/account", token=guest.token)
    await page.get_by_role("button", name="Sign in").click()
    await page.get_by_role("radio", name="No, leave them").check()
    await submit(page, "Sign in", name=account.name, password=PASSWORD)
    await expect(own_name(page)).to_have_text(account.name)
    assert not (await account.ask("list_games"))["games"]

    await page.reload()
    await submit(page, "Sign out")
    await expect(own_name(page)).to_have_text(guest.name)
    await go_to(page, "Me", "My games")
    await expect(page.locator(".saved-games h2")).to_have_text(["Deal 80"])


async def test_a_guest_who_has_not_played_is_asked_nothing(visit, shared_server):
    account, guest = await new_account(shared_server), await shared_server.client()
    await guest.game(80)
    page = await visit("/account", token=guest.token)
    await submit(page, "Sign in", name=account.name, password=PASSWORD)
    await expect(own_name(page)).to_have_text(account.name)


async def test_a_new_password_signs_other_devices_out_and_is_needed_to_delete_the_account(visit, shared_server):
    account = await new_account(shared_server)
    game = (await account.game(80, "draw"))["game"]
    device = await (await shared_server.client(hello=False)).sign_in(account.name, PASSWORD)
    page, elsewhere = [await visit("/account", token=each.token) for each in (account, device)]
    await expect(own_name(elsewhere)).to_have_text(account.name)

    await submit(page, "Change password", current_password=PASSWORD, new_password=NEW_PASSWORD)
    await expect(elsewhere.get_by_role("heading", name="You were signed out")).to_be_visible()
    await expect(elsewhere.get_by_role("main")).to_contain_text("password was changed on another device.")
    await elsewhere.get_by_role("button", name="Play as a guest").click()
    await expect(guest_notice(elsewhere)).to_be_visible()
    await page.get_by_role("dialog", name="Your recovery code").get_by_role("button", name="Done").click()
    await expect(page.get_by_role("dialog")).to_have_count(0)

    await submit(page, "Delete me", password=PASSWORD)
    await expect(page.get_by_role("alert")).to_have_text("That is not your password.")
    await submit(page, "Delete me", password=NEW_PASSWORD)
    await expect(guest_notice(page)).to_be_visible()
    stranger = await shared_server.client()
    await stranger.refused("not_found", "game_info", game=game)
    await stranger.refused("forbidden", "sign_in", name=account.name, password=NEW_PASSWORD)


async def test_another_device_is_told_that_its_account_was_deleted(visit, shared_server):
    account = await new_account(shared_server)
    device = await (await shared_server.client(hello=False)).sign_in(account.name, PASSWORD)
    page = await visit("/account", token=device.token)
    await expect(own_name(page)).to_have_text(account.name)
    await account.ask("delete_me", password=PASSWORD)
    await expect(page.get_by_role("heading", level=1)).to_have_text("Your account has been deleted")
    await expect(page.get_by_role("main").get_by_role("button")).to_have_text(["Play as a guest"])
