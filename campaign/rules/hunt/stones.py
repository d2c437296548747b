"""The thirty stones."""

from collections.abc import Mapping
from enum import StrEnum


class Stone(StrEnum):
    STAR = "star"
    RED = "red"
    GREEN = "green"
    YELLOW = "yellow"
    ROBBER = "robber"
    HORSESHOE = "horseshoe"
    BLANK = "blank"


STONES: Mapping[Stone, int] = {
    Stone.STAR: 1,
    Stone.RED: 2,
    Stone.GREEN: 3,
    Stone.YELLOW: 4,
    Stone.ROBBER: 3,
    Stone.HORSESHOE: 5,
    Stone.BLANK: 12,
}
"""How many there are of each. A stone's die counts through those that are left in this order."""
