"""The front page, the theme switch and the health check."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from campaign.services import links
from campaign.services.errors import Unavailable
from campaign.services.post import agenda
from campaign.web.assets import A_YEAR
from campaign.web.context import instance, person
from campaign.web.sign_in import public

blueprint = Blueprint("home", __name__)


@blueprint.get("/")
def index() -> ResponseReturnValue:
    return render_template("home/index.html", trays=agenda.trays(instance(), person()))


@blueprint.post("/theme")
@public
def theme() -> ResponseReturnValue:
    response = redirect(next_page(), 303)
    chosen = "parchment" if request.form.get("theme") == "parchment" else "night"
    path, secure = url_for("home.index"), request.is_secure
    response.set_cookie(
        "theme", chosen, A_YEAR, path=path, secure=secure, httponly=True, samesite="Lax"
    )
    return response


@blueprint.get("/healthz")
@public
def health() -> ResponseReturnValue:
    plain = {"Content-Type": "text/plain; charset=utf-8"}
    try:
        links.has_host(instance())  # Any query would do.
    except Unavailable as error:
        return f"{error}\n", 503, plain
    return "ok\n", plain


def next_page() -> str:
    """Where the request asks to go next, provided that it is one of our own pages."""
    home, path = url_for("home.index"), request.values.get("next", "")
    is_ours = path.startswith(home) and not path.startswith("//") and "\\" not in path
    return path if is_ours and path.isprintable() else home
