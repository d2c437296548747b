"""Who is in a campaign."""

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from campaign.services import company, members
from campaign.web.context import IN_CAMPAIGN, visit

blueprint = Blueprint("people", __name__, url_prefix=IN_CAMPAIGN)


@blueprint.get("/people")
def index() -> ResponseReturnValue:
    return render_template("people/index.html", company=company.load(visit()))


@blueprint.post("/people/<int:member_id>/role")
def set_role(member_id: int) -> ResponseReturnValue:
    members.set_role(visit(), member_id, is_gm=request.form.get("role") == "gm")
    return redirect(url_for(".index"), 303)


@blueprint.post("/people/<int:member_id>/remove")
def remove(member_id: int) -> ResponseReturnValue:
    members.remove(visit(), member_id)
    flash("They are out of the campaign, and the invitation that they had no longer works.")
    return redirect(url_for(".index"), 303)


@blueprint.post("/leave")
def leave() -> ResponseReturnValue:
    members.leave(visit())
    flash("You have left the campaign.")
    return redirect(url_for("home.index"), 303)
