"""Bringing a database up to the current schema."""

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection

from campaign.config import MIGRATIONS, SetupError
from campaign.store import (  # noqa: F401 - the tables  # noqa: F401  # noqa: F401
    accounts,
    campaigns,
    chronicle,
    codex,
    games,
    hunts,
    jobs,
    ledger,
    pictures,
    post,
    prose,
    search,
    sessions,
    talk,
)
from campaign.store.database import Database
from campaign.store.row import Row

metadata = Row.metadata


def is_modelled(name: str | None, kind: str, _parents: object) -> bool:
    """For Alembic's comparisons: the full-text index and its own tables have no models."""
    return not (kind == "table" and str(name).startswith(search.INDEX))


def alembic_config(connection: Connection) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    return config


def migrate(database: Database) -> None:
    with database.writing() as session:
        config = alembic_config(session.connection())
        current = MigrationContext.configure(session.connection()).get_current_revision()
        known = {script.revision for script in ScriptDirectory.from_config(config).walk_revisions()}
        if current and current not in known:
            raise SetupError(f"{database.file} comes from a newer release: upgrade this one.")
        command.upgrade(config, "head")
