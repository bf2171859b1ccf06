"""A race: its lobby, its start and its places."""

from collections.abc import Iterator, Sequence

from sqlalchemy import (
    Boolean,
    Column,
    ColumnElement,
    Connection,
    Index,
    Integer,
    PrimaryKeyConstraint,
    SmallInteger,
    Table,
    Text,
    select,
)

from klondike.game.race import Race, RaceEvent, evolve
from klondike.game.state import Game
from klondike.phrases import phrase
from klondike.store.databases.bulk import Values
from klondike.store.kinds import Kind, Loss, Rows, Summary, by_id, register, stream_of
from klondike.store.streams.games import GAMES, check_dealers
from klondike.store.tables import Id, Time, players, required, schema

races = Table(
    "races",
    schema,
    Column("id", Id, primary_key=True),
    Column("host", Id),
    *required(draw=SmallInteger, scoring=Text, passes=SmallInteger, limit_ms=Time, public=Boolean),
    *required(started=Boolean, racers=SmallInteger),
    Column("version", Integer, nullable=False, server_default="0"),
    Column("due_at", Time),  # Null once it is over.
    Index("races_by_due", "due_at"),
)

racers = Table(
    "racers",
    schema,
    *required(race=Id, player=Id),
    Column("game", Id),
    Column("place", SmallInteger),
    PrimaryKeyConstraint("race", "player"),
    Index("racers_by_player", "player"),
)


class Races(Kind[Race]):
    state = Race
    prefix = "race/"
    event_types = RaceEvent
    evolve = staticmethod(evolve)
    keys = races.c.id, racers.c.race
    unknown = phrase("There is no such race.")
    witness = Game

    def rows(self, race: Race) -> Rows:
        seats = [
            {"race": race.id, "player": racer, "game": race.games.get(racer), "place": race.place_of(racer)}
            for racer in race.racers
        ]
        return {races: [_race_row(race)], racers: seats}

    def news(self, race: Race) -> list[tuple[str, str]]:
        return [("race", race.id)]

    def still_lists(self, player: str) -> ColumnElement[bool]:
        return select(racers).filter_by(player=player).exists()

    def summary(self, states: Sequence[Race]) -> Summary[Race]:
        return Summary(states[-1], {GAMES.prefix + game for game in states[-1].games.values()})

    def check(self, connection: Connection, some: Sequence[Summary[Race]]) -> Iterator[Loss]:
        known = by_id(connection, select(players.c.id), (racer for each in some for racer in each.last.racers))
        for race in (each.last for each in some):
            for racer in sorted({*race.racers} - {*known}):
                yield Loss(f"The player {racer} of {stream_of(race)} is missing.")

    def check_witnesses(self, connection: Connection, some: Sequence[Summary[Game]]) -> Iterator[Loss]:
        raced = [(each.last, each.last.race) for each in some if each.last.race]
        yield from check_dealers(connection, self, raced)
        ended = {race: game for game, race in raced if not game.racing}
        for race, summary in self.summaries(connection, ended).items():
            if summary and summary.last.started and summary.last.places is None:
                stream = self.prefix + race
                yield Loss(f"The log of {stream} is behind that of {stream_of(ended[race])}.", [stream])


RACES = register(Races())


def _race_row(race: Race) -> Values:
    opened = race.opened
    return {
        "id": race.id,
        "version": race.last.version,
        "host": race.host,
        "draw": opened.rules.draw,
        "scoring": opened.rules.scoring,
        "passes": opened.rules.passes or 0,
        "limit_ms": opened.limit_ms,
        "public": opened.public,
        "started": race.started is not None,
        "racers": len(race.racers),
        "due_at": race.due_at,
    }
