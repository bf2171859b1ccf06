"""Tournaments, from the form to the final table."""

import asyncio
import csv
import io
from unittest.mock import AsyncMock

import pytest

from klondike.features.tournaments import tables
from klondike.runtime.limits import Limits
from klondike.store import budget
from klondike.store.queries import players
from klondike.store.upkeep import audit
from tests.support.client import playing
from tests.support.contests import announce, deal_known_cards, give_up_with, round_to, send_home
from tests.support.damage import garbling, tamper
from tests.support.moderators import PASSWORD, account, moderator_of
from tests.support.nodes import DAY
from tests.support.servers import eventually


@pytest.fixture
def either(either):
    return deal_known_cards(either)


@pytest.fixture
def local(local):
    return deal_known_cards(local)


async def table(client, tournament, **fields):
    entries = await client.pages("tournament_table", "entries", tournament=tournament, **fields)
    people = sum(not entry["program"] for entry in entries)
    assert [entry["rank"] for entry in entries] == [*range(1, people + 1), *[None] * (len(entries) - people)]
    return [(entry["player"]["id"], entry["foundation_cards"]) for entry in entries]


async def test_the_table_adds_up_cards_and_then_time(either, monkeypatch):
    monkeypatch.setattr(tables, "ENTRIES_PER_PAGE", 2)
    ann, bob, cat, dan = [await either.client() for _ in range(4)]
    night = await announce(either, ann)
    await round_to(either, ann, night, 1, 3, pace_ms=30_000)
    await round_to(either, bob, night, 2, 3)
    for number in (2, 1):
        await round_to(either, cat, night, number, 2)
    await dan.ask("tournament_play", tournament=night, round=1)
    assert await table(ann, night) == [(cat.player, 4), (bob.player, 3), (ann.player, 3), (dan.player, 0)]
    page = await ann.ask("tournament_table", tournament=night)
    assert (page["total"], page["own"]["rank"]) == (4, 3)
    assert [(each["round"], each["game"]) for each in page["entries"][0]["rounds"]] == [(1, None), (2, None)]
    await tamper(either, "DELETE FROM entrants", "DELETE FROM tournaments")
    await either.store.write(audit.rebuild)
    assert await ann.ask("tournament_table", tournament=night, id=page["re"]) == page


async def test_a_round_is_played_once_under_the_bans_of_a_race(either):
    ann = await either.client()
    night, tab = await announce(either, ann), await either.client(ann.token)
    view, same = await asyncio.gather(*(each.ask("tournament_play", tournament=night, round=1) for each in (ann, tab)))
    assert view["game"] == same["game"]
    for action in ("restart", "pause", "hint"):
        await ann.refused("illegal_action", "play", **playing(view, action))
    view = await give_up_with(either, ann, view, 1)
    await ann.refused("illegal_action", "play", **playing(view, "restart"))
    assert (await ann.ask("tournament_play", tournament=night, round=1))["status"] == "resigned"
    for number in (0, 3):
        await ann.refused("bad_request", "tournament_play", tournament=night, round=number)


async def test_deals_and_games_open_when_the_organiser_closes_it(either):
    ann, bob = await either.client(), await either.client()
    night = await announce(either, ann)
    ended = await round_to(either, bob, night, 1, 1)
    await send_home(either, bob, await bob.ask("tournament_play", tournament=night, round=2), 2)
    for client in (ann, bob):
        await client.refused("forbidden", "new_game", deal=ended["deal"])
        for kind in ("watch", "replay", "export"):
            await client.refused("forbidden", kind, game=ended["game"])
    await bob.refused("forbidden", "review", game=ended["game"], attempt=1)
    await bob.refused("forbidden", "practice", game=ended["game"], attempt=1, version=1)
    assert [game["actions"] for game in (await bob.ask("my_data"))["games"]] == [None, None]
    assert (await bob.ask("tournament_open", tournament=night))["deal_ids"] is None

    await bob.refused("forbidden", "tournament_close", tournament=night)
    closed = await ann.ask("tournament_close", tournament=night)
    assert (closed["state"], closed["deal_ids"][0]) == ("over", ended["deal"])
    await bob.push("game", lambda view: view["status"] == "timed_out")
    await bob.push("tournament_changed")
    assert await table(ann, night) == [(bob.player, 3)]
    await ann.ask("replay", game=ended["game"])
    await ann.ask("new_game", deal=ended["deal"])
    await ann.refused("illegal_action", "tournament_play", tournament=night, round=1)
    assert (await ann.ask("tournament_close", tournament=night))["state"] == "over"


async def test_another_node_ends_a_round_and_the_tournament_by_the_clock(start_local, postgres_url):
    one, other = [deal_known_cards(await start_local(postgres_url)) for _ in range(2)]
    ann = await one.client()
    night = await announce(one, ann, minutes=180)
    view = await send_home(one, ann, await ann.ask("tournament_play", tournament=night, round=1), 2)
    assert view["contest"]["limit_ms"] <= 3_600_000
    await ann.ask("tournament_open", tournament=night)
    other.ahead_ms += DAY
    while (await ann.ask("tournament_open", tournament=night))["state"] != "over":
        await asyncio.sleep(0.1)
    await ann.push("tournament_changed")
    assert await table(ann, night) == [(ann.player, 2)]
    assert await one.faults() == []


async def test_no_round_begins_behind_a_close(either, monkeypatch):
    ann, bob, append = await either.client(), await either.client(), either.store.log.append
    night = await announce(either, ann)

    async def close_first(*states, **options):
        monkeypatch.setattr(either.store.log, "append", append)
        await ann.ask("tournament_close", tournament=night)
        await append(*states, **options)

    monkeypatch.setattr(either.store.log, "append", close_first)
    await bob.refused("illegal_action", "tournament_play", tournament=night, round=1)
    assert (await bob.ask("list_games"))["games"] == []


async def test_the_organiser_removes_a_player_and_downloads_names_as_text(local):
    ann, bob, cat = [await local.client() for _ in range(3)]
    night = await announce(local, ann)
    await bob.ask("rename", name='=1+1,"é"')
    played = await round_to(local, bob, night, 2, 2)
    await send_home(local, cat, await cat.ask("tournament_play", tournament=night, round=1), 3)
    await bob.refused("forbidden", "tournament_remove", tournament=night, player=cat.player)
    await bob.refused("forbidden", "tournament_csv", tournament=night)
    await ann.refused("not_found", "tournament_remove", tournament=night, player=ann.player)
    await ann.ask("tournament_remove", tournament=night, player=cat.player)
    await cat.push("game", lambda view: view["status"] == "timed_out")
    await cat.refused("forbidden", "tournament_play", tournament=night, round=2)
    text = (await ann.ask("tournament_csv", tournament=night))["text"]
    header, row = csv.reader(io.StringIO(text.encode().decode("utf-8-sig")))
    time = str(played["high"]["elapsed_ms"])
    assert header[:7] == ["rank", "player", "cards", "milliseconds", "program", "round 1 cards", "round 1 milliseconds"]
    assert row == ["1", '\'=1+1,"é"', "2", time, "no", "", "", "2", time, "no", bob.player]
    assert header[-2:] == ["account", "player id"]


async def test_a_large_table_waits_its_turn_among_long_readings(local, monkeypatch):
    monkeypatch.setattr(budget, "SHORT", 1)
    night = await announce(local, ann := await local.client())
    await ann.ask("tournament_play", tournament=night, round=1)
    async with local.store.budget.turn(2):
        id = await ann.send("tournament_csv", tournament=night)
        await eventually(lambda: local.node.registries()["reading_queue"] == 1)
    assert ann.name in (await ann.reply(id))["text"]


async def test_the_page_the_list_and_the_spreadsheet_give_one_table(local):
    ann, script, bob = [await local.client() for _ in range(3)]
    night = await announce(local, ann)
    await round_to(local, ann, night, 1, 1)
    await round_to(local, bob, night, 1, 2)
    view, clock = await script.ask("tournament_play", tournament=night, round=1), local.now()
    local.node.context.game_clock.now = lambda game: clock
    await give_up_with(local, script, view, 20, pace_ms=0)
    await local.store.write(players.change, bob.player, barred=True)
    assert await table(ann, night) == [(ann.player, 1), (script.player, 20)]
    assert await table(ann, night, programs=False) == [(ann.player, 1)]
    assert (await ann.ask("tournament_table", tournament=night))["left_off"] == [{"player": None, "why": "barred"}]
    assert [each["players"] for each in (await ann.ask("list_tournaments"))["own"]] == [1]
    _, *rows = csv.reader(io.StringIO((await ann.ask("tournament_csv", tournament=night))["text"]))
    assert [(row[0], row[-1]) for row in rows] == [("1", ann.player), ("", script.player)]


async def test_once_it_is_over_only_a_moderator_changes_the_table_and_it_shows(either):
    mod, ann, bob = await moderator_of(either), await either.client(), await either.client()
    night = {"tournament": await announce(either, ann)}
    await round_to(either, ann, night["tournament"], 1, 1)
    await round_to(either, bob, night["tournament"], 1, 2)
    assert not (await ann.ask("tournament_close", **night))["may_remove"]
    await ann.refused("forbidden", "tournament_remove", player=bob.player, **night)

    await mod.ask("tournament_remove", player=bob.player, reason="Two entries", **night)
    (gone,) = (await ann.ask("tournament_table", **night))["left_off"]
    assert (gone["player"]["id"], gone["why"], await table(ann, **night)) == (
        bob.player,
        "moderator",
        [(ann.player, 1)],
    )
    await mod.ask("tournament_remove", player=bob.player, removed=False, **night)
    assert await table(ann, **night) == [(bob.player, 2), (ann.player, 1)]
    assert [each["act"] for each in (await mod.ask("mod_log"))["acts"][:2]] == ["reinstate_entrant", "remove_entrant"]


async def test_the_list_is_paged_and_a_moderator_can_unlist(either, monkeypatch):
    async def names():
        return [each["name"] for each in await mod.pages("list_tournaments", "public") if each["organiser"]]

    monkeypatch.setattr("klondike.features.tournaments.view.LISTED", 2)
    mod, spammer, ann = await moderator_of(either), await either.client(), await either.client()
    spam = [await announce(either, spammer, deals=1, name="Spam", public=True) for _ in range(3)]
    await round_to(either, ann, await announce(either, ann, deals=1, hours=2, public=True), 1, 1)
    assert await names() == ["Club night", "Spam", "Spam", "Spam"]
    await mod.ask("mod_unlist", tournament=spam[0])
    assert await names() == ["Club night", "Spam", "Spam"]
    assert (await ann.ask("tournament_open", tournament=spam[0]))["unlisted"]


@pytest.mark.parametrize("deleted", [False, True])
async def test_a_barred_organisers_title_stays_off_the_list(either, deleted):
    mod, rude = await moderator_of(either), await either.client()
    await announce(either, rude, deals=1, public=True)
    await account(either, "Rude")
    await mod.ask("mod_bar", player=(await rude.sign_in("Rude", PASSWORD)).player)
    if deleted:
        await (await either.client(rude.token)).ask("delete_me", password=PASSWORD)
    assert [each["organiser"] for each in (await mod.ask("list_tournaments"))["public"]] == [None]


async def test_a_crowd_that_lists_tournaments_has_the_weekly_deals_made_once(local, monkeypatch):
    dealer, crowd = local.node.deals.dealer, [await local.client() for _ in range(8)]
    monkeypatch.setattr(dealer, "secret", AsyncMock(wraps=dealer.secret))
    lists = await asyncio.gather(*(each.ask("list_tournaments") for each in crowd))
    assert ([len(each["public"]) for each in lists], dealer.secret.call_count) == ([1] * 8, 5)


async def test_after_a_sign_in_the_accounts_rounds_stand_and_the_guests_fill_the_gaps(either):
    home, phone = await either.client(), await either.client()
    await home.ask("register", name="Ann", password=PASSWORD)
    night = await announce(either, phone)
    await round_to(either, phone, night, 1, 4)
    await round_to(either, home, night, 1, 1)
    view = await phone.ask("tournament_play", tournament=night, round=2)
    await phone.sign_in("Ann", PASSWORD)
    await give_up_with(either, phone, view, 2)
    assert await table(home, night) == [(home.player, 3)]
    (own,) = (await home.ask("my_data"))["tournaments"]
    assert (own["name"], own["organised"], len(own["rounds"])) == ("Club night", True, 2)
    assert [each["tournament"] for each in (await home.ask("list_tournaments"))["own"]] == [night]
    assert (await home.ask("tournament_close", tournament=night))["organiser"]["name"] == "Ann"


@pytest.mark.parametrize("removed", [False, True])
async def test_a_sign_in_changes_no_finished_table(local, removed):
    organiser, home, phone = await local.client(), await account(local, "Ann"), await local.client()
    night = await announce(local, organiser)
    await round_to(local, phone, night, 2, 3)
    await round_to(local, home, night, 1, 1)
    if removed:
        await organiser.ask("tournament_remove", tournament=night, player=phone.player)
    await organiser.ask("tournament_close", tournament=night)
    before = await table(home, night)
    await phone.sign_in("Ann", PASSWORD)
    assert (await table(home, night), await local.faults()) == (before, [])
    assert (home.player, 1) in before


async def test_a_sign_in_ends_a_round_that_no_longer_counts(local):
    home, phone = await local.client(), await local.client()
    await home.ask("register", name="Ann", password=PASSWORD)
    night = await announce(local, home)
    await round_to(local, home, night, 1, 1)
    later = await send_home(local, phone, await phone.ask("tournament_play", tournament=night, round=1), 2)
    await phone.sign_in("Ann", PASSWORD)
    assert (await phone.ask("open_game", game=later["game"]))["status"] == "timed_out"
    assert await table(home, night) == [(home.player, 1)]


async def test_a_tournament_goes_on_without_its_deleted_organiser(either):
    ann, bob = await either.client(), await either.client()
    night = await announce(either, ann)
    await round_to(either, ann, night, 1, 2)
    await ann.ask("tournament_play", tournament=night, round=2)
    await ann.ask("delete_me")
    await round_to(either, bob, night, 1, 1)
    assert await table(bob, night) == [(ann.player, 2), (bob.player, 1)]
    assert (await bob.ask("tournament_table", tournament=night))["entries"][0]["player"]["name"] is None
    assert (await bob.ask("tournament_open", tournament=night))["organiser"]["name"] is None


async def test_a_damaged_game_does_not_keep_a_tournament_open(local):
    ann, bob = await local.client(), await local.client()
    night = await announce(local, ann)
    broken = await ann.ask("tournament_play", tournament=night, round=1)
    await send_home(local, bob, await bob.ask("tournament_play", tournament=night, round=1), 1)
    await tamper(local, garbling(f"game/{broken['game']}"))
    assert (await ann.ask("tournament_close", tournament=night))["state"] == "over"
    assert await table(ann, night) == [(bob.player, 1), (ann.player, 0)]


async def test_there_is_one_weekly_tournament_however_many_nodes(start_local, postgres_url):
    nodes = [deal_known_cards(await start_local(postgres_url)) for _ in range(2)]
    for node in nodes:
        node.skip_to_noon()
    nodes[1].ahead_ms = nodes[0].ahead_ms
    ann, bob = [await node.client() for node in nodes]
    await announce(nodes[0], ann)
    lists = await asyncio.gather(ann.ask("list_tournaments"), bob.ask("list_tournaments"))
    (weekly,), (same,) = (each["public"] for each in lists)
    assert (weekly["tournament"], weekly["organiser"]) == (same["tournament"], None)
    assert weekly["closes_at"] % (7 * DAY) == 4 * DAY  # 1970 began on a Thursday.
    await ann.refused("forbidden", "tournament_close", tournament=weekly["tournament"])
    nodes[1].ahead_ms += 7 * DAY
    following = {each["tournament"]: each for each in (await bob.ask("list_tournaments"))["public"]}
    del following[weekly["tournament"]]
    ((closes_at, rules),) = [(each["closes_at"], each["rules"]) for each in following.values()]
    assert (closes_at - weekly["closes_at"], rules == weekly["rules"]) == (7 * DAY, False)


async def test_what_cannot_be_announced(start_local):
    server = deal_known_cards(await start_local(limits=Limits.lifted()._replace(tournaments=1)))
    ann, sound = await server.client(), {"name": " =Club  night ", "deals": 1, "closes_at": server.now() + DAY}
    wrong = {"name": ["", "x" * 65], "deals": [0, 21], "closes_at": [server.now(), server.now() + 91 * DAY, 10**30]}
    for field, values in wrong.items():
        for value in values:
            await ann.refused("bad_request", "tournament_create", **sound | {field: value})
    made = [await ann.ask("tournament_create", id="once", **sound) for _ in range(2)]
    assert [(each["tournament"], each["name"]) for each in made] == [(made[0]["tournament"], "=Club night")] * 2
    await ann.refused("rate_limited", "tournament_create", **sound)
