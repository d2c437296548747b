"""Discord's webhooks: which addresses are theirs, and posting one message to one."""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum, auto

import httpx

ADDRESS = re.compile(
    r"https://(?:(?:ptb|canary)\.)?discord(?:app)?\.com/api(?:/v[0-9]{1,2})?"
    r"/webhooks/(?P<id>[0-9]{17,20})/(?P<token>[A-Za-z0-9_-]{20,200})/?"
    r"(?P<thread>\?thread_id=[0-9]{17,20})?"
)
SUPPRESS_EMBEDS = 1 << 2
TIMEOUT = httpx.Timeout(4)
"""For each stage of a request, so that all of them fit in a job's lease."""
LONGEST_REST = 24 * 60 * 60


def address(text: str) -> str | None:
    """Built afresh from its parts, so that nothing typed can choose the host."""
    found = ADDRESS.fullmatch(text)
    if found is None:
        return None
    return f"https://discord.com/api/webhooks/{found['id']}/{found['token']}{found['thread'] or ''}"


@dataclass(frozen=True)
class Message:
    content: str
    mention: str = ""
    """The Discord id of the only person whom it may ping."""


class Fate(Enum):
    DELIVERED = auto()
    TOO_FAST = auto()
    UNREACHABLE = auto()
    REFUSED = auto()
    """This message, which would be refused again."""
    DISOWNED = auto()
    """The webhook itself. Discord restricts those who go on using one."""


@dataclass(frozen=True)
class Receipt:
    fate: Fate
    rest: float = 0
    """The seconds that Discord asks for before the next message."""


@dataclass(frozen=True)
class Discord:
    connect: Callable[[], httpx.BaseTransport] = field(default=httpx.HTTPTransport)

    def post(self, url: str, message: Message) -> Receipt:
        allowed = {"users": [message.mention]} if message.mention else {"parse": []}
        request = httpx.Request(
            "POST",
            httpx.URL(url).copy_add_param("wait", "true"),  # Or a lost message is no error.
            json={
                "content": message.content,
                "allowed_mentions": allowed,
                "flags": SUPPRESS_EMBEDS,
            },
            headers={"User-Agent": "stars-over-africa"},
            extensions={"timeout": TIMEOUT.as_dict()},
        )
        try:
            # A bare transport, unlike a client, logs no URL and can't follow a redirect.
            with self.connect() as transport:
                response = transport.handle_request(request)
                response.read()
        except httpx.HTTPError:  # It goes no further, since it may carry the URL.
            return Receipt(Fate.UNREACHABLE)
        return _receipt(response)


def _receipt(response: httpx.Response) -> Receipt:
    if response.status_code == 429:
        return Receipt(Fate.TOO_FAST, _retry_after(response))
    if response.status_code in (401, 404):
        return Receipt(Fate.DISOWNED)
    if response.is_server_error:
        return Receipt(Fate.UNREACHABLE)
    is_spent = response.headers.get("X-RateLimit-Remaining") == "0"
    rest = _seconds(response.headers.get("X-RateLimit-Reset-After")) if is_spent else 0
    return Receipt(Fate.DELIVERED if response.is_success else Fate.REFUSED, rest)


def _retry_after(response: httpx.Response) -> float:
    """A proxy in front of Discord answers with the header alone."""
    try:
        return _seconds(response.json()["retry_after"])
    except (ValueError, LookupError, TypeError):
        return _seconds(response.headers.get("Retry-After"))


def _seconds(given: object) -> float:
    """A minute, if what was given makes no sense."""
    try:
        seconds = float(str(given))
    except ValueError:
        seconds = math.nan
    return min(seconds, LONGEST_REST) if seconds >= 0 else 60
