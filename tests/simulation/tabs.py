"""A page, as the simulation plays it."""

import asyncio
from dataclasses import dataclass, field

from msgspec import json

from tests.support.boards import any_legal
from tests.support.client import playing

TRY_AGAIN = ("unavailable", "rate_limited")


@dataclass
class Sent:
    message: dict
    copies: int = 0
    replies: list = field(default_factory=list)


class Tab:
    """It behaves as the page does: it reconnects, resends what is unanswered, and chains draws with `follows`."""

    def __init__(self, simulation, token, hasty=False):
        """A hasty one gives up many games, so that it has results."""
        self.simulation, self.world, self.chance, self.token = simulation, simulation.world, simulation.chance, token
        self.wire, self.open, self.asked, self.hasty = None, {}, set(), hasty
        self.closed = self.revoked = False
        self.competes = hasty

    def transmit(self, sent):
        if not self.wire or self.wire.close_code:
            self.wire, self.open, self.revoked = self.simulation.connect(self.receive), {}, False
            if self.token:
                self.transmit(self.note("hello", token=self.token))
        for _ in range(1 + self.world.mishap(0.05)):
            sent.copies += 1
            self.wire.to_server(json.encode(sent.message))
        if self.world.mishap(0.02):
            self.wire.cut()

    def receive(self, frame):
        message = json.decode(frame)
        view = message if message["type"] == "game" else message.get("code") == "stale" and message["game"]
        sent = self.simulation.sent.get(message.get("re"))
        if message.get("code") == "server_error":
            self.simulation.faults.append(f"the server failed: {sent}")
        if view:
            self.simulation.views.append((self, view))
            if not sent and view["version"] <= self.open.get(view["game"], 0):
                self.simulation.faults.append(f"a push went back: {view}")
            if view["game"] in self.open or (sent and sent.message["type"] == "open_game"):
                self.open[view["game"]] = max(view["version"], self.open.get(view["game"], 0))
        is_unauthorized = sent and message.get("code") == "unauthorized"
        if is_unauthorized and sent.message["type"] == "hello":
            self.revoked = self.closed = True
        elif is_unauthorized and not self.revoked:
            self.wire.cut()  # The hello met an outage.
        elif sent:
            sent.replies.append(message)

    def note(self, kind, **fields):
        id = f"request {len(self.simulation.sent)}"
        self.asked.add(id)
        return self.simulation.sent.setdefault(id, Sent({"type": kind, "id": id, **fields}))

    async def answer(self, sent):
        """Now and then a page is closed before its answer comes."""
        while not (final := [reply for reply in sent.replies if reply.get("code") not in TRY_AGAIN]):
            if sent.copies and sent.message["type"] == "play" and self.world.mishap(0.1):
                return {"type": "error"}
            if sent.message["type"] == "sign_in":  # It works without a hello too, but then brings no guest along.
                await self.ask("find_game")
                if self.wire.close_code:
                    continue
            self.transmit(sent)
            replies, deadline = len(sent.replies), self.world.clock() + 2000
            while len(sent.replies) == replies and not self.wire.close_code and self.world.clock() < deadline:
                await asyncio.sleep(0.04)
        return final[0]

    async def ask(self, kind, **fields):
        return await self.answer(self.note(kind, **fields))

    async def play(self, race):
        games = [] if self.hasty else self.simulation.games[self.token]  # Nobody watches those that may be deleted.
        if race:
            await self.ask("race_start", race=race)
        while self.world.stormy and not self.closed:
            if race and (game := (await self.ask("race_join", race=race))["game"]) and game not in games:
                games.append(game)
            if self.competes and self.chance.random() < 0.5 and (game := await self.compete()) and game not in games:
                games.append(game)
            elif not games or self.chance.random() < (0.8 if self.hasty else 0.15):
                if (dealt := await self.ask("new_game", deal=self.chance.choice(["1", "2", None])))["type"] == "error":
                    continue
                games.append(dealt["game"])
            if self.chance.random() < 0.1:
                await self.ask(
                    "watch", game=self.chance.choice(self.chance.choice(list(self.simulation.games.values())) or games)
                )
            game = self.chance.choice(games[-2:])
            if self.chance.random() < 0.2:
                await self.ask("attend", game=game, player=self.chance.choice(["present", "away", "closing"]))
            view = await self.ask("open_game", game=game)
            for _ in range(8):
                if view["type"] != "game" or not view["legal"]["actions"]:
                    break
                view = await self.move(view)

    async def compete(self):
        """The game of a duel, a round or a puzzle, if it gets one."""
        if self.chance.random() < 0.2:
            return (await self.ask(self.chance.choice(["puzzle", "puzzle_streak", "puzzle_daily"]))).get("game")
        dice = self.chance.random()
        if dice < 0.1:
            await self.ask("list_tournaments")
        if dice < 0.15:
            await self.ask("tournament_join", tournament=self.simulation.live)
            return (await self.ask("tournament_play", tournament=self.simulation.live, round=1)).get("game")
        if dice < 0.5:
            fields = {"tournament": self.simulation.tournament, "round": self.chance.randint(1, 3)}
            return (await self.ask("tournament_play", **fields)).get("game")
        if dice < 0.7:
            return await self.meet()
        return (await self.ask("seek" if dice < 0.9 else "duel")).get("game")

    async def meet(self):
        """Follows or challenges someone, or accepts a challenge."""
        other = self.chance.choice(self.simulation.players)
        await self.ask(self.chance.choice(["follow", "challenge", "challenge", "presence"]), player=other)
        for item in (await self.ask("inbox")).get("items", ()):
            if item["kind"] == "challenge":
                return (await self.ask("challenge_accept", challenge=item["challenge"])).get("game")
        return None

    async def move(self, view):
        dice = self.chance.random()
        action = self.chance.choice(["restart", "resign", "redo"]) if dice < 0.1 else any_legal(view, self.chance)
        action = "resign" if self.hasty and view["moves"] and dice < 0.6 else action
        sent = self.note("play", **playing(view, action))
        if dice > 0.8:
            self.transmit(sent)
            ahead = view | {"version": view["version"] + 1}
            sent = self.note("play", follows=sent.message["id"], **playing(ahead, "draw"))
        return await self.answer(sent)
