"""Bookmarks, which are kept in memory and written a moment later.

So reading a page never waits for the write lock, and goes on working when the disk is full.
"""

import threading
from typing import TypeVar

from sqlmodel import Session

from campaign.store import post, talk
from campaign.store.campaigns import Campaign
from campaign.store.database import Database

Mark = post.Bookmark | talk.Bookmark
M = TypeVar("M", post.Bookmark, talk.Bookmark)


class Jotter:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._marks: dict[tuple[type, str, int], Mark] = {}

    def read(self, session: Session, kind: type[M], campaign_id: str, member_id: int) -> M | None:
        """Not to be changed: jot a new one."""
        jotted = self._marks.get((kind, campaign_id, member_id))
        stored = session.get(kind, (campaign_id, member_id))
        marks = [mark for mark in (jotted, stored) if isinstance(mark, kind)]
        return max(marks, key=lambda mark: mark.progress, default=None)

    def jot(self, mark: Mark) -> None:
        key = (type(mark), mark.campaign_id, mark.id)
        with self._lock:
            if key not in self._marks or mark.progress >= self._marks[key].progress:
                self._marks[key] = mark

    def write_down(self, database: Database) -> None:
        if not (marks := dict(self._marks)):
            return
        with database.writing() as session:
            for mark in marks.values():
                if _is_news(session, mark):
                    session.merge(mark)
        with self._lock:
            self._marks = {key: it for key, it in self._marks.items() if marks.get(key) is not it}


def _is_news(session: Session, mark: Mark) -> bool:
    """Another server may have got further, or the campaign may have been purged."""
    stored = session.get(type(mark), (mark.campaign_id, mark.id))
    if isinstance(stored, Mark):
        return mark.progress >= stored.progress
    return session.get(Campaign, mark.campaign_id) is not None
