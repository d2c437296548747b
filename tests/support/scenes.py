"""A scene that many tests begin with is played once, and after that loaded from a copy."""

import sqlite3
from contextlib import closing

from campaign.store.schema import metadata

_SAVED = {}


def play_once(instance, scene, *arguments):
    """Leave the database as `scene` first left it, and return what it returned then."""
    key = (instance.database, scene)
    if key in _SAVED:
        _SAVED[key][1]()
    else:
        result = scene(*arguments)
        save = _save_postgresql if instance.config.database_url else _save_sqlite
        _SAVED[key] = result, save(instance.database)
    return _SAVED[key][0]


def _save_sqlite(database):
    copy = sqlite3.connect(":memory:")
    with closing(sqlite3.connect(database.file)) as live:
        live.backup(copy)

    def load():
        with closing(sqlite3.connect(database.file)) as live:
            copy.backup(live)

    return load


def _save_postgresql(database):
    schema = f"scene_{len(_SAVED)}"
    saving, emptying, filling = [f"CREATE SCHEMA {schema}"], [], []
    for table in metadata.sorted_tables:
        name, columns = table.name, ", ".join(f'"{column.name}"' for column in table.c)
        saving.append(f'CREATE TABLE {schema}."{name}" AS SELECT {columns} FROM "{name}"')
        emptying.insert(0, f'DELETE FROM "{name}"')
        filling.append(f'INSERT INTO "{name}" ({columns}) TABLE {schema}."{name}"')

    def run(statements):
        with database.writing() as session:
            session.connection().exec_driver_sql("; ".join(statements))

    run(saving)
    return lambda: run([*emptying, *filling])
