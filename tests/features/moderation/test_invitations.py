import asyncio
from collections import Counter

import pytest

from klondike.features.accounts.moderators import Actor
from tests.support.client import REQUESTS
from tests.support.moderators import PASSWORD, account, moderator_of
from tests.support.nodes import DAY

FOR_STRANGERS = {"ping": "ok", "check_invite": "bad_request", "sign_out": "unauthorized", "delete_me": "unauthorized"}
BY_CODE = ("recover", "check_device_code", "sign_in_device", "check_claim", "claim")


async def invitation(mod, **terms):
    return (await mod.ask("mod_invite", **terms))["invitation"]["code"]


async def states(mod):
    return {each["code"]: (each["state"], each["used"]) for each in (await mod.ask("mod_invitations"))["invitations"]}


async def test_a_closed_site_takes_tokens_passwords_and_invitations_that_still_work(either, mod):
    ann = await account(either, "Ann")
    either.node.context.invite_only = True
    once, brief, revoked = [await invitation(mod, **terms) for terms in ({"uses": 1}, {"days": 1}, {"label": "4b"})]
    await mod.ask("mod_revoke", invite=revoked)
    stranger = await either.client(hello=False)
    for fields in ({}, {"cookie": True}, {"invite": "guess", "name": "Ann"}, {"invite": "\0"}, {"invite": revoked}):
        await stranger.refused("forbidden", "hello", **fields)
    await stranger.refused("name_taken", "hello", invite=once, name="Ann")
    await stranger.refused("unauthorized", "popular_deals")
    assert {kind for kind, request in REQUESTS.items() if request.anonymous} == {
        *FOR_STRANGERS,
        *BY_CODE,
        "hello",
        "sign_in",
    }
    for kind in BY_CODE:
        await stranger.refused("forbidden", kind, code=once, name="Ann", password=PASSWORD, new_password=PASSWORD)
    for kind, answer in FOR_STRANGERS.items():
        reply = await stranger.answer(kind)
        assert reply.get("code", reply["type"]) == answer

    await ann.hello(ann.token, invite=once)  # A member needs none, and uses none.
    guest = await (await either.client(hello=False)).hello(invite=once, name="Newcomer")
    assert (await mod.ask("mod_player", player=guest.player))["invitation"]["code"] == once
    assert "used up" in (await stranger.refused("forbidden", "hello", invite=once))["message"]
    either.ahead_ms += 30 * DAY
    assert "expired" in (await stranger.refused("forbidden", "hello", invite=brief))["message"]
    assert await states(mod) == {once: ("used_up", 1), brief: ("expired", 0), revoked: ("revoked", 0)}

    await guest.close()
    either.node.accounts.sessions.present.pop(guest.player, None)
    await either.node.accounts.cleanup.prune_guests()
    assert (await either.client(guest.token)).name == "Newcomer"

    await ann.ask("sign_out")
    await ann.refused("forbidden", "hello")
    assert (await ann.ask("sign_in", name="Ann", password=PASSWORD))["invite_only"]


async def test_uses_are_exact_across_nodes_and_a_resend_takes_none(start_local, database_url):
    first = await start_local(database_url)
    second = await start_local(database_url) if database_url.startswith("postgres") else first
    mod = await moderator_of(first)
    first.node.context.invite_only = second.node.context.invite_only = True
    code = await invitation(mod, id="made once", uses=3)
    assert await invitation(mod, id="made once", uses=3) == code

    # Six people, each of whom sends one request to both nodes at once.
    sent = [(f"a long random id {n}", await node.client(hello=False)) for n in range(6) for node in (first, second)]
    replies = await asyncio.gather(*(client.answer("hello", id=id, invite=code) for id, client in sent))
    outcomes = [reply.get("token") or reply["code"] for reply in replies]
    assert outcomes[::2] == outcomes[1::2]
    assert sorted(Counter(outcomes).values()) == [2, 2, 2, 6]
    assert await states(mod) == {code: ("used_up", 3)}
    assert len((await mod.ask("mod_players"))["members"]) == 4

    # A short id is a resend only on its own connection.
    code, one, other = await invitation(mod), await first.client(hello=False), await first.client(hello=False)
    tokens = [(await each.ask("hello", id="1", invite=code))["token"] for each in (one, one, other)]
    assert tokens[0] == tokens[1] != tokens[2]
    assert (await states(mod))[code] == ("open", 2)


async def test_an_invitation_lasts_a_week_unless_told_otherwise_and_a_dead_one_says_so_at_once(local):
    mod = await moderator_of(local)
    usual, endless = await invitation(mod), await invitation(mod, days=None)
    stranger = await local.client(hello=False)
    await stranger.ask("check_invite", invite=usual)
    local.ahead_ms += 7 * DAY
    assert "expired" in (await stranger.refused("forbidden", "check_invite", invite=usual))["message"]
    await stranger.ask("check_invite", invite=endless)
    assert (await states(mod))[endless] == ("open", 0)


@pytest.mark.parametrize("act", ["bar", "dismiss"])
async def test_a_moderators_invitations_end_with_their_powers(local, act):
    mod, other, discipline = (
        await moderator_of(local),
        await moderator_of(local, "Other"),
        local.node.moderation.discipline,
    )
    theirs, kept = await invitation(other), await invitation(mod)
    await (
        discipline.bar(Actor.operator(), other.player, True)
        if act == "bar"
        else discipline.appoint(other.player, False)
    )
    assert await states(mod) == {theirs: ("revoked", 0), kept: ("open", 0)}


async def test_a_removed_member_has_no_way_back_in_until_readmitted(either, mod):
    either.node.context.invite_only = True
    code = await invitation(mod)
    guest, ann = [await (await either.client(hello=False)).hello(invite=code) for _ in range(2)]
    await ann.ask("register", name="Ann", password=PASSWORD)
    assert code not in str(await ann.ask("my_data"))
    for member in (guest, ann):
        await mod.ask("mod_remove", player=member.player)
        assert await member.closed() == 1008
        await (await either.client(hello=False)).refused("forbidden", "hello", token=member.token)

    back = await either.client(hello=False)
    await back.refused("forbidden", "sign_in", name="Ann", password=PASSWORD)
    await back.refused("forbidden", "hello", invite=code)
    await mod.ask("mod_remove", player=ann.player, removed=False)
    await back.hello(ann.token)
