"""The parts that a simulation replaces: time, threads, the database's reliability, the network and the solver."""

import asyncio
import selectors
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partialmethod

import uvloop
from sqlalchemy import NullPool, create_engine
from websockets.exceptions import ConnectionClosed

from klondike.errors import Unavailable
from klondike.game.actions import Resign
from klondike.game.transcript import Act
from klondike.rules.deals import shuffled
from klondike.rules.steps import Draw
from klondike.runtime import jobs
from klondike.store.databases import database_at
from klondike.store.databases.base import Database, Outage, in_order, translated
from klondike.store.databases.relay import Relay
from klondike.store.upkeep.migrate import migrate
from tests.support.puzzles import seeded


class VirtualTime(asyncio.SelectorEventLoop):
    """It jumps to its next timer instead of waiting, and runs a thread's work on the spot: a seed fixes everything."""

    def __init__(loop):  # noqa: N805
        class Jumping(selectors.SelectSelector):
            def select(self, timeout=None):
                assert timeout is not None, "everything waits for everything else"
                loop.now += timeout
                return []

        loop.now = 0.0
        super().__init__(Jumping())

    def run_in_executor(self, executor, work, *arguments):
        """In no executor's real thread, for which virtual time would not wait."""
        future = self.create_future()
        try:
            future.set_result(work(*arguments))
        except Exception as error:
            future.set_exception(error)
        return future

    def time(self):
        return self.now


_ENGINE = create_engine("sqlite://", poolclass=NullPool)  # One for all seeds, since it keeps the SQL that it compiles.


@cache
def _migrated():
    with _ENGINE.begin() as connection:
        migrate(connection)
        connection.commit()
        return connection.connection.driver_connection.serialize()


class InMemory:
    """SQLite."""

    def __init__(self):
        self._connection = _ENGINE.connect()
        driver = self._connection.connection.driver_connection
        driver.isolation_level = None  # As a server's: no transaction begins unasked.
        driver.deserialize(_migrated())
        driver.executescript("PRAGMA foreign_keys=ON; PRAGMA temp_store=MEMORY")
        self._driver = driver

    def close(self):
        self._connection.close()

    def commit(self, commit):
        self.write(in_order, commit)

    def write(self, query, *args, **kwargs):
        with translated(), self._connection.begin():
            self._driver.execute("BEGIN")
            return query(self._connection, *args, **kwargs)

    read = snapshot = write


class OnPostgres:
    """The real driver, on a real loop in another thread. Virtual time stands still while it works."""

    def __init__(self, url):
        self._database, self._loop, self._thread = database_at(url, 30), uvloop.new_event_loop(), ThreadPoolExecutor(1)

    def _run(self, work):
        return self._thread.submit(self._loop.run_until_complete, work).result()

    def __getattr__(self, method):
        return lambda *args, **kwargs: self._run(getattr(self._database, method)(*args, **kwargs))

    def close(self):
        self._run(self._database.close())
        self._loop.close()
        self._thread.shutdown()


class World:
    def __init__(self, chance, database):
        self.chance, self.database, self.stormy, self.relay = chance, database, False, []

    def mishap(self, odds):
        return self.stormy and self.chance.random() < odds

    def lag(self):
        return self.chance.expovariate(1 / (0.5 if self.mishap(0.03) else 0.005))

    def clock(self):
        return 1_800_000_000_000 + int(asyncio.get_running_loop().time() * 1000)

    async def solver(self, player, job, *arguments, progress=None):
        """Its budgets are real CPU time. Here it is too busy for hints, and calls any shuffle winnable."""
        await asyncio.sleep(self.lag())
        if job is jobs.house_game:
            return [Act(1000, Draw()), Act(2000, Resign())]
        if job is jobs.engine_puzzles:
            return seeded(1500, draw=arguments[0])
        if job is not jobs.winnable_deal:
            raise Unavailable("busy")
        return shuffled(self.chance)


class FlakyDatabase(Database):
    """One node's connection to the world's database. It lags, and fails both before and after a commit lands."""

    name = "simulated"

    def __init__(self, world):
        self._world, self.cut = world, False

    async def _ask(self, method, *args, **kwargs):
        await self._travel()
        answer = getattr(self._world.database, method)(*args, **kwargs)
        await self._travel()
        return answer

    read, snapshot = partialmethod(_ask, "read"), partialmethod(_ask, "snapshot")
    write, commit = partialmethod(_ask, "write"), partialmethod(_ask, "commit")

    async def _travel(self):
        await asyncio.sleep(self._world.lag())
        if self.cut or self._world.mishap(0.02):
            raise Outage("simulated")

    def serve(self): ...

    async def close(self): ...


class LossyRelay(Relay):
    def __init__(self, world):
        super().__init__()
        self._world = world
        world.relay.append(self)

    def has_company(self):
        return True

    def send(self, topic):
        for other in self._world.relay:
            if other is not self and self in self._world.relay and not self._world.mishap(0.2):
                asyncio.get_running_loop().call_later(self._world.lag(), other.on_topic, topic)


class Wire:
    """A WebSocket as a Conversation uses it. Frames lag but keep their order, and a break loses those under way."""

    is_full, close_code = False, None

    def __init__(self, world, deliver):
        self._world, self._deliver, self.loop = world, deliver, asyncio.get_running_loop()
        self._inbox, self._due = asyncio.Queue(), {}

    def to_server(self, frame):
        self._carry("up", self._inbox.put_nowait, frame)

    def send_now(self, frame):
        self._carry("down", lambda frame: self.close_code or self._deliver(frame), frame)

    async def next_frame(self):
        if (frame := await self._inbox.get()) is None:
            raise ConnectionClosed(None, None)
        return frame

    async def close(self, code, reason):
        self.cut()

    def cut(self):
        """What the client has sent may still reach the server, even after it has come back by another way."""
        if not self.close_code:
            self.close_code = 1006
            self.loop.call_later(self._world.lag(), self._inbox.put_nowait, None)

    def _carry(self, way, arrive, frame):
        self._due[way] = max(self._due.get(way, 0) + 1e-6, self.loop.time() + self._world.lag())
        self.loop.call_at(self._due[way], arrive, frame)
