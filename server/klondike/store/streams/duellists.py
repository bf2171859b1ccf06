"""One player's duels, and the ratings that they fold into."""

from collections.abc import Iterator, Sequence
from math import ceil

import msgspec
from sqlalchemy import (
    Boolean,
    Column,
    Connection,
    Index,
    Integer,
    PrimaryKeyConstraint,
    SmallInteger,
    Table,
    Text,
    delete,
    select,
    text,
)

from klondike.game.duellist import Duellist, DuellistEvent, Ended, OpponentFinished, Started, Waiting, evolve, merging
from klondike.game.records import MergedOut
from klondike.game.state import Game
from klondike.store import kinds
from klondike.store.databases.base import Conflict
from klondike.store.databases.bulk import Values
from klondike.store.kinds import Kind, Loss, Merge, Rows, Summary, by_id, register
from klondike.store.streams.games import GAMES, check_dealers
from klondike.store.tables import Id, Time, required, schema

LADDER_ORDER = "provisional", "minus_rating", "player"

ratings = Table(
    "ratings",
    schema,
    *required(player=Id, draw=SmallInteger, version=Integer),
    *required(provisional=SmallInteger, minus_rating=Integer, duels=Integer, won=Integer),
    PrimaryKeyConstraint("player", "draw"),
    Index("ratings_by_rank", "draw", *LADDER_ORDER),
)

# The duels that have ended. `rating` is the player's afterwards, and `performance` and `opponent` are JSON.
duels = Table(
    "duels",
    schema,
    Column("id", Id, primary_key=True),
    *required(player=Id, draw=SmallInteger, deal=Id, starts_at=Time, ends_at=Time, ended_at=Time, outcome=Text),
    *required(rating_before=Integer, rating=Integer, deviation=SmallInteger, rated=Boolean),
    *required(performance=Text, opponent=Text),
    Column("void_by", Text),
    Column("recorded", Boolean, nullable=False, server_default=text("false")),  # Whether it is fit to be an opponent.
    Column("rival", Id),  # The opponent, unless it was the house.
    Column("live", Boolean, nullable=False, server_default=text("false")),
    Index("duels_by_rival", "rival", "ended_at"),
    Index("duels_by_deal", "deal"),
    Index("duels_by_player", "player", "ended_at", "id", "deal"),
)


class Duellists(Kind[Duellist]):
    state = Duellist
    prefix = "duellist/"
    event_types = DuellistEvent
    evolve = staticmethod(evolve)
    keys = (ratings.c.player,)
    lasting_keys = (duels.c.player,)
    personal = True
    after_sign_in = MergedOut, Waiting, OpponentFinished, Ended
    witness = Game

    def rows(self, duellist: Duellist) -> Rows:
        return {ratings: _rating_rows(duellist)}

    def lasting_rows(self, duellist: Duellist) -> Rows:
        return {duels: _duel_rows(duellist)}

    def news(self, duellist: Duellist) -> Iterator[tuple[str, str]]:
        match event := duellist.last.event:
            case Started() if event.opponent.live:
                yield "seeker", duellist.player
            case Waiting():
                yield "duel", event.duel.duel
                yield "duel", event.duel.opponent.game
            case Ended() if duellist.previous:
                duel = duellist.previous[0]
                yield "duel", duel.duel
                if not duel.opponent.house:
                    yield "inbox", duellist.player if duel.opponent.live else duel.opponent.player

    def merge(self, connection: Connection, guest: Duellist, account: Duellist | None) -> Merge | None:
        if guest.running and account and account.running:
            raise Conflict  # A player has one duel at a time. The next try begins by ending the guest's.
        return Merge(merging(guest, account)) if guest.tallies else None

    def erase(self, connection: Connection, player: str) -> list[str] | None:
        """A player may have thousands of duels, so those rows are deleted first, a few at a time."""
        some = select(duels.c.id).filter_by(player=player).limit(kinds.ERASED_STREAMS)
        if connection.execute(delete(duels).where(duels.c.id.in_(some))).rowcount:
            return []
        return super().erase(connection, player)

    def summary(self, states: Sequence[Duellist]) -> Summary[Duellist]:
        begun = [state.running for state in states if state.running]
        dealt = {duel.duel for duel in begun} | {duel.opponent.game for duel in begun if duel.opponent.house}
        return Summary(states[-1], {GAMES.prefix + game for game in dealt})

    def check_witnesses(self, connection: Connection, some: Sequence[Summary[Game]]) -> Iterator[Loss]:
        """A duellist's log is long, so it is replayed only for a duel that has no row in `duels`."""
        duelled = [each.last for each in some if each.last.contest_kind == "duel" and each.last.mode.counts]
        ended = by_id(connection, select(duels.c.id), (game.id for game in duelled))
        return check_dealers(connection, self, [(game, game.dealt.player) for game in duelled if game.id not in ended])


register(Duellists())


def _rating_rows(duellist: Duellist) -> list[Values]:
    return [
        {
            "player": duellist.player,
            "draw": draw,
            "version": duellist.last.version,
            "provisional": int(tally.rating.provisional),
            "minus_rating": -tally.rating.points,
            "duels": tally.duels,
            "won": tally.won,
        }
        for draw, tally in duellist.tallies.items()
        if tally.duels
    ]


def _duel_rows(duellist: Duellist) -> list[Values]:
    if not (isinstance(ended := duellist.last.event, Ended) and duellist.previous):
        return []
    (duel, before), own = duellist.previous, ended.performance
    return [
        {
            "id": duel.duel,
            "player": duellist.player,
            "draw": duel.draw,
            "deal": duel.deal,
            "starts_at": duel.starts_at,
            "ends_at": duel.ends_at,
            "ended_at": duellist.last.at,
            "outcome": ended.outcome,
            "rating_before": before.points,
            "rating": ended.rating.points,
            "deviation": ceil(ended.rating.deviation),
            "rated": duel.rated,
            "performance": msgspec.json.encode(own).decode(),
            "opponent": msgspec.json.encode(duel.opponent).decode(),
            "void_by": ended.void_by,
            "recorded": duel.rated and own.is_an_opponent and not ended.void_by and not duel.opponent.live,
            "rival": None if duel.opponent.house else duel.opponent.player,
            "live": duel.opponent.live,
        }
    ]
