"""Play by post: whose move it is, what is new, nudges, and the campaign's Discord."""

from datetime import UTC, datetime

import wtforms
from flask import Blueprint, flash, g, redirect, request, url_for
from flask.typing import ResponseReturnValue

from campaign.services import company
from campaign.services.post import agenda, bookmarks, clocks, nudges, webhooks
from campaign.services.post.webhooks import Topics
from campaign.web import forms, htmx
from campaign.web.context import IN_CAMPAIGN, visit
from campaign.web.home import next_page
from campaign.web.templating import counted

blueprint = Blueprint("post", __name__, url_prefix=IN_CAMPAIGN)
blueprint.add_app_template_test(nudges.is_recent, "recent_nudge")

SHOW_THE_LATEST = ("table.show", "chronicle.index")
"""The pages on which looking counts as having caught up with the chronicle."""


class AddresseeForm(forms.Form):
    discord_id = wtforms.StringField(
        "Your Discord user ID",
        [
            wtforms.validators.Regexp(
                r"([0-9]{17,20})?\Z",
                message="A user ID is a number of 17 to 20 digits, and not your user name.",
            )
        ],
        filters=[lambda text: (text or "").strip()],
        description="In Discord, turn on Developer Mode in the advanced settings, then open your "
        "profile and choose Copy User ID. Leave this empty to be named, and never pinged.",
    )


class WebhookForm(forms.Form):
    # A password field, because that is never filled in again from what was sent.
    address = wtforms.PasswordField("The webhook’s address")
    says_moves = wtforms.BooleanField(
        "Whose move it is",
        description="Once a move has waited five minutes, so a live evening stays quiet.",
    )
    reminds = wtforms.BooleanField(
        "Reminders", description="When a quarter of a deadline is left, and if deadlines pause."
    )
    posts_recaps = wtforms.BooleanField("Recaps", description="When you publish one.")


@blueprint.before_app_request
def catch_up() -> None:
    if request.method == "GET" and request.endpoint in SHOW_THE_LATEST:
        bookmarks.catch_up(visit(), is_watching=htmx.is_request())


@blueprint.app_template_global("agenda")
def current_agenda() -> agenda.Agenda:
    """Read when a template first asks, since the frame of every page does."""
    if "agenda" not in g:
        g.agenda = agenda.load(visit())
    found: agenda.Agenda = g.agenda
    return found


@blueprint.app_template_global()
def whats_new() -> bookmarks.News:
    return bookmarks.news(visit())


@blueprint.app_template_filter()
def from_now(moment: datetime) -> str:
    """`post.js` keeps it current, in the same words."""
    minutes = round((moment - datetime.now(UTC)).total_seconds() / 60)
    if minutes < 1:
        return "now"
    if minutes < 60:
        return f"in {counted(minutes, 'minute')}"
    hours = round(minutes / 60)
    return f"in {counted(hours, 'hour') if hours < 48 else counted(round(hours / 24), 'day')}"


@blueprint.get("/turn")
def turn() -> ResponseReturnValue:
    """For the title of a tab that has no stream."""
    return {"is_my_move": bool(current_agenda().mine)}


@blueprint.post("/people/<int:member_id>/nudge")
def nudge(member_id: int) -> ResponseReturnValue:
    nudges.nudge(visit(), member_id)
    return htmx.back_to(next_page())


@blueprint.post("/games/<int:game_id>/resume")
def resume(game_id: int) -> ResponseReturnValue:
    clocks.resume(visit(), game_id)
    return htmx.back_to(next_page())


@blueprint.route("/by-post", methods=["GET", "POST"])
def index() -> ResponseReturnValue:
    form = AddresseeForm.for_request(discord_id=nudges.discord_id(visit()))
    if form.is_valid_post():
        nudges.set_discord_id(visit(), form.data["discord_id"])
        flash("Your Discord ID is saved." if form.discord_id.data else "You won’t be pinged.")
        return redirect(url_for(".index"), 303)
    return form.page("post/index.html", company=company.load(visit()))


@blueprint.route("/discord", methods=["GET", "POST"])
def discord() -> ResponseReturnValue:
    connection = webhooks.connection(visit())
    form = WebhookForm.for_request(**vars(connection.topics))
    if form.is_valid_post():
        with form.showing_refusals():
            webhooks.save(visit(), (form.address.data or "").strip(), form.typed(Topics))
            flash("The Discord settings are saved.")
            return redirect(url_for(".discord"), 303)
    return form.page("post/discord.html", company=company.load(visit()), connection=connection)


@blueprint.post("/discord/test")
def test_discord() -> ResponseReturnValue:
    webhooks.send_test(visit())
    return redirect(url_for(".discord"), 303)


@blueprint.post("/discord/remove")
def remove_discord() -> ResponseReturnValue:
    webhooks.remove(visit())
    flash("The webhook is forgotten, and nothing more will be sent.")
    return redirect(url_for(".discord"), 303)
