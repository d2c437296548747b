"""Limiting how many requests one account, or one address that is signed out, makes in a minute."""

import threading
import time
from collections import Counter

from flask import Flask, current_app, g, request
from werkzeug.exceptions import TooManyRequests

from campaign.web.context import address, instance
from campaign.web.sign_in import FOR_NOBODY

EXTENSION = "campaign.rates"


class Tally:
    """This minute's requests. It begins afresh with each minute, so it can't grow for long."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._minute = 0
        self._counts: Counter[str] = Counter()

    def add(self, who: str, minute: int) -> int:
        with self._lock:
            if minute > self._minute:
                self._minute, self._counts = minute, Counter()
            self._counts[who] += 1
            return self._counts[who]


def install(app: Flask) -> None:
    app.extensions[EXTENSION] = Tally()
    app.before_request(_count)


def _count() -> None:
    most = instance().config.requests_per_minute
    if not most or request.endpoint in FOR_NOBODY:
        return
    minute, second = divmod(int(time.monotonic()), 60)
    tally: Tally = current_app.extensions[EXTENSION]
    if tally.add(g.person.mark if g.person else address(), minute) > most:
        source = "account" if g.person else "network"
        raise TooManyRequests(
            f"Your {source} has made more than {most:,} requests in a minute. "
            "Wait a minute, then try again.",
            retry_after=60 - second,
        )
