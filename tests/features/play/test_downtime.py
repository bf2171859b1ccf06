"""No player pays for time in which no node served."""

import pytest

from klondike.features.play import downtimes
from tests.support.client import playing
from tests.support.contests import announce, begin_duel, begin_race, deal_known_cards, give_up_with, send_home
from tests.support.servers import eventually

MINUTE = 60_000


@pytest.fixture
def either(either, monkeypatch):
    """A jump of its clock is then downtime, since nothing served in between."""
    monkeypatch.setattr(downtimes, "SHORTEST_MS", 20_000)
    return deal_known_cards(either)


async def test_a_duel_is_void_even_from_its_countdown(either):
    ann = await either.client()
    duel = await ann.ask("duel")

    async def over():
        found = await ann.ask("duel_open", duel=duel["duel"])
        return found["state"] == "over" and found

    either.ahead_ms += 11 * MINUTE
    ended = await eventually(over)
    assert (ended["outcome"], ended["void_by"], ended["rating"]["after"]) == ("void", "server", 1500)


async def test_a_move_that_comes_before_the_sweep_finds_the_duel_void_too(either):
    ann = await either.client()
    duel, view = await begin_duel(either, ann)
    either.ahead_ms += MINUTE
    assert (await ann.refused("stale", "play", **playing(view, "resign")))["game"]["status"] == "timed_out"
    assert (await ann.ask("duel_open", duel=duel["duel"]))["outcome"] == "void"


async def test_a_short_gap_is_no_downtime(either):
    ann = await either.client()
    duel, view = await begin_duel(either, ann)
    either.ahead_ms += 8000
    await ann.play(view, "draw", "resign")
    assert (await ann.ask("duel_open", duel=duel["duel"]))["outcome"] == "lost"


async def test_a_round_gets_its_time_back_and_its_tournament_waits_for_it(either):
    ann = await either.client()
    night = await announce(either, ann)
    view = await send_home(either, ann, await ann.ask("tournament_play", tournament=night, round=1), 1)
    either.ahead_ms += 120 * MINUTE
    view = await ann.push("game", lambda pushed: pushed["version"] > view["version"])
    assert (view["status"], view["elapsed_ms"] < MINUTE) == ("playing", True)
    assert (await ann.ask("tournament_open", tournament=night))["state"] == "running"

    async def is_over():
        return (await ann.ask("tournament_open", tournament=night))["state"] == "over"

    await give_up_with(either, ann, view, 2)
    await eventually(is_over)
    (entry,) = (await ann.ask("tournament_table", tournament=night))["entries"]
    assert (entry["foundation_cards"], entry["elapsed_ms"] < MINUTE) == (2, True)


async def test_a_race_gets_its_time_back(either):
    ann, bob = await either.client(), await either.client()
    race, _ = await begin_race(either, ann, bob)
    either.ahead_ms += 30 * MINUTE
    await ann.play(await ann.push("game", lambda pushed: pushed["version"] == 2), "draw")
    shown = await bob.ask("race_open", race=race)
    assert (shown["state"], 9 * MINUTE < shown["ends_in_ms"] <= 10 * MINUTE) == ("running", True)
