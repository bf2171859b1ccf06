"""The boards of a deal, and the deals that are being played most."""

from typing import Any

from msgspec import Struct

from klondike.features.accounts.names import Named
from klondike.features.deals import Deals
from klondike.game.deal_history import BoardName
from klondike.game.ranking import Order
from klondike.rules.options import Rules
from klondike.runtime.context import Context
from klondike.store.queries import boards, ranked
from klondike.store.queries.deals import DealKind
from klondike.store.streams.deal_histories import ORDERS, board_id

ENTRIES_PER_PAGE = 50
POPULAR_DEALS = 30


class Options(Struct):
    """The rules that a leaderboard is kept for. Scoring is left out, since it does not change the ranking."""

    draw: int
    passes: int | None


class Entry(Struct):
    rank: int
    player: Named
    game: str
    attempt: int
    won: bool
    foundation_cards: int
    elapsed_ms: int
    moves: int
    undos: int
    pauses: int
    score: int
    assisted: bool
    program: bool
    ended_at: int


class Leaderboard(Struct, tag="leaderboard"):
    deal: str
    kind: DealKind
    known: bool
    rules: Options
    board: BoardName
    sort: Order
    total: int
    entries: list[Entry]
    own: Entry | None
    next: str | None


class PopularDeal(Struct):
    deal: str
    rules: Options
    players: int
    winners: int


class PopularDeals(Struct, tag="deals"):
    deals: list[PopularDeal]


class Leaderboards:
    def __init__(self, context: Context, deals: Deals) -> None:
        self._store, self._dealer, self._access = context.store, deals.dealer, deals.access

    async def board(
        self,
        player: str,
        deal_id: str,
        rules: Rules,
        name: BoardName,
        order: Order,
        programs: bool,
        following: bool,
        after: str | None,
    ) -> Leaderboard:
        start = ranked.cursor(after, len(ORDERS[order]))  # Checked first, since finding a daily deal may create it.
        deal = await self._dealer.find(deal_id, player)
        listing = boards.listing(deal.id, board_id(deal.id, name, rules, order), order, programs)
        listing = listing.followed_by(player) if following else listing
        page = await self._store.read(ranked.page, listing, start, ENTRIES_PER_PAGE, player)
        return Leaderboard(
            deal=deal.id,
            kind=deal.kind,
            known=deal.known,
            rules=Options(rules.draw, rules.passes),
            board=name,
            sort=order,
            total=page.total,
            entries=[_entry(*each) for each in page.rows],
            own=page.own and _entry(*page.own),
            next=page.next,
        )

    async def popular(self, player: str) -> PopularDeals:
        rows = await self._store.read(boards.most_played)
        listed = await self._access.listed_deals(player, {row.deal for row in rows})
        rows = [row for row in rows if row.deal in listed][:POPULAR_DEALS]
        return PopularDeals(
            [PopularDeal(row.deal, Options(row.draw, row.passes or None), row.players, row.winners) for row in rows]
        )


def _entry(rank: int, row: Any) -> Entry:
    return Entry(
        rank=rank,
        player=Named.in_row(row.player, row),
        game=row.game,
        attempt=row.attempt,
        won=row.cards_left == 0,
        foundation_cards=52 - row.cards_left,
        elapsed_ms=row.elapsed_ms,
        moves=row.moves,
        undos=row.undos,
        pauses=row.pauses,
        score=-row.minus_score,
        assisted=row.assisted,
        program=row.program,
        ended_at=row.ended_at,
    )
