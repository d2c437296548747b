"""A game's state, the moves that led to it, and the ledger of its dice."""

from datetime import datetime
from typing import Any

from sqlalchemy import JSON, UniqueConstraint
from sqlmodel import Field, Session, select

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

    game_id: int
    member_id: int
    key: str
    actor: str
    kind: str
    action: dict[str, Any] = Field(sa_type=JSON)
    at: datetime = Field(default_factory=now)


class Die(CampaignRow, table=True):
    """A line of the ledger. Nothing changes or removes one."""

    __table_args__ = (refers("move_id", "move"), refers("member_id", "member"))

    move_id: int
    member_id: int
    who: str
    why: str
    sides: int
    face: int
    at: datetime = Field(default_factory=now)


def move_with_key(session: Session, campaign_id: str, member_id: int, key: str) -> Move | None:
    query = select(Move).where(
        Move.campaign_id == campaign_id, Move.member_id == member_id, Move.key == key
    )
    return session.exec(query).first()
