"""What has been worked out about a campaign at one revision, for the next viewer to use.

Every screen at a table asks at the same moment, and most of what they need is the same. Any change
raises the revision, so nothing here is ever corrected: it is only left behind.
"""

import threading
from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import Any, TypeVar

from campaign.store.campaigns import Campaign
from campaign.store.chronicle import Entry
from campaign.store.prose import QuestProse

T = TypeVar("T")

REVISIONS = 32
"""Of all campaigns together. Screens ask within moments of each other, so few are needed."""
LINES = 6000
"""Enough for the latest entries of some hundreds of tables."""
LONGEST_LINE = 2000


class Memo:
    def __init__(self) -> None:
        self._lock = threading.RLock()
        self._known: dict[Hashable, Any] = {}

    def recall(self, key: Hashable, work_out: Callable[[], T]) -> T:
        """Those who ask at once wait for the first. What they get is shared: don't change it."""
        if key not in self._known:
            with self._lock:
                if key not in self._known:
                    self._known[key] = work_out()
        known: T = self._known[key]
        return known


class Memory:
    def __init__(self) -> None:
        self._memo = lru_cache(REVISIONS)(lambda *_moment: Memo())
        self._line = lru_cache(LINES)(lambda *_makings: Memo())

    def of(self, campaign: Campaign) -> Memo:
        """By the time too, since a restored backup counts the same revisions again."""
        return self._memo(campaign.id, campaign.revision, campaign.changed_at)

    def of_line(self, names: Hashable, entry: Entry, quest: QuestProse | None) -> Memo:
        """By everything that can change in how an entry is told, whatever the revision."""
        written = (entry.text, quest.title, quest.pitch) if quest else (entry.text,)
        if sum(map(len, written)) > LONGEST_LINE:
            return Memo()
        return self._line(entry.campaign_id, entry.id, entry.at, entry.is_undone, names, written)
