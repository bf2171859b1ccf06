"""The deals that no number gives: secret, daily, imported, and those of races, duels and tournaments."""

from typing import Literal, NamedTuple, TypeAlias

from sqlalchemy import Connection, Table, Update, func, null, select, update

from klondike.store.databases.bulk import InputRows, Write, execute, inserting, locking
from klondike.store.kinds import starts_with
from klondike.store.tables import deals

DealKind: TypeAlias = Literal["numbered", "secret", "daily", "imported", "offline"]


class Deal(NamedTuple):
    id: str
    kind: DealKind
    cards: str
    race: str | None = None
    importer: str | None = None
    tournament: str | None = None
    offered_until: int | None = None

    @property
    def known(self) -> bool:
        """Whether anyone can learn the deal's cards without playing it."""
        return self.kind in ("numbered", "imported", "offline")


def add(connection: Connection, deal: Deal) -> None:
    execute(connection, adding(deal))


def adding(*some: Deal) -> Write:
    return inserting(deals, [deal._asdict() for deal in some])


def keeping(deal: Deal) -> Write:
    """Keeps a stored deal from being removed until the commit. It is a Conflict if it has been."""
    return locking(deals, [deal.id] if deal.kind in ("secret", "imported", "offline") else [])


def first_daily(connection: Connection) -> str | None:
    first: str | None = connection.scalar(select(func.min(deals.c.id)).where(starts_with(deals.c.id, "daily-")))
    return first


def find(connection: Connection, deal_id: str) -> Deal | None:
    row = connection.execute(select(deals).where(deals.c.id == deal_id)).first()
    return Deal(*row) if row else None


def taking(deal: Deal) -> Write:
    """Ends the offer of the duel recorded on this deal. It is a Conflict if another duel has taken it."""
    return Write(_take, deals, [{"id": deal.id}], least=1)


def _take(table: Table, given: InputRows) -> Update:
    return (
        update(table).where(given.matches(table.c.id), table.c.offered_until.is_not(None)).values(offered_until=null())
    )
