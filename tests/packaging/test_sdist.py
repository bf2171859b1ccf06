"""The sdist holds the project, and nothing else that lies in a checkout."""

import shutil
import subprocess
import tarfile

import pytest
from hatchling.builders.sdist import SdistBuilder

from tests.packaging.test_installs import CHECKOUT

pytestmark = pytest.mark.skipif(not (CHECKOUT / ".git").exists(), reason="this is not a git checkout")

PRIVATE = ["klondike.dump", ".env", "klondike.db", "klondike.db-wal", "klondike.db-lock"]
STRAYS = [*PRIVATE, ".env.production", "backup.sql", "backup.sql.gz", "players.csv", "key.pem", "notes.txt"]


def git(*arguments):
    return subprocess.run(["git", *arguments], cwd=CHECKOUT, capture_output=True, text=True).stdout.splitlines()


def test_git_ignores_dumps_databases_and_settings():
    assert git("check-ignore", *PRIVATE) == PRIVATE


def test_the_sdist_holds_every_committed_file_and_no_stray(tmp_path):
    committed, copy = {name for name in git("ls-files") if (CHECKOUT / name).exists()}, tmp_path / "checkout"
    for name in committed:
        (copy / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(CHECKOUT / name, copy / name)
    for folder in "", "server", "server/klondike", "client", "docs", "migrations", "tests", ".ci":
        for name in STRAYS:
            (copy / folder / name).write_text("private")
    (sdist,) = SdistBuilder(str(copy)).build(directory=str(tmp_path))
    with tarfile.open(sdist) as archive:
        assert {name.partition("/")[2] for name in archive.getnames()} == committed | {"PKG-INFO"}
