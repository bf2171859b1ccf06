"""A player's tries at their own mistakes, and at the lessons."""

from sqlalchemy import Boolean, Connection, Integer, PrimaryKeyConstraint, Table, delete, select

from klondike.game.training import Training, TrainingEvent, TriesMerged, evolve
from klondike.store import kinds
from klondike.store.kinds import Kind, Merge, Rows, register
from klondike.store.tables import Id, Time, assessments, faults, required, schema

tries = Table(
    "tries",
    schema,
    *required(id=Id, exercise=Id, version=Integer, at=Time, solved=Boolean),
    PrimaryKeyConstraint("id", "exercise"),
)


class Trainings(Kind[Training]):
    state = Training
    prefix = "training/"
    event_types = TrainingEvent
    evolve = staticmethod(evolve)
    keys = (tries.c.id,)
    personal = True

    def rows(self, training: Training) -> Rows:
        stream = {"id": training.id, "version": training.last.version}
        latest = training.tries.values()
        return {tries: [stream | {"exercise": each.exercise, "at": each.at, "solved": each.solved} for each in latest]}

    def merge(self, connection: Connection, guest: Training, account: Training | None) -> Merge | None:
        return Merge(TriesMerged(tuple(guest.tries.values()))) if guest.tries else None

    def erase(self, connection: Connection, player: str) -> list[str] | None:
        """The engine's findings go too. They are erased here because a race's game outlasts its player."""
        theirs = select(assessments.c.game).filter_by(player=player).limit(kinds.ERASED_STREAMS)
        if not (games := connection.scalars(theirs).all()):
            return super().erase(connection, player)
        for table in (assessments, faults):
            connection.execute(delete(table).where(table.c.game.in_(games)))
        return []


TRAININGS = register(Trainings())
