"""The Dockerfile's own steps, run in a folder that stands in for each stage's file system. No engine is used.

That leaves out the base image, the two steps that need its root user, and running as `USER`.
"""

import asyncio
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from tests.packaging.test_installs import CHECKOUT, downloads, outside_the_checkout, play_on  # noqa: F401
from tests.support.servers import ENVIRONMENT, Server, eventually, is_healthy

STEPS = re.findall(r"^([A-Z]+) (.+)", (CHECKOUT / "Dockerfile").read_text(), re.MULTILINE)
IGNORED = re.findall(r"^\*\*/(.+)", (CHECKOUT / ".dockerignore").read_text(), re.MULTILINE)
OWN_FOLDERS = re.compile(r"/(source|opt/klondike|data)\b")


class Image:
    """A virtual environment cannot be moved, so every stage is built at `root`, and set aside when the next begins."""

    def __init__(self, folder):
        self.root, self._stages, self._stage = folder / "root", folder / "stages", None
        self._stages.mkdir()
        self.left_out, self.commands = [], {}

    def take(self, instruction, text):
        text = OWN_FOLDERS.sub(lambda found: f"{self.root}{found[0]}", text)
        words = text.split()
        match instruction:
            case "FROM":
                if self._stage:
                    self.root.rename(self._stages / self._stage)
                self.root.mkdir()
                self._stage, self.folder = words[-1], self.root
                self.environment = ENVIRONMENT | {"PATH": f"{sys.base_prefix}/bin:{os.defpath}", "CFLAGS": "-O0"}
            case "WORKDIR":
                (folder := Path(text)).mkdir(exist_ok=True)
                self.folder = folder
            case "ENV":
                self.environment |= (word.replace("$PATH", self.environment["PATH"]).split("=", 1) for word in words)
            case "COPY" if words[0].startswith("--from="):
                stage = self._stages / words[0].removeprefix("--from=")
                shutil.copytree(stage / Path(words[1]).relative_to(self.root), words[2], symlinks=True)
            case "COPY":
                for source in (CHECKOUT / word for word in words[:-1]):
                    if source.is_dir():
                        shutil.copytree(source, self.folder / words[-1], ignore=shutil.ignore_patterns(*IGNORED))
                    else:
                        shutil.copy(source, self.folder / words[-1])
            case "RUN" if words[0] in ("apt-get", "useradd"):
                self.left_out.append(words[0])
            case "RUN":
                subprocess.run(text, shell=True, cwd=self.folder, env=self.environment, check=True)
            case "CMD" | "HEALTHCHECK":
                self.commands[instruction] = json.loads(text[text.index("[") :])
            case _:
                self.left_out.append(instruction)


@downloads
async def test_the_dockerfiles_steps_give_a_server_that_is_healthy_and_plays(tmp_path):
    image = Image(tmp_path)
    for step in STEPS:
        await asyncio.to_thread(image.take, *step)
    assert image.left_out == ["apt-get", "useradd", "USER", "EXPOSE"]
    shutil.rmtree(tmp_path / "stages")

    server = Server(tmp_path)
    on_loopback = {"KLONDIKE_HOST": "127.0.0.1", "KLONDIKE_PORT": str(server.port)}
    place = {"cwd": image.folder, "env": image.environment | on_loopback}
    assert subprocess.run(image.commands["HEALTHCHECK"], capture_output=True, **place).returncode == 1
    with server.log.open("w") as log:
        server.process = subprocess.Popen(image.commands["CMD"], stderr=log, start_new_session=True, **place)
    try:
        await eventually(lambda: is_healthy(server.port), 60)
        assert await asyncio.to_thread(subprocess.call, image.commands["HEALTHCHECK"], **place) == 0
        assert "interpreted" not in await play_on(server)
        assert "/claim/" in server.log.read_text()
        assert await server.stop() == 0
    finally:
        await server.close()
    assert (image.root / "data/klondike.db").stat().st_size
