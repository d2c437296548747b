"""Sending text with gzip, which makes a page a sixth of its size."""

import gzip
from functools import lru_cache
from pathlib import Path

from flask import Response, current_app, request

TEXT = ("text/html", "text/css", "text/javascript", "image/svg+xml")
SMALLEST = 500
"""In bytes. Anything less fits in one packet anyway."""


def compress(response: Response) -> Response:
    if response.mimetype not in TEXT or response.status_code in (206, 304):
        return response
    response.vary.add("Accept-Encoding")
    if (response.content_length or 0) < SMALLEST or not request.accept_encodings["gzip"]:
        return response
    if request.endpoint == "static" and response.status_code == 200:
        file = Path(current_app.static_folder or "", (request.view_args or {})["filename"])
        response.close()
        response.set_data(_packed(file, file.stat().st_mtime))
        response.set_etag(response.get_etag()[0] or "", weak=True)
        del response.headers["Accept-Ranges"]
    else:
        response.set_data(gzip.compress(response.get_data(), compresslevel=1))
    response.content_encoding = "gzip"
    return response


@lru_cache(maxsize=256)
def _packed(file: Path, _modified: float) -> bytes:
    return gzip.compress(file.read_bytes())
