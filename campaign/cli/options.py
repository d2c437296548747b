"""The options that several commands share."""

from pathlib import Path

import click

from campaign.rules.stars.chart import Reading

instance = click.option(
    "--instance",
    "folder",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="The folder that holds the data.",
)
host = click.option(
    "--host",
    default="127.0.0.1",
    show_default=True,
    help="The address to listen on. 0.0.0.0 lets phones on your network in.",
)
port = click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8000,
    show_default=True,
    help="The port to listen on. 0 takes any free one.",
)
reading = click.option(
    "--reading",
    type=click.Choice([reading.value for reading in Reading]),
    default=Reading.CENTRED.value,
    show_default=True,
    callback=lambda _context, _option, value: Reading(value),
    help="How the dice are read on the chart.",
)
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
seed = click.option("--seed", type=int, help="Roll the same dice on every run.")
