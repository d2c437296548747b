"""The search page, and the excerpts that it shows."""

import re

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from campaign.services import search
from campaign.services.mentions import LINK
from campaign.services.text_limits import TITLE
from campaign.web import markdown
from campaign.web.context import IN_CAMPAIGN, catalogue, visit

blueprint = Blueprint("search", __name__, url_prefix=IN_CAMPAIGN)

BEFORE, AFTER = 12, 24
"""How many words an excerpt has around the best match."""
FLAG = "\ue000"
"""A private character, which marks the words of a link on their way through Markdown."""


@blueprint.get("/search")
def index() -> ResponseReturnValue:
    query = request.args.get("q", "")[:TITLE]
    here, hits = search.find(visit(), query)
    return render_template(
        "search/index.html", company=here, query=query, hits=hits, most=search.MOST
    )


@blueprint.app_template_filter()
def excerpt(prose: str, sought: str | int = "", heading: str = "") -> Markup:
    """The passage around some words, or around a link to a page, as its reader sees it."""
    prose = prose.removeprefix(heading)
    if isinstance(sought, int):
        prose = LINK.sub(lambda link: _flagged(link, sought), prose)
    words = markdown.render(prose).striptags().split()
    ranks = _ranks(words, sought)
    _, best = min(((n, at) for at, n in enumerate(ranks) if n is not None), default=(0, 0))
    start, stop = max(best - BEFORE, 0), max(best, BEFORE) + AFTER
    shown = _joined(words[start:stop], ranks[start:stop])
    return ("… " if start else "") + shown + (" …" if stop < len(words) else "")


@blueprint.app_template_filter()
def marked(title: str, sought: str | int) -> Markup:
    return _joined(title.split(), _ranks(title.split(), sought))


def _ranks(words: list[str], sought: str | int) -> list[int | None]:
    """For each word that matches, how well: 0 is best, and the longest start says the most."""
    starts = [] if isinstance(sought, int) else search.starts_of(sought)
    starts.sort(key=len, reverse=True)

    def rank(word: str) -> int | None:
        parts = search.split(word)
        found = (n for n, start in enumerate(starts) if any(p.startswith(start) for p in parts))
        return 0 if FLAG in word else next(found, None)

    return [rank(word) for word in words]


def _joined(words: list[str], ranks: list[int | None]) -> Markup:
    shown = (
        Markup("{}" if rank is None else "<mark>{}</mark>").format(word.replace(FLAG, ""))
        for word, rank in zip(words, ranks, strict=True)
    )
    return Markup(" ").join(shown).replace(Markup("</mark> <mark>"), " ")


def _flagged(link: re.Match[str], page_id: int) -> str:
    mention = catalogue().read(link)
    if mention.page_id != page_id:
        return link[0]
    return " ".join(FLAG + word for word in mention.words.split())
