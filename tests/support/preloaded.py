"""What every forked `klondike` starts with. Only the fork server imports this."""

import gc
from importlib import import_module

from klondike.cli import main as main
from tests.support.economies import economize

for name in ("alembic.command", "klondike.web.server", "rich.progress", "uvloop"):
    import_module(name)
economize(setattr)
gc.freeze()  # Or each fork's first collection would copy all of its memory.
