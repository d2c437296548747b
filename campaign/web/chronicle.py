"""Reading the chronicle."""

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from campaign.services import chronicle
from campaign.web.context import IN_CAMPAIGN, visit

blueprint = Blueprint("chronicle", __name__, url_prefix=IN_CAMPAIGN)


@blueprint.get("/chronicle")
def index() -> ResponseReturnValue:
    page = chronicle.page(visit(), request.args.get("from", type=int))
    return render_template("chronicle/index.html", company=page.company, page=page)
