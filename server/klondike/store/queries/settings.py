"""A player's settings, which are one JSON object in the player's row."""

import json
from collections.abc import Mapping

from sqlalchemy import Connection, select

from klondike.errors import BadRequest, Unauthorized
from klondike.store.queries import players
from klondike.store.tables import players as table

MOST_SETTINGS = 48


def decoded(stored: str | None) -> dict[str, bool | str]:
    return json.loads(stored) if stored else {}


def change(connection: Connection, player: str, changes: Mapping[str, bool | str | None]) -> dict[str, bool | str]:
    """Returns all the player's settings after the changes. A change to None removes a setting."""
    merged = {name: value for name, value in {**_locked(connection, player), **changes}.items() if value is not None}
    if len(merged) > MOST_SETTINGS:
        raise BadRequest("A player can have at most {count} settings.", count=MOST_SETTINGS)
    players.change(connection, player, settings=json.dumps(merged))
    return merged


def bring(connection: Connection, guest: str, account: str) -> None:
    """Moves a guest's settings to the account that they sign in to. What the account has chosen already stays."""
    if brought := decoded(connection.scalar(select(table.c.settings).filter_by(id=guest))):
        own = _locked(connection, account)
        added = [(name, value) for name, value in brought.items() if name not in own][: MOST_SETTINGS - len(own)]
        change(connection, account, dict(added))
        players.change(connection, guest, settings=None)


def _locked(connection: Connection, player: str) -> dict[str, bool | str]:
    """The lock keeps one device's change from overwriting another's, and from outliving a deletion."""
    row = connection.execute(
        select(table.c.settings).where(table.c.id == player, players.LIVE).with_for_update(key_share=True)
    ).first()
    if row is None:
        raise Unauthorized("This player is gone. Say hello again.")
    return decoded(row.settings)
