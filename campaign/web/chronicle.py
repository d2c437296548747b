"""Reading the chronicle."""

from dataclasses import fields

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from campaign.services import course, excerpts
from campaign.services.company import Company
from campaign.services.excerpts import Wanted
from campaign.web.context import IN_CAMPAIGN, visit
from campaign.web.course_plot import Plot

blueprint = Blueprint("chronicle", __name__, url_prefix=IN_CAMPAIGN)


def wanted() -> Wanted:
    """The part of the chronicle that the address asks for."""
    return Wanted(**{each.name: request.args.get(each.name, type=int) for each in fields(Wanted)})


@blueprint.app_template_global()
def course_of(here: Company, nobleman: int) -> Plot:
    return Plot(course.of(visit(), here, nobleman))


@blueprint.get("/chronicle")
def index() -> ResponseReturnValue:
    excerpt, page = excerpts.page(visit(), wanted(), request.args.get("from", type=int))
    return render_template("chronicle/index.html", company=page.company, page=page, excerpt=excerpt)
