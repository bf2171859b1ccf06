"""The deals that no number gives: secret, daily, imported, and those of races, duels and tournaments."""

from typing import Literal, NamedTuple, TypeAlias

from sqlalchemy import Connection, Select, Table, Update, func, null, select, update

from klondike.store.databases.bulk import Given, Write, execute, inserting
from klondike.store.kinds import starts_with
from klondike.store.tables import deals

DealKind: TypeAlias = Literal["numbered", "secret", "daily", "imported"]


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
        """Whether its cards can be had without playing it."""
        return self.kind in ("numbered", "imported")


def add(connection: Connection, deal: Deal) -> None:
    execute(connection, adding(deal))


def adding(*some: Deal) -> Write:
    return inserting(deals, [deal._asdict() for deal in some])


def holding(deal: Deal) -> Write:
    """Keep a stored deal from being removed until the commit; a Conflict if it has been."""
    rows = [{"id": deal.id}] * (deal.kind in ("secret", "imported"))
    return Write(_hold, deals, rows, least=len(rows))


def _hold(table: Table, given: Given) -> Select[str]:
    return select(table.c.id).join(given.rows, given.meets(table.c.id)).with_for_update(read=True, of=table)


def first_daily(connection: Connection) -> str | None:
    first: str | None = connection.scalar(select(func.min(deals.c.id)).where(starts_with(deals.c.id, "daily-")))
    return first


def find(connection: Connection, deal_id: str) -> Deal | None:
    row = connection.execute(select(deals).where(deals.c.id == deal_id)).first()
    return Deal(*row) if row else None


def taking(deal: Deal) -> Write:
    """End the offer of its recording; a Conflict if another duel has taken it."""
    return Write(_take, deals, [{"id": deal.id}], least=1)


def _take(table: Table, given: Given) -> Update:
    return update(table).where(given.meets(table.c.id), table.c.offered_until.is_not(None)).values(offered_until=null())
