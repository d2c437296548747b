import re
from importlib.metadata import version

import click
import pytest
from click.testing import CliRunner

from campaign.cli import commands
from tests.support.manual import ROOT


def run(*words):
    return CliRunner().invoke(commands, map(str, words), catch_exceptions=False)


def test_the_manual_lists_every_command_with_its_options():
    manual = (ROOT / "docs/command-line.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| `([a-z][a-z-]*)([^`]*)` \|", manual, re.MULTILINE)
    listed = {name: set(re.findall(r"--[a-z]+", rest)) for name, rest in rows}
    assert listed == {
        name: {each.opts[0] for each in command.params} - {"file", "name", "--instance"}
        for name, command in commands.commands.items()
    }


def test_the_version_is_that_of_the_package():
    assert run("--version").stdout.strip() == version("stars-over-africa")


@pytest.mark.parametrize("option", ["--host", "--instance"])
def test_an_empty_address_or_folder_is_refused(option):
    with pytest.raises(click.BadParameter, match="empty"):
        commands.commands["serve"].make_context("serve", [option, ""])


def test_an_export_replaces_an_earlier_export_and_nothing_else(
    group, instance, tmp_path, monkeypatch
):
    monkeypatch.setenv("CAMPAIGN_INSTANCE", str(instance.config.instance))
    monkeypatch.setenv("CAMPAIGN_DATABASE_URL", instance.config.database_url or "")
    export, notes = tmp_path / "comet.json", tmp_path / "notes.json"
    notes.write_text('{"next": "the apes"}')
    assert [run("export", file).exit_code for file in (export, export, notes)] == [0, 0, 1]
    assert notes.read_text() == '{"next": "the apes"}'
