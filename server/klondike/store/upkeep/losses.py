"""Finding what has been lost, by what the other streams and the tables still say of it.

A log that has been cut short replays without an error, and so does one that is gone.
"""

from collections.abc import Iterator, Sequence
from typing import Any

from sqlalchemy import Connection, func, select

from klondike.store.kinds import KINDS, Kind, Loss, Summary, among, by_id, stream_of
from klondike.store.tables import DELETED, events, instance, invitations, moderation, players, tokens


def in_streams(connection: Connection, kind: Kind[Any], some: Sequence[Summary[Any]]) -> Iterator[Loss]:
    """Runs the checks that all kinds share, then this kind's own, then those of the kinds that it is a witness for."""
    owners = by_id(connection, select(players, DELETED), filter(None, (kind.owner(each.last) for each in some)))
    noted = _versions_in_rows(connection, kind, [each.last.id for each in some])
    named = {name for each in some for name in each.names}
    logged = {row.stream for row in among(connection, select(events.c.stream).distinct(), events.c.stream, named)}
    sound = []
    for each in some:
        stream, version, player = stream_of(each.last), each.last.last.version, kind.owner(each.last)
        owner = owners.get(player or "")
        if player and not owner:
            yield Loss(f"The player {player} of {stream} is missing.", [stream])
        elif owner and owner.deleted and owner.leaving:  # The stream is being erased, a step at a time.
            yield Loss(None, [stream])
        elif (in_row := noted.get(each.last.id, 0)) not in range(version + 1):
            yield Loss(f"The log of {stream} ends at event {version}, behind its row at {in_row}.", [stream])
        else:
            sound.append(each)
            if not (owner and owner.deleted):  # The streams that a deleted player's stream names may be erased.
                for lost in sorted({*each.names} - logged):
                    yield Loss(f"The log of {lost} is missing, yet {stream} names it.")
    yield from kind.check(connection, sound)
    for other in KINDS.values():
        if other.witness is kind.state:
            yield from other.check_witnesses(connection, sound)


def in_primary_tables(connection: Connection) -> Iterator[Loss]:
    if connection.scalar(select(instance.c.id)) is None:
        yield Loss("The table instance has lost its row.")
    known = players.alias()
    for column, what in ((tokens.c.player, "a token"), (players.c.merged_into, "a guest who signed in to them")):
        unknown = column.is_not(None) & ~select(known).where(known.c.id == column).exists()
        for player in connection.scalars(select(column).where(unknown).distinct()):
            yield Loss(f"The player {player} is missing, yet has {what}.")
    came_in = players.c.invitation.is_not(None) & players.c.invitation.not_in(select(invitations.c.code))
    for player in connection.scalars(select(players.c.id).where(came_in)):
        yield Loss(f"The invitation by which the player {player} came in is missing.")
    if lost := connection.scalar(select(func.max(moderation.c.number) - func.count())):
        yield Loss(f"Lines that are missing from the moderators' log: {lost:,}.")


def _versions_in_rows(connection: Connection, kind: Kind[Any], ids: Sequence[str]) -> dict[str, int]:
    """The version that each stream's row was made from, if this kind's rows note one."""
    key = kind.keys[0]
    if "version" not in key.table.c:
        return {}
    return {row[0]: row.version for row in among(connection, select(key, key.table.c.version), key, ids)}
