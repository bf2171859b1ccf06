"""Databases that released servers wrote, in a folder for each commit, with what was answered then. Never edit them.

Those of 7164938 hold guests, accounts, guests who signed in, a deleted racer, every kind of deal, imported and practice
games, a hint, a review, pauses, restarts, wins, and a race in each phase.

A PostgreSQL dump is made by `pg_dump --no-owner --inserts`.
"""

import gzip
import json
import re
from pathlib import Path

import asyncpg


def _unpacked(release, name):
    return gzip.decompress((Path(__file__).parent / release / f"{name}.gz").read_bytes())


async def restore(url, release="7164938"):
    """Fills an empty database, and returns what was noted about it."""
    if url.startswith("sqlite"):
        Path(url.removeprefix("sqlite:///")).write_bytes(_unpacked(release, "sqlite.db"))
        return json.loads(_unpacked(release, "sqlite.json"))
    connection = await asyncpg.connect(url)
    try:  # Without psql's own commands, and a setting that older servers lack.
        await connection.execute(
            re.sub(r"(?m)^(\\|SET transaction_timeout).*", "", _unpacked(release, "postgresql.sql").decode())
        )
    finally:
        await connection.close()
    return json.loads(_unpacked(release, "postgresql.json"))
