"""Copying a SQLite database that is in use. A plain copy of the file may lack recent rows."""

import sqlite3
from contextlib import closing
from pathlib import Path


class Damaged(sqlite3.DatabaseError):
    sqlite_errorcode = sqlite3.SQLITE_CORRUPT


def save(source: Path, file: Path) -> None:
    """One moment of the database, as one file that has proved sound. Play goes on meanwhile."""
    overwrite(source, file)
    with closing(sqlite3.connect(file)) as copy:
        copy.execute("PRAGMA journal_mode=DELETE")
        if (verdict := copy.execute("PRAGMA quick_check(1)").fetchone()[0]) != "ok":
            raise Damaged(f"it is damaged ({verdict.splitlines()[-1]})")


def overwrite(source: Path, target: Path) -> None:
    """In one transaction. A read-only connection never checkpoints, so `source` needs no lock."""
    with (
        closing(sqlite3.connect(f"{source.resolve().as_uri()}?mode=ro", uri=True)) as origin,
        closing(sqlite3.connect(target)) as copy,
    ):
        origin.backup(copy, progress=_give_up_if_locked)


def _give_up_if_locked(status: int, _remaining: int, _total: int) -> None:
    """Or Python would try again for ever."""
    if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
        raise sqlite3.OperationalError("the database is locked by another program")
