"""What `make client` has built in client/bundle/, as its manifest describes it."""

from pathlib import Path

import msgspec


class Bundle(msgspec.Struct, frozen=True):
    """Each name is that of a file in the folder, and holds a hash of its content."""

    script: str
    stylesheet: str
    routes: dict[str, list[str]]  # By a screen's path, such as `/race/:race`, the chunks that it needs after `script`.
    inline: dict[str, str]  # The code of the scripts that stand in the page, by their names in index.html.
    files: list[str]


def read_bundle(folder: Path) -> Bundle:
    return msgspec.json.decode((folder / "manifest.json").read_bytes(), type=Bundle)
