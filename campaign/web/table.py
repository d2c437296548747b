"""The Table, and the moves that are made at it."""

from typing import Any

import wtforms
from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from pydantic import ValidationError

from campaign.rules.game import Actor, Refused, actor_from
from campaign.services import access, moves, table
from campaign.services.errors import Invalid, NotFound
from campaign.web import forms, htmx, stream
from campaign.web.context import IN_CAMPAIGN, visit
from campaign.web.errors import STATUS
from campaign.web.home import next_page

blueprint = Blueprint("table", __name__, url_prefix=IN_CAMPAIGN)


class MoveForm(forms.Form):
    """Its other fields are the action's own, which the action's class reads."""

    actor = wtforms.StringField(validators=[wtforms.validators.Regexp(r"(gm|[0-9]{1,9})\Z")])
    text = forms.prose("The setup")

    def who(self) -> Actor:
        return actor_from(self.data["actor"])


def _table(**more: Any) -> str:
    loaded = table.load(visit())
    return render_template(
        "table/show.html", table=loaded, view=loaded.view, company=loaded.company, **more
    )


@blueprint.get("")
def show() -> ResponseReturnValue:
    return _table()


@blueprint.post("/moves/<kind>")
def move(kind: str) -> ResponseReturnValue:
    if kind not in moves.AT_THE_TABLE:
        raise NotFound("There is no such move.")
    form = MoveForm.for_request()
    if not form.is_valid_post():
        sentence = form.text.errors[0] if form.text.errors else "That move names nobody to make it."
        return _refuse(form, Invalid("text", sentence))
    try:
        action = moves.AT_THE_TABLE[kind].load({k: v for k, v in request.form.items() if v})
        moves.make(visit(), form.who(), action, form.one_use_key, form.data["text"])
    except ValidationError as error:
        field = error.errors()[0]["loc"][0]
        return _refuse(form, Invalid(str(field), f"That move has no usable {field}."))
    except (Refused, Invalid) as refusal:
        return _refuse(form, refusal)
    if "next" in request.form:
        return htmx.back_to(next_page())
    return _table() if htmx.is_request() else redirect(url_for(".show"), 303)


def _refuse(form: MoveForm, error: Refused | Invalid) -> ResponseReturnValue:
    """At the Table, show it as it is now. A move from another page gets a plain notice."""
    if "next" in request.form:
        raise error
    decision = error.decision if isinstance(error, Refused) else None
    instead = table.last_word_on(visit(), decision) if decision else None
    return _table(refusal=str(error), instead=instead, sent=form), STATUS[type(error)]


@blueprint.get("/quests/<int:quest_id>/<any(opposition, bid, interference, prompts):panel>")
def panel(quest_id: int, panel: str) -> ResponseReturnValue:
    """The choices on a quest that need more room than its card has."""
    loaded = table.load(visit())
    card = loaded.card(quest_id) or abort(404)
    return render_template(
        f"table/{panel}.html", table=loaded, view=loaded.view, company=loaded.company, card=card
    )


@blueprint.get("/events")
def events() -> ResponseReturnValue:
    """Under `campaign serve`, `Streams` answers first. Under another server, pages poll this."""
    return f"retry: 2000\n{stream.message(access.revision(visit()))}", stream.HEADERS
