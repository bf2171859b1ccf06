"""Getting into an account without its password: by a recovery code, or by a link from a device that is signed in."""

import secrets
import unicodedata
from collections.abc import Awaitable, Callable

from msgspec import Struct

from klondike.errors import BadRequest, Forbidden
from klondike.features.accounts.changes import AccountChanges, You
from klondike.features.accounts.names import Named
from klondike.features.accounts.passwords import Passwords
from klondike.features.accounts.sessions import Sessions, Welcome, hashed
from klondike.runtime.context import Context
from klondike.runtime.ids import random_id
from klondike.runtime.tasks import with_retries
from klondike.runtime.visitor import Visitor
from klondike.store.queries import accounts, codes, players
from klondike.store.queries.players import Profile

DEVICE_MS, RESET_MS = 5 * 60_000, 7 * 86_400_000

_ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"  # None of these is easily taken for another on paper.
_GROUPS, _GROUP = 4, 4


class RecoveryCode(Struct, tag="recovery_code"):
    code: str


class DeviceCode(Struct, tag="device_code"):
    code: str
    expires_at: int


def spelt(number: int) -> str:
    """A recovery code, which holds 79 bits of the number."""
    letters = [_ALPHABET[number // len(_ALPHABET) ** place % len(_ALPHABET)] for place in range(_GROUPS * _GROUP)]
    return "-".join("".join(letters[start : start + _GROUP]) for start in range(0, len(letters), _GROUP))


def recovery_hash(player: str, typed: str) -> str:
    """A code is too long to guess, so a fast hash will do. Case, spaces and hyphens do not count."""
    return hashed(f"{player} {''.join(filter(str.isalnum, unicodedata.normalize('NFKC', typed).upper()))}")


class Codes:
    def __init__(self, context: Context, sessions: Sessions, changes: AccountChanges, passwords: Passwords) -> None:
        self._store, self._clock = context.store, context.clock
        self._sessions, self._changes, self._passwords = sessions, changes, passwords

    async def recovery_code(self, visitor: Visitor, password: str) -> RecoveryCode:
        code = spelt(secrets.randbits(128))

        async def attempt() -> None:
            account = await self._account(visitor)
            await self._changes.confirmed(visitor, password)
            code_hash = recovery_hash(account.id, code)
            await self._store.write(accounts.add_code, account, visitor.token_hash, code_hash, "recovery", None)

        await with_retries(attempt)
        return RecoveryCode(code)

    async def recover(
        self, visitor: Visitor, request: str, name: str, code: str, password: str, bring_games: bool
    ) -> Welcome:
        async def is_theirs(account: Profile) -> bool:
            sought = recovery_hash(account.id, code)
            return await self._store.read(codes.find, sought, self._clock(), "recovery", "reset") is not None

        async def enter(token_hash: str, guest: str) -> bool:
            account = await self._changes.account_named(name)
            if not await self._passwords.guess(account, visitor, is_theirs) or not account:
                raise Forbidden("That name and code do not match. A code works only once.")
            await self._sessions.check_member(account)
            new = recovery_hash(account.id, code), await self._passwords.hash(password, visitor.address)
            return await self._store.write(accounts.recover, account, *new, token_hash, guest, self._clock())

        welcome = await self._enter(visitor, request, f"{name} {code}", bring_games, enter)
        self._sessions.revoked(welcome.player.id)
        return welcome

    async def device_code(self, visitor: Visitor) -> DeviceCode:
        made = DeviceCode(random_id() + random_id(), self._clock() + DEVICE_MS)

        async def attempt() -> None:
            maker = await self._account(visitor), visitor.token_hash
            await self._store.write(accounts.add_code, *maker, hashed(made.code), "device", made.expires_at)

        await with_retries(attempt)
        return made

    async def check_device_code(self, code: str) -> You:
        return You(Named.of(await self._maker(code)))

    async def sign_in_device(self, visitor: Visitor, request: str, code: str, bring_games: bool) -> Welcome:
        async def enter(token_hash: str, guest: str) -> bool:
            await self._sessions.check_member(account := await self._maker(code))
            entry = account, hashed(code), token_hash, guest, self._clock()
            return await self._store.write(accounts.sign_in_by_code, *entry)

        return await self._enter(visitor, request, code, bring_games, enter)

    async def prune(self) -> None:
        await self._store.write(codes.forget_expired, self._clock())

    async def _enter(
        self, visitor: Visitor, request: str, code: str, bring: bool, enter: Callable[[str, str], Awaitable[bool]]
    ) -> Welcome:
        """`enter` spends the code, gives the account the token, and returns whether the guest has joined it."""
        guest = visitor.player if bring else ""
        profile, token, brought = await self._sessions.spend(visitor, request, code, lambda new: enter(new, guest))
        return await self._changes.signed_in(visitor, profile, token, guest if brought else None)

    async def _account(self, visitor: Visitor) -> Profile:
        if not (profile := await self._sessions.signed_in(visitor)).password_hash:
            raise BadRequest("A guest has no password. Make an account first.")
        return profile

    async def _maker(self, code: str) -> Profile:
        found = await self._store.read(codes.find, hashed(code), self._clock(), "device")
        if found and (account := await self._store.read(players.one_now, found.player)):
            return account
        raise Forbidden("This link has been used, or has expired. Make a new one on the other device.")
