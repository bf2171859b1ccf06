"""Claiming a site, and what its owner can change."""

import asyncio
import json

import pytest

from klondike.features.site.ownership import CLAIM_MS
from tests.support.moderators import PASSWORD, account, moderator_of, owner_of
from tests.support.servers import eventually, fetch


async def acts(owner):
    return [(each["act"], each["target"], each["detail"]) for each in (await owner.ask("mod_log"))["acts"]][::-1]


async def test_of_the_links_of_two_starts_one_makes_one_owner(either):
    either.node.context.invite_only = True
    codes = [await either.node.site.ownership.offer() for _ in range(2)]
    ann, bob = [await either.client(hello=False) for _ in range(2)]
    await ann.refused("forbidden", "claim", code="a guess", name="Ann", password=PASSWORD)
    await ann.refused("bad_request", "claim", code=codes[0], name="Ann", password="short")
    await ann.ask("check_claim", code=codes[0])
    claims = [
        each.answer("claim", code=code, name=name, password=PASSWORD)
        for each, code, name in zip((ann, bob), codes, ("Ann", "Bob"), strict=True)
    ]
    refusal, welcome = sorted(await asyncio.gather(*claims), key=lambda reply: reply["type"])
    assert (refusal["code"], welcome["owner"], welcome["moderator"]) == ("forbidden", True, True)
    assert await either.node.site.ownership.offer() is None

    owner = await either.client(welcome["token"])
    assert [each["player"] for each in (await owner.ask("mod_players"))["members"]] == [welcome["player"]]
    await owner.ask("delete_me", password=PASSWORD)
    for code in codes:
        await (await either.client(hello=False)).refused("forbidden", "check_claim", code=code)
    assert await either.node.site.ownership.offer()


async def test_a_guest_claims_with_their_games_and_a_resend_finds_them(local):
    guest, expired = await local.client(), await local.node.site.ownership.offer()
    await guest.game(80, "draw")
    local.ahead_ms += CLAIM_MS
    await guest.refused("forbidden", "check_claim", code=expired)
    request = {"id": "an id that is unique", "code": await local.node.site.ownership.offer(), "password": PASSWORD}
    first = await guest.ask("claim", name="Ann", **request)
    again = await (other := await local.client(hello=False)).ask("claim", name="Ann", **request)
    assert (again["token"], again["player"]) == (first["token"], {"id": guest.player, "name": "Ann", "account": True})
    assert len((await other.ask("list_games"))["games"]) == 1


async def test_an_account_claims_as_it_is(local):
    ann = await account(local, "Ann")
    welcome = await ann.ask("claim", code=await local.node.site.ownership.offer(), name="Other", password="another one")
    assert (welcome["player"]["name"], welcome["owner"]) == ("Ann", True)
    await (await local.client(hello=False)).sign_in("Ann", PASSWORD)


async def test_only_the_owner_rules_the_site_and_its_moderators(local):
    owner, mod, ann = await owner_of(local), await moderator_of(local), await account(local, "Ann")
    for client in mod, ann:
        for kind, fields in {
            "owner_site": {},
            "owner_set": {"setting": "name", "value": "Mine"},
            "owner_appoint": {"player": ann.player},
            "owner_hand_over": {"player": client.player, "password": PASSWORD},
            "owner_back_up": {},
            "owner_download": {"password": PASSWORD},
            "mod_reset_code": {"player": owner.player},
            "mod_bar": {"player": owner.player},
        }.items():
            await client.refused("forbidden", kind, **fields)
    await owner.refused("forbidden", "owner_appoint", player=owner.player, moderator=False)
    await owner.refused("bad_request", "owner_appoint", player=(await local.client()).player)
    await owner.ask("mod_rename", player=mod.player, name="Moe")
    await owner.ask("owner_appoint", player=mod.player, moderator=False)
    await owner.ask("owner_appoint", player=ann.player)
    assert [each["name"] for each in (await owner.ask("owner_site"))["moderators"]] == ["Ann"]

    await owner.refused("forbidden", "owner_hand_over", player=ann.player, password="a wrong guess")
    await owner.ask("owner_hand_over", player=ann.player, password=PASSWORD)
    assert await owner.closed() == 1008
    welcomes = [(await local.client(each.token)).welcome for each in (owner, ann, mod)]
    assert [(each["owner"], each["moderator"]) for each in welcomes] == [(False, True), (True, True), (False, False)]


async def test_a_setting_is_logged_reaches_the_other_node_and_outlasts_a_restart(start_local, postgres_url):
    first, second = await start_local(postgres_url), await start_local(postgres_url)
    owner, ann, gone = await owner_of(first), await second.client(), await second.client()
    await owner.ask("mod_remove", player=gone.player)
    gone = await second.client(gone.token)
    chosen = {"name": "<Us>", "welcome": "Come in.", "language": "de", "time_zone": "Asia/Tokyo", "access": "invite"}
    for setting, value in [*chosen.items(), ("name", " <Us> ")]:
        await owner.ask("owner_set", setting=setting, value=value)
    assert (await acts(owner))[2:] == [("change_setting", *each) for each in chosen.items()]

    news = await ann.push("site_changed", lambda pushed: pushed["invite_only"])
    assert (news["name"], news["welcome"], news["time_zone"]) == ("<Us>", "Come in.", "Asia/Tokyo")
    assert await gone.closed() == 1008
    for node in second, await start_local(postgres_url):
        await (await node.client(hello=False)).refused("forbidden", "hello")
        assert node.node.context.settings.time_zone.key == "Asia/Tokyo"
        page = (await fetch(node.port, "/", Accept_Language="fr")).body.decode()
        assert '<html lang="de">' in page
        assert "<title>&lt;Us&gt;" in page
        assert json.loads((await fetch(node.port, "/manifest.webmanifest")).body)["name"] == "<Us>"
    assert b'<html lang="ja">' in (await fetch(second.port, "/", Cookie="klondike-language=ja")).body

    await owner.ask("owner_set", setting="access", value="")
    await eventually(lambda: not second.node.context.invite_only)
    health = (await owner.ask("owner_site"))["health"]
    assert (health["database"], health["backups"], health["bytes"] > 10**6) == ("postgresql", [], True)
    await owner.refused("bad_request", "owner_back_up")


async def test_an_option_wins_over_the_owners_choice(start_local):
    owner = await owner_of(await start_local())
    await owner.ask("owner_set", setting="name", value="Chosen")
    owner = await (await start_local(name="Given")).client(owner.token)
    await owner.refused("forbidden", "owner_set", setting="name", value="Another")
    settings = (await owner.ask("owner_site"))["settings"]
    assert settings["name"] == {"value": "Given", "fixed": True}
    assert settings["time_zone"] == {"value": "UTC", "fixed": False}


@pytest.mark.parametrize(
    ("setting", "values"),
    [
        ("name", ["x" * 41, "a\0b"]),
        ("welcome", ["x" * 201]),
        ("access", ["closed"]),
        ("language", ["tlh"]),
        ("time_zone", ["Mars/Olympus", "Europe", "localtime", "../UTC"]),
    ],
)
async def test_a_bad_value_changes_nothing(local, setting, values):
    owner = await owner_of(local)
    for value in values:
        await owner.refused("bad_request", "owner_set", setting=setting, value=value)
    assert await acts(owner) == [("make_owner", None, "")]
