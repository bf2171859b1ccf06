"""Bot accounts and their tokens."""

from collections.abc import Sequence

from sqlalchemy import Connection, insert, or_, select, update

from klondike.store.databases.base import Conflict, Row
from klondike.store.kinds import KINDS
from klondike.store.queries.players import LIVE, Profile, ids_of
from klondike.store.streams.games import GAMES, games, results
from klondike.store.tables import players, tokens


def declare(connection: Connection, player: str) -> bool:
    """False if the player has a result, has duelled, or is listed by anything else, such as a race or a tournament."""
    # This waits for any commit that is starting a contest for them, so that the check below sees it.
    connection.execute(select(players).filter_by(id=player).with_for_update())
    ids = ids_of(connection, player)
    listed = [
        each
        for id in ids
        for kind in KINDS.values()
        if kind is not GAMES and (each := kind.still_lists(id)) is not None
    ]
    has_competed = select(games).where(games.c.player.in_(ids), games.c.contest.is_not(None)).exists()
    has_a_past = or_(select(results).where(results.c.player.in_(ids)).exists(), has_competed, *listed)
    return bool(
        connection.execute(update(players).where(players.c.id == player, LIVE, ~has_a_past).values(bot=True)).rowcount
    )


def add_token(connection: Connection, bot: Profile, token_hash: str, label: str, now: int) -> None:
    """It is a Conflict if the password has changed since it was checked."""
    unchanged = update(players).where(players.c.id == bot.id, LIVE, players.c.password_hash == bot.password_hash)
    if not connection.execute(unchanged.values(bot=True)).rowcount:
        raise Conflict
    connection.execute(insert(tokens), {"hash": token_hash, "player": bot.id, "label": label, "made_at": now})


def tokens_of(connection: Connection, player: str) -> Sequence[Row]:
    """Those that were made for a program, and not by signing in."""
    made = select(tokens).where(tokens.c.player == player, tokens.c.label.is_not(None))
    return connection.execute(made.order_by(tokens.c.made_at, tokens.c.hash)).all()
