"""A contest has one outcome, and every listing and file gives that one."""

import json

import pytest

from tests.support.contests import announce, begin_race, deal_known_cards, duel_to, give_up_with, round_to, settled


@pytest.fixture
def either(either):
    return deal_known_cards(either)


async def played_for(client, game):
    """As the list of games gives it, once the game's figures and the player's data have been seen to agree."""
    (listed,) = [each["played_for"] for each in (await client.ask("list_games"))["games"] if each["game"] == game]
    (kept,) = [each["info"] for each in (await client.ask("my_data"))["games"] if each["info"]["game"] == game]
    assert listed == kept["played_for"] == (await client.ask("game_info", game=game))["played_for"]
    return listed


async def won(client):
    return [each["game"] for each in (await client.ask("list_games", status="won"))["games"]]


async def test_a_duel_is_lost_with_every_card_home_and_won_by_giving_up(either):
    ann, bob = await settled(either, "Ann"), await either.client()
    await duel_to(either, ann, 52, pace_ms=700)
    slower = await duel_to(either, bob, 52, pace_ms=900)
    await duel_to(either, await settled(either, "Cat", slower["rating"]["after"]), 5)
    ahead = await duel_to(either, bob, 7)

    lost = await played_for(bob, slower["game"])
    assert (lost["outcome"], lost["opponent"]["name"]) == ("lost", "Ann")
    assert (await played_for(bob, ahead["game"]))["outcome"] == "won"
    assert await won(bob) == [ahead["game"]]
    stats = await bob.ask("stats")
    assert (stats["duels"], stats["options"]) == ({"won": 1, "lost": 1, "drawn": 0}, [])
    header = (await bob.ask("export", game=slower["game"]))["text"].splitlines()[0]
    assert json.loads(header)["contest"] == {"kind": "duel", "outcome": "lost"}


async def test_a_race_is_won_by_whoever_gave_up_in_the_lead(either):
    ann, bob = await either.client(), await either.client()
    _, (anns, bobs) = await begin_race(either, ann, bob)
    await give_up_with(either, ann, anns, 3)
    await give_up_with(either, bob, bobs, 1)
    await ann.push("race", lambda race: race["state"] == "over")
    first, second = await played_for(ann, anns["game"]), await played_for(bob, bobs["game"])
    assert [(each["outcome"], each["place"]) for each in (first, second)] == [("won", 1), ("lost", 2)]
    assert (await won(ann), await won(bob)) == ([anns["game"]], [])


async def test_a_race_in_which_nobody_moved_has_no_places(either):
    ann, bob = await either.client(), await either.client()
    _, (anns, _) = await begin_race(either, ann, bob)
    either.ahead_ms += 10 * 60_000
    over = await ann.push("race", lambda race: race["state"] == "over")
    assert [racer["place"] for racer in over["racers"]] == [None, None]
    assert (await played_for(ann, anns["game"]))["outcome"] == "void"
    assert (await ann.ask("stats"))["races"] == {"run": 0, "won": 0}


async def test_a_round_names_its_tournament(either):
    ann = await either.client()
    night = await announce(either, ann)
    found = await played_for(ann, (await round_to(either, ann, night, 2, 1))["game"])
    assert (found["id"], found["name"], found["round"]) == (night, "Club night", 2)
    assert (await ann.ask("stats"))["tournaments"] == {"entered": 1, "rounds": 1}
