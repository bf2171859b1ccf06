"""A game coming in from a file."""

import hashlib
from contextlib import suppress

from klondike.game.state import Game
from klondike.game.transcript import read_transcript
from klondike.runtime.context import Context
from klondike.runtime.ids import derived_id
from klondike.store.databases.base import Conflict
from klondike.store.queries import deals, players
from klondike.store.queries.deals import Deal

IMPORTER = "imported"  # This player owns the games that are imported without an owner.


async def import_game(context: Context, saved: bytes, owner: str | None) -> Game:
    """The same file for the same owner gives the same game."""
    player, now = owner or IMPORTER, context.clock()
    game_id, deal_id = (
        derived_id(context.store.secret, kind, player, hashlib.sha256(saved).hexdigest()) for kind in ("game", "deal")
    )
    versions = read_transcript(saved, game_id, player, deal_id, now)
    if not owner:
        with suppress(Conflict):
            await context.store.write(players.add_guest, IMPORTER, "Imported", None, now)
    with suppress(Conflict):
        deal = Deal(deal_id, "imported", versions[0].dealt.cards)
        await context.store.log.append(*versions, also=[deals.adding(deal)])
    return await context.find(Game, game_id)
