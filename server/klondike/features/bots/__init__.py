"""Bot accounts: declaring one, and its tokens. What a bot may do is decided where it is done, by `Profile.bot`."""

from msgspec import Struct

from klondike.errors import BadRequest, Forbidden, NotFound
from klondike.features.accounts import Accounts
from klondike.features.accounts.sessions import hashed
from klondike.names import tidied
from klondike.runtime.context import Context
from klondike.runtime.feature import Feature
from klondike.runtime.ids import derived_id
from klondike.runtime.tasks import with_retries
from klondike.runtime.visitor import Visitor
from klondike.store.queries import bots
from klondike.store.queries.accounts import sign_out
from klondike.store.queries.players import Profile

MOST_TOKENS, LONGEST_LABEL = 20, 60


class BotToken(Struct):
    id: str
    label: str
    made_at: int


class NewBotToken(Struct, tag="bot_token"):
    id: str
    token: str


class BotTokens(Struct, tag="bot_tokens"):
    tokens: list[BotToken]


class Bots(Feature):
    def __init__(self, context: Context, accounts: Accounts) -> None:
        super().__init__(context)
        self._store, self._sessions, self._passwords = context.store, accounts.sessions, accounts.passwords

    async def declare(self, visitor: Visitor, password: str) -> None:
        """Its connections are closed afterwards, as for any change of rights, and come back as a bot's."""
        if not (await self._confirmed(visitor, password)).bot and not await self._store.write(
            bots.declare, visitor.player
        ):
            raise Forbidden(
                "Only an account that has no result yet, and no race, duel or tournament, can become a bot."
            )
        self._sessions.revoked(visitor.player)

    async def make_token(self, visitor: Visitor, request: str, password: str, label: str) -> NewBotToken:
        """The token comes from the request, so a resend gets the same one."""
        label = tidied(label, LONGEST_LABEL) if label.strip() else ""
        token = "".join(
            derived_id(self._store.secret, f"bot token {part}", visitor.token_hash, request) for part in range(4)
        )

        async def attempt() -> None:
            if not (profile := await self._confirmed(visitor, password)).bot:
                raise Forbidden("Only a bot account has such tokens.")
            known = [row.hash for row in await self._store.read(bots.tokens_of, profile.id)]
            if hashed(token) not in known:
                if len(known) >= MOST_TOKENS:
                    raise BadRequest("A bot can have at most {most} tokens. Revoke one first.", most=MOST_TOKENS)
                await self._store.write(bots.add_token, profile, hashed(token), label, self.context.clock())

        await with_retries(attempt)
        return NewBotToken(_id_of(hashed(token)), token)

    async def tokens(self, player: str) -> BotTokens:
        rows = await self._store.read(bots.tokens_of, player)
        return BotTokens([BotToken(_id_of(row.hash), row.label, row.made_at) for row in rows])

    async def revoke(self, player: str, token_id: str) -> None:
        for row in await self._store.read(bots.tokens_of, player):
            if _id_of(row.hash) == token_id:
                await self._store.write(sign_out, row.hash)
                return self._sessions.revoked(player)
        raise NotFound("This bot has no such token.")

    async def _confirmed(self, visitor: Visitor, password: str) -> Profile:
        profile = await self._sessions.profile(visitor.player)
        if not profile.password_hash:
            raise BadRequest("A guest has no password. Make an account first.")
        if not await self._passwords.match(profile, password, visitor):
            raise Forbidden("That is not your password.")
        return profile


def _id_of(token_hash: str) -> str:
    return token_hash[:12]
