import importlib.util
import shutil
import sys
from functools import cache
from pathlib import Path
from unittest.mock import patch

from klondike import solver
from klondike.shipped import shipped


@cache
def interpreted(name, package=solver):
    """A module of the core from its source, as it runs where there is neither a C compiler nor Cython."""
    spec = importlib.util.spec_from_file_location(name, Path(package.__file__).with_name(f"{name}.py"))
    module = importlib.util.module_from_spec(spec)
    with patch.dict(sys.modules, cython=None):
        spec.loader.exec_module(module)
    return module


def outcome(search, run, states):
    """Whether a search wins, in runs of this length; None if it takes more than this many states."""
    while search.states < states and search.make_room(run):
        if (won := search.run(run)) is not None:
            return won
    return None


def copy_without_libraries(folder):
    """A folder to import the package from, as it is where there is neither a C compiler nor Cython."""
    package = Path(solver.__file__).parents[1]
    shutil.copytree(package, folder / "klondike", ignore=shutil.ignore_patterns("*.so", "*.pyd"))
    for name in ("client", "migrations"):
        (folder / "klondike" / name).symlink_to(shipped(name))
    (folder / "cython.py").write_text("raise ModuleNotFoundError")
    return folder
