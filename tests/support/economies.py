"""Costs and deadlines that few tests are about, lifted in the tests' process and in forked ones."""

import math
from copy import deepcopy
from functools import cache

from argon2 import PasswordHasher

from klondike.features.accounts import passwords
from klondike.features.coach import background, hints, peeks
from klondike.features.deals import winnable
from klondike.features.duels import house
from klondike.features.offline import handouts
from klondike.features.play import downtimes
from klondike.features.puzzles import supply
from klondike.features.site import backups
from klondike.runtime import context
from klondike.runtime.workers import Workers
from klondike.store.upkeep import migrate, shelf
from klondike.web import previews, server

CHEAP_HASHER = PasswordHasher(time_cost=1, memory_cost=8, parallelism=1)
SOLVERS_PATIENCE = 50  # Seconds. On a busy machine the real deadlines would decide what a test is told.

BACK_UP_AND_MIGRATE = shelf.back_up_and_migrate

_warm_up = winnable.WinnableDeals.warm_up
_files = cache(server.Files)


def economize(patch):
    """`patch` is like `setattr`."""
    patch(passwords, "_HASHER", CHEAP_HASHER)
    patch(winnable, "STOCK", 0)  # A winnable deal is sought when a test asks for one.
    patch(supply, "STOCK", 0)  # So is a puzzle.
    patch(house, "STOCK", 0)
    patch(backups, "LOOK_SECONDS", 86_400)  # A backup is made when a test asks for one.
    patch(shelf, "back_up_and_migrate", lambda connection, backups: migrate.migrate(connection))
    patch(handouts, "MOST_DEALS", 0)  # Otherwise every page would have the solver find dozens.
    patch(background, "SHARE", 0)  # A finished game is assessed when a test asks for it.
    patch(downtimes, "SHORTEST_MS", math.inf)  # Tests move the clock on, which would look like downtime.
    patch(winnable.WinnableDeals, "warm_up", _warm_up_for_a_stock)
    for module, deadline in (peeks, "DEADLINE"), (hints, "PATIENCE"), (winnable, "PATIENCE"), (previews, "PATIENCE"):
        patch(module, deadline, SOLVERS_PATIENCE)
    patch(supply, "PATIENCE", SOLVERS_PATIENCE)
    # At their low priority, solvers would get next to no time beside the other tests.
    patch(context, "Workers", lambda count, niceness, per_player: Workers(count, 0, per_player))
    patch(server, "Files", lambda folder: deepcopy(_files(folder)))


async def _warm_up_for_a_stock(deals):
    if winnable.STOCK:
        await _warm_up(deals)
