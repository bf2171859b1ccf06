"""A refusal changes nothing, whatever the request."""

import asyncio
import os
import random
import sqlite3
from collections import Counter
from contextlib import asynccontextmanager, closing
from itertools import count

import msgspec
import pytest

from klondike.features.deals.ids import daily_id, day_of
from klondike.rules.deals import numbered
from klondike.rules.formats import write_deal
from klondike.runtime.limits import Limits, Rate
from klondike.store.queries import players
from klondike.store.tables import schema
from klondike.web import conversation
from tests.support.client import REQUESTS
from tests.support.contests import announce
from tests.support.nodes import DAY

SEEDS = range(20) if os.environ.get("KLONDIKE_SOAK") else [0]
TRIES, WRITES = 24, 2  # For each type of request: so many tries, or so many that write, and on until it is covered.
MOST_BYTES = 2500  # That one request may add, as the text of its rows.
MOST_FOR_A_PUZZLE = 6000  # With the puzzle itself, if none was ready.
MOST_FOR_A_DUEL = 80_000  # With a house player's whole game. So duels have a rate limit of their own.

PASSWORD = "a long password"
IMPLAUSIBLE = [None, -1, 10**12, 0.5, "", "\0", "nonesuch", "x" * 2000, [], {}, {"do": "fly"}, True]
ROOMY = Limits.lifted()._replace(solver_jobs=0)

# A player within the rate limits is never refused these.
ALWAYS_ANSWERED = {
    "ping",
    "sign_out",
    "popular_deals",
    "stats",
    "mistakes",
    "form",
    "lessons",
    "list_races",
    "list_tournaments",
    "tournament_unfollow",
}
# Refusals that come late, when there has been something to write. The run must reach each a few times.
LATE = {
    ("replay", "not_found"),
    ("practice", "bad_request"),
    ("review", "rate_limited"),
    ("review", "cancelled"),
    ("leaderboard", "bad_request"),
    ("race_start", "rate_limited"),
}


class Scene:
    """Players who have been shown nothing, on a day without a deal. No task runs, so only requests write."""

    def __init__(self, server):
        self.server, self.node, self.chance, self.names = server, server.node, random.Random(), count()

    async def open(self):
        self.kind = ""
        await self.node.context.tasks.stop()
        self.ann, self.tab, self.bob, self.cat = [await self.server.client(hello=False) for _ in range(4)]
        await (await self.server.client()).ask("register", name="Known", password=PASSWORD)
        self.node.context.limits = ROOMY._replace(requests=Rate(0, 0))
        self.flooder = await self.server.client(hello=False)
        self.node.context.limits = ROOMY
        await self.reset()

    async def reset(self):
        self.server.ahead_ms += DAY
        ann, bob, _ = [await each.hello() for each in (self.ann, self.bob, self.cat)]
        await self.tab.hello(ann.token)
        ended, going = await ann.game(2, "draw", "resign"), await ann.game(3, "draw")
        lobby, running = [(await ann.ask("race_create"))["race"] for _ in range(2)]
        for race in (lobby, running):
            await bob.ask("race_join", race=race)
        await ann.ask("race_start", race=running)
        self.server.ahead_ms += 5000
        await ann.ask("race_leave", race=running)
        tournaments = [await announce(self.server, ann, deals=1)] if self.kind.startswith("tournament") else []
        for tournament in tournaments:
            await bob.ask("tournament_play", tournament=tournament, round=1)
        self.plausible = {
            "game": [ended["game"]] * 3 + [going["game"]],
            "race": [lobby, lobby, running],
            "deal": [daily_id(day_of(self.server.now()))] * 3 + ["2", "daily-2999-01-01"],
            "attempt": [1, 1, 1, 2],
            "version": [2, 2, 3, 9],
            "action": [{"do": name} for name in ("draw", "undo", "redo", "restart", "resign", "pause")],
            "after": [None, 1, "1.a"],
            "rules": [{"draw": 3}, {"passes": 2}],
            "name": ["Known", f"Player {next(self.names)}"],
            "password": [PASSWORD, PASSWORD, "short"],
            "new_password": [PASSWORD],
            "token": [bob.token],
            "text": [write_deal(numbered(1), "board")],
            "player": ["present", "away", bob.player],
            "draw": [1, 3],
            "tournament": tournaments,
            "round": [1, 1, 2],
            "deals": [1, 2],
            "closes_at": [self.server.now() + DAY] * 3 + [0],
            "request": ["any"],
            "lesson": ["look", "kings"],
            "position": [1, 1, 9],
            "line": [[], [{"do": "draw"}], [{"do": "draw"}] * 2],
        }
        if self.kind.startswith("mod_"):
            await self.appoint()

    async def appoint(self):
        """Ann moderates, and Bob has a password to lose."""
        await self.server.store.write(players.change, self.ann.player, moderator=True)
        await self.bob.ask("register", name=f"Player {next(self.names)}", password=PASSWORD)
        self.plausible |= {
            "player": [self.bob.player, self.bob.player, self.cat.player, self.ann.player],
            "invite": [(await self.ann.ask("mod_invite"))["invitation"]["code"]],
            "label": ["Class 4b", "x" * 100],
            "search": ["Player"],
            "uses": [1, 0],
            "days": [7, 0],
        }

    def fields(self, kind):
        chosen = {}
        for field in msgspec.structs.fields(REQUESTS[kind]):
            known = self.plausible.get(field.name)
            if field.name == "id":
                continue
            if self.chance.random() < 0.08 or (field.required and not known):
                chosen[field.name] = self.chance.choice(IMPLAUSIBLE)
            elif known and (field.required or self.chance.random() < 0.7):
                chosen[field.name] = self.chance.choice(known)
        return chosen

    async def answer(self, kind, client):
        async with self.hardship():
            id = await client.send(kind, **self.fields(kind))
            if REQUESTS[kind].aside and self.chance.random() < 0.2:
                await client.answer("cancel", request=id)
            reply = await client.reply(id)
        await self.server.store.log.drain()
        return reply

    @asynccontextmanager
    async def hardship(self):
        """Now and then the solvers are busy, or the connection has no room for another game."""
        pools = [self.node.context.quick_solver._turns, self.node.context.slow_solver._turns] * (
            self.chance.random() < 0.3
        )
        taken = [await pool.take("") for pool in pools]
        self.node.context.limits = ROOMY._replace(subscriptions=0) if self.chance.random() < 0.3 else ROOMY
        yield
        self.node.context.limits = ROOMY
        for pool, place in zip(pools, taken, strict=True):
            pool.give_back(place)


class Tables:
    def __init__(self, database):
        self._database, self._version, self._rows = database, None, set()

    def rows(self):
        """They are read again only if anyone has committed since."""
        if (version := self._database.execute("PRAGMA data_version").fetchone()) != self._version:
            self._version = version
            self._rows = {
                (name, *row) for name in schema.tables for row in self._database.execute(f"SELECT * FROM {name}")
            }
        return self._rows


async def try_out(scene, tables, kind):
    late, codes, writes = {code for each, code in LATE if each == kind}, Counter(), 0
    members = scene.chance.choices([scene.ann, scene.tab, scene.tab, scene.tab, scene.bob, scene.cat], k=20 * TRIES)
    strangers = [scene.flooder, await scene.server.client(hello=False)]
    for tries, client in enumerate(strangers + members):
        before = tables.rows()
        reply, after = await scene.answer(kind, client), tables.rows()
        if reply["type"] == "error":
            assert reply["code"] != "server_error"
            assert after ^ before == set(), f"{kind} was refused with {reply}"
            if client not in strangers or kind in ALWAYS_ANSWERED:
                codes[reply["code"]] += 1
        elif after != before or reply["type"] == "welcome":
            most = MOST_FOR_A_PUZZLE if kind.startswith("puzzle") else MOST_BYTES
            assert len(repr(after - before)) < (MOST_FOR_A_DUEL if kind in ("duel", "seek") else most), kind
            await scene.reset()
            writes += 1
        if codes and all(codes[code] >= 4 for code in late) and (tries >= TRIES or writes >= WRITES):
            return
    pytest.fail(f"{kind} was refused only with {codes}")


@pytest.mark.parametrize("seed", SEEDS)
async def test_no_refusal_changes_a_table_and_no_request_adds_much(start_local, monkeypatch, seed):
    monkeypatch.setattr(conversation, "HELLO_SECONDS", 600)
    server = await start_local(limits=ROOMY)
    await (scene := Scene(server)).open()
    with closing(sqlite3.connect(server.store.database.path)) as database:
        for kind in REQUESTS:
            scene.chance.seed(f"{seed} {kind}")
            scene.kind = kind
            if kind.startswith("tournament") and not scene.plausible["tournament"]:
                await scene.reset()
            if kind.startswith("mod_") and "invite" not in scene.plausible:
                await scene.reset()
            await try_out(scene, Tables(database), kind)


@pytest.mark.parametrize("kind", ["replay", "export", "review"])
async def test_a_reading_whose_showing_is_being_noted_is_past_cancelling(local, monkeypatch, kind):
    ann, bob, append = await local.client(), await local.client(), local.store.log.append
    game, reader = (await ann.game(2, "draw", "resign"))["game"], bob if kind == "replay" else ann
    noted, cancelled = asyncio.Event(), asyncio.Event()

    async def slowly(*states, **options):
        await append(*states, **options)
        noted.set()
        await cancelled.wait()

    monkeypatch.setattr(local.store.log, "append", slowly)
    id = await reader.send(kind, game=game, attempt=1)
    await asyncio.wait_for(noted.wait(), 30)
    await reader.ask("cancel", request=id)
    cancelled.set()
    assert (await reader.reply(id))["type"] == kind


@pytest.mark.parametrize(("version", "assisted"), [(9, False), (2, True)])
async def test_only_a_practice_game_that_was_dealt_marks_later_results(either, version, assisted):
    ann = await either.client()
    await ann.answer("practice", game=(await ann.game(1, "draw", "resign"))["game"], attempt=1, version=version)
    await ann.game(1, "auto_move", "resign")
    assert (await ann.ask("leaderboard", deal="1", board="best"))["own"]["assisted"] == assisted
