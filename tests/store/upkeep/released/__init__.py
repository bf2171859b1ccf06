"""Databases that released servers wrote, in a folder for each commit, with what was answered then. Never edit them.

Those of 7164938 hold guests, accounts, guests who signed in, a deleted racer, every kind of deal, imported and practice
games, a hint, a review, pauses, restarts, wins, and a race in each phase.

Those of 412da3b add duels, ratings, tournaments and moderation. Scripted players wrote the same story into both, but on
different secret deals, so ids, times and ratings differ between the two. They hold:

- Solo, daily, imported and practice games, a fair hint, a peek, a review and a struck result.
- Duels against the house and against recordings: won, lost, given up before a move, timed out, decided on time, a
  program's, and one that is running. Several players met on one deal. Ann's rating in draw 3 is settled.
- Public, private and weekly tournaments: running, and closed by the clock, an organiser or a moderator. Jon was removed
  from two, the player `program` is marked, and Bob has a round under way.
- A race in each phase, one that timed out, and one in which nobody moved.
- The player `deleted`, who had duelled the house, raced, and entered and organised tournaments.
- Dan and Eve, who signed in from guests whose first attempts, rounds and duels overlapped their own.
- Gus, who signed in from a guest and was then barred. Ivy, who signed in from a barred guest and was then unbarred.
- Fay, who was renamed, and Hal, whose password was reset.
- Invitations in each state, and an open one by the dismissed moderator `former`.

The notes give tokens, passwords and ids by name, and `answers` has each reading under a label such as "ann: stats". The
readings were made in that order, on a freshly started server whose clock stood still at `written_at`. `game.jsonl` is
the log of Ann's won game, as that release exported it.

A PostgreSQL dump is made by `pg_dump --no-owner --inserts`.
"""

import gzip
import json
import lzma
import re
from pathlib import Path

import asyncpg

FOLDER = Path(__file__).parent


def _unpacked(release, name):
    (file,) = (FOLDER / release).glob(f"{name}.?z")
    return {".gz": gzip, ".xz": lzma}[file.suffix].decompress(file.read_bytes())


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
