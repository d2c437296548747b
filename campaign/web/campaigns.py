"""Starting a campaign, and its settings."""

from dataclasses import replace

import wtforms
from flask import Blueprint, flash, redirect, url_for
from flask.typing import ResponseReturnValue

from campaign.rules.stars.chart import Reading
from campaign.rules.stars.settings import GAINS, PASSES, Settings
from campaign.rules.stars.world import Ability
from campaign.services import campaigns, company, edits
from campaign.services.campaigns import SEVENTH_COLOURS, Names
from campaign.web import forms
from campaign.web.context import IN_CAMPAIGN, instance, person, visit
from campaign.web.templating import counted

blueprint = Blueprint("campaigns", __name__)


class MinimumsForm(forms.Fields):
    cleverness = forms.number("Cleverness", GAINS, default=0)
    rulership = forms.number("Rulership", GAINS, default=0)
    wisdom = forms.number("Wisdom", GAINS, default=0)
    force = forms.number("Force", GAINS, default=0)


class CampaignForm(forms.Editor):
    name = forms.line("The campaign's name", forms.TITLE, needed="Give the campaign a name.")
    reading = wtforms.RadioField("How the dice are read", **forms.one_of(Reading))
    passes = wtforms.SelectField(
        "The longest that a round can be",
        choices=forms.labelled(
            {n: counted(n, "pass", "passes") for n in PASSES} | {"": "No limit"}
        ),
        coerce=lambda value: int(value) if value else None,
        description="In a pass every quest has one step. Unfinished quests carry over. "
        "With no limit, whoever finishes first may wait a long time.",
    )
    glory = wtforms.BooleanField(
        "Glory", description="The first to achieve a goal in a round adds 1 to any ability."
    )
    narration_goes_round = wtforms.BooleanField(
        "Narration goes round",
        description="Everyone narrates in turn, in place of whoever has the most Control.",
    )
    prize = forms.line("What they strive for", forms.NAME, needed="Name the prize.")
    gain = forms.number(
        "Ability bonuses needed, in all", GAINS, description="A higher number is a longer campaign."
    )
    minimums = wtforms.FormField(MinimumsForm, "And at least this much in each ability")
    seventh_city = forms.line("Its name", forms.NAME)
    seventh_colour = wtforms.SelectField(
        "Its colour", choices=forms.labelled({colour: colour.title() for colour in SEVENTH_COLOURS})
    )

    def settings(self) -> Settings:
        minimums = {Ability(name): n for name, n in self.minimums.data.items() if n}
        return replace(self.typed(Settings), minimums=minimums)


@blueprint.route("/campaigns/new", methods=["GET", "POST"])
def new() -> ResponseReturnValue:
    form = CampaignForm.over(Names(""), Settings())
    if form.is_valid_post():
        names, key = form.typed(Names), form.one_use_key
        campaign_id = campaigns.start(instance(), person(), names, form.settings(), key)
        return redirect(url_for("table.show", campaign_id=campaign_id), 303)
    return form.page("campaigns/new.html")


@blueprint.route(f"{IN_CAMPAIGN}/settings", methods=["GET", "POST"])
def settings() -> ResponseReturnValue:
    here = company.load(visit(), as_gm=True)
    form = CampaignForm.over(edits.read(Names, here.campaign), here.state.settings)
    if form.is_valid_post():
        with form.showing_refusals():
            names = form.typed(Names)
            campaigns.configure(visit(), names, form.settings(), form.base, form.one_use_key)
            flash("The settings are saved.")
            return redirect(url_for("table.show"), 303)
    return form.page("campaigns/settings.html", company=here)
