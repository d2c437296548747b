"""The full-text index. It follows every row that has `passages`, as that row is written."""

from collections.abc import Collection, Sequence
from typing import Any

from sqlalchemy import UniqueConstraint, column, event, table, text
from sqlalchemy.orm import Session as AnySession
from sqlmodel import Field, Session, col, delete, insert, select

from campaign.store import words
from campaign.store.row import Row

INDEX = "document_index"
"""An FTS5 table over `Document`, which a migration makes and triggers keep current."""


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
        if row not in session.deleted:
            fresh += [
                _document(row, kind, prose) for kind, prose in passages.items() if prose.strip()
            ]
    if fresh:
        session.connection().execute(insert(Document), fresh)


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
        "words": " ".join(words.split(shown)),
        "links": " ".join(marks),
    }


def matching(
    session: Session,
    campaign_id: str,
    terms: Sequence[tuple[str, Collection[str]]],
    kinds: Collection[str],
    most: int,
) -> list[tuple[str, int]]:
    """The kind and row of the latest documents that match every term.

    A term is the start of a word, which may be empty, and the marks of links that will do as well.
    Both hold only letters and digits, so no query syntax can come in with them.
    """
    clauses = [
        " OR ".join([*([f'words:"{start}"*'] if start else []), *(f'links:"{m}"' for m in marks)])
        for start, marks in terms
    ]
    wanted = " AND ".join([f'campaign_id:"{campaign_id}"', *(f"({each})" for each in clauses)])
    index = table(INDEX, column("rowid"))
    query = (
        select(Document.kind, Document.row_id)
        .select_from(index)
        .join(Document, index.c.rowid == Document.id)
        .where(text(f"{INDEX} MATCH :wanted").bindparams(wanted=wanted))
        .where(col(Document.kind).in_(kinds))
    )
    return list(session.exec(query.order_by(index.c.rowid.desc()).limit(most)))
