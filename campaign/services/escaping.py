"""Putting what people typed into Markdown that we write."""

import re

_MARKUP = re.compile(r"[\\`*_\[\]<>#|~]|&(?=#?\w+;)|^[-+=]|(?<=\d)[.)](?= |$)")
_TAG = re.compile(r"<(?!https?://[^\s<>]*>)(?=[A-Za-z/!?])")
_HEADING = re.compile(r"^ {0,3}#{1,3}(?= )", re.MULTILINE)
_FENCE = re.compile(r"^(`{3,}(?=[^`\n]*$)|~{3,})(.*)$", re.MULTILINE)


def literal(words: str) -> str:
    """A name or a title, which must come out exactly as it was typed."""
    return _MARKUP.sub(r"\\\g<0>", words)


def contained(prose: str) -> str:
    """A passage that keeps its own Markdown, but can't disturb the document around it.

    Other readers of Markdown would run its HTML, take its headings for chapters, and set the rest
    of the book as code after a fence that it left open.
    """
    prose = _HEADING.sub("####", _TAG.sub("&lt;", prose))
    left_open = ""
    for fence, rest in _FENCE.findall(prose):
        if not left_open:
            left_open = fence
        elif fence.startswith(left_open) and not rest.strip():
            left_open = ""
    return f"{prose}\n{left_open}" if left_open else prose
