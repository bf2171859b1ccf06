"""Tabs play through the real conversations, services and store of two nodes, in a storm. Then all is checked."""

import asyncio
import json
import random
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from unittest.mock import patch

from sqlalchemy import select

from klondike.services.context import Context
from klondike.services.limits import Limits
from klondike.services.node import Node
from klondike.store import Store, audit, tables
from klondike.store.streams import GAMES, read_stream
from klondike.web.conversation import Conversation
from klondike.web.metrics import Metrics
from tests.simulation.world import FlakyDatabase, LossyNudges, VirtualTime, Wire, World
from tests.support.boards import any_legal, shown
from tests.support.client import playing

PLAYERS, STORM_SECONDS = 4, 20
TRY_AGAIN = ("unavailable", "rate_limited")


@dataclass
class Sent:
    message: dict
    copies: int = 0
    replies: list = field(default_factory=list)


class Simulation:
    def __init__(self, seed):
        self.world = World(random.Random(seed))
        self.chance, self.nodes, self.wires, self.tasks = self.world.chance, [], defaultdict(list), []
        self.sent, self.views, self.faults, self.games = {}, [], [], defaultdict(list)

    async def boot(self):
        while True:
            try:
                store = await Store.open(FlakyDatabase(self.world))
                break
            except Exception as error:
                assert "simulated" in str(error)  # noqa: PT017
        store.nudges = LossyNudges(self.world)
        node = Node(Context(store, Limits.lifted(), self.world.clock))
        node.quick_solver.run = node.slow_solver.run = self.world.solver
        node.start()
        self.nodes.append(node)

    async def kill(self, node):
        self.nodes.remove(node)
        self.world.nudges.remove(node.store.nudges)
        node.store.database.cut = True
        for wire in self.wires.pop(node, ()):
            wire.cut()
        await node.context.chores.stop()

    def connect(self, deliver):
        node, wire = self.chance.choice(self.nodes), Wire(self.world, deliver)
        self.wires[node].append(wire)
        self.tasks.append(asyncio.create_task(Conversation(wire, node, Metrics(), "").hold()))
        return wire

    async def run(self):
        await self.boot()
        await self.boot()
        tabs = []
        for _ in range(PLAYERS):
            welcome = await (first := Tab(self, None)).ask("hello")
            first.token = welcome["token"]
            tabs += [first, Tab(self, first.token)]
        race = (await tabs[0].ask("race_create", minutes=self.chance.choice([0.1, 0.25])))["race"]
        await tabs[2].ask("race_join", race=race)
        self.world.stormy = True
        playing_all = asyncio.gather(*(tab.play(race if tab in tabs[:4] else None) for tab in tabs))
        while asyncio.get_running_loop().time() < STORM_SECONDS:
            await asyncio.sleep(self.chance.expovariate(1 / 5))
            await self.kill(self.chance.choice(self.nodes))
            await self.boot()
        self.world.stormy = False
        await playing_all
        await asyncio.sleep(25)  # The race's limit, and two rounds of catching up.
        with self.world.engine.begin() as connection:
            self.check(connection, tabs)
        for node in list(self.nodes):
            await self.kill(node)
        await asyncio.gather(*self.tasks)

    def check(self, connection, tabs):
        events = connection.execute(select(tables.events)).all()
        stored = defaultdict(list)
        for event in events:
            stored[event.request].append((event.stream, event.version))
        for id, each in self.sent.items():
            places, codes = stored[id], [reply.get("code") for reply in each.replies]
            if each.message["type"] not in ("play", "new_game"):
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
        for view in self.views:
            versions = truth.get(view["game"], [])[view["version"] - 1 : view["version"]]
            if not versions or not shown(versions[0]).items() <= view.items():
                self.faults.append(f"a view that the log does not give: {view}")
        for tab in tabs:
            for game, version in tab.open.items() if not tab.wire.close_code else ():
                if version != len(truth[game]):
                    self.faults.append(f"a tab was left at version {version} of {len(truth[game])}")

        turns = Counter(json.loads(event.body)["type"] for event in events if event.stream.startswith("race/"))
        if (turns["started"], turns["ended"]) != (1, 1):
            self.faults.append(f"the race did not start and end once: {turns}")
        self.faults += audit.check(connection).faults
        derived = (tables.games, tables.results, tables.entries, tables.races, tables.racers)
        live = [set(connection.execute(select(table))) for table in derived]
        for table in derived:
            connection.execute(table.delete())
        audit.rebuild(connection)
        if live != [set(connection.execute(select(table))) for table in derived]:
            self.faults.append("a rebuild differs from the live tables")
        self.log = [tuple(event) for event in events]


class Tab:
    """It behaves as the page does: it reconnects, resends what is unanswered, and chains draws with `follows`."""

    def __init__(self, simulation, token):
        self.simulation, self.world, self.chance, self.token = simulation, simulation.world, simulation.chance, token
        self.wire, self.open = None, {}

    def transmit(self, sent):
        if not self.wire or self.wire.close_code:
            self.wire, self.open = self.simulation.connect(self.receive), {}
            if self.token:
                self.transmit(self.note("hello", token=self.token))
        for _ in range(1 + self.world.mishap(0.05)):
            sent.copies += 1
            self.wire.to_server(json.dumps(sent.message).encode())
        if self.world.mishap(0.02):
            self.wire.cut()

    def receive(self, frame):
        message = json.loads(frame)
        view = message if message["type"] == "game" else message.get("code") == "stale" and message["game"]
        sent = self.simulation.sent.get(message.get("re"))
        if message.get("code") == "server_error":
            self.simulation.faults.append(f"the server failed: {sent}")
        if view:
            self.simulation.views.append(view)
            if not sent and view["version"] <= self.open.get(view["game"], 0):
                self.simulation.faults.append(f"a push went back: {view}")
            if view["game"] in self.open or (sent and sent.message["type"] == "open_game"):
                self.open[view["game"]] = max(view["version"], self.open.get(view["game"], 0))
        if sent and message.get("code") == "unauthorized":
            self.wire.cut()  # The hello met an outage.
        elif sent:
            sent.replies.append(message)

    def note(self, kind, **fields):
        id = f"request {len(self.simulation.sent)}"
        return self.simulation.sent.setdefault(id, Sent({"type": kind, "id": id, **fields}))

    async def answer(self, sent):
        """Now and then a page is closed before its answer comes."""
        while not (final := [reply for reply in sent.replies if reply.get("code") not in TRY_AGAIN]):
            if sent.copies and sent.message["type"] == "play" and self.world.mishap(0.1):
                return {"type": "error"}
            self.transmit(sent)
            replies, deadline = len(sent.replies), self.world.clock() + 2000
            while len(sent.replies) == replies and not self.wire.close_code and self.world.clock() < deadline:
                await asyncio.sleep(0.04)
        return final[0]

    async def ask(self, kind, **fields):
        return await self.answer(self.note(kind, **fields))

    async def play(self, race):
        games = self.simulation.games[self.token]
        if race:
            await self.ask("race_start", race=race)
        while self.world.stormy:
            if race and (game := (await self.ask("race_join", race=race))["game"]) and game not in games:
                games.append(game)
            if not games or self.chance.random() < 0.15:
                games.append((await self.ask("new_game", deal=self.chance.choice(["1", "2", None])))["game"])
            if self.chance.random() < 0.1:
                await self.ask(
                    "watch", game=self.chance.choice(self.chance.choice(list(self.simulation.games.values())) or games)
                )
            view = await self.ask("open_game", game=self.chance.choice(games[-2:]))
            for _ in range(8):
                if view["type"] != "game" or not view["legal"]["actions"]:
                    break
                view = await self.move(view)

    async def move(self, view):
        dice = self.chance.random()
        action = self.chance.choice(["restart", "resign", "redo"]) if dice < 0.1 else any_legal(view, self.chance)
        sent = self.note("play", **playing(view, action))
        if dice > 0.8:
            self.transmit(sent)
            ahead = view | {"version": view["version"] + 1}
            sent = self.note("play", follows=sent.message["id"], **playing(ahead, "draw"))
        return await self.answer(sent)


def simulate(seed):
    simulation = Simulation(seed)
    # Ids and secret shuffles come from the system's generator, which is seeded here too.
    with patch("random._urandom", random.Random(seed).randbytes), asyncio.Runner(loop_factory=VirtualTime) as runner:
        runner.run(simulation.run())
    return simulation
