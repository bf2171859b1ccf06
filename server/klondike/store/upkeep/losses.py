"""Finding what has been lost, by what the other streams and the tables still say of it.

A log that is cut short, or gone, replays without an error.
"""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from itertools import groupby, pairwise
from typing import Any, Generic, NamedTuple

from sqlalchemy import Column, ColumnElement, Connection, Select, func, select

from klondike.errors import Damaged
from klondike.game.deal_history import DealHistory, Fact, MergedIn, MergedOut, Shown, fact_in, history_id
from klondike.game.duellist import Duellist
from klondike.game.entrant import Entrant, entrant_id
from klondike.game.race import Race
from klondike.game.state import Game
from klondike.game.tournament import Tournament
from klondike.store.databases.base import Found
from klondike.store.kinds import (
    DEAL_HISTORIES,
    DUELLISTS,
    ENTRANTS,
    GAMES,
    RACES,
    STORED,
    TOURNAMENTS,
    Kind,
    S,
    State,
    stream_of,
)
from klondike.store.tables import (
    deals,
    duels,
    entrants,
    events,
    games,
    instance,
    invitations,
    moderation,
    players,
    racers,
    races,
    ratings,
    tokens,
    tournaments,
)

KEYS_AT_ONCE = 1000
_SHOWN = Shown("hint")  # Stands for any showing, since a deal history notes only the first.


class Loss(NamedTuple):
    fault: str | None
    keep: Sequence[str] = ()  # Streams whose derived rows cannot be judged by their logs, nor remade from them.


class Summary(NamedTuple, Generic[S]):
    """What is needed of a whole stream, once it has been replayed."""

    last: S
    facts: set[Fact]
    games: Collection[str] = ()  # Those that a duellist's or an entrant's log has dealt.


def summary(states: Sequence[Any]) -> Summary[Any]:
    if isinstance(states[-1], Duellist):
        begun = [state.running for state in states if state.running]
        house_games = {duel.opponent.game for duel in begun if duel.opponent.house}
        return Summary(states[-1], set(), {duel.duel for duel in begun} | house_games)
    if isinstance(states[-1], Entrant):
        return Summary(states[-1], set(), {each.game for state in states for each in state.rounds})
    facts: list[Any] = []
    if isinstance(states[-1], Game):
        facts = [fact_in(before, after.last.event, after.moves) for before, after in pairwise(states)]
    elif isinstance(states[-1], DealHistory):
        for event in (state.last.event for state in states):
            facts += [each.fact for each in event.facts] if isinstance(event, MergedIn) else [event]
    return Summary(
        states[-1], {_SHOWN if isinstance(each, Shown) else each for each in facts if isinstance(each, Fact)}
    )


def in_primary_tables(connection: Connection) -> Iterator[Loss]:
    if connection.scalar(select(instance.c.id)) is None:
        yield Loss("The table instance has lost its row.")
    known = players.alias()
    for column, what in ((tokens.c.player, "a token"), (players.c.heir, "a guest who signed in to them")):
        unknown = column.is_not(None) & ~select(known).where(known.c.id == column).exists()
        for player in connection.scalars(select(column).where(unknown).distinct()):
            yield Loss(f"The player {player} is missing, yet has {what}.")
    came_in = players.c.invitation.is_not(None) & players.c.invitation.not_in(select(invitations.c.code))
    for player in connection.scalars(select(players.c.id).where(came_in)):
        yield Loss(f"The invitation by which the player {player} came in is missing.")
    if lost := connection.scalar(select(func.max(moderation.c.number) - func.count())):
        yield Loss(f"Lines that are missing from the moderators' log: {lost:,}.")


def in_games(connection: Connection, some: Sequence[Summary[Game]]) -> Iterator[Loss]:
    rows = _by_id(connection, select(games.c.id, games.c.version), {each.last.id for each in some})
    stored = _by_id(connection, select(deals.c.id, deals.c.cards), {each.last.dealt.deal for each in some})
    owners = _by_id(connection, select(players), {each.last.dealt.player for each in some})
    whole = []
    for each in some:
        game, dealt, stream = each.last, each.last.dealt, stream_of(each.last)
        if dealt.deal in stored and stored[dealt.deal].cards != dealt.cards:
            yield Loss(f"The deal {dealt.deal} has other cards than {stream} was dealt.")
        elif dealt.deal not in stored and not dealt.deal.isdigit():
            yield Loss(f"The deal {dealt.deal} of {stream} is missing.")
        if (row := rows.get(game.id)) and row.version not in range(game.version + 1):
            yield Loss(f"The log of {stream} ends at event {game.version}, behind its row at {row.version}.", [stream])
        elif dealt.player not in owners:
            yield Loss(f"The player {dealt.player} of {stream} is missing.", [stream])
        elif (
            game.mode.counts and owners[dealt.player].name is not None
        ):  # A deleted racer's games stay without deal histories.
            whole.append(each)
    yield from _against_histories(connection, whole, owners)
    yield from _against_races(connection, [each.last for each in some])
    yield from _against_contests(connection, [each.last for each in whole])


def _against_histories(
    connection: Connection, some: Sequence[Summary[Game]], owners: dict[str, Found]
) -> Iterator[Loss]:
    def histories_of(game: Game) -> list[str]:
        """What a guest did is in their own deal history, and what they did after signing in is in the account's."""
        owner = owners[game.dealt.player]
        return [history_id(player, game.dealt.deal) for player in (owner.id, owner.heir) if player]

    histories = _replay(connection, DEAL_HISTORIES, {own for each in some for own in histories_of(each.last)})
    seats = _seats(connection, {each.last.race for each in some if each.last.race})
    for game, facts, _ in some:
        ids, stream, owner = histories_of(game), stream_of(game), owners[game.dealt.player]
        found = [histories[own] for own in ids if own in histories]
        if None in found:
            continue
        noted = {fact for each in found if each for fact in each.facts}
        streams = [DEAL_HISTORIES.prefix + own for own in ids]
        if any(not isinstance(fact, Shown) and fact.game == game.id for fact in noted - facts):
            yield Loss(f"The log of {stream} lacks what {streams[-1]} says of it.", [stream, *streams])
        elif facts - noted and seats[game.race, owner.heir or owner.id] < 2:  # A race ranks one seat of a player.
            fault = f"lacks what was done in {stream}" if found else f"is missing, yet {stream} counts in it"
            yield Loss(f"The log of {streams[-1]} {fault}.", streams)


def _against_races(connection: Connection, some: Sequence[Game]) -> Iterator[Loss]:
    found = _replay(connection, RACES, {game.race for game in some if game.race})
    for game in some:
        if not game.race:
            continue
        stream = RACES.prefix + game.race
        if game.race not in found:
            yield Loss(f"The log of {stream} is missing, yet {stream_of(game)} was raced in it.")
        elif (race := found[game.race]) and (not race.last.started or (race.last.places is None and not game.racing)):
            yield Loss(f"The log of {stream} is behind that of {stream_of(game)}.", [stream])


def _against_contests(connection: Connection, some: Sequence[Game]) -> Iterator[Loss]:
    """A duellist's log is long, so it is replayed only for a duel that has no row to speak for it."""
    contests = [(game, game.dealt.contest) for game in some if game.dealt.contest]
    ended = _by_id(connection, select(duels.c.id), {game.id for game, _ in contests})
    duelling = [(game, game.dealt.player) for game, each in contests if each.kind == "duel" and game.id not in ended]
    rounds = [
        (game, entrant_id(game.dealt.player, each.id or "")) for game, each in contests if each.kind == "tournament"
    ]
    yield from _dealt_by(connection, DUELLISTS, duelling)
    yield from _dealt_by(connection, ENTRANTS, rounds)


def _dealt_by(connection: Connection, kind: Kind[Any], some: Sequence[tuple[Game, str]]) -> Iterator[Loss]:
    """Each game comes with the id of the stream that it began in one commit with."""
    found = _replay(connection, kind, {own for _, own in some})
    for game, own in some:
        stream = kind.prefix + own
        if own not in found:
            yield Loss(f"The log of {stream} is missing, yet {stream_of(game)} was played in it.")
        elif (dealer := found[own]) and game.id not in dealer.games:
            yield Loss(f"The log of {stream} is behind that of {stream_of(game)}.", [stream])


def in_histories(connection: Connection, some: Sequence[Summary[DealHistory]]) -> Iterator[Loss]:
    owners = _by_id(connection, select(players), {each.last.player for each in some})
    played = {each.last.id: {fact.game for fact in each.facts if not isinstance(fact, Shown)} for each in some}
    logged = _logged(connection, GAMES, set().union(*played.values()))
    accounts = {
        history.id: history_id(owner.heir, history.deal)
        for history, *_ in some
        if isinstance(history.last.event, MergedOut) and (owner := owners.get(history.player)) and owner.heir
    }
    merged = _replay(connection, DEAL_HISTORIES, accounts.values())
    for history, facts, _ in some:
        stream = stream_of(history)
        if not (owner := owners.get(history.player)):
            yield Loss(f"The player {history.player} of {stream} is missing.", [stream])
        elif owner.name is None and owner.leaving:  # It is being erased, a step at a time.
            yield Loss(None, [stream])
        else:
            for game in sorted(played[history.id] - logged):
                yield Loss(f"The log of {GAMES.prefix}{game} is missing, yet {stream} counts it.")
            if account := accounts.get(history.id):
                theirs = merged.get(account, Summary(history, set()))
                if theirs and not theirs.facts & facts:
                    lacking = DEAL_HISTORIES.prefix + account
                    yield Loss(f"The log of {lacking} lacks what was merged in from {stream}.", [lacking])


def in_races(connection: Connection, some: Sequence[Summary[Race]]) -> Iterator[Loss]:
    rows = _by_id(connection, select(races), {each.last.id for each in some})
    owners = _by_id(connection, select(players.c.id), {racer for each in some for racer in each.last.racers})
    logged = _logged(connection, GAMES, {game for each in some for game in each.last.games.values()})
    for race, *_ in some:
        stream = stream_of(race)
        if (row := rows.get(race.id)) and _is_behind(race, row):
            yield Loss(f"The log of {stream} ends at event {race.last.version}, behind its row.", [stream])
        for racer in sorted({*race.racers} - {*owners}):
            yield Loss(f"The player {racer} of {stream} is missing.")
        for game in sorted({*race.games.values()} - logged):
            yield Loss(f"The log of {GAMES.prefix}{game} is missing, yet {stream} dealt it.")


def _is_behind(race: Race, row: Found) -> bool:
    """A race's row has no version, but each event in a lobby puts off its end."""
    if race.due_at is None:
        return False
    return row.due_at is None or (not race.started and (row.started or row.due_at not in range(race.due_at + 1)))


def in_duellists(connection: Connection, some: Sequence[Summary[Duellist]]) -> Iterator[Loss]:
    return _in_players_own(connection, ratings.c.player, some)


def in_entrants(connection: Connection, some: Sequence[Summary[Entrant]]) -> Iterator[Loss]:
    yield from _in_players_own(connection, entrants.c.id, some)
    entered = {each.last.tournament: stream_of(each.last) for each in some}
    for lost in sorted({*entered} - _logged(connection, TOURNAMENTS, entered)):
        yield Loss(f"The log of {TOURNAMENTS.prefix}{lost} is missing, yet {entered[lost]} entered it.")


def in_tournaments(connection: Connection, some: Sequence[Summary[Tournament]]) -> Iterator[Loss]:
    yield from _behind_rows(connection, tournaments.c.id, some)
    stored = _by_id(connection, select(deals.c.id), {deal for each in some for deal in each.last.announced.deals})
    for each in some:
        for deal in sorted({*each.last.announced.deals} - {*stored}):
            yield Loss(f"The deal {deal} of {stream_of(each.last)} is missing.")


def _in_players_own(connection: Connection, owner: Column[Any], some: Sequence[Summary[Any]]) -> Iterator[Loss]:
    owners = _by_id(connection, select(players), {each.last.player for each in some})
    logged = _logged(connection, GAMES, {game for each in some for game in each.games})
    whole = []
    for each in some:
        stream = stream_of(each.last)
        if not (player := owners.get(each.last.player)):
            yield Loss(f"The player {each.last.player} of {stream} is missing.", [stream])
        elif player.name is None and isinstance(each.last, Entrant):  # The line stays, and its games go.
            whole.append(each)
        elif player.name is None and player.leaving:  # It is being erased, a step at a time.
            yield Loss(None, [stream])
        else:
            whole.append(each)
            for game in sorted({*each.games} - logged):
                yield Loss(f"The log of {GAMES.prefix}{game} is missing, yet {stream} dealt it.")
    yield from _behind_rows(connection, owner, whole)


def _behind_rows(connection: Connection, owner: Column[Any], some: Sequence[Summary[Any]]) -> Iterator[Loss]:
    """For the streams whose rows note the version that they come from."""
    rows = _by_id(connection, select(owner.label("id"), owner.table.c.version), {each.last.id for each in some})
    for state in (each.last for each in some):
        stream, version = stream_of(state), state.last.version
        if (row := rows.get(state.id)) and row.version not in range(version + 1):
            yield Loss(f"The log of {stream} ends at event {version}, behind its row at {row.version}.", [stream])


FINDERS: dict[type[State], Callable[[Connection, Sequence[Summary[Any]]], Iterator[Loss]]] = {
    Game: in_games,
    DealHistory: in_histories,
    Race: in_races,
    Duellist: in_duellists,
    Tournament: in_tournaments,
    Entrant: in_entrants,
}


def _among(connection: Connection, query: Select[Any], key: ColumnElement[Any], keys: Iterable[str]) -> Iterator[Any]:
    ordered = sorted(keys)
    for start in range(0, len(ordered), KEYS_AT_ONCE):
        yield from connection.execute(query.where(key.in_(ordered[start : start + KEYS_AT_ONCE])))


def _by_id(connection: Connection, query: Any, ids: Collection[str]) -> dict[str, Found]:
    return {row.id: row for row in _among(connection, query, query.selected_columns.id, ids)}


def _logged(connection: Connection, kind: Kind[Any], ids: Collection[str]) -> set[str]:
    rows = _among(connection, select(events.c.stream).distinct(), events.c.stream, (kind.prefix + each for each in ids))
    return {row.stream.removeprefix(kind.prefix) for row in rows}


def _replay(connection: Connection, kind: Kind[Any], ids: Iterable[str]) -> dict[str, Summary[Any] | None]:
    """None for a damaged stream, which is reported in its own turn."""
    query: Any = select(events.c.stream, *STORED).order_by(events.c.stream, events.c.version)
    found: dict[str, Summary[Any] | None] = {}
    stored = _among(connection, query, events.c.stream, {kind.prefix + each for each in ids})
    for stream, rows in groupby(stored, lambda row: row.stream):
        stream_id = stream.removeprefix(kind.prefix)
        try:
            found[stream_id] = summary([*kind.replay(stream_id, (row[1:] for row in rows))])
        except Damaged:
            found[stream_id] = None
    return found


def _seats(connection: Connection, race_ids: Collection[str]) -> Counter[tuple[str | None, str]]:
    """By race and player, since a guest may have signed in to the account of a rival."""
    query: Any = select(racers.c.race, players.c.id, players.c.heir).join(players, players.c.id == racers.c.player)
    return Counter((row.race, row.heir or row.id) for row in _among(connection, query, racers.c.race, race_ids))
