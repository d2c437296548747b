"""Where a move can end, and how far apart squares are."""

from collections.abc import Mapping
from functools import cache

from campaign.rules.hunt.board import CITIES, NEIGHBOURS, Mode

Path = tuple[str, ...]
"""Every square of a move, from the one that it leaves to the one where it ends."""


@cache
def paths(origin: str, mode: Mode, steps: int, cities_halt: bool) -> Mapping[str, Path]:
    """The shortest path to each square on which a move of so many steps can end."""
    passes_cities = mode is Mode.LAND and not cities_halt
    found: dict[str, Path] = {}
    under_way: list[Path] = [(origin,)]
    for taken in range(1, steps + 1):
        longer = [
            (*path, square)
            for path in under_way
            for square in NEIGHBOURS[mode].get(path[-1], ())
            if square not in path
        ]
        for path in longer:
            if taken == steps or path[-1] in CITIES:
                found.setdefault(path[-1], path)
        under_way = [path for path in longer if passes_cities or path[-1] not in CITIES]
    return found


@cache
def distances(origin: str, *modes: Mode) -> Mapping[str, int]:
    """The steps to every square that these modes reach, nearest first."""
    found = {origin: 0}
    queue = [origin]
    for square in queue:
        for mode in modes:
            for neighbour in NEIGHBOURS[mode].get(square, ()):
                if neighbour not in found:
                    found[neighbour] = found[square] + 1
                    queue.append(neighbour)
    return found
