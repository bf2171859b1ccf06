from klondike.features.accounts.moderators import Actor
from klondike.node import Node
from klondike.runtime.context import Context
from klondike.runtime.limits import Limits
from klondike.store import Store
from klondike.store.databases import database_at
from klondike.store.queries import accounts
from klondike.store.upkeep import audit
from tests.support.client import REQUESTS
from tests.support.contests import deal_known_cards, stop_the_clock
from tests.support.moderators import PASSWORD, account, moderator_of
from tests.support.nodes import DAY
from tests.support.servers import eventually


async def logged(mod):
    """In the order of their doing, without the appointment."""
    acts = (await mod.pages("mod_log", "acts"))[-2::-1]
    return [(each["act"], each["player"] and each["player"]["name"], each["detail"]) for each in acts]


async def tournament_by(server, client):
    return (await client.ask("tournament_create", name="Cup", deals=2, closes_at=server.now() + DAY))["tournament"]


async def test_only_a_moderator_moderates_and_never_another_moderator(local):
    mod, other, ann = await moderator_of(local), await moderator_of(local, "Other"), await account(local, "Ann")
    fields = {"player": ann.player, "name": "X", "game": (await ann.game(1, "draw", "resign"))["game"], "invite": "x"}
    fields["tournament"] = "x"
    for kind in (kind for kind in REQUESTS if kind.startswith("mod_")):
        await ann.refused("forbidden", kind, **fields)

    former_guest = await local.client()
    alias = former_guest.player
    await former_guest.sign_in("Other", PASSWORD)
    for kind in ("mod_reset_password", "mod_rename", "mod_bar"):
        for player in (other.player, alias, mod.player):
            await mod.refused("forbidden", kind, player=player, name="X")
    assert await logged(mod) == [("appoint", "Other", "")]

    await local.node.moderation.discipline.appoint(other.player, False)
    assert await other.closed() == 1008
    await (await local.client(other.token)).refused("forbidden", "mod_log")


async def test_a_moderator_finds_renames_and_resets_once_for_each_request(either, mod):
    ann, emile = await account(either, "Ann"), await either.client()
    await emile.ask("rename", name="Émile 100%")
    for search, found in [("émile", [emile]), ("%", [emile]), ("ANN", [ann]), (ann.player, [ann]), ("_", [])]:
        members = (await mod.ask("mod_players", search=search))["members"]
        assert [each["player"]["id"] for each in members] == [each.player for each in found]

    await mod.refused("name_taken", "mod_rename", player=emile.player, name="ann")
    await mod.ask("mod_rename", id="rename", player=emile.player, name="Polite")
    assert (await emile.push("renamed"))["player"] == {"id": emile.player, "name": "Polite", "account": False}
    await emile.ask("rename", name="Mine")
    await either.node.accounts.sessions.dismiss_revoked()
    await emile.ask("ping")
    assert [push["type"] for push in emile.pushes] == ["renamed", "notices"]
    await mod.ask("mod_rename", id="rename", player=emile.player, name="Polite")
    await mod.refused("bad_request", "mod_reset_password", player=emile.player)

    reset = await mod.ask("mod_reset_password", id="reset", player=ann.player)
    assert await ann.closed() == 1008
    ann = await (await either.client(hello=False)).sign_in("Ann", reset["password"])
    assert await mod.ask("mod_reset_password", id="reset", player=ann.player) == reset
    await either.client(ann.token)
    assert await logged(mod) == [("rename", "Mine", "Émile 100%"), ("reset_password", "Ann", "")]

    (own,) = (await emile.ask("my_data"))["moderation"]
    assert (own["act"], own["by_me"], own["detail"]) == ("rename", False, "Émile 100%")
    assert "Émile" not in str(await mod.ask("my_data"))
    await emile.ask("delete_me")
    assert (await logged(mod))[0] == ("rename", None, "")

    await mod.ask("mod_invite", label="My family")
    other = await moderator_of(either, "Other")
    await mod.ask("delete_me", password=PASSWORD)
    (left,) = (await other.ask("mod_invitations"))["invitations"]
    assert (left["state"], left["label"], left["maker"]["name"]) == ("revoked", "", None)
    assert "My family" not in str(await other.ask("mod_log"))


async def test_a_struck_result_leaves_the_boards_for_good_and_the_next_best_stands(either, mod):
    async def boards():
        found = [await mod.ask("leaderboard", deal="1", board=board) for board in ("first", "best")]
        return [[entry["game"] for entry in board["entries"]] for board in found]

    guest = await either.client()
    best = (await guest.game(1, "auto_move", "resign"))["game"]
    poor, middling = [(await guest.game(1, *["draw"] * draws, "resign"))["game"] for draws in (3, 1)]
    assert await boards() == [[best], [best]]
    assert best in [each["game"] for each in (await mod.ask("mod_results", player=guest.player))["results"]]

    await mod.refused("not_found", "mod_strike", game=best, attempt=2)
    for _ in range(2):
        await mod.ask("mod_strike", game=best)
    first, (standing,) = await boards()
    assert first == []
    await mod.ask("mod_strike", game=standing)
    remaining = [[], list({poor, middling} - {standing})]
    assert await boards() == remaining

    await account(either, "Ann")
    await guest.sign_in("Ann", PASSWORD)
    assert (await either.store.write(audit.rebuild)).faults == []
    assert await boards() == remaining
    await mod.ask("mod_strike", game=remaining[1][0])
    assert await boards() == [[], []]
    assert await logged(mod) == [("strike", "Ann", "1")] * 3


async def test_a_bar_disconnects_on_every_node_and_ends_all_competing(start_local, database_url, monkeypatch):
    monkeypatch.setattr("klondike.features.accounts.RECHECK_SECONDS", 3600)
    here = await start_local(database_url)
    there = await start_local(database_url) if database_url.startswith("postgres") else here
    mod, rude = await moderator_of(here), await there.client()
    tab = await here.client(rude.token)
    lobby, cup = (await mod.ask("race_create"))["race"], await tournament_by(here, mod)
    await rude.ask("race_join", race=lobby)
    round_one, own = await rude.ask("tournament_play", tournament=cup, round=1), await tournament_by(there, rude)

    await mod.ask("mod_bar", player=rude.player)
    assert [await rude.closed(), await tab.closed()] == [1008, 1008]
    assert len((await mod.ask("race_open", race=lobby))["racers"]) == 1
    assert [each["player"]["id"] for each in (await mod.ask("mod_players", barred=True))["members"]] == [rude.player]

    back = await there.client(hello=False)
    assert (await back.ask("hello", token=rude.token))["barred"]
    assert (await back.ask("open_game", game=round_one["game"]))["status"] != "playing"
    for kind, fields in {
        "rename": {"name": "Fresh"},
        "register": {"name": "Fresh", "password": PASSWORD},
        "race_create": {},
        "race_join": {"race": lobby},
        "duel": {"draw": 1},
        "tournament_play": {"tournament": cup, "round": 2},
        "tournament_close": {"tournament": own},
        "tournament_remove": {"tournament": own, "player": mod.player},
    }.items():
        await back.refused("forbidden", kind, **fields)
    await back.game(1, "draw")

    await mod.ask("mod_bar", player=rude.player, barred=False)
    assert await back.closed() == 1008
    await (await there.client(rude.token)).ask("race_join", race=lobby)
    assert [act for act, *_ in await logged(mod)] == ["bar", "unbar"]
    assert await here.faults() == []


async def test_a_barred_guest_stays_behind_at_a_sign_in_and_the_account_is_untouched(local):
    mod, ann, rude = await moderator_of(local), await account(local, "Ann"), await local.client()
    await rude.game(1, "draw", "resign")
    await mod.ask("mod_bar", player=rude.player)
    shared = await (await local.client(rude.token)).sign_in("Ann", PASSWORD)
    assert (shared.welcome["barred"], (await ann.ask("list_games"))["games"]) == (False, [])
    assert (await local.client(rude.token)).welcome["barred"]


async def test_a_player_is_told_what_was_done_and_why_until_they_have_seen_it(either, mod):
    ann = await account(either, "Rude word")
    game = (await ann.game(1, "draw", "resign"))["game"]
    await mod.refused("bad_request", "mod_rename", player=ann.player, name="Ann", reason="x" * 201)
    await mod.ask("mod_rename", player=ann.player, name="Ann", reason=" Children\nplay here ")
    (renamed,) = (await ann.push("notices"))["notices"]
    assert (renamed["act"], renamed["detail"], renamed["reason"]) == ("rename", "Rude word", "Children play here")
    await ann.close()
    await mod.ask("mod_strike", game=game)

    ann = await (await either.client(hello=False)).sign_in("rude word", PASSWORD)
    assert (ann.name, [each["act"] for each in ann.welcome["notices"]]) == ("Ann", ["rename", "strike"])
    await ann.ask("notices_seen", number=renamed["number"])
    assert [each["target"] for each in (await either.client(ann.token)).welcome["notices"]] == [game]


async def test_a_device_that_was_signed_out_is_told_the_true_cause(either, mod):
    async def cause(token):
        return (await (await either.client(hello=False)).refused("unauthorized", "hello", token=token)).get("cause")

    async def device(password):
        return await (await either.client(hello=False)).sign_in("Ann", password)

    first, second = await account(either, "Ann"), await device(PASSWORD)
    await second.ask("change_password", password=PASSWORD, new_password="another password")
    password = (await mod.ask("mod_reset_password", player=first.player))["password"]
    third, fourth = await device(password), await device(password)
    await fourth.ask("delete_me", password=password)
    causes = [await cause(token) for token in (first.token, second.token, third.token, "unknown")]
    assert causes == ["password_changed", "password_reset", "deleted", None]


async def test_signing_in_to_a_barred_account_ends_the_guests_race_duel_and_round(local):
    deal_known_cards(local)
    mod, ann, guest = await moderator_of(local), await account(local, "Ann"), await local.client()
    race = (await mod.ask("race_create"))["race"]
    await guest.ask("race_join", race=race)
    await mod.ask("race_start", race=race)
    local.ahead_ms += 3000
    begun = [
        await guest.ask("race_open", race=race),
        await guest.ask("duel", draw=1),
        await guest.ask("tournament_play", tournament=await tournament_by(local, mod), round=1),
    ]
    await mod.ask("mod_bar", player=ann.player)
    await guest.sign_in("Ann", PASSWORD)
    ended = [(await guest.ask("open_game", game=each["game"]))["status"] for each in begun]
    assert ended == ["resigned", "timed_out", "timed_out"]
    assert await local.faults() == []


async def test_nothing_begins_that_a_bar_has_overtaken(either, mod, monkeypatch):
    """Finding a deal takes a while, after the player was seen to be free."""
    cup, append = await tournament_by(deal_known_cards(either), mod), either.store.log.append
    for kind, fields in {
        "duel": {"draw": 1},
        "tournament_play": {"tournament": cup, "round": 1},
        "tournament_create": {"name": "Cup", "deals": 1, "closes_at": either.now() + DAY},
    }.items():
        rude = await either.client()

        async def barred_first(*states, player=rude.player, **more):
            await either.store.write(accounts.mark, player, barred=True)
            await append(*states, **more)

        monkeypatch.setattr(either.store.log, "append", barred_first)
        monkeypatch.setattr(either.node.accounts.sessions, "present", {})  # It stays connected, to hear the answer.
        await rude.refused("forbidden", kind, **fields)


async def test_a_lobby_hears_of_a_seat_that_a_command_takes_after_its_bar(start_local, monkeypatch):
    monkeypatch.setattr("klondike.node.CATCH_UP_SECONDS", 3600)
    monkeypatch.setattr("klondike.features.accounts.Accounts.start", lambda self: None)
    local = await start_local()
    host, rude, look = await local.client(), await local.client(), local.node.accounts.moderators.notice_commands
    race = (await host.ask("race_create"))["race"]
    await rude.ask("race_join", race=race)
    await rude.ask("race_close", race=race)
    command = Node(Context(await Store.open(database_at(local.database, 30)), Limits.lifted()))
    withdraw = command.races.lobbies.withdraw

    async def after_a_look(player):
        await look()
        await rude.closed()
        await eventually(lambda: not len(local.node.context.tasks))
        host.pushes.clear()
        await withdraw(player)

    monkeypatch.setattr(command.races.lobbies, "withdraw", after_a_look)
    await command.moderation.discipline.bar(Actor.operator(), rude.player, True)
    await command.stop()
    await look()
    await host.push("race", lambda view: len(view["racers"]) == 1)


async def test_results_that_ended_together_are_all_listed(local, monkeypatch):
    monkeypatch.setattr("klondike.features.moderation.listings.PER_PAGE", 2)
    mod, ann = await moderator_of(stop_the_clock(local, monkeypatch)), await local.client()
    games = [(await ann.game(deal, "draw", "resign"))["game"] for deal in (1, 2, 3)]
    assert [each["game"] for each in await mod.pages("mod_results", "results", player=ann.player)] == sorted(games)


async def test_a_moderator_closes_anyones_tournament_and_their_own_is_logged_too(either, mod):
    ann, bob = await either.client(), await account(either, "Bob")
    cup, own = await tournament_by(either, ann), await tournament_by(either, mod)
    await bob.ask("tournament_play", tournament=cup, round=1)
    await bob.refused("forbidden", "tournament_close", tournament=cup)
    assert {cup, own} <= {each["tournament"] for each in (await mod.ask("mod_tournaments"))["tournaments"]}
    await mod.ask("tournament_remove", tournament=cup, player=bob.player)
    for each in (cup, cup, own):
        assert (await mod.ask("tournament_close", tournament=each))["state"] == "over"
    assert await logged(mod) == [("remove_entrant", "Bob", "Cup"), *[("close_tournament", None, "Cup")] * 2]


async def test_a_host_removes_a_racer_who_cannot_come_back(either):
    host, rude, third = [await either.client() for _ in range(3)]
    race = (await host.ask("race_create"))["race"]
    for each in (rude, third):
        await each.ask("race_join", race=race)
    await third.refused("forbidden", "race_remove", race=race, player=rude.player)
    await host.refused("illegal_action", "race_remove", race=race, player=host.player)
    for _ in range(2):
        assert len((await host.ask("race_remove", race=race, player=rude.player))["racers"]) == 2
    assert not (await rude.push("race", lambda view: view["removed"]))["joined"]
    await rude.refused("forbidden", "race_join", race=race)
    await account(either, "Ann")
    await (await rude.sign_in("Ann", PASSWORD)).refused("forbidden", "race_join", race=race)
    await host.ask("race_start", race=race)
    await host.refused("illegal_action", "race_remove", race=race, player=third.player)
