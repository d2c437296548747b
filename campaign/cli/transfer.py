"""`campaign export` and `campaign import`"""

from contextlib import closing
from pathlib import Path

import click

from campaign.cli import options
from campaign.config import Config
from campaign.services.errors import Invalid
from campaign.services.transfer.unpacking import Unpacked, unpack


@click.command("export")
@options.file
@click.option("--campaign", "campaign_id", metavar="ID", help="Which, if there are several.")
@options.instance
def export_campaign(file: Path, campaign_id: str | None, folder: Path | None) -> None:
    """Write one campaign to FILE, with its secrets and pictures.

    If FILE exists, it must be an earlier export, which is replaced.
    """
    from campaign.cli.progress import progress
    from campaign.services.files import replacing
    from campaign.services.instance import Instance
    from campaign.services.transfer import exporting

    instance = Instance.open_existing(Config.from_environment(folder))
    try:
        _require_replaceable(file)
        with replacing(file) as partial, partial.open("wb") as output:
            written = exporting.for_host(instance, campaign_id, output, progress)
    except OSError as error:
        raise click.ClickException(f"Can't write {file}: {error.strerror}.") from error
    finally:
        instance.database.close()
    click.echo(f"Exported {written.campaign_name} to {click.format_filename(file)}.")
    if written.is_beyond_import:
        click.echo(exporting.BEYOND_IMPORT, err=True)


def _require_replaceable(file: Path) -> None:
    """Lest a slip of the hand cost a backup, or the database itself."""
    from campaign.services.transfer.parts import FORMAT

    if file.is_file():
        with file.open("rb") as existing:
            start = existing.read(100)
        if not start or f'"format": "{FORMAT}"'.encode() in start:
            return
    if file.exists():
        raise click.ClickException(f"An export can't take the place of {file}: name another file.")


@click.command("import")
@options.file
@click.option("--gm", metavar="NAME", help="Whose campaign it is, if there are several accounts.")
@options.instance
def import_campaign(file: Path, gm: str | None, folder: Path | None) -> None:
    """Add the campaign that was exported to FILE, as a new one."""
    config = Config.from_environment(folder)
    try:
        with file.open("rb") as given:
            _import(unpack(given), gm, config)
    except OSError as error:
        raise click.ClickException(f"Can't read {file}: {error.strerror}.") from error
    except MemoryError:
        raise click.ClickException(f"There is too little memory to import {file}.") from None
    except Invalid as error:
        raise click.ClickException(str(error)) from error


def _import(unpacked: Unpacked, gm: str | None, config: Config) -> None:
    from campaign.cli.progress import progress
    from campaign.services.instance import Instance
    from campaign.services.transfer import importing, reading

    checked = reading.check(unpacked, progress)
    instance = Instance.open(config)
    with closing(instance.database):
        imported = importing.for_host(instance, checked, gm)
    name, root = checked.archive.campaign.name, config.address()
    click.echo(f"Imported {name} as {imported.campaign_id}, with {imported.gm} as its GM.")
    if imported.reset_token:
        click.echo(f"There was no account here, so {imported.gm} now has one, and is the host.")
        click.echo("Start `campaign serve`, and choose a password within two days at:")
        click.echo(f"{root}/reset/{imported.reset_token}")
    click.echo(f"Invite the players back at {root}/campaigns/{imported.campaign_id}/people")
