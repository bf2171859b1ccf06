"""The examples of docs/library.md and the example bot, run as a reader would run them."""

import asyncio
import re
import sys
from pathlib import Path

import pytest

from tests.support.servers import ENVIRONMENT, klondike

ROOT = Path(__file__).parents[2]
EXAMPLES = re.findall(
    r"```python\n(.*?)```\n(?:\n```text\n(.*?)```)?", (ROOT / "docs/library.md").read_text(), re.DOTALL
)
PRINTS = {"game.review()": r"Accuracy \d+%", "evaluate(": r"Your player +\d.*\nLevel 1 .*your lead: [+-]\d"}


async def python(*arguments, cwd, **environment):
    pipes = {"stdout": asyncio.subprocess.PIPE, "stderr": asyncio.subprocess.PIPE}
    process = await asyncio.create_subprocess_exec(
        sys.executable, *arguments, cwd=cwd, env=ENVIRONMENT | environment, **pipes
    )
    printed, errors = await process.communicate()
    assert (process.returncode, errors.decode()) == (0, "")
    return printed.decode()


@pytest.mark.parametrize(("code", "shown"), EXAMPLES, ids=range(len(EXAMPLES)))
async def test_an_example_prints_what_the_page_shows(code, shown, tmp_path, start_server):
    if "127.0.0.1:8000" in code:
        code = code.replace("http://127.0.0.1:8000", (await start_server()).url)
    printed = await python("-c", code, cwd=tmp_path)
    if patterns := [pattern for call, pattern in PRINTS.items() if call in code]:
        assert re.search(patterns[0], printed)
    else:
        assert printed == shown


def test_the_page_has_its_examples():
    assert len(EXAMPLES) == 7


async def test_the_example_bot_plays_rated_duels(server, tmp_path):
    made = await klondike("bot", "create", "Deep Deal", "--url", server.url, "--password", "a long password")
    printed = await python(ROOT / "examples/bot.py", server.url, "2", cwd=tmp_path, KLONDIKE_TOKEN=made.stdout.strip())
    assert len(re.findall(r"(won|lost|drawn) \d+ to \d+ against .*, and is rated \d+\n", printed)) == 2
    [rung] = (await (await server.client()).ask("ladder", bots=True))["entries"]
    assert (rung["player"]["name"], rung["player"]["bot"], rung["duels"]) == ("Deep Deal", True, 2)


async def test_playing_a_game_imports_no_part_of_the_server(tmp_path):
    code = "import sys, klondike; klondike.deal(1).play('draw'); print(*sys.modules)"
    imported = (await python("-c", code, cwd=tmp_path)).split()
    heavy = ("asyncio", "sqlalchemy", "websockets", "numpy", "klondike.store", "klondike.runtime", "klondike.features")
    assert [name for name in imported if name.startswith(heavy)] == []
