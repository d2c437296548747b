"""What the chart is drawn from: the board's network, and layout.toml, which places it."""

import json
import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

WIDTH, HEIGHT = 1100, 1030


@cache
def network() -> Any:
    return json.loads((files("campaign.rules") / "hunt/board.json").read_text(encoding="utf-8"))


@cache
def layout() -> Any:
    return tomllib.loads((files(__package__) / "layout.toml").read_text(encoding="utf-8"))
