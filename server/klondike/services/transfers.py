"""Games going out as files and coming back in, and all of a player's data."""

import hashlib
from contextlib import suppress

from msgspec import Struct

from klondike.errors import Damaged, NotFound
from klondike.game.events import Restarted
from klondike.game.state import Game
from klondike.game.transcript import Act, acts, read_transcript, write_transcript
from klondike.services.context import Context
from klondike.services.history import GameInfo, History
from klondike.services.ids import derived_id
from klondike.services.names import Named
from klondike.services.players import Players
from klondike.services.reviews import Reviews
from klondike.store import deals, players
from klondike.store.database import Conflict
from klondike.store.deals import Deal
from klondike.store.games import Wanted

IMPORTER = "imported"  # The player who owns the imports that are nobody's.


class Export(Struct, tag="export"):
    game: str
    filename: str
    text: str


class OwnGame(Struct):
    info: GameInfo
    actions: list[Act] | None


class OwnData(Struct, tag="my_data"):
    player: Named
    seen_at: int
    barred: bool
    games: list[OwnGame]
    next: str | None


class Transfers:
    def __init__(self, context: Context, players: Players, history: History, reviews: Reviews) -> None:
        self._context, self._store = context, context.store
        self._players, self._history, self._reviews = players, history, reviews

    async def export(self, player: str, game_id: str, attempt: int | None) -> Export:
        """From the deal to the end of the attempt."""
        game, attempt = await self._reviews.ended(player, game_id, attempt, "export")

        def written(versions: list[Game]) -> str:
            # The restart that ends an attempt is the first version of the next.
            ended = [each for each in versions if each.attempt - isinstance(each.last.event, Restarted) <= attempt]
            return write_transcript(game.dealt, [each.last for each in ended])

        return Export(game.id, f"klondike-{game.id}.jsonl", await self._history.study(game, written))

    async def bring(self, saved: bytes, owner: str | None) -> Game:
        """The same file for the same owner gives the same game."""
        player, now = owner or IMPORTER, self._context.clock()
        game_id, deal_id = (
            derived_id(self._store.secret, kind, player, hashlib.sha256(saved).hexdigest()) for kind in ("game", "deal")
        )
        versions = read_transcript(saved, game_id, player, deal_id, now)
        if not owner:
            with suppress(Conflict):
                await self._store.write(players.add_guest, IMPORTER, "Imported", None, now)
        with suppress(Conflict):
            deal = Deal(deal_id, "imported", versions[0].dealt.cards)
            await self._store.log.append(*versions, also=[deals.adding(deal)])
        return await self._context.game(game_id)

    async def own_data(self, player: str, after: str | None) -> OwnData:
        """It names no hidden card, so asking for it costs no first attempt."""
        profile, page = await self._players.profile(player), await self._history.saved_games(player, Wanted(), after)
        found = []
        for saved in page.games:
            with suppress(Damaged, NotFound):
                game = await self._context.game(saved.game)
                played = await self._history.study(game, lambda versions: [*acts([each.last for each in versions])])
                found.append(OwnGame(await self._history.info(player, game.id), None if game.racing else played))
        return OwnData(Named.of(profile), profile.seen_at, profile.barred, found, page.next)
