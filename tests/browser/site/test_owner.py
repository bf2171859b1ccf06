"""An owner's first day, and the ways back into an account."""

import re

from playwright.async_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.account.test_account import own_name, submit
from tests.browser.places import go_to
from tests.support.moderators import PASSWORD, account, owner_of


async def recovery_code(page):
    dialog = page.get_by_role("dialog", name="Your recovery code")
    code = await dialog.get_by_role("textbox").input_value()
    await dialog.get_by_role("button", name="Done").click()
    return code


async def recover(page, name, code):
    await page.get_by_label("Name").fill(name)
    await page.get_by_role("button", name="Forgot your password?").click()
    dialog = page.get_by_role("dialog", name="Choose a new password")
    await dialog.get_by_label("Recovery code").fill(code)
    await dialog.get_by_label("New password").fill("another password")
    await assert_accessible(page)
    await dialog.get_by_role("button", name="Sign in").click()
    assert await recovery_code(page) != code
    await expect(own_name(page)).to_have_text(name)


async def test_a_closed_site_is_claimed_renamed_and_backed_up(visit, start_local):
    server = await start_local(access="invite")
    link = f"/claim/{await server.node.site.ownership.offer()}"
    page = await visit(link, url=server.url)
    await page.get_by_label("Name").fill("Olga")
    await (password := page.get_by_label("Choose a password")).fill(PASSWORD)
    await page.get_by_role("button", name="Show the password").click()
    await expect(password).to_have_attribute("type", "text")
    await page.get_by_role("button", name="Become the owner").click()
    code = await recovery_code(page)
    await expect(page.get_by_text("Set by the server's option --access")).to_be_visible()
    await expect(page.get_by_role("button", name="Change Who may enter")).to_have_count(0)

    await page.get_by_role("button", name="Change Name").click()
    await page.get_by_role("textbox").fill("<b>Us</b>")
    await page.get_by_role("button", name="Save").click()
    await expect(page.locator(".brand")).to_have_text("<b>Us</b>")
    await page.get_by_role("button", name="Back up now").click()
    await expect(page.get_by_text(re.compile("^Backed up"))).to_be_visible()
    await assert_accessible(page)
    async with page.expect_download() as download:
        await submit(page, "Download", Your_password=PASSWORD)
    (backup,) = await server.node.site.backups.listed()
    assert (await (await download.value).path()).read_bytes() == backup.path.read_bytes()

    elsewhere = await visit(link, url=server.url)
    await expect(elsewhere.get_by_text("This site has an owner already.")).to_be_visible()
    await elsewhere.get_by_role("link", name="Back to the table").click()
    await recover(elsewhere, "Olga", code)
    await go_to(elsewhere, "Me", "Your site")
    await expect(page.get_by_text("You were signed out")).to_be_visible()


async def test_a_player_is_reset_chooses_a_password_and_signs_in_a_phone(visit, local):
    owner, ann = await owner_of(local), await account(local, "Ann")
    desk = await visit(f"/moderation/player/{ann.player}", url=local.url, token=owner.token)
    await submit(desk, "Make a moderator")
    await expect(desk.get_by_role("button", name="Hand the site over")).to_be_visible()
    await submit(desk, "Reset the password")
    code = await desk.get_by_label("Code to give them").input_value()

    page = await visit("/account", url=local.url)
    await page.get_by_role("button", name="Sign in").click()
    await recover(page, "Ann", code)
    await page.get_by_role("button", name="Show QR code").click()
    picture = page.get_by_role("img", name="QR code")
    link = await picture.evaluate("async (img) => (await img.decode(), new URL(img.src).searchParams.get('url'))")

    phone = await visit(link, url=local.url)
    await expect(phone.get_by_text("Sign this browser in as Ann?")).to_be_visible()
    await phone.get_by_role("button", name="Sign in").click()
    await expect(own_name(phone)).to_have_text("Ann")
    await desk.goto(link)
    await expect(desk.get_by_role("heading", name="This link does not work")).to_be_visible()
