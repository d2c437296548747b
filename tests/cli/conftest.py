import sys
from subprocess import CompletedProcess

import pytest

from campaign.cli import main


@pytest.fixture
def run(instance, monkeypatch, capsys):
    """A command on the tests' instance, in this process, since starting another takes a second."""
    monkeypatch.setenv("CAMPAIGN_INSTANCE", str(instance.config.instance))
    monkeypatch.setenv("CAMPAIGN_DATABASE_URL", instance.config.database_url or "")

    def run(*words):
        monkeypatch.setattr(sys, "argv", ["campaign", *map(str, words)])
        status = 0
        try:
            main()
        except SystemExit as ending:
            status = ending.code
        if isinstance(status, str):  # As Python itself treats it.
            print(status, file=sys.stderr)
            status = 1
        return CompletedProcess(words, status, *capsys.readouterr())

    return run
