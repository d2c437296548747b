"""People's Markdown as safe HTML."""

from functools import lru_cache

import nh3
from markdown_it import MarkdownIt
from markupsafe import Markup

# Typed HTML stays text. No pictures, since no page loads anything from another host.
_parser = MarkdownIt("js-default", {"breaks": True, "typographer": True})
_parser.disable(["image", "replacements"])
_cleaner = nh3.Cleaner(url_schemes={"http", "https", "mailto"}, link_rel="noopener noreferrer")


@lru_cache(maxsize=512)
def render(text: str) -> Markup:
    return Markup(_cleaner.clean(_parser.render(text)))
