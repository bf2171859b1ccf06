"""A client that reconnects, sends again whatever was not answered, and waits out rate limits."""

import asyncio
import logging
import random
from collections import deque
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from itertools import count
from typing import Any
from urllib.parse import urlsplit

from websockets.exceptions import ConnectionClosed, InvalidHandshake

from klondike.errors import IllegalAction, RateLimited, Refusal, Stale, Unavailable
from klondike.features.accounts.names import Named
from klondike.features.duels.view import DuelView
from klondike.game import view as wire
from klondike.game.actions import Action, Resign
from klondike.library.game import MOST_MOVES, Player
from klondike.library.view import View
from klondike.online import messages
from klondike.online.connection import Connection, Message, new_request_id

KEPT_PUSHES = 1000
LONGEST_WAIT = 15.0  # Seconds between two tries.
REPLY_SECONDS = 60.0  # After this long without a reply, the connection is taken to be dead.

_LOST = OSError, ConnectionClosed, InvalidHandshake  # OSError includes a timeout.
_FOLLOWED_BY = {"duel": "duel_open", "race": "race_open", "challenge": "challenge_open"}
_CLOSED_BY = {"close_game": "game", "race_close": "race", "challenge_close": "challenge"}

logger = logging.getLogger(__name__)


class Client:
    """Make one with `connect`. Replies are the server's own structs, and refusals are raised as its own errors."""

    def __init__(self, url: str, token: str | None = None, *, patience: float = 300, **hello: str | None) -> None:
        parts = urlsplit(url if "://" in url else f"http://{url}")
        scheme = "wss" if parts.scheme in ("https", "wss") else "ws"
        self._url = f"{scheme}://{parts.netloc}{parts.path.removesuffix('/ws').rstrip('/')}/ws"
        self.token, self._patience, self._hello = token, patience, hello
        self.player: Named
        self._connection: Connection | None = None
        self._connecting = asyncio.Lock()
        self._pushes: deque[Any] = deque(maxlen=KEPT_PUSHES)
        self._followed: dict[tuple[str, ...], Message] = {}  # What to ask again, to be pushed the same as before.

    async def ask(self, kind: str, **fields: Any) -> Any:
        """Any request of the protocol. It keeps its id however often it is sent, so it takes effect only once."""
        id, began = fields.pop("id", None) or new_request_id(), asyncio.get_running_loop().time()
        tries = count()
        while True:
            with suppress(*_LOST, RateLimited, Unavailable):
                return await self._ask(await self._connected(kind), kind, id=id, **fields)
            await self._back_off(next(tries), began + self._patience)

    async def wait_for(self, kind: str, wanted: Callable[[Any], bool] = lambda push: True) -> Any:
        """Takes the first such push, which may have come already. After a reconnection, the latest news is one too."""

        def take() -> Any:
            found = next((push for push in self._pushes if push.__struct_config__.tag == kind and wanted(push)), None)
            if found:
                self._pushes.remove(found)
            return found

        while True:
            await self.ask("ping")  # It reconnects if need be.
            with suppress(ConnectionError):
                assert self._connection
                return await self._connection.until(take)

    async def play(self, game: wire.View, action: Action | str) -> wire.View:
        """A text is a move, such as "7H t3", or the name of another action, such as "undo"."""
        sent: Any = action
        if isinstance(action, str):
            is_named = action in ("auto_move", "finish", "undo", "redo", "restart", "pause", "resume", "resign", "hint")
            sent = {"do": action} if is_named else view_of(game).move(action)
        after: wire.View = await self.ask("play", game=game.game, version=game.version, action=sent)
        return after

    async def play_out(self, game_id: str, player: Player) -> wire.View:
        """Lets a player move until the game ends, and gives it up for them if they return None."""
        game: wire.View = await self.ask("open_game", game=game_id)
        view = None
        while game.status == "playing":
            view = view_of(game, view)
            # The player thinks in a thread, so that the connection stays alive meanwhile.
            move = await asyncio.to_thread(player, view) if view.legal_moves and game.moves < MOST_MOVES else None
            try:
                game = await self.play(game, move or Resign())
            except Stale:  # The server has added an event, as it does at a time limit.
                game = await self.ask("open_game", game=game_id)
        await self.ask("close_game", game=game_id)
        return game

    async def play_duel(self, duel: DuelView, player: Player) -> DuelView:
        """Waits out the countdown, plays, and returns the duel once it is over."""
        await asyncio.sleep(max(0, duel.starts_in_ms or 0) / 1000)
        with suppress(IllegalAction):  # Its time ran out between two moves.
            await self.play_out(duel.game, player)
        if (now := await self.ask("duel_open", duel=duel.duel)).state != "over":
            now = await self.wait_for("duel", lambda push: push.duel == duel.duel and push.state == "over")
        assert isinstance(now, DuelView)
        return now

    async def close(self) -> None:
        if self._connection:
            await self._connection.close()

    async def _back_off(self, tries: int, deadline: float) -> None:
        """Ever longer waits, with some chance in them so that many clients do not come back at the same moment."""
        wait = min(LONGEST_WAIT, 0.05 * 2 ** min(tries, 10)) * random.uniform(0.5, 1)
        if asyncio.get_running_loop().time() + wait > deadline:
            raise Unavailable(f"No answer from {self._url} in {self._patience:g} seconds.")
        logger.log(logging.WARNING if wait > 1 else logging.DEBUG, "Trying %s again in %.1f s.", self._url, wait)
        await asyncio.sleep(wait)

    async def _connected(self, kind: str) -> Connection:
        async with self._connecting:
            if self._connection and not self._connection.is_closed:
                return self._connection
            connection = await Connection.open(self._url)
            connection.on_push = lambda message: self._pushed(messages.push_in(message), message)
            try:
                if self.token or kind != "sign_in":  # A closed site takes a password from one who has no token.
                    await self._greet(connection)
            except BaseException:
                await connection.close()
                raise
            self._connection = connection
            return connection

    async def _greet(self, connection: Connection) -> None:
        await self._ask(connection, "hello", **({"token": self.token} if self.token else self._hello))
        for key, fields in list(self._followed.items()):
            try:
                self._pushes.append(await self._ask(connection, key[0], **fields))
            except (RateLimited, Unavailable):
                raise
            except Refusal:  # It has gone meanwhile.
                self._followed.pop(key, None)

    async def _ask(self, connection: Connection, kind: str, **fields: Any) -> Any:
        try:
            async with asyncio.timeout(REPLY_SECONDS):
                message = await connection.answer(kind, **fields)
        except TimeoutError:
            await connection.close()
            raise
        if message["type"] == "error":
            raise messages.refusal_in(message)
        reply = messages.reply_to(kind, message)
        if message["type"] == "welcome":
            if self.token != reply.token:
                self._followed.clear()
            self.token, self.player = reply.token, reply.player
        self._note_followed(kind, fields | message)
        return reply

    def _pushed(self, push: Any, message: Message) -> None:
        if push:
            self._pushes.append(push)
            if message["type"] in _FOLLOWED_BY:
                self._note_followed("", message)

    def _note_followed(self, kind: str, message: Message) -> None:
        subject = message["type"]
        if kind in _CLOSED_BY:
            subject = _CLOSED_BY[kind]
            for opener in ("watch", "open_game", _FOLLOWED_BY.get(subject, "")):
                self._followed.pop((opener, message[subject]), None)
        elif subject in ("inbox", "presence"):
            self._followed[subject,] = {}
        elif subject == "game" and kind != "play":
            self._followed["watch" if kind == "watch" else "open_game", message["game"]] = {"game": message["game"]}
        elif subject in _FOLLOWED_BY:
            key = _FOLLOWED_BY[subject], message[subject]
            if message["state"] in ("over", "accepted", "declined", "cancelled", "expired"):
                self._followed.pop(key, None)
            else:
                self._followed[key] = {subject: message[subject]}


def view_of(game: wire.View, before: View | None = None) -> View:
    """A server's view as the library's, which a player function takes."""
    if not game.board:
        raise IllegalAction("The game is paused.")
    return View.of(game.board, game.rules, game.trip, game.score, before)


@asynccontextmanager
async def connect(
    url: str = "http://127.0.0.1:8000",
    token: str | None = None,
    *,
    name: str | None = None,
    password: str | None = None,
    invite: str | None = None,
    patience: float = 300,
) -> AsyncIterator[Client]:
    """Connects by a token, by an account's name and password, or else as a new guest.

    `patience` is how many seconds a request may go on trying before it raises Unavailable.
    """
    client = Client(url, token, patience=patience, name=name, invite=invite)
    try:
        await (client.ask("sign_in", name=name, password=password) if password and not token else client.ask("ping"))
        yield client
    finally:
        await client.close()
