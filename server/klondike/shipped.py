"""Where the client and the migrations are: inside an installed package, or at the root of a checkout."""

from pathlib import Path


def shipped(folder: str) -> Path:
    package = Path(__file__).resolve().parent
    return package / folder if (package / folder).is_dir() else package.parents[1] / folder
