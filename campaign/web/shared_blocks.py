"""Parts of a page that are rendered once, and shown to every viewer."""

from collections.abc import Callable, Hashable

from flask import g, request
from markupsafe import Markup

from campaign.services.chronicle import Line
from campaign.services.company import Company
from campaign.services.memory import Memo
from campaign.web.context import instance


def same_for_all(company: Company, *name: Hashable, caller: Callable[[], Markup]) -> Markup:
    """For a `call` block that looks the same to everyone, so that the first viewer renders it."""
    return _shared(company.memo, name, caller)


def same_as_before(company: Company, line: Line, caller: Callable[[], Markup]) -> Markup:
    """For a block that tells a line of the chronicle, and so outlasts many revisions."""
    if line.is_secret:
        return caller()
    return _shared(instance().memory.of_line(company.names, line.entry, line.quest), (), caller)


def _shared(memo: Memo, name: Hashable, render: Callable[[], Markup]) -> Markup:
    """Links to the codex differ by reader, so a block that turns out to have one is not shared."""

    def unless_linked() -> Markup | None:
        links = g.get("links_read", 0)
        html = render()
        return html if g.get("links_read", 0) == links else None

    shared = memo.recall(("html", request.script_root, name), unless_linked)
    return render() if shared is None else shared
