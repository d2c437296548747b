"""How prose is read for links and for searching."""

import hashlib
import re
import unicodedata

LINK = re.compile(
    r"\[\[(?P<title>[^\[\]|\n]*?)(?:#(?P<id>[0-9]{6}))?(?:\|(?P<label>[^\[\]\n]*))?\]\]"
)
"""People type `[[Title]]` or `[[Title|label]]`. It is stored as `[[#id]]` or `[[#id|label]]`, so
that it survives a rename, and so that a secret page's title is in no text that mentions it."""

_BEYOND_ASCII = re.compile(r"[^\x00-\x7f]")
_PLAIN_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe", "ı": "i"})  # noqa: RUF001


def fold(text: str) -> str:
    """Without case or accents."""
    apart = unicodedata.normalize("NFKD", text).casefold().translate(_PLAIN_LETTERS)
    return _BEYOND_ASCII.sub(_unless_a_mark, apart)


def _unless_a_mark(letter: re.Match[str]) -> str:
    return "" if unicodedata.category(letter[0]).startswith("M") else letter[0]


def split(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", fold(text))


def title_key(title: str) -> str:
    return " ".join(fold(title).replace("’", "'").split())


def id_mark(page_id: int | str) -> str:
    """A word for the index that stands for a link to this page."""
    return f"page{page_id}"


def title_mark(title: str) -> str:
    """The same for a link that had no page when it was written."""
    return f"title{hashlib.sha256(title_key(title).encode()).hexdigest()[:12]}"
