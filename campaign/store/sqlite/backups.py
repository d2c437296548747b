"""Copies of a SQLite database that is in use. A plain copy of the file may lack recent rows."""

import sqlite3
from contextlib import closing
from pathlib import Path

from campaign.store.sqlite.database import SQLite

SIGNATURE = b"SQLite format 3\0"


def save(source: Path, file: Path) -> None:
    """One moment of the database, as one file. Play goes on meanwhile."""
    with closing(_read_only(source)) as origin, closing(sqlite3.connect(file)) as copy:
        origin.backup(copy)
        copy.execute("PRAGMA journal_mode=DELETE")
        if (verdict := copy.execute("PRAGMA quick_check(1)").fetchone()[0]) != "ok":
            raise sqlite3.DatabaseError(f"the database is damaged ({' '.join(verdict.split())})")


def load(file: Path, database: SQLite) -> None:
    """Replace all that the database holds, in one transaction."""
    with (
        database.locked(),
        closing(_read_only(file)) as origin,
        closing(sqlite3.connect(database.file)) as target,
    ):
        origin.backup(target)


def set_aside(database: SQLite, file: Path) -> None:
    """Move a database that can't be read out of the way, with its log."""
    database.close()
    with database.locked():
        for suffix in ("-wal", "-shm", ""):
            if (part := Path(f"{database.file}{suffix}")).exists():
                part.rename(f"{file}{suffix}")


def _read_only(file: Path) -> sqlite3.Connection:
    """Such a connection never checkpoints, and so needs no lock."""
    return sqlite3.connect(f"{file.resolve().as_uri()}?mode=ro", uri=True)
