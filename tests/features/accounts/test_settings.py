"""Settings follow a player from device to device."""

import asyncio

import pytest

from klondike.store.queries import players
from klondike.store.queries.settings import MOST_SETTINGS
from tests.support.contests import begin_race
from tests.support.moderators import PASSWORD, account


async def change(client, **settings):
    return (await client.ask("change_settings", settings=settings))["settings"]


async def test_two_devices_that_change_settings_at_once_both_succeed_and_are_told(either):
    phone = await account(either, "Ann")
    desk = await either.client(phone.token)
    assert desk.welcome["settings"] == {}
    await asyncio.gather(change(phone, felt="wine"), change(desk, autoPlay=True))
    both = {"felt": "wine", "autoPlay": True}
    for device in phone, desk:
        await device.push("settings", lambda push: push["settings"] == both)
    assert (await either.client(phone.token)).welcome["settings"] == both
    assert (await phone.ask("my_data"))["settings"] == both
    assert await change(desk, felt=None) == {"autoPlay": True}


async def test_a_guest_who_signs_in_brings_only_the_settings_that_the_account_has_not_chosen(either):
    ann, guest, visitor = await account(either, "Ann"), await either.client(), await either.client()
    await change(ann, felt="wine")
    await change(guest, felt="blue", leftHanded=True)
    await change(visitor, autoPlay=True)
    merged, guests_id, visitors_token = {"felt": "wine", "leftHanded": True}, guest.player, visitor.token
    assert (await guest.sign_in("Ann", PASSWORD)).welcome["settings"] == merged
    await ann.push("settings", lambda push: push["settings"] == merged)
    assert (await either.store.read(players.by_id, guests_id)).settings is None
    assert (await visitor.sign_in("Ann", PASSWORD, bring_games=False)).welcome["settings"] == merged
    assert (await either.client(visitors_token)).welcome["settings"] == {"autoPlay": True}


async def test_a_deleted_player_whose_row_stays_for_a_race_leaves_no_settings(local):
    ann, bob = await local.client(), await local.client()
    await begin_race(local, ann, bob)
    await change(ann, felt="wine")
    await ann.ask("delete_me")
    assert (await local.store.read(players.by_id, ann.player)).settings is None


@pytest.mark.parametrize("settings", [{"felt": "x" * 33}, {"x" * 33: True}, {"felt": 1}, {"felt": "a\0"}, {"": True}])
async def test_a_setting_is_a_switch_or_a_short_word(local, settings):
    await (await local.client()).refused("bad_request", "change_settings", settings=settings)


async def test_the_number_of_settings_is_bounded_even_at_a_sign_in(local):
    ann, guest = await account(local, "Ann"), await local.client()
    full = await change(ann, **{f"s{number}": True for number in range(MOST_SETTINGS)})
    refusal = await ann.refused("bad_request", "change_settings", settings={"felt": "wine"})
    assert refusal["message"] == f"A player can have at most {MOST_SETTINGS} settings."
    await change(guest, felt="wine")
    assert (await guest.sign_in("Ann", PASSWORD)).welcome["settings"] == full
