"""A challenge to a live duel."""

from collections.abc import Iterator

from sqlalchemy import Boolean, Column, Connection, Index, Integer, SmallInteger, Table, Text, select

from klondike.game.challenge import Challenge, ChallengeEvent, evolve
from klondike.phrases import phrase
from klondike.store.databases.bulk import deleting, execute
from klondike.store.kinds import ERASED_STREAMS, Kind, Rows, register
from klondike.store.tables import Id, Time, events, required, schema

challenges = Table(
    "challenges",
    schema,
    Column("id", Id, primary_key=True),
    *required(version=Integer, sender=Id, draw=SmallInteger, rated=Boolean, offered_at=Time),
    Column("receiver", Id),
    Column("closed", Text),  # "accepted", "declined" or "cancelled".
    Index("challenges_by_sender", "sender", "offered_at"),
    Index("challenges_by_receiver", "receiver", "offered_at"),
)


class Challenges(Kind[Challenge]):
    state = Challenge
    prefix = "challenge/"
    event_types = ChallengeEvent
    evolve = staticmethod(evolve)
    keys = (challenges.c.id,)
    unknown = phrase("There is no such challenge.")

    def rows(self, challenge: Challenge) -> Rows:
        offer = {name: getattr(challenge.offer, name) for name in ("sender", "receiver", "draw", "rated")}
        when = {"version": challenge.last.version, "offered_at": challenge.offered_at}
        return {
            challenges: [{"id": challenge.id, "closed": challenge.closed and challenge.closed.state} | offer | when]
        }

    def news(self, challenge: Challenge) -> Iterator[tuple[str, str]]:
        yield "challenge", challenge.id
        yield from (("inbox", player) for player in (challenge.offer.sender, challenge.offer.receiver) if player)

    def erase(self, connection: Connection, player: str) -> list[str] | None:
        theirs = select(challenges.c.id).where((challenges.c.sender == player) | (challenges.c.receiver == player))
        if not (ids := list(connection.scalars(theirs.limit(ERASED_STREAMS)))):
            return None
        execute(connection, deleting(challenges.c.id, ids))
        execute(connection, deleting(events.c.stream, [self.prefix + each for each in ids]))
        return ids


register(Challenges())
