"""Compiles the solver's core as the package is built. Where that fails, the same files run interpreted."""

import shutil
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

PACKAGE = Path("klondike/solver")
CORE = ("search", "plans")


class CompileSolver(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self.scratch = Path(tempfile.mkdtemp())
        source = Path(self.root, "server", PACKAGE)
        libraries = self.compile(source)
        if version == "editable":
            for name in CORE:  # A library left from an older source would hide the new one.
                (source / f"{name}{sysconfig.get_config_var('EXT_SUFFIX')}").unlink(missing_ok=True)
            for library in libraries:
                shutil.copy(library, source)
        elif libraries:
            build_data["force_include"] |= {str(library): f"{PACKAGE}/{library.name}" for library in libraries}
            build_data.update(pure_python=False, infer_tag=True)

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        shutil.rmtree(self.scratch, ignore_errors=True)

    def compile(self, source: Path) -> list[Path]:
        """Build from a copy, so that no C file is left among the sources."""
        copy = self.scratch / PACKAGE
        copy.mkdir(parents=True)
        for package in (copy, copy.parent):
            (package / "__init__.py").touch()
        files = [shutil.copy(source / f"{name}.py", copy) for name in CORE]
        command = [sys.executable, "-m", "Cython.Build.Cythonize", "--inplace", "-3", *map(str, files)]
        result = subprocess.run(command, cwd=self.scratch, capture_output=True, text=True, check=False)
        if result.returncode:
            self.app.display_warning(f"The solver was not compiled, and will run interpreted:\n{result.stderr[-2000:]}")
            return []
        return [path for path in copy.iterdir() if path.suffix == ".so"]
