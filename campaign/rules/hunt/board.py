"""The board: its squares, and the routes that join them.

A city or a junction has the id that `board.json` gives it. A dot is named for its row there and
its number along it, as in `land.tangier.tunis.2`. Ids are stored with games: keep them.
"""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from importlib.resources import files
from itertools import pairwise


class Mode(StrEnum):
    LAND = "land"
    SEA = "sea"
    AIR = "air"


@dataclass(frozen=True)
class City:
    id: str
    name: str
    start: bool = False
    island: bool = False


_BOARD = json.loads(files(__package__).joinpath("board.json").read_text(encoding="utf-8"))


def _routes(mode: Mode) -> list[list[str]]:
    """Each route as its squares, from end to end."""
    if mode is Mode.AIR:
        return list(_BOARD[mode])
    return [
        [start, *(f"{mode}.{start}.{end}.{n}" for n in range(1, steps)), end]
        for start, end, steps in _BOARD[mode]
    ]


ROUTES = {mode: _routes(mode) for mode in Mode}


def _neighbours(mode: Mode) -> dict[str, tuple[str, ...]]:
    found: dict[str, tuple[str, ...]] = {}
    for route in ROUTES[mode]:
        for one, other in pairwise(route):
            found[one] = (*found.get(one, ()), other)
            found[other] = (*found.get(other, ()), one)
    return found


def _ringed_dots() -> dict[str, str]:
    return {
        route[ring["steps"]]: ring["id"]
        for ring in _BOARD["ringed_dots"]
        for row in ROUTES[Mode(ring["mode"])]
        for route in (row, row[::-1])
        if (route[0], route[-1]) == (ring["from"], ring["towards"])
    }


CITIES: Mapping[str, City] = {city["id"]: City(**city) for city in _BOARD["cities"]}
NEIGHBOURS: Mapping[Mode, Mapping[str, tuple[str, ...]]] = {
    mode: _neighbours(mode) for mode in Mode
}
"""For each mode, the squares that it serves and those one step from each."""
SQUARES = tuple({**NEIGHBOURS[Mode.LAND], **NEIGHBOURS[Mode.SEA]})
JUNCTIONS = frozenset(junction["id"] for junction in _BOARD["junctions"])
RINGS: Mapping[str, str] = _ringed_dots()
"""The name of each ringed dot, by its square."""

HOMES = tuple(city.id for city in CITIES.values() if city.start)
STONE_CITIES = tuple(city.id for city in CITIES.values() if not city.start)
ISLANDS = frozenset(city.id for city in CITIES.values() if city.island)

CAPE_TOWN = "cape_town"
GOLD_COAST = "gold_coast"
SLAVE_COAST = "slave_coast"
ST_HELENA = "st_helena"
