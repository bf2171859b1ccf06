"""SQLite and PostgreSQL, behind one interface. This module picks between them."""

import logging
import os
import re
from pathlib import Path

from sqlalchemy import exc, make_url

from klondike.errors import BadRequest
from klondike.store.databases.base import PATIENCE, Database
from klondike.store.databases.sqlite import Sqlite

_FORMS = "A database is given as a SQLite file's path, as sqlite:///FILE or as postgresql://HOST/NAME."
# A mistyped URL, or a connection string for psql, must not become the name of a new file.
_NOT_A_PATH = re.compile(r".*://|(sqlite3?|postgres|postgresql|file)(\+\w+)?:|(host|dbname|user)=|:memory:$|$", re.I)


def database_at(given: str, patience: float = PATIENCE) -> Database:
    """`given` is a URL, or the path of a SQLite file."""
    given = given.strip()
    if postgres := re.match(r"postgres(ql)?(\+\w+)?://", given):
        from klondike.store.databases.postgres import Postgres  # Its driver takes a while to import.

        return Postgres(f"postgresql://{given[postgres.end() :]}", patience)
    if _NOT_A_PATH.match(given):
        given, patience = _read_sqlite_url(given, patience)
    return Sqlite(Path(os.path.expanduser(given)), patience)  # noqa: PTH111  Path's own can raise.


def _read_sqlite_url(given: str, patience: float) -> tuple[str, float]:
    """Returns the path, and the seconds to wait for a lock."""
    try:
        url = make_url(given)
    except (exc.ArgumentError, ValueError):
        raise BadRequest(_FORMS) from None
    if url.get_backend_name() != "sqlite" or url.host or not url.database or _NOT_A_PATH.match(url.database):
        raise BadRequest(_FORMS)
    if timeout := url.query.get("timeout"):
        if not re.fullmatch(r"[1-9]\d{0,4}(\.\d+)?", str(timeout)):
            raise BadRequest("The database URL's timeout is a number of seconds, from 1 to 99999.")
        patience = float(str(timeout))
    if ignored := ", ".join(name for name in url.query if name != "timeout"):
        logging.getLogger(__name__).warning("These parameters of the database's URL are ignored: %s.", ignored)
    return url.database, patience
