"""Putting the Flask app together."""

from flask import Flask

from campaign.config import TEMPLATES
from campaign.services.instance import Instance
from campaign.web import (
    accounts,
    assets,
    book,
    campaigns,
    chronicle,
    cities,
    codex,
    context,
    deleting,
    dice,
    errors,
    home,
    host,
    htmx,
    hunts,
    invitations,
    jungle,
    last_word,
    lobbies,
    noblemen,
    obstacles,
    people,
    pictures,
    post,
    rulebook,
    search,
    security,
    sessions,
    sign_in,
    story,
    table,
    talk,
    templating,
    throne,
    transfer,
)

PAGES = (
    accounts,
    book,
    campaigns,
    chronicle,
    cities,
    codex,
    deleting,
    dice,
    home,
    host,
    hunts,
    invitations,
    jungle,
    last_word,
    lobbies,
    noblemen,
    obstacles,
    people,
    pictures,
    post,
    rulebook,
    search,
    sessions,
    story,
    table,
    talk,
    throne,
    transfer,
)


def build_app(instance: Instance) -> Flask:
    app = Flask("campaign", template_folder=TEMPLATES, static_folder="web/static")
    app.jinja_environment = templating.Templates
    context.install(app, instance)
    sign_in.install(app)  # Before CSRF, so that an expired sign-in is reported as what it is.
    security.install(app, instance)
    templating.install(app)
    assets.install(app)
    htmx.install(app)
    errors.install(app)
    for feature in PAGES:
        app.register_blueprint(feature.blueprint)
    return app
