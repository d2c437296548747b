"""The event stream, served beside Flask so that an open page costs no thread.

It says only "this campaign is at revision N". A page that shows another revision fetches itself
again, as its own viewer, so no secret travels by broadcast.
"""

import asyncio
import contextlib
import re
from collections import Counter
from collections.abc import Awaitable, Callable, Iterator
from typing import Any, NamedTuple

from flask import Flask

from campaign.services import access, accounts
from campaign.services.errors import NotFound, Unavailable
from campaign.services.instance import Instance
from campaign.web import sign_in

Scope = dict[str, Any]
Receive = Callable[[], Awaitable[dict[str, Any]]]
Send = Callable[[dict[str, Any]], Awaitable[None]]

PATH = re.compile(r"/campaigns/([0-9a-f]{12})/events")
HEADERS = {
    "Content-Type": "text/event-stream",
    "Cache-Control": "no-store",
    "X-Accel-Buffering": "no",
}
HEARTBEAT_SECONDS = 15
CROWDED = "You have {most} pages open that update themselves, which is the limit. Close some.\n"


class Standing(NamedTuple):
    person: accounts.Person
    revision: int


def message(revision: int) -> str:
    return f"event: changed\ndata: {revision}\n\n"


class Streams:
    """An ASGI app that takes the streams of members, and leaves all else to `pages`."""

    def __init__(
        self, app: Flask, instance: Instance, pages: Callable[..., Awaitable[None]]
    ) -> None:
        self.app, self.instance, self.pages = app, instance, pages
        self._wakers: set[asyncio.Event] = set()
        self._open: Counter[str] = Counter()
        self._closed = False

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        found = PATH.fullmatch(scope["path"].removeprefix(self.instance.config.prefix))
        if found and scope["method"] == "GET":
            token, campaign_id = self._token(scope), found[1]
            if standing := await asyncio.to_thread(self._standing, token, campaign_id):
                who, most = standing.person.mark, self.instance.config.streams_per_account
                if most and self._open[who] >= most:
                    return await _refuse(CROWDED.format(most=most), send)
                with self._counting(who):
                    return await self._stream(token, campaign_id, receive, send)
        return await self.pages(scope, receive, send)

    def close(self) -> None:
        self._closed = True
        for waker in self._wakers:
            waker.set()

    @contextlib.contextmanager
    def _counting(self, who: str) -> Iterator[None]:
        self._open[who] += 1
        try:
            yield
        finally:
            self._open[who] -= 1
            if not self._open[who]:
                del self._open[who]

    async def _stream(self, token: str, campaign_id: str, receive: Receive, send: Send) -> None:
        await _begin(200, HEADERS, send)
        loop, waker = asyncio.get_running_loop(), asyncio.Event()
        gone = asyncio.create_task(_disconnection(receive))
        gone.add_done_callback(lambda _: waker.set())
        self._wakers.add(waker)
        try:
            with self.instance.herald.listening(
                campaign_id, lambda: loop.call_soon_threadsafe(waker.set)
            ):
                while not (self._closed or gone.done()):
                    waker.clear()
                    standing = await asyncio.to_thread(self._standing, token, campaign_id)
                    if standing is None:
                        break
                    body = message(standing.revision).encode()
                    await send({"type": "http.response.body", "body": body, "more_body": True})
                    with contextlib.suppress(TimeoutError):
                        await asyncio.wait_for(waker.wait(), HEARTBEAT_SECONDS)
        finally:
            self._wakers.discard(waker)
            gone.cancel()
        await send({"type": "http.response.body"})

    def _token(self, scope: Scope) -> str:
        cookies = b"; ".join(value for name, value in scope["headers"] if name == b"cookie")
        request = self.app.request_class({"HTTP_COOKIE": cookies.decode("latin-1")})
        session = self.app.session_interface.open_session(self.app, request)
        return str(session.get(sign_in.TOKEN, "")) if session else ""

    def _standing(self, token: str, campaign_id: str) -> Standing | None:
        """Asked before every message: a stream ends with its sign-in, its seat or the database."""
        with contextlib.suppress(NotFound, Unavailable):
            if person := accounts.identify(self.instance, token):
                visit = access.Visit(self.instance, person.id, campaign_id)
                return Standing(person, access.revision(visit))
        return None


async def _begin(status: int, headers: dict[str, str], send: Send) -> None:
    encoded = [(name.encode(), value.encode()) for name, value in headers.items()]
    await send({"type": "http.response.start", "status": status, "headers": encoded})


async def _refuse(sentence: str, send: Send) -> None:
    headers = {"Content-Type": "text/plain", "Retry-After": f"{HEARTBEAT_SECONDS:.0f}"}
    await _begin(429, {**HEADERS, **headers}, send)
    await send({"type": "http.response.body", "body": sentence.encode()})


async def _disconnection(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
