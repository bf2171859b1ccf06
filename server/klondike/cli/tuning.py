"""Setting up the interpreter for thousands of connections."""

import gc
import resource
import sys
from contextlib import suppress

OPEN_FILES = 65_536
YOUNG_OBJECTS = 300  # The net number of new objects between two collections.
YOUNG_COLLECTIONS = 50_000  # Young collections between two long ones: over a million moves.


def tune() -> None:
    # A thread that folds a long log must hand the interpreter back to the event loop promptly.
    sys.setswitchinterval(0.001)
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError, OSError):
        wanted = OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, OPEN_FILES)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


def tune_collector() -> None:
    """Collect young objects often and briefly, and the older ones seldom.

    Each move leaves objects that outlive a young collection, so by default Python would walk the whole heap every few
    seconds, and stop 5,000 players for 0.4 s each time.
    """
    gc.freeze()
    gc.set_threshold(YOUNG_OBJECTS, YOUNG_COLLECTIONS)
