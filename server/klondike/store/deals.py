"""The deals that no number gives: secret, daily, imported, and those of races."""

from typing import Literal, NamedTuple, TypeAlias

from sqlalchemy import Connection, select

from klondike.store.bulk import Write, execute, inserting
from klondike.store.tables import deals

DealKind: TypeAlias = Literal["numbered", "secret", "daily", "imported"]


class Deal(NamedTuple):
    id: str
    kind: DealKind
    cards: str
    race: str | None = None

    @property
    def known(self) -> bool:
        """Whether its cards can be had without playing it."""
        return self.kind in ("numbered", "imported")


def add(connection: Connection, deal: Deal) -> None:
    execute(connection, adding(deal))


def adding(deal: Deal) -> Write:
    return inserting(deals, [deal._asdict()])


def find(connection: Connection, deal_id: str) -> Deal | None:
    row = connection.execute(select(deals).where(deals.c.id == deal_id)).first()
    return Deal(*row) if row else None
