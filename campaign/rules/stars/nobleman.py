"""A nobleman's choices and numbers. The name and the other prose are no business of the rules."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from campaign.rules.game import Refused
from campaign.rules.stars.world import Ability, City, Keyword, Score

POINTS = 5
STARTING_HARMONIES = range(1, POINTS)


@dataclass(frozen=True)
class Choices:
    """What a player decides at creation."""

    city: City
    abilities: Mapping[Keyword, Ability]
    harmony: int
    harmony_keyword: Keyword | None = None
    control_keyword: Keyword | None = None

    @property
    def control(self) -> int:
        return POINTS - self.harmony

    def faults(self) -> dict[str, str]:
        """What is wrong with these choices, by field."""
        faults = {}
        if set(self.abilities) != set(Keyword) or set(self.abilities.values()) != set(Ability):
            faults["abilities"] = "Give each keyword a different ability."
        if self.harmony not in STARTING_HARMONIES:
            faults["harmony"] = f"Harmony and Control share {POINTS} points, at least 1 each."
        if self.harmony_keyword and self.harmony_keyword == self.control_keyword:
            faults["control_keyword"] = "Harmony and Control can't be tied to the same keyword."
        return faults

    def check(self) -> None:
        if faults := self.faults():
            raise Refused(" ".join(faults.values()))


@dataclass(frozen=True)
class Nobleman:
    id: int
    """Also the seat order."""
    choices: Choices
    harmony: int
    control: int
    bonuses: Mapping[Ability, int] = field(default_factory=lambda: dict.fromkeys(Ability, 0))
    marks: int = 0
    goal_round: int = 0
    """The latest round in which they had a goal."""
    choosing_goal: bool = False
    last_narrated: int = 0
    """How many steps had been set when they last set one."""

    @property
    def gain(self) -> int:
        return sum(self.bonuses.values())

    @property
    def has_begun(self) -> bool:
        return self.goal_round > 0 or self.choosing_goal

    def ability_for(self, keyword: Keyword) -> Ability:
        return self.choices.abilities[keyword]

    def number(self, trait: Ability | Score) -> int:
        if isinstance(trait, Ability):
            return self.bonuses[trait]
        return self.harmony if trait is Score.HARMONY else self.control

    def plus(self, trait: Ability | Score, amount: int) -> "Nobleman":
        value = self.number(trait) + amount
        if isinstance(trait, Ability):
            return replace(self, bonuses={**self.bonuses, trait: value})
        if trait is Score.HARMONY:
            return replace(self, harmony=value)
        return replace(self, control=value)
