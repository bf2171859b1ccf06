"""Recovery codes, a moderator's reset, and signing in another device."""

import asyncio

from sqlalchemy import select

from klondike.features.accounts.codes import DEVICE_MS, RESET_MS
from klondike.runtime.limits import Limits, Rate
from klondike.store.tables import codes
from tests.support.moderators import PASSWORD, account, moderator_of

NEW = "another password"


async def stranger(server):
    return await server.client(hello=False)


async def recovery_code(client):
    return (await client.ask("recovery_code", password=PASSWORD))["code"]


async def test_a_recovery_code_sets_a_password_once_and_signs_the_other_devices_out(either):
    ann, bob = await account(either, "Ann"), await account(either, "Bob")
    await ann.refused("forbidden", "recovery_code", password="a wrong guess")
    await (await either.client()).refused("bad_request", "recovery_code", password="")
    replaced, code, bobs = await recovery_code(ann), await recovery_code(ann), await recovery_code(bob)
    stored = str(await either.store.read(lambda connection: connection.execute(select(codes)).all()))
    assert code not in stored
    assert code.replace("-", "") not in stored

    client = await stranger(either)
    for name, wrong in ("Ann", replaced), ("Ann", bobs), ("Nobody", code), ("Ann", ""), ("Ann", PASSWORD):
        await client.refused("forbidden", "recover", name=name, code=wrong, new_password=NEW)
    await client.refused("forbidden", "sign_in", name="Ann", password=code)
    await client.refused("bad_request", "recover", name="Ann", code=code, new_password="short")
    welcome = await client.ask("recover", name="ann", code=f" {code.lower().replace('-', ' ')}", new_password=NEW)
    assert welcome["player"]["id"] == ann.player

    assert await ann.closed() == 1008
    other = await stranger(either)
    assert (await other.refused("unauthorized", "hello", token=ann.token))["cause"] == "password_changed"
    await other.refused("forbidden", "recover", name="Ann", code=code, new_password=NEW)
    await other.refused("forbidden", "sign_in", name="Ann", password=PASSWORD)
    await other.sign_in("Ann", NEW)


async def test_a_resend_gets_the_same_token_and_of_two_rivals_one_gets_in(either):
    ann = await account(either, "Ann")
    request = {"name": "Ann", "code": await recovery_code(ann), "new_password": PASSWORD}
    copies = [(await stranger(either)).ask("recover", id="an id that is unique", **request) for _ in range(2)]
    (token,) = {reply["token"] for reply in await asyncio.gather(*copies)}

    request["code"] = await recovery_code(await either.client(token))
    rivals = [(await stranger(either)).answer("recover", id="1", **request) for _ in range(2)]
    assert sorted(reply["type"] for reply in await asyncio.gather(*rivals)) == ["error", "welcome"]


async def test_wrong_codes_and_wrong_passwords_share_one_allowance(start_local):
    server = await start_local(limits=Limits(wrong_passwords=Rate(2, 0.0001)))
    code, guesser = await recovery_code(await account(server, "Ann")), await stranger(server)
    await guesser.refused("forbidden", "sign_in", name="Ann", password="a wrong guess")
    await guesser.refused("forbidden", "recover", name="Ann", code="AAAA", new_password=NEW)
    await guesser.refused("rate_limited", "recover", name="Ann", code=code, new_password=NEW)
    await (await stranger(server)).ask("recover", name="Ann", code=code, new_password=NEW)


async def test_a_new_password_or_a_deletion_ends_every_code(local):
    ann, client = await account(local, "Ann"), await stranger(local)
    code, device = await recovery_code(ann), (await ann.ask("device_code"))["code"]
    await ann.ask("change_password", password=PASSWORD, new_password=PASSWORD)
    await client.refused("forbidden", "recover", name="Ann", code=code, new_password=NEW)
    await client.refused("forbidden", "sign_in_device", code=device)
    await recovery_code(ann)
    await ann.ask("delete_me", password=PASSWORD)
    assert not await local.store.read(lambda connection: connection.execute(select(codes)).all())


async def test_after_a_reset_only_the_player_knows_the_password(either):
    mod, ann, client = await moderator_of(either), await account(either, "Ann"), await stranger(either)
    own = await recovery_code(ann)
    await ann.refused("forbidden", "mod_reset_code", player=mod.player)
    await mod.refused("bad_request", "mod_reset_code", player=(await either.client()).player)
    expired = (await mod.ask("mod_reset_code", player=ann.player))["code"]
    assert await ann.closed() == 1008
    either.ahead_ms += RESET_MS
    for code in own, expired:
        await client.refused("forbidden", "recover", name="Ann", code=code, new_password=NEW)

    (code,) = {(await mod.ask("mod_reset_code", id="twice", player=ann.player))["code"] for _ in range(2)}
    for password in PASSWORD, code:
        await client.refused("forbidden", "sign_in", name="Ann", password=password)
    welcome = await client.ask("recover", name="Ann", code=code, new_password=NEW)
    assert [notice["act"] for notice in welcome["notices"]] == ["reset_password"] * 2
    await mod.refused("forbidden", "recover", name="Ann", code=code, new_password="the moderator's own")


async def test_a_moderators_code_ends_when_its_player_is_appointed(local):
    mod, ann = await moderator_of(local), await account(local, "Ann")
    code = (await mod.ask("mod_reset_code", player=ann.player))["code"]
    await local.node.moderation.discipline.appoint(ann.player, True)
    await mod.refused("forbidden", "recover", name="Ann", code=code, new_password=NEW)


async def test_a_device_code_signs_in_once_and_brings_the_guests_games(either):
    ann, guest = await account(either, "Ann"), await either.client()
    await guest.refused("bad_request", "device_code")
    game = (await guest.game(80, "draw"))["game"]
    code = (await ann.ask("device_code"))["code"]
    await guest.refused("forbidden", "sign_in_device", code=await recovery_code(ann))
    assert (await guest.ask("check_device_code", code=code))["player"]["name"] == "Ann"
    token = (await guest.ask("sign_in_device", code=code))["token"]
    assert token != ann.token
    assert (await either.client(token)).player == ann.player
    assert [each["game"] for each in (await ann.ask("list_games"))["games"]] == [game]
    for kind in "check_device_code", "sign_in_device":
        await (await stranger(either)).refused("forbidden", kind, code=code)


async def test_a_device_code_ends_in_time_or_with_a_newer_one_or_a_sign_out(local):
    ann, client = await account(local, "Ann"), await stranger(local)

    async def later():
        local.ahead_ms += DEVICE_MS

    for end in later, lambda: ann.ask("device_code"), lambda: ann.ask("sign_out"):
        code = (await ann.ask("device_code"))["code"]
        await end()
        await client.refused("forbidden", "sign_in_device", code=code)


async def test_a_removed_member_is_told_why_whichever_way_they_try(local):
    mod, ann, client = await moderator_of(local), await account(local, "Ann"), await stranger(local)
    code, device = await recovery_code(ann), (await ann.ask("device_code"))["code"]
    local.node.context.invite_only = True
    await mod.ask("mod_remove", player=ann.player, reason="You left the school.")
    for kind, fields in {
        "hello": {"token": ann.token},
        "sign_in": {"name": "Ann", "password": PASSWORD},
        "recover": {"name": "Ann", "code": code, "new_password": NEW},
        "sign_in_device": {"code": device},
    }.items():
        assert (await client.refused("forbidden", kind, **fields))["message"].endswith("Reason: You left the school.")
    assert "school" not in (await client.refused("forbidden", "sign_in", name="Ann", password="a guess"))["message"]
