"""Taking in the actions of an offline game. The rules judge each of them again, as if it had been played here.

The game has the id of its deal, and each action has its version. So an action is stored once, however often and from
however many tabs it is sent.
"""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

import msgspec
from msgspec import Struct

from klondike.errors import BadRequest, Forbidden, IllegalAction, Unauthorized
from klondike.features.deals.access import Access
from klondike.features.history.outlines import Outlines
from klondike.features.offline.handouts import id_for
from klondike.game.actions import Action, Hint
from klondike.game.decide import decide
from klondike.game.events import Dealt, Paused, action_behind
from klondike.game.state import Game
from klondike.rules.options import Rules
from klondike.runtime.context import Context
from klondike.runtime.limits import Throttle
from klondike.runtime.tasks import with_retries
from klondike.store.budget import off_loop
from klondike.store.databases.bulk import Write
from klondike.store.queries import deals
from klondike.store.queries.deals import Deal

MOST_ACTS = 500  # In one upload. So many fit in a frame.
_ACT = re.compile(r"([0-9]{1,13}) ([a-z_]+)(?:(?<=move) (\w\w) (\w\w?))?")


class OfflineAct(Struct, frozen=True):
    ms: int  # Since the deal.
    action: Action
    away: bool  # Whether it is a pause that the player did not ask for, because they left the table.


def read_act(text: str) -> OfflineAct:
    """From words such as `1500 draw` or `4200 move 7H t3`. A frame could not hold hundreds of objects."""
    if words := _ACT.fullmatch(text):
        ms, verb, card, to = words.groups()
        fields = {"do": "pause" if verb == "away" else verb} | ({"card": card, "to": to} if card else {})
        with suppress(msgspec.ValidationError):
            action: Action = msgspec.convert(fields, Action)
            if not isinstance(action, Hint):
                return OfflineAct(int(ms), action, away=verb == "away")
    raise BadRequest("“{act}” is not an action of an offline game.", act=text)


class Upload(Struct, frozen=True):
    deal: str
    cards: str
    rules: Rules
    age_ms: int  # The time since the deal. A device's clock may be wrong, so it names no moment.
    version: int  # That which the first of `acts` follows.
    acts: Sequence[OfflineAct]


class Uploaded(Struct, tag="uploaded"):
    game: str
    version: int  # That of the stored game, or 0 if there is none.


class Uploads:
    def __init__(self, context: Context, access: Access, outlines: Outlines) -> None:
        self._context, self._store, self._access, self._outlines = context, context.store, access, outlines
        self._throttle = Throttle(context.limits.offline_actions, "You have sent many offline moves. Wait a while.")

    async def take(self, player: str, upload: Upload) -> Uploaded:
        if upload.deal != id_for(self._store.secret, upload.cards):
            raise Forbidden("This server did not hand out that deal.")
        self._throttle.take(player, len(upload.acts))
        return Uploaded(upload.deal, await with_retries(partial(self._append, player, upload)))

    async def _append(self, player: str, upload: Upload) -> int:
        """Returns the game's version. If that is behind the upload's, nothing was added and the page sends the gap."""
        stored = await self._store[Game].fresh(upload.deal)
        if stored:
            await self._access.check_owner(player, stored)
        if upload.version > (stored.version if stored else 1):
            return stored.version if stored else 0
        if stored:
            await self._check_overlap(stored, upload)
        game = stored or await self._deal(player, upload)
        played = await off_loop(self._judged, game, upload.acts[game.version - upload.version :])
        if not stored:
            await self._store.log.append(game, *played, also=[await self._keeping_deal(upload)])
        elif played:
            await self._store.log.append(*played)
        return game.version + len(played)

    async def _deal(self, player: str, upload: Upload) -> Game:
        if not (owner := await self._context.player_now(player)):
            raise Unauthorized("This player is gone. Say hello again.")
        dealt = Dealt(owner.id, upload.deal, upload.cards, upload.rules)
        return self._context.evolve(Game, upload.deal, None, dealt, at=max(0, self._context.clock() - upload.age_ms))

    async def _keeping_deal(self, upload: Upload) -> Write:
        """The deal is stored already if it has outlasted a deleted player's game on it."""
        deal = Deal(upload.deal, "offline", upload.cards)
        return deals.keeping(deal) if await self._store.read(deals.find, deal.id) else deals.adding(deal)

    async def _check_overlap(self, stored: Game, upload: Upload) -> None:
        """Those of the actions that the log has a version for must be the ones in the log."""
        last = min(stored.version, upload.version + len(upload.acts))
        logged: list[Action | None] = []
        if last > upload.version:
            async with self._store.budget.turn(last):
                records = await self._outlines.records(stored.id, last)
            logged = [action_behind(record.event) for record in records[upload.version :]]
        if stored.rules != upload.rules or logged != [act.action for act in upload.acts[: len(logged)]]:
            raise Forbidden("This game has been played on differently on another device.")

    def _judged(self, game: Game, acts: Sequence[OfflineAct]) -> list[Game]:
        """The game after each action. None of them is dated in the future."""
        now, played = self._context.clock(), []
        for act in acts:
            at = max(game.last.at, min(now, game.dealt_at + act.ms))
            try:
                event = decide(game, act.action, at)
            except IllegalAction as objection:
                raise IllegalAction("Action {number}: {why}", number=game.version, why=objection.phrase) from None
            game = self._context.after(game, Paused(act.away) if isinstance(event, Paused) else event, at=at)
            played.append(game)
        return played
