"""`klondike play` and `klondike bot`."""

import asyncio
import stat

import pytest

from tests.support.moderators import PASSWORD, account
from tests.support.servers import ENVIRONMENT, PROGRAM, klondike


@pytest.fixture
def play(local, tmp_path):
    async def play(typed, *options):
        """Without a terminal of its own, it reads the password as it does the commands."""
        pipes = dict.fromkeys(("stdin", "stdout"), asyncio.subprocess.PIPE) | {"stderr": asyncio.subprocess.STDOUT}
        place = {"env": ENVIRONMENT | {"XDG_CONFIG_HOME": str(tmp_path)}, "start_new_session": True}
        process = await asyncio.create_subprocess_exec(PROGRAM, "play", "--url", local.url, *options, **pipes, **place)
        printed, _ = await process.communicate(typed.encode())
        assert process.returncode == 0, printed
        return printed.decode()

    return play


async def test_a_guest_plays_and_comes_back_to_the_same_game(play, tmp_path):
    printed = await play("ah\n8h\nxyz\n\nu\nh\n?\nq\n", "13")
    for words in ("Moves 1", "nowhere to go", "is not a move", "Hint: ", "undo"):
        assert words in printed
    assert "A♥   --   --   --" in await play("")
    assert stat.S_IMODE((tmp_path / "klondike/tokens.json").stat().st_mode) == 0o600


async def test_an_account_goes_on_with_the_pages_game(play, local):
    ann = await account(local, "Ann")
    view = await ann.game(13, "draw")
    assert "Playing as Ann" in await play(f"{PASSWORD}\nac\n", "--name", "Ann")
    assert (await ann.ask("open_game", game=view["game"]))["high"]["foundation_cards"] == 1


async def test_a_bots_tokens_are_made_listed_and_revoked(local):
    async def bot(*words):
        return await klondike("bot", words[0], "Deep Deal", *words[1:], "--url", local.url, "--password", PASSWORD)

    await bot("create")
    running = await local.client((await bot("token", "--label", "Laptop")).stdout.strip())
    [line] = [each for each in (await bot("tokens")).stdout.splitlines() if "Laptop" in each]
    assert (await bot("revoke", line.split()[0])).returncode == 0
    await running.closed()
    again = await bot("create")
    assert (again.returncode, "belongs to an account" in again.stderr) == (1, True)
