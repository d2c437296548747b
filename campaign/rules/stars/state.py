"""The whole rule state of a campaign."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from campaign.rules.game import Actor, Record, Refused
from campaign.rules.stars.foe import FIRST_FOES, Foe
from campaign.rules.stars.goal import Goal
from campaign.rules.stars.nobleman import Nobleman
from campaign.rules.stars.quest import Quest, Step
from campaign.rules.stars.settings import Settings


@dataclass(frozen=True)
class Achievement:
    """A goal achieved in this round, whose bonus waits for the round's end."""

    nobleman: int
    goal: Goal
    quest: int
    pass_number: int


@dataclass(frozen=True)
class State(Record):
    settings: Settings
    round: int = 1
    pass_number: int = 1
    noblemen: Mapping[int, Nobleman] = field(default_factory=dict)
    quests: Mapping[int, Quest] = field(default_factory=dict)
    """A closed quest stays on the table until its owner takes another goal."""
    foes: Mapping[int, Foe] = field(default_factory=lambda: {foe.id: foe for foe in FIRST_FOES})
    achievements: tuple[Achievement, ...] = ()
    glory: int | None = None
    """Between two rounds: who has yet to choose what their glory raises."""
    counts: Mapping[str, int] = field(default_factory=dict)
    """How many of each thing there have been, from which new ones get their ids."""

    def nobleman(self, actor: Actor) -> Nobleman:
        if isinstance(actor, int) and actor in self.noblemen:
            return self.noblemen[actor]
        raise Refused("Only a nobleman of this campaign can do that.")

    def open_quests(self) -> list[Quest]:
        return [quest for quest in self.quests.values() if quest.is_open]

    def steps(self) -> Iterator[tuple[Quest, Step]]:
        """The steps under way."""
        return ((quest, quest.step) for quest in self.quests.values() if quest.step)

    def step(self, step_id: int) -> tuple[Quest, Step]:
        """The step that a move answers, if it can be answered now."""
        for quest, step in self.steps():
            if step.id == step_id:
                self.require_round(self.round)
                return quest, step
        if not 0 < step_id <= self.counts.get("step", 0):
            raise Refused("There is no such step.")
        raise Refused("That step is already over.", decision=step_id)

    def needs_goal(self, nobleman: Nobleman) -> bool:
        return nobleman.goal_round < self.round

    def require_round(self, number: int) -> None:
        if number != self.round:
            raise Refused(f"The table has moved on to round {self.round}.")
        if self.glory is not None:
            raise Refused(f"Round {number} is over. The next begins once its glory is chosen.")
