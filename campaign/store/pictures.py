"""Pictures, which are kept in the database so that a backup or an export has them."""

from sqlalchemy import Index
from sqlalchemy.orm import defer
from sqlmodel import Session, col, func, select

from campaign.store.row import CampaignRow, refers


class Picture(CampaignRow, table=True):
    """On a page of the codex, or a nobleman's portrait. Its id is drawn at random."""

    __table_args__ = (
        Index(None, "campaign_id", "page_id"),
        refers("page_id", "page"),
        refers("nobleman_id", "nobleman"),
    )

    page_id: int | None = None
    nobleman_id: int | None = None
    position: int = 0
    caption: str = ""
    width: int
    height: int
    webp: bytes


def on_pages(session: Session, campaign_id: str, page_ids: list[int]) -> list[Picture]:
    """Without their bytes."""
    query = select(Picture).where(
        Picture.campaign_id == campaign_id, col(Picture.page_id).in_(page_ids)
    )
    light = query.options(defer(Picture.webp))  # type: ignore[arg-type]
    return list(session.exec(light.order_by(col(Picture.position))))


def count(session: Session, campaign_id: str) -> int:
    return session.exec(select(func.count()).where(Picture.campaign_id == campaign_id)).one()
