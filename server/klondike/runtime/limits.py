"""How much one player or address may ask for. docs/limits.md lists these with the size limits."""

import math
import time
from typing import NamedTuple

from cachetools import TTLCache

from klondike.errors import RateLimited


class Rate(NamedTuple):
    burst: float
    per_second: float


class Limits(NamedTuple):
    requests: Rate = Rate(300, 30)  # Per connection, where a heavy request counts as several.
    guests: Rate = Rate(500, 500 / 3600)  # Per address. A classroom arrives at once.
    passwords: Rate = Rate(500, 500 / 3600)  # Passwords hashed or checked, per address.
    wrong_passwords: Rate = Rate(10, 1 / 60)  # For one account, from one browser or connection.
    duels: Rate = Rate(500, 500 / 3600)  # Per address, since a duel against the house stores a whole game.
    challenges: Rate = Rate(20, 20 / 3600)  # Per player.
    offline_deals: Rate = Rate(300, 300 / 3600)  # Deals handed out to one player.
    offline_actions: Rate = Rate(20_000, 10)  # Actions that one player uploads.
    previews: Rate = Rate(300, 50)  # Link previews per node. Beyond this, a link gets the site's own title.
    qr_codes: Rate = Rate(100, 10)  # New QR codes drawn, per node.
    connections_per_address: float = 1000
    connections: float = 20_000
    subscriptions: float = 256  # Things that one connection follows.
    lobbies: float = 5  # Lobbies that one player hosts.
    tournaments: float = 5  # Running tournaments of one organiser.
    solver_jobs: float = 4  # Jobs that one player has waiting.

    @classmethod
    def lifted(cls) -> "Limits":
        return cls._make(Rate(math.inf, 0) if isinstance(limit, Rate) else math.inf for limit in cls())


class Allowance:
    """A token bucket."""

    __slots__ = ("_at", "_left", "_rate")

    def __init__(self, rate: Rate) -> None:
        self._rate, self._left, self._at = rate, rate.burst, time.monotonic()

    def take(self, amount: float = 1) -> bool:
        now = time.monotonic()
        self._left, self._at = min(self._rate.burst, self._left + (now - self._at) * self._rate.per_second), now
        if self._left < amount:
            return False
        self._left -= amount
        return True


class Throttle:
    """Keeps an allowance for each address or account, and forgets one that has had time to fill again."""

    def __init__(self, rate: Rate, refusal: str) -> None:
        self._rate, self._refusal = rate, refusal
        seconds_to_fill = rate.burst / rate.per_second if rate.per_second else math.inf
        self._allowances: TTLCache[str, Allowance] = TTLCache(100_000, seconds_to_fill)

    def take(self, key: str, amount: int = 1) -> None:
        allowance = self._allowances[key] = self._allowances.get(key) or Allowance(self._rate)
        if not allowance.take(amount):
            raise RateLimited(self._refusal)

    def give_back(self, key: str, amount: int = 1) -> None:
        if allowance := self._allowances.get(key):
            allowance.take(-amount)

    def forgive(self, key: str) -> None:
        self._allowances.pop(key, None)
