"""The fixed things of the world: its cities, the four abilities and the four keywords."""

from collections.abc import Mapping
from enum import StrEnum

BROKEN = -5
"""An ability that damage brings this low kills a nobleman, or overcomes an obstacle."""


class City(StrEnum):
    IRIAEM = "iriaem"
    NIIBIRI = "niibiri"
    CAIAERO = "caiaero"
    SHANADAR = "shanadar"
    RABBULLU = "rabbullu"
    OTUNGA = "otunga"
    SEVENTH = "seventh"


class Ability(StrEnum):
    CLEVERNESS = "cleverness"
    RULERSHIP = "rulership"
    WISDOM = "wisdom"
    FORCE = "force"


class Keyword(StrEnum):
    """In the order of the d4's faces."""

    AFRICA = "africa"
    NUMEROLOGY = "numerology"
    ART = "art"
    COURT = "court"


class Score(StrEnum):
    HARMONY = "harmony"
    CONTROL = "control"


class Number(StrEnum):
    """The kinds of number that play changes."""

    HARMONY = "harmony"
    CONTROL = "control"
    MARKS = "marks"
    BLESSINGS = "blessings"
    ASCENT = "ascent"
    DECLINE = "decline"
    BONUS = "bonus"
    DAMAGE = "damage"
    STEPS = "steps"
    OBSTACLE_DAMAGE = "obstacle_damage"

    @property
    def allowed(self) -> range:
        return range(-99 if self is Number.HARMONY else 0, 100)


def no_points() -> dict[Ability, int]:
    return dict.fromkeys(Ability, 0)


def is_one_to_one(ties: Mapping[Keyword, Ability]) -> bool:
    return set(ties) == set(Keyword) and set(ties.values()) == set(Ability)
