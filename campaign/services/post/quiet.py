"""Bookkeeping that no page shows, and so is neither a revision nor announced."""

from collections.abc import Iterator
from contextlib import contextmanager

from campaign.services.access import Room
from campaign.services.instance import Instance
from campaign.store.campaigns import Campaign


@contextmanager
def quietly(instance: Instance, campaign_id: str) -> Iterator[Room]:
    with instance.database.writing(alone=False) as session:
        yield Room(instance, session, session.get_one(Campaign, campaign_id, with_for_update=True))
