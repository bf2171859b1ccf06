"""`klondike export`."""

import sys
from typing import TYPE_CHECKING

from klondike.cli.databases import DatabaseOption, database_for, with_node

if TYPE_CHECKING:
    from klondike.node import Node


def export(database: DatabaseOption = None) -> None:
    """Print the finished games on public deals as JSON Lines, with no name or id. A server may be running."""
    from klondike.features.history.dataset import finished_games

    async def work(node: "Node") -> None:
        async for line in finished_games(node.context):
            sys.stdout.buffer.write(line)

    with_node(database_for(database), work)
