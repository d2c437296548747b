"""Where things are, and the settings that come from the environment."""

import os
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlsplit

from platformdirs import user_data_path

PACKAGE = Path(__file__).resolve().parent
INSTALLED = (PACKAGE / "templates").is_dir()
"""A wheel carries the templates and the migrations inside the package, a checkout beside it."""

TEMPLATES = (PACKAGE if INSTALLED else PACKAGE.parent) / "templates"
MIGRATIONS = TEMPLATES.with_name("migrations")


class SetupError(Exception):
    """The app can't start, with one sentence that says why."""


@dataclass(frozen=True)
class Config:
    instance: Path
    public_url: str | None = None
    """The address that players use, when a tunnel or a proxy stands in front of the server."""
    listening_on: str | None = None
    """The address that the server is bound to, when it is our own server."""
    cookie_name: str = "campaign"
    database_url: str | None = field(default=None, repr=False)
    """Of a PostgreSQL database. Without one, the data is a SQLite file in the instance folder."""

    @classmethod
    def from_environment(cls, instance: str | Path | None = None) -> "Config":
        folder = instance or os.environ.get("CAMPAIGN_INSTANCE") or _usual_instance()
        return cls(
            Path(folder).expanduser().resolve(),
            _public_url(),
            database_url=os.environ.get("CAMPAIGN_DATABASE_URL", "").strip() or None,
        )

    @property
    def prefix(self) -> str:
        """The path under which the app is served, such as `/games`."""
        return urlsplit(self.public_url or "").path

    @property
    def database_file(self) -> Path:
        return self.instance / "campaign.sqlite3"

    def remember_address(self, url: str) -> None:
        (self.instance / "address").write_text(url)

    def last_address(self) -> str:
        """Where the server was last reachable, for commands that print links into it."""
        file = self.instance / "address"
        return file.read_text() if file.exists() else "http://127.0.0.1:8000"


def _usual_instance() -> Path:
    # Flask's own default is inside the virtual environment, where an upgrade can delete it.
    if INSTALLED:
        return user_data_path("stars-over-africa", appauthor=False)
    return PACKAGE.parent / "instance"


def _public_url() -> str | None:
    url = os.environ.get("CAMPAIGN_PUBLIC_URL", "").strip().rstrip("/")
    if url and not _is_plain_address(url):
        raise SetupError(
            f"CAMPAIGN_PUBLIC_URL must look like https://example.org/games, but it is {url!r}."
        )
    return url or None


def _is_plain_address(url: str) -> bool:
    try:
        parts = urlsplit(url)
        has_server = bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False
    plain = url.isascii() and not set(url) & set("?#%@ ")
    return parts.scheme in ("http", "https") and has_server and plain
