"""What can happen in a campaign. Class and field names are stored in the chronicle: keep them."""

from dataclasses import dataclass
from enum import StrEnum

from campaign.rules.game import Event
from campaign.rules.stars.chart import Outcome, Terms
from campaign.rules.stars.foe import Foe
from campaign.rules.stars.goal import Goal
from campaign.rules.stars.nobleman import Choices
from campaign.rules.stars.settings import Settings
from campaign.rules.stars.world import Ability, Keyword, Score


@dataclass(frozen=True)
class NoblemanJoined(Event):
    nobleman: int
    choices: Choices


@dataclass(frozen=True)
class ChoicesRevised(Event):
    nobleman: int
    before: Choices
    after: Choices


@dataclass(frozen=True)
class SettingsChanged(Event):
    before: Settings
    after: Settings


@dataclass(frozen=True)
class GoalLeftOpen(Event):
    """The goal die showed 0."""

    nobleman: int


@dataclass(frozen=True)
class GoalTaken(Event):
    nobleman: int
    quest: int
    goal: Goal
    die: int
    steps: int


@dataclass(frozen=True)
class QuestAbandoned(Event):
    nobleman: int
    quest: int


@dataclass(frozen=True)
class GoalAchieved(Event):
    nobleman: int
    quest: int
    goal: Goal


@dataclass(frozen=True)
class OppositionNamed(Event):
    nobleman: int | None
    quest: int
    step: int
    foe: Foe | None
    strength: int


@dataclass(frozen=True)
class StepSet(Event):
    nobleman: int
    quest: int
    step: int
    keyword: Keyword
    die: int | None


@dataclass(frozen=True)
class StepSkipped(Event):
    quest: int
    step: int


@dataclass(frozen=True)
class Rolled(Event):
    nobleman: int
    quest: int
    step: int
    keyword: Keyword
    ability: Ability
    own_die: int
    jungle_die: int
    terms: Terms
    boost: Score | None
    outcome: Outcome
    steps_left: int
    harmony: int
    """After the roll."""

    @property
    def total(self) -> int:
        return self.own_die - self.jungle_die + self.terms.modifier


@dataclass(frozen=True)
class PassOpened(Event):
    number: int


class RoundEnd(StrEnum):
    ALL_CLOSED = "all-closed"
    LAST_PASS = "last-pass"
    GM = "gm"


@dataclass(frozen=True)
class RoundEnded(Event):
    number: int
    cause: RoundEnd


@dataclass(frozen=True)
class BonusGained(Event):
    nobleman: int
    quest: int
    trait: Ability | Score
    value: int


@dataclass(frozen=True)
class GloryTaken(Event):
    nobleman: int
    ability: Ability
    value: int


@dataclass(frozen=True)
class RoundBegan(Event):
    number: int
