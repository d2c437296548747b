"""What templates can use besides their own variables."""

from flask import Flask
from jinja2 import StrictUndefined

from campaign.rules.stars import corruption, goal, settings, world
from campaign.rules.stars.odds import odds
from campaign.services import tokens
from campaign.web import forms, htmx, lore, markdown


def signed(number: float, spec: str = "") -> str:
    """With a true minus sign."""
    return format(number, f"+{spec}").replace("-", "−")


def numeral(number: int) -> str:
    return str(number).replace("-", "−")


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number} {one if number == 1 else many or one + 's'}"


def install(app: Flask) -> None:
    jinja = app.jinja_env
    jinja.undefined = StrictUndefined
    jinja.trim_blocks = jinja.lstrip_blocks = True
    jinja.filters.update(markdown=markdown.render, signed=signed, numeral=numeral, counted=counted)
    jinja.globals.update(
        htmx=htmx,
        lore=lore,
        new_key=tokens.new,
        odds=odds,
        corruption=corruption,
        Ability=world.Ability,
        Keyword=world.Keyword,
        Score=world.Score,
        GOAL_TABLE=goal.GOAL_TABLE,
        THRONE_HARMONY=settings.THRONE_HARMONY,
        LONGEST_PROSE=forms.PROSE,
    )
