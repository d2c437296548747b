"""A game's state, its moves, and the states that can be gone back to."""

from datetime import datetime
from typing import Any

from sqlalchemy import JSON, UniqueConstraint, bindparam
from sqlmodel import Field, Session, col, delete, select

from campaign.store.row import CampaignRow, now, refers


class Game(CampaignRow, table=True):
    rules: str
    format: int
    state: dict[str, Any] = Field(sa_type=JSON)


class Move(CampaignRow, table=True):
    __table_args__ = (
        UniqueConstraint("campaign_id", "member_id", "key"),
        refers("game_id", "game"),
        refers("member_id", "member"),
    )

    game_id: int | None
    """A free roll belongs to no game."""
    member_id: int | None
    """Nobody makes a bot's move."""
    key: str
    actor: str
    kind: str
    action: dict[str, Any] = Field(sa_type=JSON)
    is_undone: bool = False
    at: datetime = Field(default_factory=now)


class Snapshot(CampaignRow, table=True):
    """The state before a recent move, whose id it has. While it is kept, the move can be undone."""

    __table_args__ = (refers("id", "move"),)

    state: dict[str, Any] = Field(sa_type=JSON)


# Built once, since building a query takes longer than running it.
_OURS = col(Snapshot.campaign_id) == bindparam("campaign")
_LATEST = select(Snapshot.id).where(_OURS).order_by(col(Snapshot.id).desc())
_PRUNE = delete(Snapshot).where(_OURS, col(Snapshot.id).not_in(_LATEST.limit(bindparam("keep"))))


def move_with_key(
    session: Session, campaign_id: str, member_id: int | None, key: str
) -> Move | None:
    query = select(Move).where(
        Move.campaign_id == campaign_id, Move.member_id == member_id, Move.key == key
    )
    return session.exec(query).first()


def undoable(session: Session, campaign_id: str, count: int | None = None) -> list[Move]:
    """The latest moves that have a snapshot, oldest first."""
    kept = select(Snapshot.id).where(Snapshot.campaign_id == campaign_id)
    query = select(Move).where(Move.campaign_id == campaign_id, col(Move.id).in_(kept))
    return list(session.exec(query.order_by(col(Move.id).desc()).limit(count)))[::-1]


def prune_snapshots(session: Session, campaign_id: str, keep: int) -> None:
    session.connection().execute(_PRUNE, {"campaign": campaign_id, "keep": keep})
