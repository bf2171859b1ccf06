"""Accounts, guests and their tokens."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection, Select, bindparam, func, insert, select, update

from klondike.errors import RevokedBy
from klondike.game.duellist import HOUSE_PLAYERS
from klondike.names import Sought, Spelling
from klondike.store.databases.bulk import Write, inserting, locking
from klondike.store.tables import players, revoked_tokens, tokens

_UNDELETED = players.c.name.is_not(None)
# A live player is neither deleted nor merged. With `IS NULL`, PostgreSQL might scan that index instead of the key.
LIVE = _UNDELETED & (func.coalesce(players.c.merged_into, "") == "")
_UNBARRED = LIVE & ~players.c.barred

# These run for every hello and every push of a race. They are built once, since building takes longer than running.
_KEY, _IDS = bindparam("key", type_=players.c.id.type), bindparam("ids", type_=players.c.id.type, expanding=True)
_BY_ID = select(players).where(players.c.id == _KEY)
_BY_TOKEN = select(players).where(
    players.c.id == select(tokens.c.player).where(tokens.c.hash == _KEY).scalar_subquery()
)
_BY_ACCOUNT_NAME = select(players).where(players.c.account_name == _KEY)
_BY_IDS = select(players).where(players.c.id.in_(_IDS))
_GUESTS = select(players.c.id).where(players.c.merged_into == _KEY)
_ACCOUNTS = players.alias()
_ACCOUNTS_OF = (
    select(players.c.id, _ACCOUNTS)
    .join(_ACCOUNTS, _ACCOUNTS.c.id == players.c.merged_into)
    .where(players.c.id.in_(_IDS))
)


class Profile(NamedTuple):
    id: str
    name: str | None
    seen_at: int
    account_name: str | None = None
    password_hash: str | None = None
    merged_into: str | None = None  # The account that this guest signed in to.
    barred: bool = False
    likeness: str | None = None
    leaving: bool = False
    moderator: bool = False
    invitation: str | None = None
    removed: bool = False
    last_notice: int = 0
    seen_notice: int = 0
    owner: bool = False
    settings: str | None = None  # As stored: see `settings.decoded`.
    bot: bool = False

    @property
    def deleted(self) -> bool:
        return self.name is None

    @property
    def moderates(self) -> bool:
        return self.moderator and not (self.barred or self.removed)

    @property
    def owns(self) -> bool:
        return self.owner and self.moderates


def add_guest(connection: Connection, player: str, name: str, token_hash: str | None, at: int) -> None:
    connection.execute(insert(players), {"id": player, "name": name, "seen_at": at})
    if token_hash:
        add_token(connection, player, token_hash)


def adding_house(level: int, at: int) -> Write:
    """A house player owns games as anyone does, but has no token."""
    return inserting(players, [{"id": HOUSE_PLAYERS[level], "name": f"House player {level}", "seen_at": at}])


def add_token(connection: Connection, player: str, token_hash: str) -> None:
    connection.execute(insert(tokens), {"hash": token_hash, "player": player})


def by_tokens(connection: Connection, hashes: Sequence[str]) -> dict[str, Profile]:
    held = select(tokens.c.hash, players).join(players).where(tokens.c.hash.in_(hashes))
    return {token_hash: Profile(*profile) for token_hash, *profile in connection.execute(held)}


def by_token(connection: Connection, token_hash: str) -> Profile | None:
    return _one(connection, _BY_TOKEN, token_hash)


def revoked_by(connection: Connection, token_hash: str) -> RevokedBy | None:
    cause: RevokedBy | None = connection.scalar(select(revoked_tokens.c.cause).filter_by(hash=token_hash))
    return cause


def by_id(connection: Connection, player: str) -> Profile | None:
    return _one(connection, _BY_ID, player)


def by_account_name(connection: Connection, account_name: str) -> Profile | None:
    return _one(connection, _BY_ACCOUNT_NAME, account_name)


def account_named(connection: Connection, name: Sought) -> Profile | None:
    """The exact spelling comes first, because earlier releases let in accounts that look alike."""
    if exact := by_account_name(connection, name.spelling.compared):
        return exact
    alike = [
        Profile(*row)
        for row in connection.execute(select(players).where(players.c.likeness.in_(sorted(name.likenesses))))
    ]
    return next(iter(closest(name.spelling, alike)), None)


def closest(name: Spelling, candidates: Iterable[Profile]) -> list[Profile]:
    """The players whose name is nearest to this spelling. An account comes before a guest whose name is as near."""
    by_nearness = defaultdict(list)
    for each in candidates:
        if (distance := name.distance(Spelling.of(each.name or ""))) is not None:
            by_nearness[distance, each.password_hash is None].append(each)
    return by_nearness[min(by_nearness)] if by_nearness else []


def _one(connection: Connection, query: Select[*tuple[Any, ...]], key: str) -> Profile | None:
    row = connection.execute(query, {"key": key}).first()
    return Profile(*row) if row else None


def everyone(connection: Connection) -> list[Profile]:
    """The most recently seen first."""
    present = select(players).where(LIVE, players.c.id.not_in(HOUSE_PLAYERS.values()))
    return [Profile(*row) for row in connection.execute(present.order_by(players.c.seen_at.desc(), players.c.id))]


def ids_of(connection: Connection, player: str) -> list[str]:
    """The player's own id, and those of the guests whose games they brought along."""
    return [player, *connection.scalars(_GUESTS, {"key": player})]


def one_now(connection: Connection, player: str) -> Profile | None:
    """As `now`, and None for a player who is unknown or deleted."""
    found = now(connection, [player]).get(player)
    return found if found and not found.deleted else None


def now(connection: Connection, ids: Collection[str]) -> dict[str, Profile]:
    """Who each id in the log is today: the account, for a guest who has signed in. `id_now` says so in SQL."""
    found = {row.id: Profile(*row) for row in connection.execute(_BY_IDS, {"ids": list(ids)})}
    if any(profile.merged_into for profile in found.values()):
        rows = connection.execute(_ACCOUNTS_OF, {"ids": list(ids)})
        found |= {guest: Profile(*account) for guest, *account in rows}
    return found


def change(connection: Connection, /, player: str, **values: Any) -> None:
    connection.execute(update(players).where(players.c.id == player).values(values))


def see_notices(connection: Connection, player: str, number: int) -> None:
    unseen = players.c.seen_notice < number, players.c.last_notice >= number
    connection.execute(update(players).where(players.c.id == player, *unseen).values(seen_notice=number))


def leaving(connection: Connection, limit: int) -> Sequence[str]:
    return connection.scalars(select(players.c.id).filter_by(leaving=True).limit(limit)).all()


def has_left(connection: Connection, guest: str, account: str) -> None:
    """Marks a guest's merge as done. If the account was deleted meanwhile, the guest stays `leaving`, to be erased."""
    connection.execute(update(players).filter_by(id=guest, merged_into=account).values(leaving=False))


def locking_live(ids: Collection[str]) -> Write:
    """Keeps these players from being deleted or signing in until the commit. It is a Conflict if one has."""
    return locking(players, ids, LIVE)


def locking_undeleted(ids: Collection[str]) -> Write:
    """As `locking_live`, but a guest may have signed in."""
    return locking(players, ids, _UNDELETED)


def locking_unbarred(*ids: str) -> Write:
    """As `locking_live`, and keeps them from being barred too."""
    return locking(players, ids, _UNBARRED)
