"""A sign-in displaces nothing that the account has."""

from tests.support.moderators import PASSWORD, account


async def first_attempts(client, deal):
    entries = (await client.ask("leaderboard", deal=str(deal)))["entries"]
    return [(entry["player"]["id"], entry["game"]) for entry in entries]


async def test_the_accounts_first_attempt_stands_though_the_guests_was_earlier(either):
    guest, ann = await either.client(), await account(either, "Ann")
    await guest.play(await guest.game(1, "draw", "hint"), "resign")
    only_the_guests = await guest.game(2, "draw", "resign")
    own = await ann.game(1, "auto_move", "resign")
    await guest.sign_in("Ann", PASSWORD)
    assert await first_attempts(ann, 1) == [(ann.player, own["game"])]
    assert await first_attempts(ann, 2) == [(ann.player, only_the_guests["game"])]
    assert not (await ann.ask("leaderboard", deal="1", board="best"))["own"]["assisted"]


async def test_the_accounts_first_attempt_goes_on_through_a_sign_in(local):
    guest, ann = await local.client(), await account(local, "Ann")
    await guest.game(1, "draw", "resign")
    view = await ann.game(1, "draw")
    await guest.sign_in("Ann", PASSWORD)
    await ann.play(view, "resign")
    assert await first_attempts(ann, 1) == [(ann.player, view["game"])]


async def test_games_that_are_left_behind_stay_with_their_guest(either):
    browser, ann = await either.client(), await account(either, "Ann")
    guest, token, game = browser.player, browser.token, (await browser.game(1, "draw", "resign"))["game"]
    await browser.sign_in("Ann", PASSWORD, bring_games=False)
    assert (await browser.ask("list_games"))["games"] == []
    assert await first_attempts(ann, 1) == [(guest, game)]
    await (await either.client(token)).ask("open_game", game=game)
