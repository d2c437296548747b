"""Exact odds, by reading all 100 pairs of dice on the chart. Every chance is a whole percent."""

from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from itertools import product

from campaign.rules.dice import faces
from campaign.rules.stars import chart


@dataclass(frozen=True)
class Chance:
    steps: int
    harmony: int
    percent: int


@dataclass(frozen=True)
class Odds:
    chances: tuple[Chance, ...]
    """From the worst to the best."""

    @property
    def nearer(self) -> int:
        return sum(chance.percent for chance in self.chances if chance.steps < 0)

    @property
    def further(self) -> int:
        return sum(chance.percent for chance in self.chances if chance.steps > 0)

    @property
    def mean_steps(self) -> float:
        return sum(chance.steps * chance.percent for chance in self.chances) / 100


@lru_cache(maxsize=256)
def odds(modifier: int) -> Odds:
    outcomes = (chart.read(own - jungle, modifier) for own, jungle in product(faces(10), repeat=2))
    counts = Counter((outcome.steps, outcome.harmony) for outcome in outcomes)
    chances = (Chance(steps, harmony, count) for (steps, harmony), count in counts.items())
    return Odds(tuple(sorted(chances, key=lambda chance: (chance.harmony, -chance.steps))))
