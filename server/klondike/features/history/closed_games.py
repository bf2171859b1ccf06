"""Which of a player's own games they may not look back at yet, found without folding a log."""

from collections.abc import Sequence

from klondike.features.deals.dealer import why_closed
from klondike.runtime.context import Context
from klondike.store.databases.base import Found
from klondike.store.queries import races


async def closed_among(context: Context, player: str, rows: Sequence[Found]) -> set[str]:
    """The ids of those games whose race, duel or tournament still keeps its deal closed."""
    raced = {row.race for row in rows if row.race}
    running = await context.store.read(races.not_over, raced) if raced else set()
    return {
        row.id for row in rows if row.race in running or (row.contest and await why_closed(context, row.deal, player))
    }
