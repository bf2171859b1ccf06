"""The table of `klondike play`. The server judges everything, so this only reads commands and prints views."""

import asyncio
import json
from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import cast

import platformdirs
from rich.console import Console
from rich.text import Text

from klondike.errors import Refusal, Stale, Unauthorized, Unavailable
from klondike.game.actions import Hint
from klondike.game.view import View
from klondike.library.notation import written
from klondike.online.client import Client, view_of
from klondike.rules.options import Rules
from klondike.rules.steps import Draw, Move

PATIENCE = 10  # Seconds.
HELP = """\
Enter    draw from the stock      u  undo          h  hint       n  new game
7h       move the 7 of hearts     r  redo          a  auto-move  s  start this deal again
7h 3     move it to column 3      g  give up       f  finish     q  quit"""
ACTIONS = {"": "draw", "u": "undo", "r": "redo", "a": "auto_move", "f": "finish", "s": "restart", "g": "resign"}
ENDINGS = {"won": "You won!", "resigned": "Given up.", "timed_out": "Time is up."}


class Table:
    def __init__(self, client: Client, rules: Rules) -> None:
        self._client, self._rules, self._console = client, rules, Console(highlight=False, markup=False)
        self.game: View

    async def open(self, deal: str | None) -> None:
        """Goes on with the game that the page would open, or deals one."""
        if deal == "daily":
            deal = (await self._client.ask("daily", today=date.today().isoformat())).deal
        if found := (await self._client.ask("find_game", deal=deal, rules=self._rules)).game:
            self.game = await self._client.ask("open_game", game=found)
        else:
            self.game = await self._client.ask("new_game", deal=deal, rules=self._rules, winnable=not deal)
        if self.game.status == "paused":
            self.game = await self._client.play(self.game, "resume")
        self._console.print(f"Playing as {self._client.player.name}. Type ? for the commands.")
        self._show()

    async def obey(self, command: str) -> None:
        if command in ("?", "help"):
            self._console.print(HELP)
            return
        try:
            await self._act(command)
        except Stale as stale:
            self._console.print("The game has moved on elsewhere, so that was not played.")
            self.game = cast(View, stale.view)
        except Unauthorized:
            raise
        except Unavailable as lost:  # The next command finds out, by being stale if this one was saved.
            self._console.print(f"{lost} That may not have been saved.")
            return
        except Refusal as refusal:
            self._console.print(str(refusal))
            return
        self._show()

    async def leave(self) -> None:
        """Stops the clock, unless the game is open elsewhere."""
        with suppress(Refusal):
            await self._client.ask("attend", game=self.game.game, player="away")

    async def _act(self, command: str) -> None:
        if command == "n":
            await self.leave()
            await self._client.ask("close_game", game=self.game.game)
            self.game = await self._client.ask("new_game", rules=self.game.rules, winnable=True)
        elif self.game.status == "paused":
            self.game = await self._client.play(self.game, "resume")
        else:
            self.game = await self._client.play(
                self.game, Hint(fair=True) if command == "h" else ACTIONS.get(command, command)
            )

    def _show(self) -> None:
        game = self.game
        if not game.board:
            self._console.print("Paused. Press Enter to go on.")
            return
        table = Text(f"\n{view_of(game)}\n")
        table.highlight_regex(r"\w+[♥♦]", "bold red")
        table.highlight_regex(r"\w+[♠♣]", "bold")
        table.highlight_regex(r"##|--|\bt\d", "dim")
        self._console.print(table)
        minutes, seconds = divmod(game.elapsed_ms // 1000, 60)
        self._console.print(f"Score {game.score}   Moves {game.moves}   Time {minutes}:{seconds:02}")
        if hint := game.hint:
            move = f"{written(hint.action)}. " if isinstance(hint.action, Move | Draw) else ""
            self._console.print(f"Hint: {move}{hint.reason} Chance of winning: {hint.chance:.0%}.")
        if game.status in ENDINGS:
            self._console.print(f"{ENDINGS[game.status]} Type n for a new game.")
        elif game.stuck:
            self._console.print("This is a dead end. Type u to undo, or n for a new game.")
        elif "finish" in game.legal.actions:
            self._console.print("Type f to finish.")


def run(url: str, name: str | None, password: str | None, invite: str | None, deal: str | None, rules: Rules) -> None:
    """The event loop runs only between prompts, so that Ctrl+C works at one. The client reconnects if it must."""
    with asyncio.Runner() as runner:
        client = Client(url, _tokens().get(url), patience=PATIENCE, invite=invite)
        table = Table(client, rules)
        try:
            runner.run(_come_in(client, url, name, password))
            runner.run(table.open(deal))
            with suppress(EOFError, KeyboardInterrupt):
                while (command := input("> ").strip().lower()) not in ("q", "quit"):
                    runner.run(table.obey(command))
            runner.run(table.leave())
        finally:
            runner.run(client.close())


async def _come_in(client: Client, url: str, name: str | None, password: str | None) -> None:
    try:
        await (client.ask("sign_in", name=name, password=password) if name else client.ask("ping"))
    except Unauthorized as refusal:
        _keep(url, client_token=None)
        if not (name and client.token):
            raise Unauthorized(f"{refusal} Sign in with --name, or run this again to play as a new guest.") from None
        client.token = None
        await client.ask("sign_in", name=name, password=password)
    _keep(url, client.token)


def _tokens_file() -> Path:
    return platformdirs.user_config_path("klondike", appauthor=False) / "tokens.json"


def _tokens() -> dict[str, str]:
    """By the site's address."""
    return json.loads(_tokens_file().read_text()) if _tokens_file().exists() else {}


def _keep(url: str, client_token: str | None) -> None:
    tokens = {each: token for each, token in (_tokens() | {url: client_token}).items() if token}
    (path := _tokens_file()).parent.mkdir(parents=True, exist_ok=True)
    (new := path.with_suffix(".new")).touch(0o600)
    new.write_text(json.dumps(tokens))
    new.replace(path)
