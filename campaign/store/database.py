"""Connections and transactions."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock
from sqlalchemy import URL, Connection, event
from sqlmodel import Session, create_engine


class Database:
    def __init__(self, file: Path) -> None:
        self.file = file
        self.engine = create_engine(
            URL.create("sqlite", database=str(file)),
            pool_size=8,
            max_overflow=-1,
            hide_parameters=True,  # An error's text would carry tokens and webhooks into the log.
        )
        event.listen(self.engine, "connect", _configure)
        event.listen(self.engine, "begin", _begin)
        self._writer = self.engine.execution_options(writes=True)
        # SQLite up to 3.51.2 can corrupt a WAL database when two connections write and checkpoint
        # at once, so every writer in every process holds one lock through its commit. Threads
        # queue on a lock of their own first, because a file lock can only be polled.
        self._thread_lock = threading.Lock()
        self._file_lock = FileLock(file.with_suffix(".lock"))

    @contextmanager
    def reading(self) -> Iterator[Session]:
        """A snapshot. Rows stay readable after it ends."""
        with Session(self.engine) as session:
            yield session

    @contextmanager
    def writing(self) -> Iterator[Session]:
        """A transaction that commits unless the block raises."""
        with (
            self._thread_lock,
            self._file_lock,
            Session(self._writer, expire_on_commit=False) as session,
            session.begin(),
        ):
            yield session

    def close(self) -> None:
        with self._thread_lock, self._file_lock:  # The last connection to close checkpoints.
            self.engine.dispose()


def _configure(connection: sqlite3.Connection, _record: object) -> None:
    connection.isolation_level = None  # `_begin` starts transactions, not the driver.
    for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON"):
        connection.execute(f"PRAGMA {pragma}")


def _begin(connection: Connection) -> None:
    writes = connection.get_execution_options().get("writes")
    connection.exec_driver_sql("BEGIN IMMEDIATE" if writes else "BEGIN")
