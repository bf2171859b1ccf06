"""The log of what moderators and the operator have done, and finding whom to do it to."""

import heapq
from collections.abc import Iterator, Sequence
from typing import Any

from sqlalchemy import ColumnElement, Connection, func, select, update

from klondike.game.duellist import HOUSE_PLAYERS
from klondike.names import Spelling
from klondike.store.databases.base import Query, Row, in_order
from klondike.store.databases.bulk import Write
from klondike.store.kinds import starts_with
from klondike.store.queries.players import LIVE, Profile, ids_of, now
from klondike.store.streams.deal_histories import entries
from klondike.store.streams.tournaments import tournaments
from klondike.store.tables import invitations, moderation, players

_NAMES_AT_ONCE = 500  # On PostgreSQL, the event loop gets a turn between two such reads.

_LAST = select(func.coalesce(func.max(moderation.c.number), 0))
_LAST_COMMAND = _LAST.where(moderation.c.moderator.is_(None))
_WEEKLY = select(tournaments).where(tournaments.c.id == moderation.c.target, tournaments.c.organiser.is_(None))
_ACTS = select(moderation, _WEEKLY.exists().label("weekly"))
_LATEST_FIRST = _ACTS.order_by(moderation.c.number.desc())


def last_number(connection: Connection) -> int:
    return connection.scalar(_LAST) or 0


def last_command(connection: Connection) -> int:
    """The number of the latest act from the command line."""
    return connection.scalar(_LAST_COMMAND) or 0


def has_receipt(connection: Connection, receipt: str) -> bool:
    return connection.scalar(select(moderation.c.number).filter_by(receipt=receipt)) is not None


def noted(connection: Connection, note: Sequence[Write], change: Query[..., Any], *args: Any, **values: Any) -> None:
    """Makes a change, and writes its line in the moderators' log."""
    in_order(connection, note)
    change(connection, *args, **values)


def acts(connection: Connection, before: int | None, limit: int | None) -> Sequence[Row]:
    earlier = [] if before is None else [moderation.c.number < before]
    return connection.execute(_LATEST_FIRST.where(*earlier).limit(limit)).all()


def latest(connection: Connection, act: str) -> Row | None:
    return connection.execute(_LATEST_FIRST.where(moderation.c.act == act).limit(1)).first()


def concerning(connection: Connection, player: str) -> Sequence[Row]:
    """The acts done to this player or by them."""
    theirs = moderation.c.player.in_(ids_of(connection, player)) | (moderation.c.moderator == player)
    return connection.execute(_LATEST_FIRST.where(theirs)).all()


def done_to(connection: Connection, player: str, names: Sequence[str], after: int, limit: int) -> Sequence[Row]:
    """The latest acts with these names that were done to the player, oldest first."""
    theirs = _LATEST_FIRST.where(
        moderation.c.player == player, moderation.c.number > after, moderation.c.act.in_(names)
    )
    return connection.execute(theirs.limit(limit)).all()[::-1]


def reason_for_removal(connection: Connection, player: str) -> str:
    return next((row.reason for row in done_to(connection, player, ["remove"], 0, 1)), "")


def renamed_from(connection: Connection, name: Spelling) -> Profile | None:
    """The account that a moderator last took this name from."""
    renames = select(moderation.c.detail, players).join(players, players.c.id == moderation.c.player)
    accounts = renames.where(moderation.c.act == "rename", players.c.password_hash.is_not(None))
    for former, *account in connection.execute(accounts.order_by(moderation.c.number.desc())):
        if name.distance(Spelling.of(former)) is not None:
            return Profile(*account)
    return None


def forget(connection: Connection, ids: Sequence[str]) -> None:
    """Blanks a deleted player's names in the moderators' log, and revokes their invitations."""
    made = select(invitations.c.code).where(invitations.c.maker.in_(ids))
    theirs = moderation.c.player.in_(ids) | moderation.c.target.in_(made)
    connection.execute(update(moderation).where(theirs).values(detail="", reason=""))
    connection.execute(update(invitations).where(invitations.c.maker.in_(ids)).values(revoked=True, label=""))


def search(connection: Connection, text: str, barred_only: bool, limit: int) -> list[Profile]:
    """Finds players by id or by part of a name. Whole names come first, and then the most recently seen players."""
    listed = [LIVE, players.c.id.not_in(HOUSE_PLAYERS.values()), *[players.c.barred] * barred_only]
    if not text:
        latest = select(players).where(*listed).order_by(players.c.seen_at.desc(), players.c.id).limit(limit)
        return [Profile(*row) for row in connection.execute(latest)]
    sought, found = Spelling.of(text), []
    for player, name, seen_at, account_name in _names(connection, listed):
        if sought.is_part_of(spelling := Spelling.of(name)) or player == text:
            found.append((account_name != sought.compared, sought.distance(spelling) is None, -seen_at, player))
    ids = [player for *_, player in heapq.nsmallest(limit, found)]
    profiles = now(connection, ids)
    return [profiles[player] for player in ids if player in profiles]


def _names(connection: Connection, conditions: Sequence[ColumnElement[bool]]) -> Iterator[Row]:
    """A guest's likeness is not stored, so names are compared here and not in SQL."""
    names = select(*players.c["id", "name", "seen_at", "account_name"]).where(*conditions).order_by(players.c.id)
    after = ""
    while rows := connection.execute(names.where(players.c.id > after).limit(_NAMES_AT_ONCE)).all():
        yield from rows
        after = rows[-1].id


def moderators(connection: Connection) -> list[Profile]:
    named = select(players).where(LIVE, players.c.moderator).order_by(players.c.account_name)
    return [Profile(*row) for row in connection.execute(named)]


def ranked_results(connection: Connection, player: str, skip: int, limit: int) -> Sequence[Row]:
    """Those of a player's results that stand on a leaderboard, the latest first."""
    figures = entries.c["history", "game", "attempt", "cards_left", "elapsed_ms", "moves", "ended_at"]
    theirs = select(*figures).where(starts_with(entries.c.history, f"{player}/")).distinct()
    latest_first = theirs.order_by(entries.c.ended_at.desc(), *entries.c["game", "attempt"])
    return connection.execute(latest_first.offset(skip).limit(limit)).all()
