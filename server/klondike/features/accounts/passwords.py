"""Hashing and checking passwords with Argon2: in a thread, one at a time, and rate limited."""

import asyncio
import unicodedata
from collections.abc import Awaitable, Callable
from typing import TypeVar

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError

from klondike.errors import BadRequest, Unavailable
from klondike.phrases import translatable
from klondike.runtime.limits import Limits, Rate, Throttle
from klondike.runtime.visitor import Visitor
from klondike.store.queries.players import Profile

T = TypeVar("T")

SHORTEST, LONGEST = 8, 256
MAX_WAITING = 400
GUESSERS = 3  # An address gets the allowance of this many guessers, so that one cannot shut out a household.

# OWASP's first choice for a small server. One lane leaves the other cores to the game.
_HASHER = PasswordHasher(time_cost=2, memory_cost=19 * 1024, parallelism=1)


class Passwords:
    def __init__(self, limits: Limits) -> None:
        self._addresses = Throttle(limits.passwords, "Too many sign-ins have come from this address. Wait a while.")
        wait, wrong = translatable("Too many wrong passwords. Wait a minute, then try again."), limits.wrong_passwords
        self._guessers = Throttle(wrong, wait)
        self._guessing_addresses = Throttle(Rate(GUESSERS * wrong.burst, GUESSERS * wrong.per_second), wait)
        self._turn = asyncio.Lock()
        self._waiting = 0

    async def hash(self, password: str, address: str) -> str:
        if not SHORTEST <= len(password) <= LONGEST:
            raise BadRequest("A password has {least} to {most} characters.", least=SHORTEST, most=LONGEST)
        self._addresses.take(address)
        return await self._in_turn(lambda: _HASHER.hash(_typed(password)))

    async def match(self, account: Profile | None, password: str, visitor: Visitor) -> bool:
        async def is_right(account: Profile) -> bool:
            try:
                return await self._in_turn(lambda: _HASHER.verify(account.password_hash or "", _typed(password)))
            except VerificationError:
                return False

        return await self.guess(account, visitor, is_right)

    async def guess(
        self, account: Profile | None, visitor: Visitor, is_right: Callable[[Profile], Awaitable[bool]]
    ) -> bool:
        """Tries a password or a recovery code, within the limits that the two share.

        Account names are public, so refusing an unknown account without hashing gives nothing away.
        """
        if not account or not account.password_hash:
            self._addresses.take(visitor.address)
            return False
        # Wrong guesses count against whoever makes them, never against the account: that would lock its owner out.
        guesser, address = f"{account.id}/{visitor.token_hash or id(visitor)}", f"{account.id}/{visitor.address}"
        self._guessers.take(guesser)
        if is_stranger := visitor.player != account.id:
            self._guessing_addresses.take(address)
            self._addresses.take(visitor.address)
        if not await is_right(account):
            return False
        self._guessers.forgive(guesser)
        if is_stranger:
            self._guessing_addresses.give_back(address)
        return True

    async def _in_turn(self, work: Callable[[], T]) -> T:
        if self._waiting >= MAX_WAITING:
            raise Unavailable("Too many people are signing in just now.")
        self._waiting += 1
        try:
            async with self._turn:
                return await asyncio.to_thread(work)
        finally:
            self._waiting -= 1


def _typed(password: str) -> str:
    """Keyboards differ in how they spell an accent."""
    return unicodedata.normalize("NFKC", password)
