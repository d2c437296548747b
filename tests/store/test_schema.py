import sqlite3

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext

from campaign.config import Config, SetupError
from campaign.services.instance import Instance
from campaign.store.schema import is_modelled, metadata


def test_the_migrations_build_exactly_the_models(instance):
    with instance.database.reading() as session:
        context = MigrationContext.configure(
            session.connection(), opts={"include_name": is_modelled}
        )
        assert compare_metadata(context, metadata) == []


@pytest.mark.parametrize(
    ("pragma", "value"), [("journal_mode", "wal"), ("synchronous", 2), ("foreign_keys", 1)]
)
def test_sqlite_is_set_up_to_lose_nothing(instance, pragma, value):
    with instance.database.reading() as session:
        assert session.connection().exec_driver_sql(f"PRAGMA {pragma}").scalar() == value


def test_a_database_from_a_newer_release_is_refused(instance):
    with sqlite3.connect(instance.config.database_file) as connection:
        connection.execute("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(SetupError, match="newer release"):
        Instance.open(instance.config)


def test_the_first_start_makes_a_private_key_and_later_ones_keep_it(tmp_path):
    config = Config(tmp_path / "new" / "100% odd?")
    key = Instance.open(config).secret_key
    assert len(key) == 64
    assert Instance.open(config).secret_key == key
    assert (config.instance / "secret_key").stat().st_mode & 0o077 == 0
