"""How large a request may be, and where an upload waits until its view reads it."""

from collections.abc import Callable
from typing import Any, TypeVar

from flask import Flask, Request, current_app, request
from werkzeug.exceptions import LengthRequired
from werkzeug.formparser import FormDataParser

from campaign.services.errors import Unavailable

V = TypeVar("V", bound=Callable[..., object])

LARGEST_REQUEST = 1_000_000
FORM_AROUND_UPLOAD = 100_000
NO_ROOM = "The server has no room on its disk for that file. Tell your host, and try again later."
_upload_views: dict[object, int] = {}


class Spooler(FormDataParser):
    def parse(self, *args: Any, **kwargs: Any) -> Any:
        try:
            return super().parse(*args, **kwargs)
        except OSError as error:  # Of an upload's temporary file. A socket's come as HTTP errors.
            raise Unavailable(NO_ROOM) from error


class SpoolingRequest(Request):
    form_data_parser_class = Spooler


def install(app: Flask) -> None:
    """Before CSRF, which reads the form."""
    app.config.update(MAX_CONTENT_LENGTH=LARGEST_REQUEST, MAX_FORM_MEMORY_SIZE=LARGEST_REQUEST)
    app.request_class = SpoolingRequest
    app.before_request(_require_length)
    app.before_request(_make_room_for_upload)


def takes_upload(most_bytes: int) -> Callable[[V], V]:
    """Let a view accept a file of this size, where other requests stop at LARGEST_REQUEST."""

    def mark(view: V) -> V:
        _upload_views[view] = most_bytes
        return view

    return mark


def _require_length() -> None:
    """A body of unknown length would pass for an empty one, unless the server marks its end."""
    if "Transfer-Encoding" in request.headers and "wsgi.input_terminated" not in request.environ:
        raise LengthRequired


def _make_room_for_upload() -> None:
    if most_bytes := _upload_views.get(current_app.view_functions.get(request.endpoint or "")):
        request.max_content_length = most_bytes + FORM_AROUND_UPLOAD
