"""Following, the inbox, and who is online."""

import pytest

from klondike.features.social import inbox, online
from tests.support.contests import announce, deal_known_cards, duel_to, round_to, settled
from tests.support.moderators import PASSWORD, account, moderator_of
from tests.support.nodes import DAY
from tests.support.servers import eventually


def ids(players):
    return [each["id"] for each in players]


async def test_boards_and_the_ladder_can_show_only_those_followed(either):
    deal_known_cards(either)
    ann, bob, cat = everyone = [await either.client() for _ in range(3)]
    for draws, each in enumerate(everyone[::-1], start=1):
        await each.game(1, *["draw"] * draws, "auto_move", "resign")
        await duel_to(either, each, 0)
    await ann.ask("follow", player=cat.player)
    await account(either, "Cat")
    await cat.sign_in("Cat", PASSWORD)
    for kind, fields in (("leaderboard", {"deal": "1"}), ("ladder", {})):
        page = await ann.ask(kind, following=True, **fields)
        assert ({*ids(each["player"] for each in page["entries"])}, page["total"]) == ({ann.player, cat.player}, 2)
    assert (await ann.ask("profile", player=cat.player))["following"]
    await ann.ask("follow", player=cat.player, following=False)
    assert (await ann.ask("circle"))["following"] == (await bob.ask("circle"))["following"] == []


async def test_ties_are_bounded_come_along_at_a_sign_in_and_go_at_a_deletion(either, monkeypatch):
    monkeypatch.setattr("klondike.features.social.circles.MOST_TIES", 2)
    ann, guest, bob, cat, dan = await account(either, "Ann"), *[await either.client() for _ in range(4)]
    await ann.ask("block", player=bob.player)
    for other in (bob, cat):
        await guest.ask("follow", player=other.player)
    await guest.refused("bad_request", "follow", player=dan.player)
    await guest.refused("bad_request", "follow", player=guest.player)
    await guest.sign_in("Ann", PASSWORD)
    circle = (await ann.ask("my_data"))["circle"]
    assert (ids(circle["following"]), ids(circle["blocked"])) == ([cat.player], [bob.player])
    await cat.ask("delete_me")
    await ann.ask("follow", player=dan.player)
    assert ids((await ann.ask("circle"))["following"]) == [dan.player]
    await ann.ask("delete_me", password=PASSWORD)


async def test_the_inbox_tells_of_everything_at_once_and_keeps_it(either, monkeypatch):
    async def hears(kind):
        return (await ann.push("inbox", lambda shown: [item["kind"] for item in shown["items"][:1]] == [kind]))[
            "items"
        ][0]

    monkeypatch.setattr(inbox, "PAUSE", 0)
    deal_known_cards(either)
    mod, ann, bob = await moderator_of(either), await settled(either, "Ann"), await either.client()
    await ann.ask("inbox")
    await duel_to(either, ann, 2)
    await duel_to(either, bob, 1)
    item = await hears("duel")
    assert (item["outcome"], item["player"]["id"]) == ("won", bob.player)

    shared = await ann.game(1, "draw", "resign")
    await bob.play(await bob.ask("new_game", deal="2", ghost=shared["game"]), "draw", "resign")
    await bob.play(await bob.ask("new_game", deal="1", ghost=shared["game"]), "auto_move", "resign")
    assert (await hears("link"))["deal"] == "1"

    await round_to(either, ann, night := await announce(either, bob), 1, 1)
    await bob.ask("tournament_close", tournament=night)
    assert (await hears("tournament_ended"))["name"] == "Club night"
    await mod.ask("mod_strike", game=shared["game"], reason="A test")
    assert (await hears("notice"))["notice"]["reason"] == "A test"

    kept = await (await either.client(ann.token)).ask("inbox")
    assert (len(kept["items"]), kept["unread"]) == (4, 4)
    await ann.ask("inbox_read", until=kept["items"][1]["at"])
    await ann.push("inbox", lambda shown: shown["read_until"] and shown["unread"] == 1)
    monkeypatch.setattr(inbox, "MOST_ITEMS", 2)
    assert (await ann.ask("inbox"))["items"] == kept["items"][:2]
    either.ahead_ms += 31 * DAY
    assert (await ann.ask("inbox"))["items"] == []


@pytest.mark.parametrize("closed", [False, True])
async def test_names_show_only_among_members_or_those_who_follow_each_other(local, closed):
    ann, bob, cat, dan = [await local.client() for _ in range(4)]
    await local.client(ann.token)
    local.node.context.invite_only = closed
    for one, other in ((ann, bob), (bob, ann), (ann, cat), (ann, dan), (dan, ann)):
        await one.ask("follow", player=other.player)
    await dan.ask("hide")
    shown = await ann.ask("presence")
    assert (shown["online"], {*ids(shown["names"])}) == (4, {bob.player, *[cat.player] * closed})


async def test_presence_is_pushed_across_nodes_with_a_waiting_race(start_local, postgres_url, monkeypatch):
    monkeypatch.setattr(online, "PAUSE_MS", 50)
    here, there = [await start_local(postgres_url) for _ in range(2)]
    await eventually(lambda: here.store.relay.has_company() and there.store.relay.has_company())
    ann = await here.client()
    assert (await ann.ask("presence"))["online"] == 1
    await (bob := await there.client()).ask("race_create", public=True)
    await ann.push("presence", lambda shown: (shown["online"], shown["races"]) == (2, 1))
    ann.pushes.clear()
    await bob.close()
    await ann.push("presence", lambda shown: (shown["online"], shown["races"]) == (1, 0))
