"""Sending text with gzip."""

import gzip

from flask import Response, request

SMALLEST = 500
"""In bytes. Anything less fits in one packet anyway."""


def is_welcome(response: Response) -> bool:
    response.vary.add("Accept-Encoding")
    return bool(request.accept_encodings["gzip"])


def compress_page(response: Response) -> Response:
    """At the quickest level, since every screen's page is packed anew after each move."""
    is_page = response.mimetype == "text/html" and (response.content_length or 0) >= SMALLEST
    if is_page and is_welcome(response):
        response.set_data(gzip.compress(response.get_data(), compresslevel=1))
        response.content_encoding = "gzip"
    return response
