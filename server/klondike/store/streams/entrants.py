"""One player's rounds in one tournament, which make their line in its table."""

from collections.abc import Iterator, Sequence

import msgspec
from sqlalchemy import Column, ColumnElement, Connection, Index, Integer, SmallInteger, Table, Text, select

from klondike.game.entrant import Entrant, EntrantEvent, Reinstated, Removed, RoundEnded, entrant_id, evolve, merging
from klondike.game.state import Game
from klondike.store.databases.bulk import Values
from klondike.store.kinds import Kind, Loss, Merge, Rows, Summary, register, starts_with
from klondike.store.streams.games import GAMES, check_dealers
from klondike.store.streams.tournaments import TOURNAMENTS, locking_open, tournaments
from klondike.store.tables import Id, Time, events, required, schema

TABLE_ORDER = "program", "minus_cards", "elapsed_ms", "joined_at", "player"

entrants = Table(
    "entrants",
    schema,
    Column("id", Id, primary_key=True),
    *required(version=Integer, tournament=Id, player=Id, minus_cards=SmallInteger, elapsed_ms=Time, joined_at=Time),
    *required(rounds=Text),  # As JSON.
    Column("program", SmallInteger, nullable=False, server_default="0"),  # 1 sorts a program's entry last.
    Column("removed_by", Text),  # "organiser" or "moderator".
    Index("entrants_by_rank", "tournament", "removed_by", *TABLE_ORDER),
)


class Entrants(Kind[Entrant]):
    state = Entrant
    prefix = "entrant/"
    event_types = EntrantEvent
    evolve = staticmethod(evolve)
    keys = (entrants.c.id,)
    personal = True
    witness = Game

    def rows(self, entrant: Entrant) -> Rows:
        return {entrants: [_entrant_row(entrant)] if entrant.joined_at else []}

    def news(self, entrant: Entrant) -> list[tuple[str, str]]:
        return [("tournament", entrant.tournament)]

    def player_to_lock(self, entrant: Entrant) -> str | None:
        """A line in a table outlasts its player, so the events that finish or correct it need no player."""
        return None if isinstance(entrant.last.event, (RoundEnded, Removed, Reinstated)) else entrant.player

    def merge(self, connection: Connection, guest: Entrant, account: Entrant | None) -> Merge | None:
        is_open = connection.scalar(select(~tournaments.c.is_closed).where(tournaments.c.id == guest.tournament))
        if not guest.joined_at or not (merged := merging(guest, account, is_closed=not is_open)):
            return None
        return Merge(merged, [locking_open(guest.tournament)] if is_open else [])

    def erase(self, connection: Connection, player: str) -> None:
        """Erases nothing, because a deleted player's line stays in the table without a name."""

    def still_lists(self, player: str) -> ColumnElement[bool]:
        return select(events).where(starts_with(events.c.stream, self.prefix + entrant_id(player, ""))).exists()

    def summary(self, states: Sequence[Entrant]) -> Summary[Entrant]:
        dealt = {GAMES.prefix + each.game for state in states for each in state.rounds}
        return Summary(states[-1], {TOURNAMENTS.prefix + states[-1].tournament, *dealt})

    def check_witnesses(self, connection: Connection, some: Sequence[Summary[Game]]) -> Iterator[Loss]:
        contests = [(each.last, each.last.dealt.contest) for each in some if each.last.dealt.contest]
        rounds = [(game, contest.id or "") for game, contest in contests if contest.kind == "tournament"]
        return check_dealers(connection, self, [(game, entrant_id(game.dealt.player, id)) for game, id in rounds])


register(Entrants())


def _entrant_row(entrant: Entrant) -> Values:
    return {
        "id": entrant.id,
        "version": entrant.last.version,
        "tournament": entrant.tournament,
        "player": entrant.player,
        "minus_cards": -entrant.foundation_cards,
        "elapsed_ms": entrant.elapsed_ms,
        "joined_at": entrant.joined_at,
        "program": int(any(each.program for each in entrant.rounds)),
        "removed_by": ("moderator" if entrant.by_moderator else "organiser") if entrant.removed else None,
        "rounds": msgspec.json.encode(entrant.rounds).decode(),
    }
