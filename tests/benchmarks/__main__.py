"""Every benchmark in turn, or those that are named, with any options that follow the names.

docs/performance.md has the figures.
"""

import subprocess
import sys
from itertools import takewhile

ALL = (
    "moves",
    "crowd",
    "growth",
    "scale",
    "readings",
    "departures",
    "backups",
    "watchers",
    "coaching",
    "solver",
    "strength",
    "style",
    "library",
    "calibration",
    "grades",
    "lessons",
    "contests.anchors",
    "contests.ratings",
    "contests.seeking",
    "contests.speed",
    "puzzles.ratings",
    "puzzles.dealing",
    "frames",
    "churn",
    "page.first_load",
    "accuracy",
)

names = list(takewhile(lambda word: not word.startswith("-"), sys.argv[1:]))
options = sys.argv[1 + len(names) :]
for name in names or (("moves", "crowd") if options else ALL):  # Only those two take options.
    print(f"\n== {name}", flush=True)
    subprocess.run([sys.executable, "-m", f"tests.benchmarks.{name}", *options], check=True)
