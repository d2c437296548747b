"""Static files are addressed with a digest of their content, so browsers can keep them for good."""

import hashlib
import mimetypes
from functools import lru_cache
from pathlib import Path
from typing import Any

from flask import Flask, Response, request

A_YEAR = 365 * 24 * 60 * 60


def install(app: Flask) -> None:
    # Some Windows registries call these text/plain, which `nosniff` makes a browser refuse.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    mimetypes.add_type("image/svg+xml", ".svg")

    @app.url_defaults
    def add_version(endpoint: str, values: dict[str, Any]) -> None:
        if endpoint == "static":
            file = Path(app.static_folder or "", values["filename"])
            values["v"] = _digest(file, file.stat().st_mtime)

    @app.after_request
    def keep(response: Response) -> Response:
        lasting = "v" in request.args or request.path.endswith(".woff2")
        if request.endpoint == "static" and response.status_code == 200 and lasting:
            response.headers["Cache-Control"] = f"public, max-age={A_YEAR}, immutable"
        return response


@lru_cache(maxsize=256)
def _digest(file: Path, _modified: float) -> str:
    return hashlib.sha256(file.read_bytes()).hexdigest()[:8]
