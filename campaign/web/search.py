"""The search page, and the excerpts that it shows."""

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue
from markupsafe import Markup, escape

from campaign.services import search
from campaign.web import forms, markdown
from campaign.web.context import IN_CAMPAIGN, visit

blueprint = Blueprint("search", __name__, url_prefix=IN_CAMPAIGN)

BEFORE, AFTER = 12, 24
"""How many words an excerpt has around the first match."""


@blueprint.get("/search")
def index() -> ResponseReturnValue:
    query = request.args.get("q", "")[: forms.TITLE]
    here, hits = search.find(visit(), query)
    return render_template(
        "search/index.html",
        company=here,
        query=query,
        hits=hits,
        has_words=bool(search.split(query)),
    )


@blueprint.app_template_filter()
def excerpt(prose: str, query: str = "", heading: str = "") -> Markup:
    """The passage around what was looked for, as its reader sees it, less any heading."""
    starts = tuple(search.split(query))
    words = markdown.render(prose.removeprefix(heading)).striptags().split()
    is_match = [any(part.startswith(starts) for part in search.split(word)) for word in words]
    first = max(is_match.index(True) - BEFORE, 0) if any(is_match) else 0
    last = first + BEFORE + AFTER
    shown = (
        Markup("<mark>{}</mark>").format(word) if matches else escape(word)
        for word, matches in zip(words[first:last], is_match[first:last], strict=True)
    )
    return ("… " if first else "") + Markup(" ").join(shown) + (" …" if last < len(words) else "")
