"""The Table, and the moves that are made at it."""

from typing import Any

import wtforms
from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from pydantic import ValidationError

from campaign.rules.game import Actor, Refused, Role
from campaign.services import access, moves, table
from campaign.services.errors import NotFound
from campaign.web import forms, htmx, stream
from campaign.web.context import IN_CAMPAIGN, visit

blueprint = Blueprint("table", __name__, url_prefix=IN_CAMPAIGN)


class MoveForm(forms.Form):
    """Its other fields are the action's own, which the action's class reads."""

    actor = wtforms.StringField(validators=[wtforms.validators.Regexp(r"(gm|[0-9]{1,9})\Z")])
    text = forms.prose("The setup")

    def who(self) -> Actor:
        return Role.GM if self.data["actor"] == Role.GM else int(self.data["actor"])


def _table(template: str = "table/show.html", **more: Any) -> str:
    loaded = table.load(visit())
    return render_template(template, table=loaded, view=loaded.view, company=loaded.company, **more)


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
        return _table(refusal=sentence, sent=form), 422
    try:
        action = moves.AT_THE_TABLE[kind].load({k: v for k, v in request.form.items() if v})
        moves.make(visit(), form.who(), action, form.one_use_key, form.data["text"])
    except ValidationError as error:
        field = error.errors()[0]["loc"][0]
        return _table(refusal=f"That move has no usable {field}.", sent=form), 422
    except Refused as refusal:
        instead = table.last_word_on(visit(), refusal.decision) if refusal.decision else None
        return _table(refusal=str(refusal), instead=instead, sent=form), 409
    return _table() if htmx.is_request() else redirect(url_for(".show"), 303)


@blueprint.get("/quests/<int:quest_id>/opposition")
def opposition(quest_id: int) -> ResponseReturnValue:
    loaded = table.load(visit())
    card = next((card for card in loaded.cards if card.quest.id == quest_id), None) or abort(404)
    return render_template(
        "table/opposition.html", view=loaded.view, company=loaded.company, card=card
    )


@blueprint.get("/events")
def events() -> ResponseReturnValue:
    """Under `campaign serve`, `Streams` answers first. Under another server, pages poll this."""
    return f"retry: 2000\n{stream.message(access.revision(visit()))}", stream.HEADERS
