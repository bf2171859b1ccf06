"""Reading saved games and their results without folding their logs."""

from collections.abc import Collection, Sequence
from typing import Literal, NamedTuple, TypeAlias

from sqlalchemy import Connection, bindparam, case, delete, func, insert, literal, or_, select, text, tuple_

from klondike.game.ranking import ORDERS
from klondike.rules.deals import PUZZLE
from klondike.rules.options import Rules
from klondike.store.databases.base import Row
from klondike.store.queries.players import ids_of
from klondike.store.streams.duellists import duels
from klondike.store.streams.games import AGAINST_THE_CLOCK, games, results
from klondike.store.streams.races import racers
from klondike.store.tables import reviews

StatusFilter: TypeAlias = Literal["unfinished", "finished", "won"]

UNFINISHED = games.c.status.in_(["playing", "paused"])
# A race's or a duel's first attempt is under way from its start signal, and shows no card before that.
AGAINST_OTHERS = games.c.contest.is_not(None) & (games.c.attempt == 1)
# First place is not a win if no card went home, or if a program played. `results` is the racer's first attempt.
WON_RACE = (racers.c.place == 1) & (results.c.foundation_cards > 0) & ~results.c.program
# This is null for a game without a result. It replaces an EXISTS, which PostgreSQL might answer by reading all results.
_MOST_CARDS = select(func.max(results.c.foundation_cards)).where(results.c.game == games.c.id)
_RESTARTED = games.c.attempt > 1
_HAD_RESULT = _RESTARTED & _MOST_CARDS.scalar_subquery().is_not(None)
# A duel or a race is won by its own outcome, whatever became of the cards.
_HAS_OPPONENT = games.c.contest.in_(["race", "duel"])
_WON_DUEL = select(duels.c.outcome).where(duels.c.id == games.c.id).scalar_subquery() == "won"
_WON_RACE = (
    select(WON_RACE)
    .where(
        racers.c.race == games.c.contest_id,
        racers.c.game == games.c.id,
        results.c.game == games.c.id,
        results.c.attempt == 1,
    )
    .correlate(games)
    .scalar_subquery()
)
_WON = case((_HAS_OPPONENT & (games.c.attempt == 1), or_(_WON_DUEL, _WON_RACE)), else_=games.c.status == "won")
_EVER_WON = or_(_WON_RACE, _MOST_CARDS.where(~results.c.raced).scalar_subquery() == 52)
_STATUSES = {"unfinished": UNFINISHED, "finished": ~UNFINISHED, "won": _WON}
_BY_IDS = select(games).where(games.c.id.in_(bindparam("ids", expanding=True)))
_VERSIONS = _BY_IDS.with_only_columns(games.c.id, games.c.version)
TIMED = select(games.c.id).where(text(AGAINST_THE_CLOCK))


class Wanted(NamedTuple):
    status: StatusFilter | None = None
    deal: str | None = None
    rules: Rules | None = None
    ever: bool = False  # If so, a game counts as finished or won when an earlier attempt was.
    begun: bool = False  # If so, games without a move are left out.
    puzzles: bool = False  # If so, the games of puzzles are listed too.


def of_player(
    connection: Connection, player: str, wanted: Wanted, before: tuple[int, str] | None, now: int, limit: int
) -> list[Row]:
    """Last played first. A game is left out until its start signal."""
    query = select(games).where(or_(~AGAINST_OTHERS, games.c.played_at <= now))
    if before:
        moment = literal(before[0], games.c.played_at.type)
        query = query.where(tuple_(games.c.played_at, games.c.id) < tuple_(moment, literal(before[1])))
    looks_back = wanted.status != "unfinished"
    if wanted.status:
        earlier = (
            [_RESTARTED & _EVER_WON if wanted.status == "won" else _HAD_RESULT] if wanted.ever and looks_back else []
        )
        query = query.where(or_(_STATUSES[wanted.status], *earlier))
    if wanted.begun:
        earlier = [_HAD_RESULT] if looks_back else []
        query = query.where(or_(games.c.moves > 0, AGAINST_OTHERS, *earlier))
    if not wanted.puzzles:
        query = query.where(~games.c.deal.startswith(PUZZLE))
    if wanted.deal:
        query = query.where(games.c.deal == wanted.deal)
    if rules := wanted.rules:
        query = query.filter_by(draw=rules.draw, scoring=rules.scoring, passes=rules.passes or 0)
    query = query.order_by(games.c.played_at.desc(), games.c.id.desc()).limit(limit)
    # The games of former guests are queried separately, so that the player's own are a short walk of one index.
    owners = filter(None, [[player], ids_of(connection, player)[1:]])
    rows = [row for ids in owners for row in connection.execute(query.where(games.c.player.in_(ids)))]
    return sorted(rows, key=lambda row: (row.played_at, row.id), reverse=True)[:limit]


def by_ids(connection: Connection, ids: Collection[str]) -> dict[str, Row]:
    return {row.id: row for row in connection.execute(_BY_IDS, {"ids": list(ids)})}


def versions(connection: Connection, ids: Sequence[str]) -> dict[str, int]:
    return {row.id: row.version for row in connection.execute(_VERSIONS, {"ids": list(ids)})}


def due(connection: Connection, now: int, back_at: int, limit: int) -> Sequence[str]:
    """Timed games whose time is up, or that have had no event since the downtime which ended at `back_at`."""
    waiting = TIMED.where((games.c.ends_at <= now) | (games.c.played_at < back_at))
    return connection.scalars(waiting.order_by(games.c.ends_at).limit(limit)).all()


def under_way_in(connection: Connection, contest: str) -> Sequence[str]:
    return connection.scalars(TIMED.where(games.c.contest_id == contest)).all()


def under_way_by(connection: Connection, player: str) -> Sequence[str]:
    """The player's games that are under way in races, duels and tournaments."""
    return connection.scalars(TIMED.where(games.c.player.in_(ids_of(connection, player)))).all()


def under_way_under(connection: Connection, player: str, contest: str) -> Sequence[str]:
    """Those of one kind of contest that were dealt to this very id, which may be a guest's who has signed in."""
    return connection.scalars(TIMED.filter_by(player=player, contest=contest)).all()


def results_of(connection: Connection, game: str) -> Sequence[Row]:
    return connection.execute(select(results).where(results.c.game == game).order_by(results.c.attempt)).all()


def best_results(connection: Connection, ids: Collection[str]) -> dict[str, Row]:
    """Each game's best result, with its number of solo `wins`. Between equal cards, a result without hints is best."""
    each = results.c
    cards, *rest = (each[name[1:]].desc() if name[0] == "-" else each[name] for name in ORDERS["time"])
    ranking = cards, each.hints > 0, *rest, each.ended_at
    place = func.row_number().over(partition_by=each.game, order_by=ranking).label("place")
    wins = func.count().filter(each.foundation_cards == 52, ~each.raced).over(partition_by=each.game).label("wins")
    ranked = select(results, place, wins).where(each.game.in_(ids)).subquery()
    return {row.game: row for row in connection.execute(select(ranked).where(ranked.c.place == 1))}


def career(connection: Connection, player: str) -> Sequence[Row]:
    """Every solo result that counts, oldest first. It reads only columns that the primary key's index holds."""
    figures = results.c["ended_at", "foundation_cards", "elapsed_ms", "score", "hints", "program"]
    query = select(*results.c["draw", "scoring", "passes"], *figures).where(
        results.c.player.in_(ids_of(connection, player)), results.c.counts, ~results.c.raced
    )
    return connection.execute(query.order_by(results.c.ended_at)).all()


def unfinished_by_rules(connection: Connection, player: str) -> Sequence[Row]:
    options = games.c.draw, games.c.scoring, games.c.passes
    begun = (
        games.c.player.in_(ids_of(connection, player)),
        UNFINISHED,
        games.c.moves > 0,
        games.c.counts,
        ~AGAINST_OTHERS,
    )
    return connection.execute(select(*options, func.count().label("games")).where(*begun).group_by(*options)).all()


def daily_results(connection: Connection, player: str) -> Sequence[Row]:
    own = results.c.player.in_(ids_of(connection, player)), results.c.deal.like("daily-%"), results.c.counts
    figures = results.c["deal", "ended_at", "foundation_cards", "hints", "program"]
    return connection.execute(select(*figures).where(*own)).all()


def review_of(connection: Connection, game: str, attempt: int) -> str | None:
    body: str | None = connection.scalar(select(reviews.c.body).filter_by(game=game, attempt=attempt))
    return body


def keep_review(connection: Connection, game: str, attempt: int, body: str) -> None:
    """Stores a review, unless the game has been deleted meanwhile."""
    row = select(games.c.id, literal(attempt), literal(body)).where(games.c.id == game).with_for_update(read=True)
    connection.execute(delete(reviews).filter_by(game=game, attempt=attempt))
    connection.execute(insert(reviews).from_select(["game", "attempt", "body"], row))
