"""What using Control risks: marks, more Control, and in the end being cast out."""

from dataclasses import dataclass, replace

from campaign.rules.dice import faces
from campaign.rules.stars.nobleman import Nobleman

CAST_OUT_LEAD = 4


def limit(nobleman: Nobleman) -> int:
    """How many marks raise Control."""
    return max(nobleman.harmony, 1)


def line(nobleman: Nobleman) -> int:
    """The Control at which they are cast out."""
    return nobleman.harmony + CAST_OUT_LEAD


def after_check(nobleman: Nobleman, die: int) -> Nobleman:
    total = die + nobleman.control
    if total >= 9:
        return replace(nobleman, control=nobleman.control + 2)
    marks = nobleman.marks + {6: 1, 7: 1, 8: 2}.get(total, 0)
    if marks >= limit(nobleman):
        return replace(nobleman, control=nobleman.control + 1, marks=0)
    return replace(nobleman, marks=marks)


@dataclass(frozen=True)
class Risk:
    """The percent chances that one use of Control raises it, and that it casts its user out."""

    rises: int
    cast_out: int


def risk(nobleman: Nobleman) -> Risk:
    futures = [after_check(nobleman, die) for die in faces(10)]
    return Risk(
        rises=10 * sum(future.control > nobleman.control for future in futures),
        cast_out=10 * sum(future.control >= line(future) for future in futures),
    )
