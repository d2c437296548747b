"""Errors as pages in the app's own look, or as a notice over a page that htmx keeps open."""

from urllib.parse import urlsplit

from flask import Flask, Response, make_response, render_template, request, url_for
from flask_wtf.csrf import CSRFError
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge

from campaign.rules.game import Refused
from campaign.services.errors import Conflict, Forbidden, Invalid, NotFound, Throttled
from campaign.web import htmx

STATUS: dict[type[Exception], int] = {
    Forbidden: 403,
    NotFound: 404,
    Refused: 409,
    Conflict: 409,
    Invalid: 422,
    Throttled: 429,
}
SENTENCES = {
    400: "The server couldn't make sense of that request.",
    401: "You are signed out.",
    404: "There is no such page.",
    405: "That address can't be opened like this. Go back and use the button.",
    413: "That is more than the {megabytes} MB that can be sent at once.",
    500: "Something went wrong on the server. Try again, and tell your host if it goes on.",
}
STALE_FORM = "This page has gone stale, or your browser refuses cookies. Reload it and try again."
WRITTEN_FIELDS = ("title", "pitch", "text", "court", "looks", "notes", "body", "gm_note")


def install(app: Flask) -> None:
    for kind in STATUS:
        app.register_error_handler(kind, lambda error: _explain(STATUS[type(error)], str(error)))
    app.register_error_handler(CSRFError, lambda _error: _explain(400, STALE_FORM))
    app.register_error_handler(HTTPException, _explain_http)


def _explain_http(error: HTTPException) -> Response:
    status = error.code or 500
    megabytes = (request.max_content_length or 0) // 1_000_000
    response = _explain(status, SENTENCES.get(status, SENTENCES[400]).format(megabytes=megabytes))
    response.headers.extend(header for header in error.get_headers() if header[0] == "Allow")
    return response


def _explain(status: int, sentence: str) -> Response:
    came_from = urlsplit(request.referrer or "").path or None
    page = render_template(
        "errors/_notice.html" if htmx.is_request() else "errors/page.html",
        status=status,
        sentence=sentence,
        sign_in_url=url_for("accounts.sign_in", next=came_from),
        written=_written(),
    )
    response = make_response(page, status)
    if htmx.is_request():
        response.headers.update({"HX-Retarget": "#notices", "HX-Reswap": "innerHTML"})
    return response


def _written() -> list[str]:
    """The prose that came with a failed request, to hand back to its author."""
    try:
        return [text for name in WRITTEN_FIELDS if (text := request.form.get(name, "").strip())]
    except RequestEntityTooLarge:
        return []
