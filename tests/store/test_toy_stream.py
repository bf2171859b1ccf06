"""A new kind of stream needs only its own description. This one is a player's notes on a subject."""

import pytest
from msgspec import Struct
from sqlalchemy import Column, Integer, MetaData, Table, select

from klondike.errors import Damaged
from klondike.game.records import Event, MergedOut, Record
from klondike.runtime.topics import Changed
from klondike.store.databases.base import Conflict
from klondike.store.kinds import KINDS, Kind, Merge
from klondike.store.tables import Id, events, required
from klondike.store.upkeep import audit
from tests.support.damage import cutting, tamper
from tests.support.moderators import PASSWORD, account

notebooks = Table(
    "notebooks", MetaData(), Column("id", Id, primary_key=True), *required(version=Integer, notes=Integer)
)


class Noted(Event, frozen=True):
    texts: tuple[str, ...]


class Notebook(Struct, frozen=True):
    id: str  # "player/subject"
    last: Record
    texts: tuple[str, ...]


class Notebooks(Kind[Notebook]):
    state = Notebook
    prefix = "notebook/"
    event_types = Noted | MergedOut
    keys = (notebooks.c.id,)
    personal = True

    @staticmethod
    def evolve(id, before, record):
        earlier = before.texts if before else ()
        return Notebook(id, record, () if isinstance(record.event, MergedOut) else earlier + record.event.texts)

    def rows(self, notebook):
        row = {"id": notebook.id, "version": notebook.last.version, "notes": len(notebook.texts)}
        return {notebooks: [row] if notebook.texts else []}

    def merge(self, connection, guest, account):
        return Merge(Noted(guest.texts)) if guest.texts else None

    def news(self, notebook):
        return [("notebook", notebook.id)]


@pytest.fixture
async def server(start_local, database_url, monkeypatch):
    monkeypatch.setitem(KINDS, Notebook, Notebooks())
    server = await start_local(database_url)
    await server.store.write(notebooks.create)  # In place of a migration.
    return server


async def note(server, player, subject, text):
    before = await server.store[Notebook].fresh(id := f"{player}/{subject}")
    await server.store.log.append(server.node.context.evolve(Notebook, id, before, Noted((text,))))


async def counts(server):
    return dict(await server.store.read(lambda db: db.execute(select(*notebooks.c["id", "notes"])).all()))


async def test_it_is_stored_announced_checked_and_rebuilt(server):
    ann, heard = await server.client(), []
    server.node.context.bus.subscribe(Changed, heard.append)
    for text in ("Aces first", "Kings last"):
        await note(server, ann.player, "tips", text)
    server.forget()
    id = f"{ann.player}/tips"
    assert (await server.store[Notebook].fresh(id)).texts == ("Aces first", "Kings last")
    assert (heard[-1], await server.faults()) == (Changed("notebook", id, 2), [])

    await tamper(server, "UPDATE notebooks SET notes = 7")
    assert await server.faults() == [f"The table notebooks disagrees with the log of notebook/{id}."]
    await server.store.write(audit.rebuild)
    assert await counts(server) == {id: 2}

    await tamper(server, cutting(f"'notebook/{id}'"))
    assert await server.faults() == [f"The log of notebook/{id} ends at event 1, behind its row at 2."]
    with pytest.raises(Damaged):
        await note(server, ann.player, "tips", "It would hide the loss")


async def test_it_is_merged_at_a_sign_in_and_erased_with_its_player(server):
    ann, browser = await account(server, "Ann"), await server.client()
    for player, subject in ((ann.player, "tips"), (guest := browser.player, "tips"), (guest, "deals")):
        await note(server, player, subject, "A note")
    await browser.sign_in("Ann", PASSWORD)
    assert await counts(server) == {f"{ann.player}/tips": 2, f"{ann.player}/deals": 1}
    with pytest.raises(Conflict):
        await note(server, guest, "tips", "Too late")
    assert await server.faults() == []

    await ann.ask("delete_me", password=PASSWORD)
    assert (await counts(server), await server.store.read(lambda db: db.execute(select(events)).all())) == ({}, [])
