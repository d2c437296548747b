"""Transactions, and what SQLite and PostgreSQL must each supply for them."""

import threading
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager

from sqlalchemy import Connection, Engine
from sqlalchemy.exc import SQLAlchemyError
from sqlmodel import Session

from campaign.store.errors import Unavailable

PATIENCE = 10
"""How many seconds a transaction waits for its turn. A page waits twice as long for an answer."""


class Database(ABC):
    name: str
    """For messages, and so without a password."""
    reader: Engine
    writer: Engine

    @contextmanager
    def reading(self) -> Iterator[Session]:
        """A snapshot. Rows stay readable after it ends."""
        with self._explaining(), Session(self.reader) as session:
            yield session

    @contextmanager
    def writing(self, *, alone: bool = True) -> Iterator[Session]:
        """A transaction that commits unless the block raises.

        Those that write alone take turns. Any other must lock the rows that it relies on, which
        inside a campaign is that campaign's row.
        """
        session = Session(self.writer, expire_on_commit=False)
        with self._explaining(), session, self._transaction(session, alone=alone):
            yield session

    @abstractmethod
    def migrating(self) -> AbstractContextManager[Connection]:
        """A transaction in which tables may be made and changed."""

    @abstractmethod
    def overhear(self, hear: Callable[[str | None], None], stopping: threading.Event) -> None:
        """Until `stopping`, pass on the id of each campaign that another server changes.

        None stands for any campaign.
        """

    @abstractmethod
    def faults(self) -> list[str]:
        """What the database's own checks find."""

    @abstractmethod
    def close(self) -> None:
        """Let go of every connection. The next transaction makes a new one."""

    @abstractmethod
    def _transaction(self, session: Session, *, alone: bool) -> AbstractContextManager[None]: ...

    @abstractmethod
    def _trouble(self, error: SQLAlchemyError) -> str | None:
        """The sentence for an error that is the machine's, and not the program's."""

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except SQLAlchemyError as error:
            if sentence := self._trouble(error):
                raise Unavailable(sentence) from error
            raise
