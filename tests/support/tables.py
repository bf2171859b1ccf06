"""Every table by its name, wherever it is defined: `tables.games`."""

from klondike.store.tables import schema


def __getattr__(name):
    if name not in schema.tables:
        raise AttributeError(name)
    return schema.tables[name]
