"""What the page offers a barred player, and where a moderator's focus goes."""

from playwright.async_api import expect

from tests.browser.places import go_to
from tests.browser.racing import enter
from tests.support.contests import announce
from tests.support.moderators import moderator_of


async def test_a_barred_player_is_offered_no_contest_and_no_new_name(visit, local):
    mod, rude = await moderator_of(local), await local.client()
    table = await enter(visit, local, "/ladder", rude)
    main = table.page.get_by_role("main")
    await expect(main.get_by_role("link", name="Start a duel")).to_be_visible()
    await mod.ask("mod_bar", player=rude.player)
    await expect(main.get_by_role("link", name="Start a duel")).to_be_hidden()
    for place, screen, control in ("Compete", "Races", "Create race"), ("Me", "Account", "Change name"):
        await go_to(table.page, place, screen)
        await table.is_headed(screen)
        await expect(main.get_by_text("A moderator has barred you.")).to_be_visible()
        await expect(table.button(control)).to_be_hidden()
    await table.go(f"/tournament/{await announce(local, mod)}")
    await table.says("Standings")
    await expect(table.button("Change my name")).to_be_hidden()
    await table.page.goto("/duel")
    await table.says("barred")
    await expect(main.get_by_role("link")).to_have_text(["Back to the table"])


async def test_the_focus_stays_at_the_list_after_a_strike(visit, local):
    mod, ann = await moderator_of(local), await local.client()
    await ann.game(80, "draw", "resign")
    page = await visit(f"/moderation/player/{ann.player}", url=local.url, token=mod.token)
    await page.get_by_role("button", name="Strike").press("Enter")
    await page.get_by_role("button", name="Strike this result").press("Enter")
    await expect(page.locator(".listing :focus")).to_have_text("This player has no result on a leaderboard.")
