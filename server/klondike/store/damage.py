"""Telling the operator of a damaged stream. The server goes on, so the damage costs that stream alone."""

import logging

from cachetools import TTLCache

from klondike.errors import Damaged

_reported: TTLCache[str, None] = TTLCache(1024, ttl=600)


def was_met() -> bool:
    """Whether anyone has run into damage in the last ten minutes."""
    return bool(_reported)


def report(damage: Damaged) -> None:
    """Logs the same damage at most once in ten minutes, because whoever ran into it is likely to try again."""
    if str(damage) not in _reported:
        _reported[str(damage)] = None
        logging.getLogger(__name__).error("%s Run `klondike check`.", damage)
