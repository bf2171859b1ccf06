"""A file for each kind of stream, with the tables that are derived from it. Importing a file registers its kind."""

import pkgutil
from importlib import import_module

for _module in pkgutil.iter_modules(__path__):
    import_module(f"{__name__}.{_module.name}")
