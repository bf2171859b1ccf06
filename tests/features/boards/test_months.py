"""A month of daily deals: the standing, and trophies."""

from datetime import UTC, datetime

import pytest

from klondike.features.boards import months
from klondike.rules.deals import numbered, pack
from klondike.store.queries import deals
from klondike.store.upkeep import audit
from tests.support.lines import winning_line
from tests.support.moderators import PASSWORD, account, moderator_of


async def on(server, month, day, hour=12):
    """Moves to that day of 2100, and returns its deal, which is one that the test can win."""
    server.skip_to(datetime(2100, month, day, hour, tzinfo=UTC))
    deal = f"daily-2100-{month:02}-{day:02}"
    await server.store.write(deals.add, deals.Deal(deal, "daily", pack(numbered(80))))
    return deal


async def win(server, client, deal, *before, pace_ms=500):
    server.pace_ms = pace_ms
    view = await client.game(deal, *before, *winning_line(80))
    assert view["status"] == "won"
    return view


async def standing(client, **fields):
    table = await client.ask("daily_month", **fields)
    assert table["total"] == len(table["entries"])
    return [(each["rank"], each["player"]["name"], each["days"]) for each in table["entries"]]


async def record(client, **fields):
    return [tuple(month.values()) for month in (await client.ask("trophies", **fields))["months"]]


async def test_more_days_rank_higher_then_less_time_and_each_month_has_its_trophy(either, monkeypatch):
    monkeypatch.setattr(months, "DAYS_NEEDED", {"bronze": 1, "silver": 2, "gold": 3})
    ann, bob, cat = [await account(either, name) for name in ("Ann", "Bob", "Cat")]
    deal = await on(either, 1, 30)
    for client, pace_ms in (ann, 900), (bob, 700), (cat, 500):
        await win(either, client, deal, pace_ms=pace_ms)
    last = await on(either, 1, 31)
    first = await on(either, 2, 1, hour=11)  # It is still January in the far west.
    await win(either, ann, last)
    await win(either, ann, first)
    either.ahead_ms += 3_600_000
    await win(either, bob, last)

    for _ in range(2):
        assert await standing(cat, day="2100-01-05") == [(1, "Ann", 2), (2, "Cat", 1), (3, "Bob", 1)]
        assert await standing(cat) == [(1, "Ann", 1)]
        assert await standing(cat, draw=3) == []
        assert await record(cat, player=ann.player) == [("2100-02", 1, "bronze"), ("2100-01", 2, "silver")]
        assert await record(bob) == [("2100-01", 1, "bronze")]
        await either.store.write(audit.rebuild)
    monkeypatch.setattr(months, "LISTED", 1)
    table = await bob.ask("daily_month", day="2100-01-31")
    assert (len(table["entries"]), table["total"], table["own"]["rank"]) == (1, 3, 3)


async def test_a_hint_a_second_try_a_program_a_strike_and_a_bar_earn_nothing(local):
    deal, moderator = await on(local, 1, 1), await moderator_of(local)
    hinted, second, program, struck, barred = players = [await local.client() for _ in range(5)]
    await win(local, hinted, deal, {"do": "hint", "fair": True})
    await win(local, second, deal, "draw", "restart")
    await win(local, program, deal, pace_ms=0)
    game = (await win(local, struck, deal))["game"]
    await win(local, barred, deal)
    assert len(await standing(moderator)) == 2
    await moderator.ask("mod_strike", game=game, attempt=1)
    await moderator.ask("mod_bar", player=barred.player)
    assert await standing(moderator) == []
    assert [await record(moderator, player=each.player) for each in players] == [[]] * 5


@pytest.mark.parametrize("large", [0, 1000], ids=["cached", "fresh"])
async def test_days_follow_a_guest_who_signs_in_and_go_with_a_deleted_player(local, monkeypatch, large):
    monkeypatch.setattr(months, "LARGE", large)
    ann, bob, guest = await account(local, "Ann"), await account(local, "Bob"), await local.client()
    deal = await on(local, 1, 1)
    await win(local, bob, deal)
    await win(local, ann, deal, pace_ms=700)
    await win(local, guest, await on(local, 1, 2), pace_ms=900)
    assert [name for _, name, _ in await standing(ann)] == ["Bob", "Ann", guest.name]

    await guest.ask("sign_in", name="Ann", password=PASSWORD)
    assert await standing(ann) == [(1, "Ann", 2), (2, "Bob", 1)]
    assert await record(ann) == [("2100-01", 2, None)]
    await bob.ask("delete_me", password=PASSWORD)
    assert await standing(ann) == [(1, "Ann", 2)]
    await ann.refused("not_found", "trophies", player=bob.player)
    await ann.refused("bad_request", "daily_month", day="January")
