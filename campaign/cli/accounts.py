"""`campaign reset-password`"""

from pathlib import Path

import click

from campaign.cli import options
from campaign.config import Config


@click.command()
@click.argument("name")
@options.instance
def reset_password(name: str, folder: Path | None) -> None:
    """Print a one-time link with which NAME can choose a new password."""
    from campaign.services import links
    from campaign.services.instance import Instance

    config = Config.from_environment(folder)
    token = links.issue_reset(Instance.open_existing(config), name)
    click.echo(f"Send this link to {name}. It works once, within two days:", err=True)
    click.echo(f"{config.public_url or config.last_address()}/reset/{token}")
