"""Bringing a database up to this release's schema."""

import logging
import secrets
import time

from sqlalchemy import Connection, insert, inspect, select, text

from klondike.errors import BadRequest, Damaged, NotFound
from klondike.shipped import shipped
from klondike.store.tables import instance
from klondike.store.upkeep.audit import rebuild

MIGRATION_LOCK = 0x4B4C4F4E  # Any number that other programs on the cluster are unlikely to use.

logger = logging.getLogger(__name__)


class TooNew(BadRequest): ...


def revisions() -> list[str]:
    """Oldest first. They are read from the file names, so that a start with nothing to do need not import Alembic."""
    return sorted(path.name[:4] for path in (shipped("migrations") / "versions").glob("[0-9]*.py"))


def revision_of(connection: Connection) -> str | None:
    if not inspect(connection).has_table("alembic_version"):
        return None
    revision: str | None = connection.scalar(text("SELECT version_num FROM alembic_version"))
    if revision and revision not in revisions():
        raise TooNew(f"The database was written by a newer release of Klondike (schema {revision}). Upgrade first.")
    return revision


def not_ours(name: str) -> NotFound:
    return NotFound(f"The database {name} is not one of Klondike's. `klondike serve` sets one up.")


def migrate(connection: Connection) -> None:
    """Run inside a write, which on SQLite already keeps out other nodes that start at the same moment."""
    if connection.dialect.name == "postgresql":
        connection.execute(text("SET LOCAL lock_timeout = 0"))
        connection.execute(text(f"SELECT pg_advisory_xact_lock({MIGRATION_LOCK})"))
    if (revision := revision_of(connection)) == revisions()[-1]:
        return
    upgrade(connection, "head")
    if revision is None:
        founding = {"secret": secrets.token_bytes(32), "founded_at": time.time_ns() // 10**6}
        connection.execute(insert(instance).values(id=1, probed_at=0, rebuild_due=False, **founding))
    # A migration that changes a derived table only sets this flag: today's code fills the table, from the log.
    if connection.scalar(select(instance.c.rebuild_due)):
        report = rebuild(connection)
        if report.corrupt:
            raise Damaged(f"{report.faults[0]} It is left as it was. Restore a backup.")
        if report.faults:
            logger.warning("The older database has faults, which `klondike check` lists. %s", report.faults[0])


def upgrade(connection: Connection, revision: str) -> None:
    from alembic import command, config

    settings = config.Config(attributes={"connection": connection})
    settings.set_main_option("script_location", str(shipped("migrations")).replace("%", "%%"))
    command.upgrade(settings, revision)
