"""The front page, the theme switch and the health check."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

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
    response.set_cookie("theme", chosen, A_YEAR, path=url_for("home.index"), samesite="Lax")
    return response


@blueprint.get("/healthz")
@public
def health() -> ResponseReturnValue:
    return "ok\n", {"Content-Type": "text/plain"}


def next_page() -> str:
    """Where the request asks to go next, provided that it is one of our own pages."""
    home, path = url_for("home.index"), request.values.get("next", "")
    is_ours = path.startswith(home) and not path.startswith("//") and "\\" not in path
    return path if is_ours and path.isprintable() else home
