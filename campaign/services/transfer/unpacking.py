"""From a file's bytes to JSON, within limits. It imports little, so that a refusal is quick."""

import codecs
import hashlib
import io
import json
import re
from dataclasses import dataclass
from typing import IO, Any

import jiter

from campaign.services.errors import Invalid

MOST_BYTES = 150_000_000
MOST_VALUES = 6_000_000
"""Unpacked, a value takes tens of bytes, however few it took in the file."""
TOO_LARGE = f"This file is over {MOST_BYTES // 1_000_000} MB, the most that can be imported."
FOREIGN = "This is not a campaign that was exported from Stars Over Africa"
BACKUPS = (b"SQLi", b"PGDM")
"""How the files of the two databases begin."""


@dataclass(frozen=True)
class Unpacked:
    content: dict[str, Any]
    digest: str


def unpack(file: IO[bytes]) -> Unpacked:
    if file.seekable():
        if file.seek(0, io.SEEK_END) > MOST_BYTES:
            raise refusal(TOO_LARGE)
        file.seek(0)
    text = _as_utf_8(file)
    return Unpacked(_parse(text), hashlib.sha256(text).hexdigest())


def count_values(text: bytes) -> int:
    """At least as many as there are, without unpacking any: each follows one of these marks."""
    return sum(map(text.count, (b",", b"[", b"{")))


def refusal(sentence: str) -> Invalid:
    return Invalid("file", sentence)


def _as_utf_8(file: IO[bytes]) -> bytes:
    """Notepad may have added a byte-order mark, or saved it as UTF-16."""
    text, size = io.BytesIO(), 0
    piece = file.read(4)
    if piece in BACKUPS:
        raise refusal("This is a backup of a whole server, which `campaign restore` opens.")
    encoding = json.detect_encoding(piece)
    decoder = codecs.getincrementaldecoder(encoding)()
    try:
        while piece:
            if max(size := size + len(piece), text.tell()) > MOST_BYTES:
                raise refusal(TOO_LARGE)
            text.write(decoder.decode(piece).encode())
            piece = file.read(1 << 20)
    except UnicodeDecodeError as error:
        if not (text.getvalue() or error.object).lstrip().startswith(b"{"):
            raise refusal(f"{FOREIGN}.") from None
        line = 1 + text.getvalue().count(b"\n") + error.object[: error.start].count(b"\n")
        raise refusal(f"Line {line} of this file is not UTF-8 text: save it as UTF-8.") from None
    return text.getvalue()


def _parse(text: bytes) -> dict[str, Any]:
    if not re.match(rb"\s*\{", text):
        if re.search(rb'\{\s*"format"', text[:1000]):
            raise refusal("This file has something before its first “{”: take that out.")
        raise refusal(f"{FOREIGN}." if re.search(rb"\S", text) else "This file is empty.")
    if count_values(text) > MOST_VALUES:
        raise refusal(f"This file has over {MOST_VALUES:,} values, the most that can be imported.")
    try:
        found: dict[str, Any] = jiter.from_json(
            text, allow_inf_nan=False, catch_duplicate_keys=True
        )
    except ValueError as error:
        raise refusal(_explain(str(error))) from None
    if re.search(rb"\.0+\s*[,\]}]", text):
        _drop_points(found)
    return found


def _drop_points(content: Any) -> None:
    """Some programs write 3 as 3.0, which in JSON is the same number."""
    for key, value in content.items() if isinstance(content, dict) else enumerate(content):
        if isinstance(value, dict | list):
            _drop_points(value)
        elif isinstance(value, float) and value.is_integer():
            content[key] = int(value)


def _explain(error: str) -> str:
    what, _, where = error.rpartition(" at line ")
    if what.startswith("EOF"):
        return f"This file is cut short at line {where.split()[0]}: copy or download it again."
    if what.startswith("recursion"):
        return f"This file is nested too deeply, at line {where}."
    if what.startswith("Detected duplicate"):
        return f"This file gives a key twice, at line {where}."
    if "hex escape" in what:
        return f"This file has half of a character (a lone surrogate), at line {where}."
    return f"This file is not valid JSON: {what} at line {where}."
