"""Tabs play through the real conversations, features and store of two nodes, in a storm. Then all is checked."""

import asyncio
import json
import random
import traceback
from collections import Counter, defaultdict
from contextlib import closing
from copy import copy
from dataclasses import asdict
from unittest.mock import patch

import msgspec
from sqlalchemy import select

from klondike.features.deals.winnable import STOCK
from klondike.game.view import for_onlookers
from klondike.game.view import view as game_view
from klondike.node import Node
from klondike.runtime.context import Context
from klondike.runtime.limits import Limits
from klondike.store import Store
from klondike.store.kinds import KINDS, read_stream
from klondike.store.streams.games import GAMES
from klondike.store.upkeep import audit
from klondike.web.conversation import Conversation
from klondike.web.metrics import Metrics
from tests.simulation import contests, puzzles
from tests.simulation.people import Person
from tests.simulation.tabs import TRY_AGAIN, Tab
from tests.simulation.world import FlakyDatabase, InMemory, LossyRelay, OnPostgres, VirtualTime, Wire, World
from tests.support import tables
from tests.support.economies import CHEAP_HASHER

PLAYERS, STORM_SECONDS = 4, 20
DOWNTIME_SECONDS = 3  # In place of a server's 20, since games here last only seconds.


class Simulation:
    def __init__(self, seed, database):
        self.world = World(random.Random(seed), database)
        self.chance, self.nodes, self.wires, self.tasks = self.world.chance, [], defaultdict(list), []
        self.sent, self.views, self.faults, self.games = {}, [], [], defaultdict(list)
        self.seed, self.log, self.players = seed, [], []

    async def boot(self):
        while True:
            try:
                store = await Store.open(FlakyDatabase(self.world))
                break
            except Exception as error:
                assert "simulated" in str(error)  # noqa: PT017
        store.relay = LossyRelay(self.world)
        node = Node(Context(store, Limits.lifted(), self.world.clock))
        node.context.quick_solver.run = node.context.slow_solver.run = self.world.solver
        node.start()
        self.nodes.append(node)

    async def kill(self, node):
        self.nodes.remove(node)
        self.world.relay.remove(node.store.relay)
        node.store.database.cut = True
        for wire in self.wires.pop(node, ()):
            wire.cut()
        await node.context.tasks.stop()

    async def black_out(self):
        await self.kill(self.nodes[0])
        await asyncio.sleep(2 * DOWNTIME_SECONDS)
        await self.boot()

    def connect(self, deliver):
        wire = Wire(self.world, deliver)
        if not self.nodes:
            asyncio.get_running_loop().call_later(0.5, wire.cut)
            return wire
        node = self.chance.choice(self.nodes)
        self.wires[node].append(wire)
        self.tasks.append(asyncio.create_task(Conversation(wire, node, Metrics(), "").hold()))
        return wire

    async def run(self):
        founding = tables.instance.update().values(secret=self.chance.randbytes(32), founded_at=self.world.clock())
        self.world.database.write(lambda connection: connection.execute(founding))
        await self.boot()
        await self.boot()
        tabs = []
        for _ in range(PLAYERS):
            welcome = await (first := Tab(self, None)).ask("hello")
            first.token = welcome["token"]
            self.players.append(welcome["player"]["id"])
            tabs += [first, Tab(self, first.token)]
        race = (await tabs[0].ask("race_create", minutes=self.chance.choice([0.1, 0.25])))["race"]
        await tabs[2].ask("race_join", race=race)
        plan = {"name": "Storm cup", "deals": 3, "minutes": 0.1, "closes_at": self.world.clock() + 15_000}
        self.tournament = (await tabs[0].ask("tournament_create", **plan))["tournament"]
        nightly = {"starts_at": self.world.clock() + 4000, "closes_at": None, "live": True, "repeat": "daily"}
        self.live = (await tabs[2].ask("tournament_create", **plan | nightly | {"deals": 1, "minutes": 0.2}))[
            "tournament"
        ]
        for tab in tabs[4:]:
            tab.competes = True
        self.world.stormy = True
        self.person = Person(self)
        playing_all = asyncio.gather(self.person.live(), *(tab.play(race if tab in tabs[:4] else None) for tab in tabs))
        while asyncio.get_running_loop().time() < STORM_SECONDS:
            await asyncio.sleep(self.chance.expovariate(1 / 5))
            await self.kill(self.chance.choice(self.nodes))
            if self.chance.random() < 0.1:
                await self.black_out()
            await self.boot()
        self.world.stormy = False
        await playing_all
        await asyncio.sleep(25)  # The time limits, and two rounds of catching up.
        self.world.database.write(self.check, tabs)
        for node in list(self.nodes):
            await self.kill(node)
        await asyncio.gather(*self.tasks)

    def save(self, path):
        """All that is needed to see what went wrong, and to run it again."""
        trace = {
            "seed": self.seed,
            "faults": self.faults,
            "requests": [*map(asdict, self.sent.values())],
            "log": self.log,
        }
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(trace, indent=1))

    def check(self, connection, tabs):
        events = connection.execute(select(tables.events)).all()
        stored, erased = defaultdict(list), self.person.erased()
        for event in events:
            stored[event.request].append((event.stream, event.version))
        for id, each in self.sent.items():
            places, codes = stored[id], [reply.get("code") for reply in each.replies]
            if each.message["type"] not in ("play", "new_game") or id in erased:
                continue
            if len(places) > 1:
                self.faults.append(f"stored twice: {each}")
            if None in codes and not places:
                self.faults.append(f"acknowledged but not stored: {each}")
            if places and len([code for code in codes if code not in (None, *TRY_AGAIN)]) == each.copies:
                self.faults.append(f"refused but stored: {each}")
            if places and "version" in each.message and places[0][1] != each.message["version"] + 1:
                self.faults.append(f"stored on another position: {each}")

        streams = {event.stream for event in events if event.stream.startswith(GAMES.prefix)}
        truth = {each[5:]: list(GAMES.replay(each[5:], read_stream(connection, each))) for each in streams}
        for tab, view in self.views:
            if tab.asked & erased:
                continue
            versions = truth.get(view["game"], [])[view["version"] - 1 : view["version"]]
            true = (hide(game_view(each)) for each in versions for hide in (copy, for_onlookers))
            if not any(msgspec.json.decode(msgspec.json.encode(each)).items() <= view.items() for each in true):
                self.faults.append(f"a view that the log does not give: {view}")
        for tab in tabs:
            for game, version in tab.open.items() if not tab.wire.close_code else ():
                if version != len(truth[game]):
                    self.faults.append(f"a tab was left at version {version} of {len(truth[game])}")

        turns = Counter(json.loads(event.body)["type"] for event in events if event.stream.startswith("race/"))
        if (turns["started"], turns["ended"]) != (1, 1):
            self.faults.append(f"the race did not start and end once: {turns}")
        self.faults += [*self.person.faults(connection), *audit.check(connection).faults]
        self.faults += contests.faults(connection, self.tournament)
        self.faults += puzzles.faults(connection)
        derived = [key.table for kind in KINDS.values() for key in (*kind.keys, *kind.lasting_keys)]
        live = [set(connection.execute(select(table))) for table in derived]
        for table in derived:
            connection.execute(table.delete())
        audit.rebuild(connection)
        if live != [set(connection.execute(select(table))) for table in derived]:
            self.faults.append("a rebuild differs from the live tables")
        self.log = [tuple(event) for event in events]


def simulate(seed, postgres_url=None):
    simulation = Simulation(seed, database := OnPostgres(postgres_url) if postgres_url else InMemory())
    # Ids and secret shuffles come from the system's generator, which is seeded here too.
    with (
        closing(database),
        patch("random._urandom", random.Random(seed).randbytes),
        patch("klondike.features.accounts.passwords._HASHER", CHEAP_HASHER),
        patch("klondike.features.deals.winnable.STOCK", STOCK),  # Other tests keep none.
        patch("klondike.features.play.downtimes.SHORTEST_MS", DOWNTIME_SECONDS * 1000),
        patch("klondike.features.play.downtimes.TRUSTED_MS", DOWNTIME_SECONDS * 250),
        patch("klondike.features.duels.duelling.LIMIT_MS", 4000),
        patch("klondike.features.duels.endings.LIMIT_MS", 4000),
        patch("klondike.features.duels.seeking.SEEK_SECONDS", 1.5),
        patch("klondike.features.duels.duelling.COUNTDOWN_MS", 500),
        asyncio.Runner(loop_factory=VirtualTime) as runner,
    ):
        try:
            runner.run(simulation.run())
        except Exception:
            simulation.faults.append(traceback.format_exc())
    return simulation
