"""A page of any ranked list. A rank is counted from an index when asked for, so a result moves no other row."""

import re
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeAlias

from sqlalchemy import BigInteger, Column, ColumnElement, Connection, and_, func, literal, select, tuple_, union

from klondike.errors import BadRequest
from klondike.store.databases.base import Row
from klondike.store.queries.social import among_followed
from klondike.store.tables import players

Key: TypeAlias = tuple[Any, ...]  # A row's values in the columns of the order.

BOTS = select(players.c.id).filter_by(bot=True)
UNRANKED = union(select(players.c.id).filter_by(barred=True), BOTS)  # Those who are on no board of people.


class Listing(NamedTuple):
    order: Sequence[Column[Any]]  # Less is better in each column. The last column is the player.
    listed: Sequence[ColumnElement[bool]]
    by_key: Callable[[Sequence[str]], ColumnElement[bool]]  # Finds these players' rows by their key.
    of_bots: bool = False  # A list holds people or bots, never both.

    def followed_by(self, player: str) -> "Listing":
        """Only this player and those whom they follow, ranked among themselves."""
        return self._replace(listed=[*self.listed, among_followed(self.order[-1], player)])


class Page(NamedTuple):
    rows: Sequence[tuple[int, Row]]  # Ranks and rows. A row also has its player's `name` and `account_name`.
    next: str | None
    total: int
    own: tuple[int, Row] | None


class Start(NamedTuple):
    passed: int = 0  # How many rows the earlier pages had.
    after: Key | None = None  # The key of the last of those rows.


def cursor(after: str | None, columns: int) -> Start:
    if after is None:
        return Start()
    if not re.fullmatch(rf"[0-9]{{1,9}}(_-?[0-9]{{1,15}}){{{columns - 1}}}_[A-Za-z0-9]+", after):
        raise BadRequest("`after` must be the `next` of an earlier page.")
    passed, *figures, player = after.split("_")
    return Start(int(passed), (*map(int, figures), player))


def page(connection: Connection, listing: Listing, start: Start, limit: int, player: str) -> Page:
    """Reads one page, and the player's own rank. Barred players are left out, as are bots from a list of people."""
    key, table = listing.order, listing.order[-1].table
    left_out = set(connection.scalars(select(players.c.id).filter_by(barred=True) if listing.of_bots else UNRANKED))

    def rows_of(ids: Sequence[str]) -> list[Row]:
        """The rows in the order of `ids`. `listed` is selected, as filtering by it would walk the list's index."""
        query = select(table, players.c.name, players.c.account_name, and_(*listing.listed).label("listed"))
        rows = connection.execute(query.outerjoin(players, players.c.id == key[-1]).where(listing.by_key(ids)))
        found = {row.player: row for row in rows if row.listed}
        return [found[each] for each in ids if each in found]

    def count(*conditions: ColumnElement[bool]) -> int:
        return connection.scalar(select(func.count()).select_from(table).where(*listing.listed, *conditions)) or 0

    def key_of(row: Row) -> Key:
        return tuple(getattr(row, column.name) for column in key)

    def as_row(values: Key) -> ColumnElement[Any]:
        return tuple_(*(literal(value, BigInteger) for value in values[:-1]), literal(values[-1], key[-1].type))

    hidden = rows_of(list(left_out)) if left_out else []
    shown = select(key[-1]).where(*listing.listed, key[-1].not_in([row.player for row in hidden]))
    if start.after:
        shown = shown.where(tuple_(*key) > as_row(start.after))
    rows = rows_of(connection.scalars(shown.order_by(*key).limit(limit + 1)).all())
    more = "_".join(map(str, (start.passed + limit, *key_of(rows[limit - 1])))) if rows[limit:] else None
    ranks = [*enumerate(rows[:limit], start.passed + 1)]
    own = next(iter(rows_of([player])), None) if player not in left_out else None
    if not own:
        return Page(ranks, more, count() - len(hidden), None)
    mine = key_of(own)
    ahead = count(tuple_(*key) < as_row(mine))
    total = ahead + count(tuple_(*key) >= as_row(mine))
    return Page(ranks, more, total - len(hidden), (1 + ahead - sum(key_of(row) < mine for row in hidden), own))
