"""The chronicle: events as data, in the order in which the server took them."""

from collections.abc import Collection
from datetime import datetime
from typing import Any

from sqlalchemy import JSON, ColumnElement, Index
from sqlmodel import Field, Session, col, select

from campaign.store.row import CampaignRow, now, refers


class Entry(CampaignRow, table=True):
    __table_args__ = (
        Index(None, "campaign_id", "move_id"),
        Index(None, "campaign_id", "kind", "id"),
        Index(None, "campaign_id", "step_id", "id"),
        Index(None, "campaign_id", "nobleman_id", "id"),
        refers("move_id", "move"),
        refers("member_id", "member"),
        refers("author_id", "member"),
    )

    kind: str
    data: dict[str, Any] = Field(sa_type=JSON)
    member_id: int | None
    """Whose doing it was, unless it happened by itself."""
    stood_in: bool = False
    """Whether that was a GM, acting for someone else's nobleman."""
    real_dice: bool = False
    is_undone: bool = False
    move_id: int | None = None
    nobleman_id: int | None = None
    quest_id: int | None = None
    step_id: int | None = None
    text: str = ""
    author_id: int | None = None
    at: datetime = Field(default_factory=now)

    def passages(self) -> dict[str, str]:
        return {"entry": self.text}


def _where(
    session: Session, campaign_id: str, *conditions: ColumnElement[bool], last: int | None = None
) -> list[Entry]:
    query = select(Entry).where(Entry.campaign_id == campaign_id, *conditions)
    return list(session.exec(query.order_by(col(Entry.id).desc()).limit(last)))[::-1]


def latest(session: Session, campaign_id: str, count: int) -> list[Entry]:
    return _where(session, campaign_id, last=count)


def between(session: Session, campaign_id: str, first: int, last: int) -> list[Entry]:
    return _where(session, campaign_id, col(Entry.id).between(first, last))


def of_moves(session: Session, campaign_id: str, move_ids: Collection[int]) -> list[Entry]:
    return _where(session, campaign_id, col(Entry.move_id).in_(move_ids))


def of_steps(session: Session, campaign_id: str, step_ids: Collection[int]) -> list[Entry]:
    """Also whatever else the moves of those steps brought about."""
    moves = select(Entry.move_id).where(
        Entry.campaign_id == campaign_id, col(Entry.step_id).in_(step_ids)
    )
    return _where(session, campaign_id, col(Entry.move_id).in_(moves))


def of_kinds(session: Session, campaign_id: str, kinds: Collection[str], count: int) -> list[Entry]:
    """Those that still stand."""
    standing = ~col(Entry.is_undone)
    return _where(session, campaign_id, col(Entry.kind).in_(kinds), standing, last=count)


def of_nobleman(session: Session, campaign_id: str, nobleman_id: int, count: int) -> list[Entry]:
    return _where(session, campaign_id, col(Entry.nobleman_id) == nobleman_id, last=count)
