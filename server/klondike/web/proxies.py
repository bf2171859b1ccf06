"""Warnings for the operator about a misconfigured proxy. Its visitors see only a page that cannot connect."""

import logging
import math

from cachetools import TTLCache

REPEAT_SECONDS = 600

NO_UPGRADE = (
    "A request for /ws was no WebSocket upgrade. A proxy must speak HTTP/1.1 to this server, "
    "and pass on the headers Upgrade and Connection."
)
OTHER_ORIGIN = (
    "A page at %.100r was refused, since it asked for the host %.100r. If that page is yours, "
    "give its address as --public-url, or have the proxy pass on the header Host."
)
PATH_CUT = "A proxy asked for /, but the site is at %s/. It must pass on the whole path: end its target at the port."
UNTRUSTED = (
    "X-Forwarded-For from %s is ignored. If that is your proxy, add it to --trusted-proxies, "
    "or all its visitors share one address's limits."
)

logger = logging.getLogger(__name__)


class ProxyWarnings:
    """Any visitor can trigger these warnings, so each is logged at most once in `REPEAT_SECONDS`."""

    def __init__(self) -> None:
        self._recent: TTLCache[str, bool] = TTLCache(math.inf, REPEAT_SECONDS)

    def log(self, warning: str, *details: str) -> None:
        if warning not in self._recent:
            self._recent[warning] = True
            logger.warning(warning, *details)
