"""Who may see what: by following every id that any reply gives, and on today's deal."""

import re
from itertools import product

import msgspec
import pytest

from klondike.features.accounts.moderators import Actor
from tests.support.client import REQUESTS, playing
from tests.support.contests import (
    WIN,
    announce,
    begin_duel,
    begin_race,
    deal_known_cards,
    duel_to,
    give_up_with,
    round_to,
    settled,
)
from tests.support.moderators import PASSWORD, account, moderator_of
from tests.support.nodes import DAY
from tests.support.servers import fetch, klondike

ID_FIELDS = {"game", "deal", "race", "duel", "tournament", "player", "invite"}
OTHER_FIELDS = {"attempt": 1, "round": 1, "version": 1}
# These would end the crawler, or give it ids of its own.
NOT_FOLLOWED = {"hello", "sign_out", "delete_me", "new_game", "race_create", "duel", "seek"}
SCREENS = "game", "deal", "leaderboard", "race", "duel", "tournament", "player", "join"


def requests_about(id):
    """Every request that needs nothing but one id, which is tried in each field that takes one. "" is for none."""
    for kind, request in REQUESTS.items():
        fields = {field.name: field.required for field in msgspec.structs.fields(request) if field.name != "id"}
        needed = {name for name, required in fields.items() if required}
        if kind not in NOT_FOLLOWED and needed <= ID_FIELDS | {*OTHER_FIELDS}:
            others = {name: OTHER_FIELDS[name] for name in needed - ID_FIELDS}
            if id and (places := ID_FIELDS & {*fields}):
                yield kind, dict.fromkeys(places, id) | others
            elif not id and not needed:
                yield kind, {}


async def crawl(server, client, start):
    """All the text that a client can reach from these ids and from every listing."""
    seen, waiting, pages = set(), ["", *start], []
    while waiting:
        id = waiting.pop()
        seen.add(id)
        for sent in [await client.send(kind, **fields) for kind, fields in requests_about(id)]:
            assert (await client.reply(sent)).get("code") != "server_error"
        pages += [
            (await fetch(server.port, f"/{screen}/{each}")).body.decode()
            for screen, each in product(SCREENS, filter(None, [id]))
        ]
        ids = re.findall(r'(?<!"re":)"([A-Za-z0-9]{12}|daily-[-0-9]{10})"(?!:)', "".join(client.frames))
        waiting = sorted({*waiting, *ids} - seen)
    return "".join([*client.frames, *pages])


async def fill(server):
    """Returns what was made public, and the secrets by what they are."""
    ann, bob, mod = await settled(server, "Ann"), await account(server, "Bob"), await moderator_of(server)
    solo = await ann.play(await ann.ask("new_game"), "draw", "resign")
    again = await bob.game(solo["deal"], "draw", "resign", "restart", "draw")
    imported = await ann.ask("import_deal", text=(await klondike("deal", "5")).stdout)
    await ann.game(imported["deal"], "draw", "resign")

    private, public = await announce(server, ann, name="Secret society"), await announce(server, ann, public=True)
    played = await round_to(server, bob, private, 1, 1)
    await ann.ask("tournament_close", tournament=private)
    running = await round_to(server, bob, public, 1, 1)

    race, views = await begin_race(server, ann, bob)
    for racer, view in zip((ann, bob), views, strict=True):
        await give_up_with(server, racer, view, 1)
    await ann.push("race", lambda shown: shown["state"] == "over")
    rematch = await ann.ask("race_rematch", race=race)

    _, duelling = await begin_duel(server, bob)
    recorded = await ann.ask("open_game", game=(await duel_to(server, ann, 3))["game"])
    numbered = await bob.game(7, "draw", "resign")
    secrets = {
        "an unshared deal": solo["deal"],
        "an unshared game": solo["game"],
        "a live game on it": again["game"],
        "an imported deal": imported["deal"],
        "a private tournament": private,
        "its name": "Secret society",
        "a private race": race,
        "its rematch": rematch["race"],
        "a running duel's deal": duelling["deal"],
        "a recording's deal": recorded["deal"],
        "another player's round in a running tournament": running["game"],
        "an invitation": (await mod.ask("mod_invite"))["invitation"]["code"],
    }
    # A game's id may be shared, and that shares no contest that it was played in.
    return [played["game"], views[0]["game"], "7"], [public, numbered["game"], recorded["game"]], secrets


@pytest.mark.parametrize("who", ["a stranger", "a barred player", "a removed member"])
async def test_following_every_id_leads_to_no_secret(local, who):
    shared, public, secrets = await fill(deal_known_cards(local))
    crawler, discipline = await account(local, "Crawler"), local.node.moderation.discipline
    if who == "a barred player":
        await discipline.bar(Actor.operator(), crawler.player, True)
    elif who == "a removed member":
        local.node.context.invite_only = True
        await discipline.remove(Actor.operator(), crawler.player, True)
        secrets |= {"a member's name": "Bob"} | dict(zip(("a listing", "a game", "a duel"), public, strict=True))
    back = await local.client(hello=False)
    await back.answer("hello", token=crawler.token)
    await back.answer("sign_in", name="Crawler", password=PASSWORD)

    reached = await crawl(local, back, shared)
    assert [what for what, secret in secrets.items() if secret in reached] == []
    assert who == "a removed member" or all(each in reached for each in public)


async def test_todays_deal_keeps_its_solution_from_whoever_has_not_won_it(either):
    deal_known_cards(either).skip_to_noon()
    either.pace_ms = 700
    winner, scout = await either.client(), await either.client()
    deal = (await scout.ask("daily"))["deal"]
    won = await winner.game(deal, *WIN)
    view = await scout.game(deal, "draw")
    await scout.refused("forbidden", "play", **playing(view, "hint"))
    game = {"game": (await scout.play(view, "resign"))["game"]}

    review = await scout.ask("review", attempt=1, **game)
    assert (review["guarded"], review["deal_verdict"], review["retry_line"], len(review["chances"])) == (
        True,
        "unknown",
        [],
        2,
    )
    assert (review["retry_boards"], review["winning_line"]) == ([], None)
    await scout.refused("forbidden", "export", **game)
    await scout.refused("forbidden", "replay", game=won["game"])
    await scout.refused(
        "forbidden", "play", **playing(await scout.ask("practice", attempt=1, version=1, **game), "hint")
    )
    await winner.ask("export", game=won["game"])

    either.ahead_ms += DAY
    assert (await scout.ask("review", attempt=1, **game))["retry_line"]
    await scout.ask("export", **game)
    await scout.ask("replay", game=won["game"])
