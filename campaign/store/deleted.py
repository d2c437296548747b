"""Deleted campaigns that have yet to be purged, as their players find them."""

from sqlmodel import Session, col, select

from campaign.store.campaigns import Campaign, Member


def of_player(session: Session, account_id: int) -> list[Campaign]:
    plays = (Member.account_id == account_id, ~col(Member.is_gm), ~col(Member.has_left))
    query = select(Campaign).join(Member).where(*plays, col(Campaign.deleted_at).is_not(None))
    return list(session.exec(query))
