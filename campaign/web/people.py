"""Who is in a campaign."""

from flask import Blueprint, flash, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue

from campaign.services import company, members, vacancies
from campaign.services.errors import Invalid
from campaign.web.context import IN_CAMPAIGN, VIEWING_AS, person, visit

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


@blueprint.post("/people/<int:member_id>/place")
def give_place(member_id: int) -> ResponseReturnValue:
    here, chosen = company.load(visit(), as_gm=True), request.form.get("newcomer", type=int)
    if chosen is None or chosen not in here.members:
        raise Invalid("newcomer", "That isn't one of this campaign's players.")
    vacancies.give(visit(), member_id, chosen)
    flash("They have their old place back.")
    return redirect(url_for(".index"), 303)


@blueprint.post("/people/my-name")
def go_by_my_name() -> ResponseReturnValue:
    vacancies.go_by(visit(), person())
    return redirect(url_for(".index"), 303)


@blueprint.post("/leave")
def leave() -> ResponseReturnValue:
    members.leave(visit())
    flash("You have left the campaign.")
    return redirect(url_for("home.index"), 303)


@blueprint.post("/view-as")
def view_as() -> ResponseReturnValue:
    """Without a member, it goes back to the GM's own eyes."""
    session.pop(VIEWING_AS, None)
    member_id = request.form.get("member", type=int)
    here = company.load(visit(), as_gm=member_id is not None)
    if member_id is not None:
        if all(member.id != member_id or member.is_gm for member in here.present):
            raise Invalid("member", "That isn't one of this campaign's players.")
        session[VIEWING_AS] = {here.campaign.id: member_id}
    return redirect(url_for("table.show" if member_id else ".index"), 303)


@blueprint.app_template_global()
def is_viewing_as(here: company.Company) -> bool:
    return here.me.account_id != person().id
