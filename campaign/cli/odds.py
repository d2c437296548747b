"""`campaign odds`"""

import json

import click
from rich import box
from rich.console import Console
from rich.table import Column, Table

from campaign.cli import options
from campaign.rules.stars import odds as exact
from campaign.rules.stars.chart import Reading, Terms


@click.command()
@click.option("--bonus", type=int, default=0, help="Everything added on the nobleman's side.")
@click.option("--opposition", type=options.Number(0), default=0, help="The Jungle's side.")
@options.reading
@options.as_json
def odds(bonus: int, opposition: int, reading: Reading, as_json: bool) -> None:
    """Print the exact odds of a roll."""
    found = exact.odds(Terms(reading.centring, bonus, opposition=opposition).modifier)
    if as_json:
        outcomes = [
            {"steps": chance.steps, "harmony": chance.harmony, "chance": chance.percent / 100}
            for chance in found.chances
        ]
        click.echo(json.dumps({"outcomes": outcomes}))
        return
    columns = (Column(title, justify="right") for title in ("Steps to go", "Harmony", "Chance"))
    table = Table(*columns, box=box.SIMPLE_HEAD)
    for chance in found.chances:
        changes = (f"{change:+}" if change else "0" for change in (chance.steps, chance.harmony))
        table.add_row(*changes, f"{chance.percent}%")
    Console().print(table)
    click.echo(
        f"{found.nearer}% to advance. Mean change in the steps to go: {found.mean_steps:+.2f}."
    )
