"""Cookies, CSRF, response headers, and the size of a request."""

from collections.abc import Callable
from typing import Any, TypeVar

from flask import Flask, Request, Response, current_app, request
from flask.sessions import SecureCookieSessionInterface
from flask_wtf.csrf import CSRFProtect
from werkzeug.exceptions import LengthRequired
from werkzeug.formparser import FormDataParser

from campaign.services.accounts import SIGN_IN_LIFE
from campaign.services.errors import Unavailable
from campaign.services.instance import Instance

V = TypeVar("V", bound=Callable[..., object])

LARGEST_REQUEST = 1_000_000
FORM_AROUND_UPLOAD = 100_000
NO_ROOM = "The server has no room on its disk for that file. Tell your host, and try again later."
_upload_views: dict[object, int] = {}

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; object-src 'none'; base-uri 'none'; "
        "form-action 'self'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class Cookies(SecureCookieSessionInterface):
    def get_cookie_secure(self, app: Flask) -> bool:
        """By the request, since the host may be on plain HTTP while players use a tunnel."""
        return request.is_secure


class Spooler(FormDataParser):
    def parse(self, *args: Any, **kwargs: Any) -> Any:
        try:
            return super().parse(*args, **kwargs)
        except OSError as error:  # Of an upload's temporary file. A socket's come as HTTP errors.
            raise Unavailable(NO_ROOM) from error


class SpoolingRequest(Request):
    form_data_parser_class = Spooler


def install(app: Flask, instance: Instance) -> None:
    app.config.update(
        SECRET_KEY=instance.secret_key,
        SESSION_COOKIE_NAME=instance.config.cookie_name,
        SESSION_COOKIE_PATH=instance.config.prefix or "/",
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_REFRESH_EACH_REQUEST=False,  # A slow response could bring back an old cookie.
        PERMANENT_SESSION_LIFETIME=SIGN_IN_LIFE,
        MAX_CONTENT_LENGTH=LARGEST_REQUEST,
        MAX_FORM_MEMORY_SIZE=LARGEST_REQUEST,
        WTF_CSRF_TIME_LIMIT=None,  # The default hour would run out in the middle of an evening.
        WTF_CSRF_SSL_STRICT=False,  # It compares the referrer with a host that proxies rewrite.
    )
    app.session_interface = Cookies()
    app.request_class = SpoolingRequest
    app.before_request(_require_length)
    app.before_request(_make_room_for_upload)  # Before CSRF, which reads the form.
    CSRFProtect(app)
    app.after_request(_add_headers)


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


def _add_headers(response: Response) -> Response:
    response.headers.update(HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")
    return response
