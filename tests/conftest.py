import gc
import os
import shutil
from datetime import timedelta

import pytest
from jinja2 import FileSystemBytecodeCache

from campaign.app import build_app
from campaign.config import Config
from campaign.services import forecasts
from campaign.services.dice import ScriptedDice
from campaign.services.hunts import turns
from campaign.services.instance import Instance
from campaign.services.post.discord import Discord

pytest.register_assert_rewrite("tests.support")

from tests.support.group import Group  # noqa: E402
from tests.support.post import standing_in  # noqa: E402
from tests.support.serving import served  # noqa: E402


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """In CI a skip is a failure: everything that the tests need is installed there."""
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"Skipped in CI: {report.longrepr}"
    return report


@pytest.fixture(autouse=True)
def no_settings_from_outside(monkeypatch):
    for name in ("CAMPAIGN_PUBLIC_URL", "CAMPAIGN_INSTANCE"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture(autouse=True)
def no_waiting(monkeypatch):
    """Bots move at once, and a forecast rests on one campaign."""
    monkeypatch.setattr(turns, "BOT_PACE", timedelta(0))
    monkeypatch.setattr(forecasts, "SECONDS", 0)


@pytest.fixture(scope="session")
def migrated(tmp_path_factory):
    """An instance, and a copy of its folder to start each test from.

    Tests share its engine, because compiling SQL anew takes a short test a third of its time.
    """
    first = Instance.open(Config(tmp_path_factory.mktemp("instance")))
    first.database.close()
    gc.freeze()  # Spare the collector the imported modules.
    return first, shutil.copytree(first.config.instance, tmp_path_factory.mktemp("new") / "copy")


@pytest.fixture
def settings():
    """Arguments for `Config`. Parametrise this to run with others."""
    return {}


@pytest.fixture
def dice():
    return ScriptedDice()


@pytest.fixture
def instance(migrated, dice, settings):
    first, as_new = migrated
    shutil.rmtree(first.config.instance)
    folder = shutil.copytree(as_new, first.config.instance)
    instance = Instance(Config(folder, **settings), first.database, first.secret_key, dice)
    instance.discord = Discord(connect=lambda: pytest.fail("It tried to reach Discord."))
    yield instance
    instance.database.close()


@pytest.fixture(scope="session")
def compiled_templates(tmp_path_factory):
    return FileSystemBytecodeCache(str(tmp_path_factory.mktemp("templates")))


@pytest.fixture
def app(instance, compiled_templates):
    app = build_app(instance)
    app.testing = True
    app.jinja_env.bytecode_cache = compiled_templates
    return app


@pytest.fixture
def group(app, instance):
    return Group(app, instance)


@pytest.fixture
def channel(instance):
    """What stands in for Discord."""
    with standing_in(instance) as stand_in:
        yield stand_in


@pytest.fixture
def server(app, instance):
    """The URL of the real server, on a thread."""
    with served(app, instance) as url:
        yield url
