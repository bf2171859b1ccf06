"""Tournaments with a start time, live rounds, series and seasons, and the club's page."""

import asyncio
from datetime import timedelta
from unittest.mock import ANY

import pytest
from icalendar import Calendar

from klondike.features.tournaments import repeats
from klondike.game.tournament import BREAK_MS, LEAD_MS, SHORTEST_ROUND_MS
from tests.support.contests import deal_known_cards, give_up_with, round_to
from tests.support.moderators import PASSWORD, account, moderator_of
from tests.support.nodes import DAY

HOUR = 3_600_000


@pytest.fixture
def either(either):
    return deal_known_cards(either)


@pytest.fixture
def local(local):
    return deal_known_cards(local)


async def plan(server, client, **fields):
    starts_at = server.now() + HOUR
    fields = {"name": "Thursdays", "deals": 1, "starts_at": starts_at, "closes_at": starts_at + HOUR} | fields
    return await client.ask("tournament_create", **fields)


async def later(ms, *servers):
    """Moves the clock on, and has the servers do all that is then due."""
    for server in servers:
        server.ahead_ms += ms
    for _ in range(3):
        features = [server.node.tournaments for server in servers]
        await asyncio.gather(*(part.sweep() for each in features for part in (each.organising, each.repeats)))
        while any(
            key.startswith(("advance/", "repeat/")) for each in servers for key in each.node.context.tasks._again
        ):
            await asyncio.sleep(0.01)


async def test_it_waits_for_its_start_and_tells_those_who_signed_up(either):
    ann, guest, bob = await either.client(), await either.client(), await account(either, "Bob")
    made = await plan(either, ann)
    night = {"tournament": made["tournament"]}
    assert (made["state"], (await guest.ask("tournament_join", **night))["joined"]) == ("upcoming", True)
    await guest.sign_in("Bob", PASSWORD)
    await bob.refused("illegal_action", "tournament_play", round=1, **night)
    assert (await bob.ask("inbox"))["items"] == []

    await later(HOUR, either)
    await bob.push("inbox", lambda inbox: [item["kind"] for item in inbox["items"]] == ["tournament_started"])
    await round_to(either, bob, made["tournament"], 1, 2)
    assert (await ann.ask("tournament_open", **night))["players"] == 1


async def test_in_a_live_one_everyone_plays_each_round_together(either):
    ann, bob = await either.client(), await either.client()
    night = {"tournament": (await plan(either, ann, live=True, deals=2, closes_at=None))["tournament"]}
    await later(HOUR, either)
    assert (await ann.ask("tournament_open", **night))["round_starts_in_ms"] > 0
    await later(LEAD_MS, either)
    await ann.refused("illegal_action", "tournament_play", round=2, **night)
    await round_to(either, ann, night["tournament"], 1, 1)
    await later(30_000, either)
    late = await bob.ask("tournament_play", round=1, **night)
    assert late["contest"]["limit_ms"] + late["contest"]["late_ms"] == 600_000
    await later(SHORTEST_ROUND_MS, either)
    assert (await ann.ask("tournament_open", **night))["round"] == 1  # Bob is still playing.

    await give_up_with(either, bob, late, 1)
    await later(0, either)
    shown = await ann.ask("tournament_open", **night)
    assert (shown["round"], shown["round_starts_in_ms"] > 0) == (2, True)
    for client, number in ((ann, 2), (await either.client(), 1)):
        await client.refused("illegal_action", "tournament_play", round=number, **night)
    await later(BREAK_MS, either)
    await round_to(either, ann, night["tournament"], 2, 1)
    await later(SHORTEST_ROUND_MS, either)
    assert (await ann.ask("tournament_open", **night))["state"] == "over"
    assert (await bob.ask("tournament_table", **night))["own"]["elapsed_ms"] > 30_000 + SHORTEST_ROUND_MS


async def test_a_season_adds_up_its_tournaments_and_its_champion_is_on_the_clubs_page(either):
    mod, ann, bob = await moderator_of(either), await either.client(), await either.client()
    series = {"series": (await plan(either, mod, repeat="weekly", season=2, public=True))["series"]}
    for wait, anns, bobs in ((HOUR, 3, 1), (7 * DAY - HOUR, 1, 2)):
        night = (await ann.ask("club"))["next"]
        night = next(each["tournament"] for each in night if each["series"])
        assert (await ann.ask("series", **series))["champion"] is None
        await later(wait, either)
        await round_to(either, ann, night, 1, anns)
        await round_to(either, bob, night, 1, bobs)
        await later(HOUR, either)

    shown = await bob.ask("series", **series)
    lines = [(each["player"]["id"], each["foundation_cards"], each["played"]) for each in shown["table"]]
    assert (lines, shown["champion"]["id"], shown["season"]) == (
        [(ann.player, 4, 2), (bob.player, 3, 2)],
        ann.player,
        1,
    )
    assert (await bob.ask("series", season=2, **series))["tournaments"] == [
        shown["next"] | {"starts_in_ms": ANY, "closes_in_ms": ANY}
    ]
    await mod.ask("mod_pin", text=" Bring  a <b>friend</b>.\r\nTea at six. ")
    club = await bob.ask("club")
    assert club["pinned"]["text"] == "Bring a <b>friend</b>.\nTea at six."
    assert [each["player"]["id"] for each in (*club["winners"], *club["champions"])] == [bob.player, *[ann.player] * 2]

    await bob.refused("forbidden", "series_stop", **series)
    assert (await mod.ask("series_stop", **series))["next"] is None
    await mod.ask("mod_pin")
    assert (await bob.ask("club"))["pinned"] is None


async def test_each_date_is_announced_once_by_two_nodes_and_missed_dates_are_skipped(start_local, postgres_url):
    nodes = [deal_known_cards(await start_local(postgres_url)) for _ in range(2)]
    ann = await nodes[0].client()
    first = await plan(nodes[0], ann, repeat="daily", time_zone="Asia/Tokyo")
    for wait in (HOUR, DAY, 3 * DAY):
        await later(wait, *nodes)
    shown = await ann.ask("series", series=first["series"])
    assert [(each["starts_at"] - first["starts_at"]) / DAY for each in shown["tournaments"]] == [0, 1, 2, 5]
    assert await nodes[0].faults() == []


@pytest.mark.parametrize("why", ["nobody comes", "its organiser is deleted"])
async def test_a_series_stops_by_itself(local, monkeypatch, why):
    monkeypatch.setattr(repeats, "UNATTENDED", 2)
    ann, bob = await local.client(), await local.client()
    series = (await plan(local, ann, repeat="daily"))["series"]
    if why == "its organiser is deleted":
        await ann.ask("delete_me")
    for wait in (HOUR, DAY, DAY, DAY):
        await later(wait, local)
    shown = await bob.ask("series", series=series)
    assert (shown["stopped"], len(shown["tournaments"])) == (True, 3 if why == "nobody comes" else 1)
    assert await local.faults() == []


async def test_the_dates_come_as_a_calendar_in_which_a_name_stays_text(local):
    ann, name = await local.client(), "Tea; cards, END:VEVENT"
    made = await plan(local, ann, repeat="weekly", name=name)
    events = Calendar.from_ical((await ann.ask("tournament_calendar", tournament=made["tournament"]))["text"]).events
    assert ({each["summary"] for each in events}, len({each["uid"] for each in events})) == ({name}, 26)
    assert (events[0].start.timestamp(), events[1].start - events[0].start) == (made["starts_at"] // 1000, timedelta(7))


async def test_what_cannot_be_scheduled(local):
    ann, now = await local.client(), local.now()
    sound = {"name": "Cup", "deals": 1, "starts_at": now + HOUR, "closes_at": now + 2 * HOUR}
    for wrong in (
        {"starts_at": now - 1},
        {"starts_at": now + 3 * HOUR},
        {"closes_at": None},
        {"starts_at": None, "live": True},
        {"repeat": "daily", "closes_at": now + 2 * DAY},
        {"repeat": "daily", "time_zone": "../Mars"},
    ):
        await ann.refused("bad_request", "tournament_create", **sound | wrong)
