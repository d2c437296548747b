"""One running installation: its folder, its database, its dice and its herald."""

import secrets
import threading
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

from sqlalchemy.exc import DatabaseError

from campaign.config import Config, SetupError
from campaign.rules.dice import Dice
from campaign.services.dice import RandomDice
from campaign.services.forecasts import Forecaster
from campaign.services.herald import Herald
from campaign.services.post.discord import Discord
from campaign.store.database import Database
from campaign.store.jobs import Lane
from campaign.store.schema import migrate


@dataclass
class Instance:
    config: Config
    database: Database
    secret_key: str
    dice: Dice = field(default_factory=RandomDice)
    herald: Herald = field(default_factory=Herald)
    bells: dict[Lane, threading.Event] = field(
        default_factory=lambda: {lane: threading.Event() for lane in Lane}
    )
    """Rung when a lane has a new job."""
    discord: Discord = field(default_factory=Discord)
    forecaster: Forecaster = field(default_factory=Forecaster)

    @classmethod
    def open(cls, config: Config) -> Self:
        """Create whatever is missing, and migrate the database."""
        folder = config.instance
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            config.database_file.touch(mode=0o600)
            database = Database(config.database_file)
            migrate(database)
            with database.writing():  # For its lock: two first starts must agree on one key.
                key = _secret_key(folder / "secret_key")
        except OSError as error:
            raise SetupError(f"Can't keep data in {folder}: {error.strerror}.") from error
        except DatabaseError as error:
            raise SetupError(f"Can't open the database in {folder}: {error.orig}.") from error
        return cls(config, database, key)


def _secret_key(file: Path) -> str:
    file.touch(mode=0o600)
    if not file.read_text().strip():
        file.write_text(secrets.token_hex(32))
    return file.read_text().strip()
