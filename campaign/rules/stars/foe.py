"""Foes, and the opposition that they bring to a step."""

from collections.abc import Mapping
from dataclasses import dataclass

from campaign.rules.stars.world import Ability, Keyword

STRENGTHS = range(10)


@dataclass(frozen=True)
class Foe:
    id: int
    name: str
    abilities: Mapping[Keyword, Ability]
    numbers: Mapping[Ability, int]

    def against(self, keyword: Keyword) -> int:
        return self.numbers[self.abilities[keyword]]


def _foe(number: int, name: str, **ties: tuple[str, int]) -> Foe:
    return Foe(
        number,
        name,
        {Keyword(keyword): Ability(ability) for keyword, (ability, _) in ties.items()},
        {Ability(ability): strength for ability, strength in ties.values()},
    )


FIRST_FOES = (
    _foe(
        1,
        "The great apes",
        africa=("force", 3),
        numerology=("cleverness", 1),
        art=("wisdom", 0),
        court=("rulership", 0),
    ),
    _foe(
        2,
        "The snake-gods and their cults",
        africa=("force", 1),
        numerology=("wisdom", 2),
        art=("rulership", 0),
        court=("cleverness", 3),
    ),
    _foe(
        3,
        "The Beast Cities",
        africa=("force", 2),
        numerology=("wisdom", 0),
        art=("cleverness", 3),
        court=("rulership", 1),
    ),
    _foe(
        4,
        "The Lost Gods",
        africa=("force", 2),
        numerology=("wisdom", 4),
        art=("cleverness", 3),
        court=("rulership", 2),
    ),
)
