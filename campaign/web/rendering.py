"""Doing a template's work once, where Jinja and Flask would do it over and over."""

from collections.abc import Callable, Hashable, Mapping, MutableMapping
from functools import lru_cache
from typing import Any

import flask
import jinja2
from flask import g, request
from flask.templating import Environment
from jinja2.environment import TemplateModule
from markupsafe import Markup

from campaign.services.company import Company

CONTEXT = ("company", "party", "view")
"""All that a file of macros sees of a template that imports it `with context`."""


class Template(jinja2.Template):
    def make_module(
        self,
        vars: dict[str, Any] | None = None,  # noqa: A002 - Jinja's names
        shared: bool = False,
        locals: Mapping[str, Any] | None = None,  # noqa: A002
    ) -> TemplateModule:
        """Jinja would run the file again for each import, which on the Table is a hundred times."""
        if not shared:
            return super().make_module(vars, shared, locals)
        around = jinja2.runtime.new_context(self.environment, None, {}, vars, True, None, locals)
        seen = {name: around[name] for name in CONTEXT if name in around}
        made: dict[Hashable, tuple[TemplateModule, object]] = g.setdefault("macro_files", {})
        key = (self.name, *(id(seen.get(name)) for name in CONTEXT))
        if key not in made:
            made[key] = super().make_module(seen), seen  # Kept, so that no id is used again.
        return made[key][0]


class Templates(Environment):
    template_class = Template

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Jinja's own is a ChainMap, which makes each import of a macro several times slower."""
        return {**self.globals, **(d or {})}


def url_for(endpoint: str, **values: Any) -> str:
    """Flask's, for the hundred addresses of a page, which are much the same every time."""
    is_brief = all(isinstance(it, int | str) and len(str(it)) < 50 for it in values.values())
    if not is_brief or endpoint.startswith(".") or "_external" in values:
        return flask.url_for(endpoint, **values)
    campaign_id = None if endpoint == "static" else g.get("campaign_id")
    return _url(request.script_root, campaign_id, endpoint, **values)


@lru_cache(maxsize=4096, typed=True)
def _url(_prefix: str, _campaign_id: str | None, endpoint: str, /, **values: Any) -> str:
    return flask.url_for(endpoint, **values)


def same_for_all(company: Company, *name: Hashable, caller: Callable[[], Markup]) -> Markup:
    """For a `call` block that looks the same to everyone, so that the first viewer renders it.

    Links to the codex differ by reader, so a block that turns out to have one is not shared.
    """

    def unless_linked() -> Markup | None:
        links = g.get("links_read", 0)
        html = caller()
        return html if g.get("links_read", 0) == links else None

    shared = company.memo.recall(("html", request.script_root, *name), unless_linked)
    return caller() if shared is None else shared
