"""What `make client` has built in client/bundle/, as its manifest describes it."""

from pathlib import Path

import msgspec


class Bundle(msgspec.Struct, frozen=True):
    """Files are given by their names in the folder. Each name holds a hash of the file's content."""

    script: str
    stylesheet: str
    routes: dict[str, list[str]]  # For each route, such as `/race/:race`, the chunks that it needs besides `script`.
    inline: dict[str, str]  # The code of each inline script, by the name of its placeholder in index.html.
    offline: list[str]  # The chunks and style sheets that offline play needs besides `script` and `stylesheet`.
    worker: str  # The service worker's code. Its address must not change, so it has no name with a hash.
    files: list[str]


def read_bundle(folder: Path) -> Bundle:
    return msgspec.json.decode((folder / "manifest.json").read_bytes(), type=Bundle)
