"""Where things are, and the settings that come from the environment."""

import os
import re
from dataclasses import dataclass, field
from ipaddress import ip_network
from pathlib import Path
from urllib.parse import urlsplit

from platformdirs import user_data_path

PACKAGE = Path(__file__).resolve().parent
INSTALLED = (PACKAGE / "templates").is_dir()
"""A wheel carries the templates and the migrations inside the package, a checkout beside it."""

TEMPLATES = (PACKAGE if INSTALLED else PACKAGE.parent) / "templates"
MIGRATIONS = TEMPLATES.with_name("migrations")

THIS_COMPUTER = ("127.0.0.1", "::1")
REQUESTS_PER_MINUTE = 3000
STREAMS_PER_ACCOUNT = 50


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
    trusted_hosts: tuple[str, ...] = ()
    """Names to answer to besides that of `public_url`. A leading dot takes in all subdomains."""
    trusted_proxies: tuple[str, ...] = THIS_COMPUTER
    """The addresses and networks whose X-Forwarded-For and X-Forwarded-Proto are believed."""
    requests_per_minute: int = 0
    streams_per_account: int = 0
    """In both, 0 is no limit. It is `from_environment` that supplies the usual ones."""

    @classmethod
    def from_environment(cls, instance: str | Path | None = None) -> "Config":
        return cls(
            _folder(instance or _setting("CAMPAIGN_INSTANCE") or _usual_instance()),
            _public_url(),
            database_url=_database_url(),
            trusted_hosts=_trusted_hosts(),
            trusted_proxies=_trusted_proxies(),
            requests_per_minute=_limit("CAMPAIGN_REQUESTS_PER_MINUTE", REQUESTS_PER_MINUTE),
            streams_per_account=_limit("CAMPAIGN_STREAMS_PER_ACCOUNT", STREAMS_PER_ACCOUNT),
        )

    @property
    def names(self) -> tuple[str, ...]:
        """Every name that the settings give this server."""
        public = urlsplit(self.public_url or "").hostname
        if public and ":" in public:
            public = f"[{public}]"
        return (public, *self.trusted_hosts) if public else self.trusted_hosts

    @property
    def prefix(self) -> str:
        """The path under which the app is served, such as `/games`."""
        return urlsplit(self.public_url or "").path

    @property
    def database_file(self) -> Path:
        return self.instance / "campaign.sqlite3"

    def remember_address(self, url: str) -> None:
        (self.instance / "address").write_text(url)

    def address(self) -> str:
        """For links that leave the app: the public URL, or else where it was last reachable."""
        if self.public_url:
            return self.public_url
        file = self.instance / "address"
        return file.read_text() if file.exists() else "http://127.0.0.1:8000"


def _setting(name: str) -> str:
    return os.environ.get(name, "").strip()


def _listed(name: str) -> tuple[str, ...]:
    return tuple(_setting(name).lower().replace(",", " ").split())


def _folder(path: str | Path) -> Path:
    try:
        return Path(path).expanduser().resolve()
    except RuntimeError:  # An unknown user after ~, or links that go round in a circle.
        raise SetupError(f"There is no way to the folder {path}.") from None


def _usual_instance() -> Path:
    # Flask's own default is inside the virtual environment, where an upgrade can delete it.
    if INSTALLED:
        return user_data_path("stars-over-africa", appauthor=False)
    return PACKAGE.parent / "instance"


def _public_url() -> str | None:
    url = _setting("CAMPAIGN_PUBLIC_URL").rstrip("/")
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


def _database_url() -> str | None:
    """It holds a password, so no message quotes it."""
    url = _setting("CAMPAIGN_DATABASE_URL")
    # A bare @ or / in the password would make the rest of it the host's or the database's name.
    if url and not re.fullmatch(r"postgres(ql)?://([^@/]*@)?[^@]*", url):
        raise SetupError(
            "CAMPAIGN_DATABASE_URL must look like postgresql://user:password@host/database, "
            "with %40 for any other @ and %2F for a / in the password."
        )
    return url or None


def _trusted_hosts() -> tuple[str, ...]:
    names = _listed("CAMPAIGN_TRUSTED_HOSTS")
    for name in names:
        if not re.fullmatch(r"\.?[a-z0-9-]{1,63}(\.[a-z0-9-]{1,63})*", name):
            raise SetupError(
                f"CAMPAIGN_TRUSTED_HOSTS must list names like example.org, but it has {name!r}."
            )
    return names


def _trusted_proxies() -> tuple[str, ...]:
    proxies = _listed("CAMPAIGN_TRUSTED_PROXIES")
    for proxy in proxies:
        try:
            ip_network(proxy)
        except ValueError:
            raise SetupError(
                "CAMPAIGN_TRUSTED_PROXIES must list addresses like 10.0.0.5 or networks like "
                f"10.0.0.0/24, but it has {proxy!r}."
            ) from None
    return proxies or THIS_COMPUTER


def _limit(name: str, usual: int) -> int:
    digits = _setting(name) or str(usual)
    if not re.fullmatch("[0-9]{1,9}", digits):
        raise SetupError(f"{name} must be a whole number, or 0 for no limit, but it is {digits!r}.")
    return int(digits)
