import asyncio

from klondike.runtime import tasks
from klondike.store.databases.base import Outage


async def test_stopping_ends_a_task_whose_library_turned_its_cancellation_into_an_error(monkeypatch):
    monkeypatch.setattr(tasks, "CANCEL_SECONDS", 0.01)
    running, begun, cancellations = tasks.Tasks(), asyncio.Event(), []

    async def query():
        try:
            begun.set()
            await asyncio.Event().wait()
        except asyncio.CancelledError:
            cancellations.append(True)
            if len(cancellations) == 1:
                raise Outage("the connection was closed") from None
            raise

    running.every(0, query)
    await begun.wait()
    stopping = asyncio.create_task(running.stop())
    assert await asyncio.wait([stopping], timeout=30) == ({stopping}, set())
