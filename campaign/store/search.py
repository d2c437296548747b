"""The full-text index. It follows every row that has `passages`, as that row is written."""

from collections.abc import Collection, Sequence
from typing import Any

from sqlalchemy import UniqueConstraint, column, event, table, text
from sqlalchemy.orm import Session as AnySession
from sqlmodel import Field, Session, col, delete, insert, select
from sqlmodel.sql.expression import Select

from campaign.store import words
from campaign.store.chronicle import Entry
from campaign.store.codex import Page
from campaign.store.prose import QuestProse, Sheet
from campaign.store.row import Row
from campaign.store.sessions import GameSession

INDEX = "document_index"
"""Made by a migration: in SQLite an FTS5 table, in PostgreSQL a `tsvector` column of `Document`."""
LONGEST_WORD = 100
"""Only so much of a word is indexed and sought, since PostgreSQL has a limit."""

Term = tuple[str, Collection[str]]
"""The start of a word, which may be empty, and the marks of links that will do as well. Both hold
only letters and digits, so no query syntax can come in with them."""


class Document(Row, table=True):
    __table_args__ = (UniqueConstraint("campaign_id", "kind", "row_id"),)

    id: int = Field(default=None, primary_key=True)
    campaign_id: str = Field(foreign_key="campaign.id", ondelete="CASCADE")
    kind: str
    row_id: int
    words: str
    links: str


@event.listens_for(Session, "after_flush")
def _follow(session: AnySession, _context: object) -> None:
    fresh = []
    for row in (*session.new, *session.dirty, *session.deleted):
        passages: dict[str, str] = row.passages() if hasattr(row, "passages") else {}
        if passages and row not in session.new:
            its = (col(Document.campaign_id) == row.campaign_id, col(Document.row_id) == row.id)
            session.connection().execute(
                delete(Document).where(*its, col(Document.kind).in_(passages))
            )
        if passages and row not in session.deleted:
            fresh += _documents(row)
    if fresh:
        session.connection().execute(insert(Document), fresh)


def reindex(session: Session, campaign_id: str) -> None:
    """For rows that were written in bulk, and so never flushed."""
    connection = session.connection()
    connection.execute(delete(Document).where(col(Document.campaign_id) == campaign_id))
    for model in (Page, Sheet, QuestProse, GameSession, Entry):
        query = select(model).where(model.campaign_id == campaign_id).order_by(col(model.id))
        for rows in session.exec(query).yield_per(1000).partitions():
            if fresh := [document for row in rows for document in _documents(row)]:
                connection.execute(insert(Document), fresh)


def _documents(row: Any) -> list[dict[str, object]]:
    return [_document(row, kind, prose) for kind, prose in row.passages().items() if prose.strip()]


def _document(row: Any, kind: str, prose: str) -> dict[str, object]:
    shown = words.LINK.sub(lambda link: f" {link['label'] or link['title']} ", prose)
    marks = (
        words.id_mark(link["id"]) if link["id"] else words.title_mark(link["title"])
        for link in words.LINK.finditer(prose)
    )
    return {
        "campaign_id": row.campaign_id,
        "kind": kind,
        "row_id": row.id,
        "words": " ".join(word[:LONGEST_WORD] for word in words.split(shown)),
        "links": " ".join(marks),
    }


def matching(
    session: Session, campaign_id: str, terms: Sequence[Term], kinds: Collection[str], most: int
) -> list[tuple[str, int]]:
    """The kind and row of the latest documents that match every term."""
    in_index = _in_fts5 if session.get_bind().dialect.name == "sqlite" else _in_tsvector
    query = in_index(campaign_id, [(start[:LONGEST_WORD], marks) for start, marks in terms])
    return list(session.exec(query.where(col(Document.kind).in_(kinds)).limit(most)))


def _in_fts5(campaign_id: str, terms: Sequence[Term]) -> Select[str, int]:
    clauses = [
        " OR ".join([*([f'words:"{start}"*'] if start else []), *(f'links:"{m}"' for m in marks)])
        for start, marks in terms
    ]
    wanted = " AND ".join([f'campaign_id:"{campaign_id}"', *(f"({each})" for each in clauses)])
    index = table(INDEX, column("rowid"))
    return (
        select(Document.kind, Document.row_id)
        .select_from(index)
        .join(Document, index.c.rowid == Document.id)
        .where(text(f"{INDEX} MATCH :wanted").bindparams(wanted=wanted))
        .order_by(index.c.rowid.desc())
    )


def _in_tsvector(campaign_id: str, terms: Sequence[Term]) -> Select[str, int]:
    clauses = [
        " | ".join([*([f"'{start}':*"] if start else []), *(f"'#{mark}'" for mark in marks)])
        for start, marks in terms
    ]
    wanted = " & ".join(f"({each})" for each in clauses)
    return (
        select(Document.kind, Document.row_id)
        .where(Document.campaign_id == campaign_id)
        .where(text(f"{INDEX} @@ CAST(:wanted AS tsquery)").bindparams(wanted=wanted))
        .order_by(col(Document.id).desc())
    )
