"""The commands of Compose's service `backup`, against a real PostgreSQL. No container is run."""

import asyncio
import os
import re
import signal
import subprocess
from urllib.parse import urlsplit

from tests.deployment.caddy import ROOT
from tests.support import needs
from tests.support.moderators import account, owner_of
from tests.support.nodes import LocalServer
from tests.support.postgres import sql
from tests.support.servers import eventually

MANUAL = (ROOT / "docs/backups.md").read_text()


async def test_a_scheduled_dump_restores_by_the_manuals_command(compose, postgres_url, start_local, tmp_path):
    services = compose("POSTGRES_PASSWORD=secret")["services"]
    service, database = services["backup"], urlsplit(postgres_url)
    assert (service["image"], service["networks"]) == (services["database"]["image"], services["database"]["networks"])
    mounted = {volume["target"]: volume["source"] for volume in service["volumes"]}
    assert service["working_dir"] in mounted
    program = [mounted.get(word, word) for word in service["entrypoint"]]
    here = {"PGHOST": "127.0.0.1", "PGPORT": str(database.port), "PGDATABASE": database.path[1:]}
    environment = service["environment"] | here | {"PATH": f"{needs.postgres_programs()}:{os.defpath}"}
    (folder := tmp_path / "dumps").mkdir()
    place = {"cwd": folder, "env": environment, "text": True}

    async def run(*words):
        return await asyncio.to_thread(subprocess.run, [*program, *words], capture_output=True, **place)

    server = await LocalServer(postgres_url).start()
    try:
        owner = await owner_of(server)
        game = (await owner.game(80, "draw", "draw"))["game"]
        site = f"klondike-{server.store.founded_at // 1000}"
        older = [folder / f"{site}-2020-01-0{day}-000000.dump" for day in range(1, 8)]
        for file in (*older, another_sites := folder / "klondike-1-2019-01-01-000000.dump"):
            file.touch()
            os.utime(file, (0, 0))

        async def is_shown():
            return (await owner.ask("owner_site"))["health"]["backed_up_at"]

        with subprocess.Popen([*program, *service["command"]], start_new_session=True, **place) as daily:
            try:
                await eventually(is_shown, 60)
            finally:
                os.killpg(daily.pid, signal.SIGKILL)
        (dump,) = set(folder.iterdir()) - {*older, another_sites}
        assert set(folder.iterdir()) == {dump, *older[1:], another_sites}
        assert dump.stat().st_mode & 0o777 == 0o600

        await account(server, "Latecomer")
        restore = re.search(r"run --rm backup (restore \S+)", MANUAL)[1].replace("FILE", dump.name).split()
        assert "being accessed by other users" in (await run(*restore)).stderr
    finally:
        await server.close()
    assert (await run("restore", older[1].name)).returncode
    assert len(await sql(postgres_url, "SELECT FROM players WHERE name = 'Latecomer'")) == 1

    restored = await run(*restore)
    assert restored.returncode == 0, restored.stderr
    kept = postgres_url.replace(here["PGDATABASE"], re.search(r"kept as (\w+)", restored.stdout)[1])
    assert len(await sql(kept, "SELECT FROM players WHERE name = 'Latecomer'")) == 1
    owner = await (server := await start_local(postgres_url)).client(owner.token)
    assert (await owner.ask("open_game", game=game))["moves"] == 2
    assert [each["player"]["name"] for each in (await owner.ask("mod_players"))["members"]] == ["Olga"]
    assert await server.faults() == []
