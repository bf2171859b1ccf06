"""Challenging a player, by name or by a link."""

import pytest

from klondike.features.accounts.moderators import Actor
from klondike.runtime.limits import Limits, Rate
from tests.support.contests import deal_known_cards
from tests.support.moderators import PASSWORD, account
from tests.support.nodes import DAY


@pytest.fixture
def either(either):
    return deal_known_cards(either)


@pytest.fixture
def local(local):
    return deal_known_cards(local)


async def offered(sender, receiver=None, **terms):
    return {"challenge": (await sender.ask("challenge", player=receiver and receiver.player, **terms))["challenge"]}


async def received(client):
    return [item["challenge"] for item in (await client.ask("inbox"))["items"] if item["kind"] == "challenge"]


async def test_it_arrives_live_and_only_its_receiver_accepts(either):
    ann, bob, cat = [await either.client() for _ in range(3)]
    await bob.ask("inbox")
    offer = await offered(ann, bob, draw=3, rated=False)
    (item,) = (await bob.push("inbox", lambda inbox: inbox["unread"] == 1))["items"]
    assert (item["challenge"], item["player"]["name"], item["draw"]) == (offer["challenge"], ann.name, 3)
    for kind in ("challenge_accept", "challenge_open", "challenge_decline"):
        await cat.refused("forbidden", kind, **offer)
    await ann.refused("forbidden", "challenge_accept", **offer)

    duel = await bob.ask("challenge_accept", **offer)
    assert (duel["live"], duel["rated"], duel["draw"]) == (True, False, 3)
    assert (await ann.push("duel"))["opponent"]["player"]["id"] == bob.player
    assert (await bob.ask("challenge_accept", **offer))["duel"] == duel["duel"]
    assert await received(bob) == []


@pytest.mark.parametrize("absence", ["has gone", "has left the page", "is in a duel"])
async def test_no_clock_starts_without_its_sender(local, absence):
    ann, bob = await local.client(), await local.client()
    offer = await offered(ann, bob)
    if absence == "has gone":
        await ann.ask("hello")
    elif absence == "has left the page":
        await ann.ask("challenge_close", **offer)
    else:
        await ann.ask("duel")
    turned = await bob.ask("challenge_accept", id="once", **offer)
    assert (turned["type"], turned["sender"]["id"]) == ("challenge", bob.player)
    assert await bob.ask("challenge_accept", id="once", **offer) == turned

    ann = await local.client(ann.token)
    assert await received(ann) == [offer["challenge"]]
    if absence == "is in a duel":
        await ann.refused("illegal_action", "challenge_accept", **offer)
    else:
        assert (await ann.ask("challenge_accept", **offer))["live"]
        await bob.push("duel")


async def test_a_link_is_taken_by_the_first_who_accepts(local):
    ann, bob, cat = [await local.client() for _ in range(3)]
    offer = await offered(ann)
    assert (await cat.ask("challenge_open", **offer))["receiver"] is None
    await bob.ask("challenge_accept", **offer)
    assert (await cat.push("challenge"))["duel"] is None
    await cat.refused("illegal_action", "challenge_accept", **offer)


async def test_two_who_both_ask_for_a_rematch_get_one_duel(local):
    ann, bob = await local.client(), await local.client()
    assert await offered(ann, bob) == await offered(ann, bob)
    assert (await bob.ask("challenge", player=ann.player))["duel"]
    await ann.push("duel")


async def test_it_ends_by_a_decline_a_cancel_a_bar_or_a_week(local):
    ann, bob = await local.client(), await local.client()
    await bob.ask("challenge_decline", **await offered(ann, bob))
    await ann.push("challenge", lambda shown: shown["state"] == "declined")
    assert (await ann.ask("challenge_decline", **await offered(ann, bob)))["state"] == "cancelled"
    old = await offered(ann, bob)
    local.ahead_ms += 7 * DAY
    await bob.refused("illegal_action", "challenge_accept", **old)
    offer = await offered(ann, bob)
    assert await received(bob) == [offer["challenge"]]
    await local.node.moderation.discipline.bar(Actor.operator(), ann.player, True)
    await bob.refused("illegal_action", "challenge_accept", **offer)
    assert await received(bob) == []


async def test_a_blocked_sender_is_not_told_and_not_heard_even_after_signing_in(either):
    rude, bob, _ = await either.client(), await either.client(), await account(either, "Rude")
    await bob.ask("block", player=rude.player)
    await rude.sign_in("Rude", PASSWORD)
    await offered(rude, bob)
    assert await received(bob) == []
    await rude.refused("illegal_action", "challenge_accept", **await offered(bob))
    await bob.ask("block", player=rude.player, blocked=False)
    assert len(await received(bob)) == 1


async def test_challenges_are_limited_and_go_with_a_deleted_player(start_local):
    server = await start_local(limits=Limits.lifted()._replace(challenges=Rate(1, 0)))
    ann, bob, cat = [await server.client() for _ in range(3)]
    offer = await offered(ann, bob)
    await ann.refused("rate_limited", "challenge", player=cat.player)
    await ann.refused("bad_request", "challenge", player=ann.player)
    assert [each["receiver"] for each in (await ann.ask("my_data"))["challenges"]] == [bob.player]
    await bob.ask("delete_me")
    await ann.refused("not_found", "challenge_open", **offer)
    assert await server.faults() == []
