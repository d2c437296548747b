"""What using Control risks: marks, more Control, and in the end being cast out."""

from collections.abc import Sequence
from dataclasses import dataclass

from campaign.rules.dice import faces
from campaign.rules.frozen import replace
from campaign.rules.stars.nobleman import Nobleman, Standing
from campaign.rules.stars.world import Keyword

MARKS_FOR_CHECK = {6: 1, 7: 1, 8: 2}
SURGE = 9
"""A check of this much adds 2 to Control at once."""


def reckoned(nobleman: Nobleman) -> Nobleman:
    """With marks that have reached their limit turned into Control."""
    if nobleman.marks < nobleman.limit:
        return nobleman
    return replace(nobleman, control=nobleman.control + 1, marks=0)


def halving(nobleman: Nobleman, keyword: Keyword | None) -> int:
    """The marks that a use of Control brings even before its check."""
    return (nobleman.limit - nobleman.marks) // 2 if nobleman.ties_harmony_to(keyword) else 0


def after_use(nobleman: Nobleman, keyword: Keyword | None, die: int) -> Nobleman:
    check, marks = die + nobleman.control, nobleman.marks + halving(nobleman, keyword)
    if check >= SURGE:
        return replace(nobleman, control=nobleman.control + 2, marks=marks)
    return reckoned(replace(nobleman, marks=marks + MARKS_FOR_CHECK.get(check, 0)))


def futures(nobleman: Nobleman, keyword: Keyword | None) -> list[Nobleman]:
    """What each face of the check's die would make of them."""
    return [after_use(nobleman, keyword, die) for die in faces(10)]


@dataclass(frozen=True)
class Risk:
    """Exact chances, in percent."""

    rises: float
    """That Control rises."""
    cast_out: float
    death: float

    @classmethod
    def among(cls, before: Nobleman, weighted: Sequence[tuple[int, Nobleman]]) -> "Risk":
        whole = sum(weight for weight, _ in weighted)
        fates = [(weight, after.fate) for weight, after in weighted]
        return cls(
            100 * sum(weight for weight, each in weighted if each.control > before.control) / whole,
            100 * sum(weight for weight, fate in fates if fate is Standing.JUNGLE) / whole,
            100 * sum(weight for weight, fate in fates if fate is Standing.DEAD) / whole,
        )


def risk(nobleman: Nobleman, keyword: Keyword | None = None) -> Risk:
    """Of one use of Control that comes with no roll of their own."""
    return Risk.among(nobleman, [(1, future) for future in futures(nobleman, keyword)])
