"""People's Markdown as safe HTML, with its links to the codex as the reader may see them."""

from functools import lru_cache
from itertools import accumulate

import nh3
from flask import url_for
from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from markupsafe import Markup

from campaign.services.mentions import LINK, Mention
from campaign.web.context import catalogue

DEEPEST = 10
"""Of quotes, lists and emphasis inside one another. Parsing slows with depth."""
NESTING = ("blockquote", "li", "em", "strong", "s")
TOO_DEEP = f"Shown as typed, since its formatting is nested more than {DEEPEST} deep."


def _link_to_codex(state: StateInline, silent: bool) -> bool:
    link = LINK.match(state.src, state.pos, state.posMax)
    if link is None or not (link["id"] or link["title"].strip()):
        return False
    if not silent:
        state.push("html_inline", "", 0).content = _html(catalogue().read(link))
    state.pos = link.end()
    return True


def _html(mention: Mention) -> Markup:
    if mention.page_id:
        url = url_for("codex.show", page_id=mention.page_id)
        marked = Markup('class="mention secret" title="Hidden from some or all players"')
        attributes = marked if mention.is_secret else Markup('class="mention"')
        return Markup('<a {} href="{}">{}</a>').format(attributes, url, mention.words)
    if mention.wanted_title:
        url = url_for("codex.new", title=mention.wanted_title)
        unwritten = Markup('<a class="unwritten" href="{}" title="Write this page">{}</a>')
        return unwritten.format(url, mention.words)
    shape = '<span class="veiled">{}</span>' if mention.is_veiled else "{}"
    return Markup(shape).format(mention.words)


# Typed HTML stays text. No pictures, since no page loads anything from another host.
# The parser drops what lies deeper than `maxNesting`, of which a list takes two levels.
_parser = MarkdownIt(
    "js-default", {"breaks": True, "typographer": True, "maxNesting": 2 * DEEPEST + 2}
)
_parser.disable(["image", "replacements"])
_parser.inline.ruler.before("link", "codex", _link_to_codex)
_cleaner = nh3.Cleaner(
    url_schemes={"http", "https", "mailto"},
    link_rel="noopener noreferrer",
    attributes={"a": {"href", "title"}, "ol": {"start"}},
    allowed_classes={"a": {"mention", "secret", "unwritten"}, "span": {"veiled"}},
)


def _render(text: str) -> Markup:
    references: dict[str, object] = {}
    tokens = _parser.parse(text, references)
    if _depth(tokens) > DEEPEST:
        return Markup("<p>{}</p><p><em>{}</em></p>").format(_as_typed(text), TOO_DEEP)
    return Markup(_cleaner.clean(_parser.renderer.render(tokens, _parser.options, references)))


def _depth(tokens: list[Token]) -> int:
    flat = (token for block in tokens for token in block.children or [block])
    return max(accumulate(token.nesting for token in flat if token.tag in NESTING), default=0)


def _as_typed(text: str) -> Markup:
    shown = catalogue().as_text(text) if "[[" in text else text
    return Markup("<br>").join(shown.splitlines())


_render_for_anyone = lru_cache(maxsize=512)(_render)


def render(text: str) -> Markup:
    return _render(text) if "[[" in text else _render_for_anyone(text)


def mention(page_id: int) -> Markup:
    link = LINK.fullmatch(f"[[#{page_id}]]")
    assert link
    return _html(catalogue().read(link))
