"""The client's bundle, which is what a test's server serves."""

import hashlib
import json
import subprocess
import sys

from klondike.shipped import shipped
from klondike.web.bundle import read_bundle

CLIENT = shipped("client")
FOLDER = CLIENT / "bundle"
TOOLS = CLIENT.parent / ".ci"


def first_script():
    return f"/bundle/{read_bundle(FOLDER).script}"


def rebuild_if_stale():
    """Tests must run the sources as they are now. A bundle that is up to date needs no Node."""
    manifest = FOLDER / "manifest.json"
    if manifest.exists() and json.loads(manifest.read_bytes()).get("sources") == _digest_of_sources():
        return
    if not (TOOLS / "node_modules/esbuild").exists() or subprocess.run(["node", TOOLS / "bundle.mjs"]).returncode:
        sys.exit("client/bundle/ is out of date, and could not be rebuilt. Run `make client`.")


def _digest_of_sources():
    """The same digest as .ci/bundle.mjs writes into the manifest."""
    paths = (path for path in CLIENT.rglob("*") if path.suffix in (".js", ".css") and FOLDER not in path.parents)
    return hashlib.sha256(b"".join(path.read_bytes() for path in sorted(paths, key=str))).hexdigest()
