"""A scene that many tests begin with is played once, and after that loaded from memory."""

import sqlite3
from contextlib import closing

_SAVED = {}


def play_once(instance, scene, *arguments):
    """Leave the database as `scene` first left it, and return what it returned then."""
    with closing(sqlite3.connect(instance.database.file)) as database:
        if scene in _SAVED:
            _SAVED[scene][0].backup(database)
        else:
            _SAVED[scene] = sqlite3.connect(":memory:"), scene(*arguments)
            database.backup(_SAVED[scene][0])
    return _SAVED[scene][1]
