"""Cookies, CSRF, response headers, the size of a request, and the path behind a proxy."""

from collections.abc import Callable, Iterable
from typing import TypeVar
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Flask, Response, current_app, request
from flask.sessions import SecureCookieSessionInterface
from flask_wtf.csrf import CSRFProtect

from campaign.services.accounts import SIGN_IN_LIFE
from campaign.services.instance import Instance

V = TypeVar("V", bound=Callable[..., object])

LARGEST_REQUEST = 1_000_000
FORM_AROUND_UPLOAD = 100_000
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
    app.before_request(_make_room_for_upload)  # Before CSRF, which reads the form.
    CSRFProtect(app)
    app.after_request(_add_headers)
    if instance.config.prefix:
        app.wsgi_app = _under(instance.config.prefix, app.wsgi_app)  # type: ignore[method-assign,assignment]


def takes_upload(most_bytes: int) -> Callable[[V], V]:
    """Let a view accept a file of this size, where other requests stop at LARGEST_REQUEST."""

    def mark(view: V) -> V:
        _upload_views[view] = most_bytes
        return view

    return mark


def _make_room_for_upload() -> None:
    if most_bytes := _upload_views.get(current_app.view_functions.get(request.endpoint or "")):
        request.max_content_length = most_bytes + FORM_AROUND_UPLOAD


def _add_headers(response: Response) -> Response:
    response.headers.update(HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")
    return response


def _under(prefix: str, app: WSGIApplication) -> WSGIApplication:
    """Serve below a path, whether or not the proxy has taken it off the request."""

    def prefixed(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        path = environ.get("PATH_INFO", "")
        if f"{path}/".startswith(f"{prefix}/"):
            environ["PATH_INFO"] = path.removeprefix(prefix) or "/"
        environ["SCRIPT_NAME"] = prefix
        return app(environ, start_response)

    return prefixed
