"""Changes to an account. Each decides inside its write, and is a Conflict if another got there first."""

from typing import Any

from sqlalchemy import BigInteger, ColumnElement, Connection, case, delete, insert, literal, null, or_, select, update

from klondike.errors import NameTaken, RevokedBy
from klondike.names import Name
from klondike.store.databases.base import Conflict, Query, T
from klondike.store.queries import codes, moderation, settings
from klondike.store.queries.codes import Purpose
from klondike.store.queries.players import LIVE, Profile, add_token, ids_of
from klondike.store.streams.games import games
from klondike.store.streams.races import racers
from klondike.store.streams.tournaments import tournaments
from klondike.store.tables import invitations, players, receipts, revoked_tokens, tokens

_IS_GUEST = players.c.password_hash.is_(None)
_ERASED: dict[str, Any] = dict.fromkeys(
    ("name", "account_name", "likeness", "password_hash", "merged_into", "invitation", "settings")
)
_ERASED |= {"leaving": True, "moderator": False, "owner": False}


def once(connection: Connection, receipt: str, now: int, change: Query[..., T], *arguments: Any) -> T:
    """Makes a change and stores its receipt, by which a resend of the request is recognised."""
    connection.execute(insert(receipts), {"key": receipt, "at": now})
    return change(connection, *arguments)


def has_receipt(connection: Connection, receipt: str) -> bool:
    return connection.scalar(select(receipts.c.at).filter_by(key=receipt)) is not None


def drop_receipts(connection: Connection, before: int, limit: int) -> int:
    old = select(receipts.c.key).where(receipts.c.at < before).limit(limit)
    return connection.execute(delete(receipts).where(receipts.c.key.in_(old))).rowcount


def check_name(connection: Connection, name: Name, player: str | None) -> None:
    """Refuses a name that is, or looks like, another account's. An account may always keep the name that it has."""
    alike = or_(players.c.account_name == name.account_name, players.c.likeness == name.likeness)
    holders = {row.account_name: row.id for row in connection.execute(select(players).where(alike))}
    if holders.get(name.account_name, player) != player:
        raise NameTaken("That name belongs to an account.")
    if name.account_name not in holders and set(holders.values()) - {player}:
        raise NameTaken("That name looks too much like an account's.")


def mark(connection: Connection, player: str, **marks: bool) -> None:
    """Sets a player's flags. This revokes a former moderator's invitations, and the one a removed member came by."""
    _change(connection, player, LIVE, **marks)
    if marks.get("moderator"):  # Otherwise the moderator who made that code could take over the new one.
        codes.forget(connection, player, "reset")
    if "barred" in marks:
        connection.execute(update(players).filter_by(merged_into=player).values(barred=marks["barred"]))
    if marks.get("barred") or marks.get("removed") or marks.get("moderator") is False:
        connection.execute(update(invitations).filter_by(maker=player).values(revoked=True))
    if marks.get("removed"):
        came_by = select(players.c.invitation).where(players.c.id.in_(ids_of(connection, player)))
        connection.execute(update(invitations).where(invitations.c.code.in_(came_by)).values(revoked=True))


def rename(connection: Connection, player: str, name: Name, unless_barred: bool = False) -> None:
    check_name(connection, name, player)
    keys = {
        column: case((_IS_GUEST, null()), else_=value)
        for column, value in (("account_name", name.account_name), ("likeness", _likeness(connection, name, player)))
    }
    _change(connection, player, LIVE & ~players.c.barred if unless_barred else LIVE, name=name.shown, **keys)


def register(connection: Connection, player: str, name: Name, password_hash: str) -> None:
    check_name(connection, name, player)
    keys = {"account_name": name.account_name, "likeness": name.likeness}
    may_take = ~players.c.barred | (players.c.name == name.shown)
    _change(connection, player, LIVE & _IS_GUEST & may_take, name=name.shown, password_hash=password_hash, **keys)


def sign_in(connection: Connection, account: Profile, token_hash: str, guest: str) -> bool:
    """Gives the account a token and joins the guest to it. Returns whether there was a guest who could join.

    A barred guest stays behind with their games, so that the bar neither ends nor falls on the account. No guest joins
    a bot, which would take a person's results off their boards.
    """
    _change(connection, account.id, _unchanged(account), password_hash=account.password_hash)
    add_token(connection, account.id, token_hash)
    barred, bot = connection.execute(select(players.c.barred, players.c.bot).filter_by(id=account.id)).one()
    joining = update(players).where(players.c.id == guest, LIVE, _IS_GUEST, ~players.c.barred, ~players.c.removed)
    if bot or not connection.execute(joining.values(merged_into=account.id, leaving=True, barred=barred)).rowcount:
        return False
    connection.execute(delete(tokens).filter_by(player=guest))
    settings.bring(connection, guest, account.id)
    return True


def sign_in_by_code(
    connection: Connection, account: Profile, code_hash: str, token_hash: str, guest: str, now: int
) -> bool:
    brought = sign_in(connection, account, token_hash, guest)
    codes.spend(connection, code_hash, now)
    return brought


def add_code(
    connection: Connection, account: Profile, token_hash: str, code_hash: str, purpose: Purpose, expires_at: int | None
) -> None:
    """It is a Conflict if the password has changed, or the device that asks has been signed out."""
    _change(connection, account.id, _unchanged(account), password_hash=account.password_hash)
    if not connection.scalar(select(tokens.c.player).filter_by(hash=token_hash)):
        raise Conflict
    codes.add(connection, code_hash, purpose, account.id, expires_at)


def recover(
    connection: Connection, account: Profile, code_hash: str, password_hash: str, token_hash: str, guest: str, now: int
) -> bool:
    """Spends the code on a new password, and then does as `sign_in`."""
    _change(connection, account.id, _unchanged(account), password_hash=password_hash)
    codes.spend(connection, code_hash, now)
    _revoke(connection, account.id, "password_changed", now)
    return sign_in(connection, account._replace(password_hash=password_hash), token_hash, guest)


def reset_to_code(
    connection: Connection, account: Profile, password_hash: str, code_hash: str, now: int, expires_at: int
) -> None:
    """`password_hash` is that of a password which nobody knows."""
    set_password(connection, account, password_hash, now)
    codes.add(connection, code_hash, "reset", account.id, expires_at)


def sign_out(connection: Connection, token_hash: str) -> None:
    """A link that this device has shown for signing in another ends too."""
    if player := connection.scalar(select(tokens.c.player).filter_by(hash=token_hash)):
        codes.forget(connection, player, "device")
    connection.execute(delete(tokens).filter_by(hash=token_hash))


def set_password(connection: Connection, account: Profile, password_hash: str, now: int, own_token: str = "") -> None:
    """Signs out every device except the one that holds `own_token`. A moderator's reset gives no such token."""
    _change(connection, account.id, _unchanged(account), password_hash=password_hash)
    _revoke(connection, account.id, "password_changed" if own_token else "password_reset", now, own_token)


def forget_revoked(connection: Connection, before: int) -> None:
    connection.execute(delete(revoked_tokens).where(revoked_tokens.c.at < before))


def close(connection: Connection, profile: Profile, now: int) -> list[str]:
    """Deletes the names and tokens of a player and of their former guests. Returns their ids, for `erasure`."""
    _change(connection, profile.id, _unchanged(profile), **_ERASED)
    ids = ids_of(connection, profile.id)
    connection.execute(update(players).filter_by(merged_into=profile.id).values(_ERASED))
    _revoke(connection, profile.id, "deleted", now)
    moderation.forget(connection, ids)
    return ids


def close_if_idle(connection: Connection, guest: str, seen_before: int) -> None:
    if connection.execute(update(players).where(players.c.id == guest, _is_idle(seen_before)).values(_ERASED)).rowcount:
        connection.execute(delete(tokens).filter_by(player=guest))
        moderation.forget(connection, [guest])


def idle_guests(connection: Connection, seen_before: int, after: str, limit: int) -> list[str]:
    idle = select(players.c.id).where(players.c.id > after, _is_idle(seen_before))
    return list(connection.scalars(idle.order_by(players.c.id).limit(limit)))


def _revoke(connection: Connection, player: str, by: RevokedBy, now: int, but: str = "") -> None:
    """The player's codes end with their tokens, since whoever knew the old password may have made one."""
    codes.forget(connection, player)
    theirs = tokens.c.player == player, tokens.c.hash != but
    ended = select(tokens.c.hash, literal(by), literal(now, BigInteger)).where(*theirs)
    connection.execute(insert(revoked_tokens).from_select(["hash", "cause", "at"], ended))
    connection.execute(delete(tokens).where(*theirs))


def _likeness(connection: Connection, name: Name, player: str) -> str | None:
    holder = connection.scalar(select(players.c.id).filter_by(likeness=name.likeness))
    return name.likeness if holder in (None, player) else None


def _is_idle(seen_before: int) -> ColumnElement[bool]:
    """A guest who never moved, raced or organised."""
    moved = select(games.c.id).where(games.c.player == players.c.id, games.c.version > 1).exists()
    raced = select(racers.c.race).where(racers.c.player == players.c.id).exists()
    organised = select(tournaments.c.id).where(tournaments.c.organiser == players.c.id).exists()
    return LIVE & _IS_GUEST & (players.c.seen_at < seen_before) & ~moved & ~raced & ~organised


def _unchanged(profile: Profile) -> ColumnElement[bool]:
    """A condition that the password is still the one that was checked, since checking it takes a while."""
    return LIVE & (players.c.password_hash == profile.password_hash)


def _change(connection: Connection, player: str, condition: ColumnElement[bool], /, **values: Any) -> None:
    if not connection.execute(update(players).where(players.c.id == player, condition).values(values)).rowcount:
        raise Conflict
