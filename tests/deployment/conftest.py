import json
import subprocess

import pytest

from tests.deployment.caddy import ROOT, home_in
from tests.support import needs


@pytest.fixture
def compose(tmp_path):
    """`compose(text of .env)` gives docker-compose.yml as Compose reads it."""

    def config(settings):
        (file := tmp_path / ".env").write_text(settings)
        command = [needs.compose(), "--env-file", file, "config", "--format", "json"]
        result = subprocess.run(command, cwd=ROOT, env=home_in(tmp_path), capture_output=True, text=True, check=False)
        if result.returncode:
            raise ValueError(result.stderr)
        assert not result.stderr
        return json.loads(result.stdout.replace("$$", "$"))  # Compose escapes what it prints.

    return config
