"""The facts that decide who may see what."""

from collections.abc import Collection
from typing import Literal

from sqlalchemy import Connection, func, select

from klondike.game.entrant import entrant_id
from klondike.store.queries.players import ids_of
from klondike.store.streams.duellists import duels
from klondike.store.streams.entrants import entrants
from klondike.store.streams.games import games, results
from klondike.store.streams.races import racers, races
from klondike.store.streams.tournaments import tournaments
from klondike.store.tables import deals


def played_among(connection: Connection, player: str, deal_ids: Collection[str]) -> set[str]:
    theirs = select(games.c.deal).where(games.c.player.in_(ids_of(connection, player)), games.c.deal.in_(deal_ids))
    return set(connection.scalars(theirs))


def closed_among(
    connection: Connection, player: str, deal_ids: Collection[str], now: int
) -> dict[str, Literal["race", "tournament", "duel"]]:
    """For each of these deals that is closed to the player, the kind of contest that keeps it closed."""
    uses = (
        select(deals, races.c.due_at, tournaments.c.is_over)
        .outerjoin(races, races.c.id == deals.c.race)
        .outerjoin(tournaments, tournaments.c.id == deals.c.tournament)
    )
    closed: dict[str, Literal["race", "tournament", "duel"]] = {}
    for deal in connection.execute(uses.where(deals.c.id.in_(deal_ids))).all():
        if deal.due_at:
            closed[deal.id] = "race"
        elif deal.tournament:
            closed |= {} if deal.is_over else {deal.id: "tournament"}
        elif _is_in_duels(connection, deal.id, (deal.offered_until or 0) > now):
            finished = select(duels.c.id).where(duels.c.deal == deal.id, duels.c.player.in_(ids_of(connection, player)))
            closed |= {} if connection.scalar(finished.limit(1)) else {deal.id: "duel"}
    return closed


def _is_in_duels(connection: Connection, deal: str, is_offered: bool) -> bool:
    """Whether a duel is being played on this deal, or still can be."""
    played = select(games.c.status, duels.c.recorded).outerjoin(duels, duels.c.id == games.c.id)
    rows = connection.execute(played.where(games.c.deal == deal, games.c.contest == "duel"))
    return any(status == "playing" or (recorded and is_offered) for status, recorded in rows.all())


def most_cards(connection: Connection, player: str, deal: str, game: str = "") -> tuple[int | None, int | None]:
    """The most cards home in the player's results on this deal, and in `game`'s results. None where there are none."""
    most = select(func.max(results.c.foundation_cards))
    own = most.where(results.c.player.in_(ids_of(connection, player)), results.c.deal == deal, results.c.counts)
    return connection.scalar(own), connection.scalar(most.where(results.c.game == game))


def _race_is_open_to(connection: Connection, race: str, player: str) -> bool:
    raced = select(racers).where(racers.c.race == race, racers.c.player.in_(ids_of(connection, player))).exists()
    return bool(connection.scalar(select(races.c.public | raced).where(races.c.id == race)))


def _tournament_is_open_to(connection: Connection, tournament: str, player: str) -> bool:
    ids = ids_of(connection, player)
    entered = select(entrants).where(entrants.c.id.in_([entrant_id(each, tournament) for each in ids])).exists()
    is_open = tournaments.c.public | tournaments.c.organiser.in_(ids) | entered
    return bool(connection.scalar(select(is_open).where(tournaments.c.id == tournament)))


IS_OPEN_TO = {"race": _race_is_open_to, "tournament": _tournament_is_open_to}
