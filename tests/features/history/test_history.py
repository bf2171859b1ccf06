import base64
import json
import random
from datetime import UTC, datetime, timedelta, timezone

import pytest

from klondike.rules.deals import numbered, pack
from klondike.rules.formats import write_deal
from klondike.store.queries import deals
from tests.support.boards import any_legal
from tests.support.lines import winning_line
from tests.support.nodes import DAY


async def test_saved_games_are_paged_last_played_first_and_can_be_filtered(either):
    ann = await either.client()
    views = [await ann.game(deal) for deal in range(1, 66)]
    random.Random(1).shuffle(views)
    for number, view in enumerate(views):
        either.ahead_ms += 1000
        views[number] = await ann.play(view, "draw" if number % 2 else "resign")

    async def listed(**wanted):
        return [(each["game"], each["board"]) for each in await ann.pages("list_games", "games", **wanted)]

    expected = [(view["game"], view["board"]) for view in reversed(views)]
    assert await listed() == expected
    assert (await listed(status="finished"), await listed(status="unfinished")) == (expected[::2], expected[1::2])
    assert await listed(deal="0" + views[-1]["deal"], rules={"draw": 1}) == expected[:1]
    assert await listed(status="won") == await listed(rules={"draw": 3}) == []
    await ann.refused("bad_request", "list_games", after="9" * 40)


async def test_a_restart_keeps_a_win_on_its_shelves_and_untouched_deals_can_be_left_out(either):
    ann, line = await either.client(), winning_line(80)
    await ann.game(80, "hint", *line, "restart", "draw", "undo", *line, "restart")
    await ann.game(1, "draw", "restart", "draw")
    await ann.game(2)
    await ann.game(3, "restart", "resign")

    async def listed(**wanted):
        return sorted(int(each["deal"]) for each in await ann.pages("list_games", "games", **wanted))

    shelves = None, "unfinished", "finished", "won"
    assert [await listed(status=each) for each in shelves] == [[1, 2, 3, 80], [1, 2, 80], [3], []]
    assert [await listed(status=each, ever=True, begun=True) for each in shelves] == [[1, 80], [1], [1, 80], [80]]
    (won,), (tally,) = (await ann.ask("list_games", deal="80"))["games"], (await ann.ask("stats"))["options"]
    assert (won["wins"], won["best"]["attempt"], tally["wins"], tally["unfinished"]) == (2, 2, 2, 1)


async def test_a_saved_game_has_the_high_point_that_the_board_gets(either):
    ann = await either.client()
    view = await ann.game(1, "draw", "pause", "resume", "auto_move", "undo", "pause", "resume", "draw")
    (going,) = (await ann.ask("list_games"))["games"]
    await ann.play(view, "restart", "draw", "resign")
    (ended,), entry = (await ann.ask("list_games"))["games"], (await ann.ask("leaderboard", deal="1"))["own"]
    assert (going["foundation_cards"], going["high"]["foundation_cards"], going["best"]) == (0, 2, None)
    assert going["high"].items() <= entry.items()
    assert going["high"].items() <= ended["best"].items()
    results = (await ann.ask("game_info", game=view["game"]))["results"]
    assert (entry["pauses"], [each["pauses"] for each in results]) == (2, [2, 0])


async def test_a_replay_on_another_node_shows_each_version_as_it_was_played(start_local, database_url):
    ann, chance = await (await start_local(database_url)).client(), random.Random(2)
    views, actions = [await ann.game(5, draw=3)], [None]
    for number in range(280):
        actions.append({"do": "restart"} if number == 200 else any_legal(views[-1], chance))
        views.append(await ann.play(views[-1], actions[-1]))
    bob = await (await start_local(database_url)).client()
    steps = await bob.pages("replay", "steps", game=views[0]["game"])
    assert [step["action"] for step in steps] == actions
    assert [step["view"] for step in steps] == [
        {k: v for k, v in each.items() if k not in ("re", "hint")} for each in views
    ]


async def test_a_replay_marks_the_final_line_and_can_keep_to_one_attempt(local):
    ann = await local.client()
    view = await ann.game(1, "draw", "draw", "undo", "auto_move", "undo", "redo", "restart", "draw")
    steps = await ann.pages("replay", "steps", game=view["game"])
    assert [step["version"] for step in steps if step["final"]] == [1, 2, 7, 8, 9]
    assert await ann.pages("replay", "steps", game=view["game"], attempt=2) == steps[7:]
    await ann.refused("not_found", "replay", game=view["game"], attempt=3)
    points = (await ann.ask("progress", game=view["game"]))["points"]
    assert [point[1:] for point in points[3:]] == [[2, 0, 21], [4, 2, 19], [4, 0, 21], [6, 2, 19]]


async def test_statistics_keep_options_and_unfinished_games_apart(either):
    either.pace_ms = 500
    ann, line, times = await either.client(), winning_line(80), []
    for minutes in (1, 4, None, 2):
        view = await ann.game(80, line[0])
        either.ahead_ms += 60_000 * (minutes or 1)
        view = await ann.play(view, *(line[1:] if minutes else ["resign"]))
        times += [view["elapsed_ms"]] * bool(minutes)
    await ann.game(1, "draw", draw=3)
    await ann.game(2)
    one, three = (await ann.ask("stats"))["options"]
    figures = ("games", "wins", "unfinished", "streak", "best_streak", "best_ms", "median_ms")
    assert [one[name] for name in figures] == [4, 3, 0, 1, 2, min(times), sorted(times)[1]]
    assert [three[name] for name in figures] == [0, 0, 1, 0, 0, None, None]
    assert [each["won"] for each in one["recent"]] == [True, True, False, True]


async def test_statistics_keep_wins_with_hints_apart(local):
    ann = await local.client()
    local.pace_ms = 500
    for hints in (0, 1, 0):
        await ann.game(80, *["hint"] * hints, *winning_line(80))
    (tally,) = (await ann.ask("stats"))["options"]
    assert [(each["wins"], each["streak"]) for each in (tally, tally["unaided"])] == [(3, 3), (2, 1)]
    assert [each["hinted"] for each in tally["recent"]] == [False, True, False]


async def test_a_programs_win_earns_no_time_score_or_streak(local):
    local.skip_to_noon()
    ann = await local.client()
    deal = (await ann.ask("daily"))["deal"]
    await local.store.write(deals.add, deals.Deal(deal, "daily", pack(numbered(80))))

    async def after_a_win():
        view = await ann.game(deal, *winning_line(80))
        (tally,), calendar = (await ann.ask("stats"))["options"], await ann.ask("daily")
        day = [calendar["days"][0][name] for name in ("won", "on_the_day", "unaided", "program")]
        return view, tally, [calendar["streak"], *day]

    _, tally, day = await after_a_win()
    assert [tally[name] for name in ("wins", "program_wins", "streak", "best_ms", "best_scores")] == [1, 1, 0, None, []]
    assert (tally["unaided"]["wins"], day) == (0, [0, True, False, False, True])
    local.pace_ms = 500
    view, tally, day = await after_a_win()
    assert (tally["best_ms"], tally["unaided"]["best_ms"]) == (view["elapsed_ms"], view["elapsed_ms"])
    assert ([each["program"] for each in tally["recent"]], day) == ([True, False], [1, True, True, True, False])


async def test_best_scores_and_the_bankroll_go_by_each_games_own_scoring(either):
    either.pace_ms, vegas = 500, {"scoring": "vegas", "passes": None}
    ann, line = await either.client(), winning_line(80)
    timed = await ann.game(80, *line, scoring="timed")
    await ann.game(80, *line, **vegas)  # +208
    await ann.game(1, "auto_move", "undo", "restart", "draw", "restart", "draw", **vegas)  # -42, -52, and a stake
    await ann.game(2, **vegas)  # Only dealt.
    await ann.game(1, "hint", "auto_move", "restart", **vegas)  # A hint spares no loss,
    await ann.game(80, "hint", *line, **vegas)  # and forfeits a gain.
    tallies = (await ann.ask("stats"))["options"]
    assert [(each["bankroll"], [best["score"] for best in each["best_scores"]]) for each in tallies] == [
        (208 - 42 - 52 - 52 - 42, [208, -42]),
        (None, [timed["score"]]),
    ]
    assert timed["score"] > timed["high"]["score"]


async def test_two_nodes_agree_on_the_daily_deal_and_another_server_does_not(start_local, postgres_url, sqlite_url):
    servers = [await start_local(url) for url in (postgres_url, postgres_url, sqlite_url)]
    for server in servers:
        server.skip_to_noon()
    clients = [await server.client() for server in servers]
    deal = (await clients[0].ask("daily"))["deal"]
    ids = [await each.send("new_game", deal=deal) for each in clients]
    one, two, elsewhere = [(await each.reply(id))["board"] for each, id in zip(clients, ids, strict=True)]
    assert one == two != elsewhere


async def test_todays_games_open_with_a_result_or_with_tomorrow(local):
    local.skip_to_noon()
    ann, bob, cat = [await local.client() for _ in range(3)]
    deal = (await ann.ask("daily"))["deal"]
    game = (await ann.game(deal, "draw"))["game"]
    await ann.ask("replay", game=game)
    view = await bob.game(deal, "draw")
    for kind in ("replay", "watch"):
        await bob.refused("forbidden", kind, game=game)
    await bob.play(view, "resign")
    await bob.ask("replay", game=game)
    assert (await cat.ask("game_info", game=game))["closed"]
    local.ahead_ms += DAY
    await cat.ask("replay", game=game)


@pytest.mark.parametrize(
    ("deal", "code"),
    [("daily-2999-01-01", "forbidden"), ("daily-2001-01-01", "not_found"), ("daily-2026-13-40", "bad_request")],
)
async def test_only_the_servers_own_days_have_a_deal(local, deal, code):
    await (await local.client()).refused(code, "new_game", deal=deal)


async def test_a_streak_counts_days_won_on_the_day(either):
    either.skip_to_noon()
    either.pace_ms = 500
    ann, ids, streaks = await either.client(), [], []
    for wins in ([0], [1], [], [2, 3], []):
        ids.append((await ann.ask("daily"))["deal"])
        await either.store.write(deals.add, deals.Deal(ids[-1], "daily", pack(numbered(80))))
        for day in wins:
            await ann.game(ids[day], *winning_line(80))
        streaks.append((calendar := await ann.ask("daily"))["streak"])
        either.ahead_ms += DAY
    assert (streaks, calendar["best_streak"]) == ([1, 2, 2, 1, 1], 2)
    assert [(day["won"], day["on_the_day"]) for day in calendar["days"]] == [(True, n != 2) for n in range(4)]


async def test_a_streak_stands_while_yesterdays_deal_can_still_continue_it(local):
    local.pace_ms = 500
    ann, afternoon = await local.client(), datetime.now(timezone(timedelta(hours=9))).replace(hour=15)
    first, second, third = (afternoon + timedelta(days=number) for number in (1, 2, 3))
    for day in (first, second):
        await local.store.write(deals.add, deals.Deal(f"daily-{day.date()}", "daily", pack(numbered(80))))
    local.skip_to(first)
    await ann.game(f"daily-{first.date()}", *winning_line(80))
    local.skip_to(third)
    assert (await ann.ask("daily", today=str(third.date())))["streak"] == 1
    await ann.game(f"daily-{second.date()}", *winning_line(80))
    assert (await ann.ask("daily", today=str(third.date())))["streak"] == 2


@pytest.mark.parametrize("offset", [-8, 13], ids=["Los Angeles", "Auckland"])
async def test_a_streak_follows_the_players_own_date_morning_and_evening(local, offset):
    local.pace_ms = 500
    ann, zone = await local.client(), timezone(timedelta(hours=offset))
    midnight = datetime.now(zone).replace(hour=0, minute=0)
    for number, hour in enumerate([7, 22, 7, 22], start=1):
        local.skip_to(moment := midnight + timedelta(days=number, hours=hour))
        today = moment.date().isoformat()
        await local.store.write(deals.add, deals.Deal(f"daily-{today}", "daily", pack(numbered(80))))
        await ann.game(
            (await ann.ask("daily", today=today))["deal"],
            *[{"do": "hint", "fair": True}] * (number == 2),
            *winning_line(80),
        )
        calendar = await ann.ask("daily", today=today)
        assert (calendar["today"], calendar["streak"]) == (today, number)
    assert [day["unaided"] for day in calendar["days"]] == [True, False, True, True]


async def test_a_date_is_todays_from_its_first_midnight_on_earth_to_its_last(local):
    ann, bob, minute = await local.client(), await local.client(), timedelta(minutes=1)
    start = datetime.now(UTC).replace(hour=0, minute=0, second=0) + timedelta(days=3)
    today, deal = start.date().isoformat(), f"daily-{start.date()}"
    local.skip_to(start - timedelta(hours=14) - minute)
    await ann.refused("forbidden", "new_game", deal=deal)
    assert (await ann.ask("daily", today=today))["today"] < today
    local.skip_to(start - timedelta(hours=14) + minute)
    game = (await ann.game(deal, "draw"))["game"]
    assert (await ann.ask("daily"))["today"] < (await ann.ask("daily", today=today))["today"] == today
    await bob.refused("forbidden", "replay", game=game)
    local.skip_to(start + timedelta(hours=36) - minute)
    await bob.refused("forbidden", "replay", game=game)
    local.skip_to(start + timedelta(hours=36) + minute)
    await bob.ask("replay", game=game)
    await ann.refused("bad_request", "daily", today="Tuesday")


async def test_a_server_founded_in_the_californian_evening_has_that_evenings_deal(local):
    local.skip_to(datetime(2100, 1, 2, 3, tzinfo=UTC))
    local.store.founded_at, ann = local.now(), await local.client()
    calendar = await ann.ask("daily", today="2100-01-01")
    assert (await ann.game(calendar["deal"]))["deal"] == f"daily-{calendar['first_day']}" == "daily-2100-01-01"
    await ann.refused("not_found", "new_game", deal="daily-2099-12-31")


async def test_an_imported_deal_is_known_and_never_matched_to_another(local):
    ann, text = await local.client(), write_deal(numbered(1), "board")
    pasted = await ann.ask("import_deal", text=text)
    saved = await ann.ask("import_deal", file=base64.b64encode(text.encode("utf-16")).decode())
    assert (pasted["kind"], pasted["known"]) == ("imported", True)
    assert len({pasted["deal"], saved["deal"], "1"}) == 3
    assert (await ann.game(saved["deal"]))["board"] == (await ann.game(1))["board"]
    assert "missing" in (await ann.refused("bad_request", "import_deal", text=text[:-3]))["message"]
    await ann.refused("bad_request", "import_deal", file="nöt base64")


async def test_an_export_is_for_the_owner_of_an_ended_attempt_and_shows_the_deal(local):
    ann = await local.client()
    view = await ann.game(1, "draw")
    await ann.refused("forbidden", "export", game=view["game"])
    view = await ann.play(view, "restart", "auto_move")
    await ann.refused("forbidden", "export", game=view["game"], attempt=2)
    await (await local.client()).refused("forbidden", "export", game=view["game"])
    header, *lines = map(json.loads, (await ann.ask("export", game=view["game"]))["text"].splitlines())
    assert (header["cards"], [line["action"]["do"] for line in lines]) == (list(numbered(1)), ["draw", "restart"])
    await ann.play(view, "resign")
    assert (await ann.ask("leaderboard", deal="1", board="best"))["own"]["assisted"]
