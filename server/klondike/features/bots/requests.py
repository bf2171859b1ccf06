"""Becoming a bot, and a bot's tokens."""

from klondike.features.bots import Bots, BotTokens, NewBotToken
from klondike.runtime.requests import Id, Name, Ok, Reading, Request, Secret
from klondike.runtime.visitor import Visitor


class BecomeBot(Request, tag="become_bot"):
    password: Secret

    async def answer(self, bots: Bots, visitor: Visitor) -> Ok:
        await bots.declare(visitor, self.password)
        return Ok()


class MakeToken(Request, tag="bot_token"):
    password: Secret
    label: Name = ""

    async def answer(self, bots: Bots, visitor: Visitor) -> NewBotToken:
        return await bots.make_token(visitor, self.key, self.password, self.label)


class ListTokens(Reading, tag="bot_tokens"):
    async def answer(self, bots: Bots, visitor: Visitor) -> BotTokens:
        return await bots.tokens(visitor.player)


class RevokeToken(Request, tag="bot_token_revoke"):
    token: Id

    async def answer(self, bots: Bots, visitor: Visitor) -> Ok:
        await bots.revoke(visitor.player, self.token)
        return Ok()
