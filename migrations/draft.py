"""Draft the migration that the models need: python migrations/draft.py "What it does." """

import sys
import tempfile
from pathlib import Path

from alembic import command

from campaign.config import MIGRATIONS
from campaign.store.database import Database
from campaign.store.schema import alembic_config, migrate


def draft(message: str) -> None:
    number = len(list(MIGRATIONS.glob("versions/*.py"))) + 1
    with tempfile.TemporaryDirectory() as scratch:
        database = Database(Path(scratch, "draft.sqlite3"))
        migrate(database)
        with database.writing() as session:
            config = alembic_config(session.connection())
            command.revision(config, message, autogenerate=True, rev_id=f"{number:04}")
        database.close()


if __name__ == "__main__":
    draft(sys.argv[1])
