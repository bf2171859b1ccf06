"""Compiles the solver's and the engine's inner loops as the package is built. If that fails, they run interpreted."""

import shutil
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

CORE = [
    f"klondike/{name}" for name in ("solver/search", "solver/plans", "engine/reach", "engine/traits", "engine/network")
]


class CompileSolver(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self.scratch = Path(tempfile.mkdtemp())
        source = Path(self.root, "server")
        libraries = self.compile(source)
        if version == "editable":
            for name in CORE:  # A library left from an older source would hide the new one.
                (source / f"{name}{sysconfig.get_config_var('EXT_SUFFIX')}").unlink(missing_ok=True)
            for library in libraries:
                shutil.copy(self.scratch / library, source / library)
        elif libraries:
            build_data["force_include"] |= {str(self.scratch / library): str(library) for library in libraries}
            build_data.update(pure_python=False, infer_tag=True)

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        shutil.rmtree(self.scratch, ignore_errors=True)

    def compile(self, source: Path) -> list[Path]:
        """Build from a copy, so that no C file is left among the sources. Return the libraries' paths within it."""
        files = [self.scratch / f"{name}.py" for name in CORE]
        for file in files:
            file.parent.mkdir(parents=True, exist_ok=True)
            for package in file.parents[:2]:
                (package / "__init__.py").touch()
            shutil.copy(source / file.relative_to(self.scratch), file)
        command = [sys.executable, "-m", "Cython.Build.Cythonize", "--inplace", "-3", *map(str, files)]
        result = subprocess.run(command, cwd=self.scratch, capture_output=True, text=True, check=False)
        if result.returncode:
            self.app.display_warning(f"The solver was not compiled, and will run interpreted:\n{result.stderr[-2000:]}")
            return []
        return [path.relative_to(self.scratch) for path in self.scratch.glob("klondike/*/*.so")]
