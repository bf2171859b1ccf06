"""Saying who one is, and looking after one's account."""

from klondike.features.accounts import Accounts
from klondike.features.accounts.changes import You
from klondike.features.accounts.codes import DeviceCode, RecoveryCode
from klondike.features.accounts.sessions import Welcome
from klondike.features.accounts.settings import Changes, PlayerSettings
from klondike.runtime.requests import Count, Name, Ok, Request, Secret
from klondike.runtime.topics import VisitorBehind
from klondike.runtime.visitor import Visitor
from klondike.store.queries import players


class Hello(Request, tag="hello"):
    token: Secret | None = None
    name: Name | None = None
    cookie: bool = False
    invite: Secret | None = None
    anonymous = True

    async def answer(self, accounts: Accounts, visitor: Visitor) -> Welcome:
        token = self.token
        if token is None and self.cookie and visitor.cookie and await accounts.sessions.knows(visitor.cookie):
            token = visitor.cookie
        if token is None:
            return await accounts.guests.welcome(visitor, self.key, self.name, self.invite)
        return await accounts.sessions.hello(visitor, token)


class CheckInvitation(Request, tag="check_invite"):
    invite: Secret

    cost = 10
    anonymous = True

    async def answer(self, accounts: Accounts, visitor: Visitor) -> Ok:
        await accounts.guests.check_invitation(self.invite)
        return Ok()


class NoticesSeen(Request, tag="notices_seen"):
    number: Count

    async def answer(self, accounts: Accounts, visitor: Visitor) -> Ok:
        await accounts.context.store.write(players.see_notices, visitor.player, self.number)
        return Ok()


class Rename(Request, tag="rename"):
    name: Name
    cost = 10

    async def answer(self, accounts: Accounts, visitor: Visitor) -> You:
        you = await accounts.changes.rename(visitor, self.key, self.name)
        accounts.context.bus.publish(VisitorBehind(visitor))  # A race shows the new name.
        return you


class ChangeSettings(Request, tag="change_settings"):
    settings: Changes
    cost = 5

    async def answer(self, accounts: Accounts, visitor: Visitor) -> PlayerSettings:
        return await accounts.changes.change_settings(visitor.player, self.settings)


class Register(Request, tag="register"):
    name: Name
    password: Secret

    async def answer(self, accounts: Accounts, visitor: Visitor) -> You:
        return await accounts.changes.register(visitor, self.key, self.name, self.password)


class SignIn(Request, tag="sign_in"):
    name: Name
    password: Secret
    bring_games: bool = True

    anonymous = True

    async def answer(self, accounts: Accounts, visitor: Visitor) -> Welcome:
        return await accounts.changes.sign_in(visitor, self.key, self.name, self.password, self.bring_games)


class MakeRecoveryCode(Request, tag="recovery_code"):
    password: Secret

    async def answer(self, accounts: Accounts, visitor: Visitor) -> RecoveryCode:
        return await accounts.codes.recovery_code(visitor, self.password)


class Recover(Request, tag="recover"):
    name: Name
    code: Secret
    new_password: Secret
    bring_games: bool = True

    anonymous = True

    async def answer(self, accounts: Accounts, visitor: Visitor) -> Welcome:
        proof = self.name, self.code
        return await accounts.codes.recover(visitor, self.key, *proof, self.new_password, self.bring_games)


class MakeDeviceCode(Request, tag="device_code"):
    cost = 10

    async def answer(self, accounts: Accounts, visitor: Visitor) -> DeviceCode:
        return await accounts.codes.device_code(visitor)


class CheckDeviceCode(Request, tag="check_device_code"):
    code: Secret

    cost = 10
    anonymous = True

    async def answer(self, accounts: Accounts, visitor: Visitor) -> You:
        return await accounts.codes.check_device_code(self.code)


class SignInDevice(Request, tag="sign_in_device"):
    code: Secret
    bring_games: bool = True

    cost = 10
    anonymous = True

    async def answer(self, accounts: Accounts, visitor: Visitor) -> Welcome:
        return await accounts.codes.sign_in_device(visitor, self.key, self.code, self.bring_games)


class SignOut(Request, tag="sign_out"):
    anonymous = True  # A resend arrives when the token is already revoked.

    async def answer(self, accounts: Accounts, visitor: Visitor) -> Ok:
        await accounts.changes.sign_out(visitor, self.key)
        return Ok()


class ChangePassword(Request, tag="change_password"):
    password: Secret
    new_password: Secret

    async def answer(self, accounts: Accounts, visitor: Visitor) -> Ok:
        await accounts.changes.change_password(visitor, self.key, self.password, self.new_password)
        return Ok()


class DeleteMe(Request, tag="delete_me"):
    password: Secret = ""
    anonymous = True  # A resend arrives when the token is already revoked.

    async def answer(self, accounts: Accounts, visitor: Visitor) -> Ok:
        await accounts.changes.delete(visitor, self.key, self.password)
        return Ok()
