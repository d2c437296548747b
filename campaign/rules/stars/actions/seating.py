"""A nobleman comes to the table."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Self

from campaign.rules.game import Actor, Refused, Role
from campaign.rules.stars import events
from campaign.rules.stars.nobleman import Choices, Nobleman
from campaign.rules.stars.play import Action, Play
from campaign.rules.stars.state import State
from campaign.rules.stars.world import Ability, City, Keyword

SEATS = 12
USUAL_CHOICES = Choices(City.SHANADAR, dict(zip(Keyword, Ability, strict=True)), harmony=3)


@dataclass(frozen=True)
class Join(Action):
    choices: Choices

    @classmethod
    def candidates(cls, state: State, actor: Actor) -> Iterator[Self]:
        yield cls(USUAL_CHOICES)

    def check(self, state: State, actor: Actor) -> None:
        if actor is not Role.NEWCOMER:
            raise Refused("Only a newcomer can join the table.")
        if len(state.noblemen) >= SEATS:
            raise Refused(f"The table is full: it seats {SEATS} noblemen.")
        self.choices.check()

    def perform(self, play: Play, actor: Actor) -> None:
        choices = self.choices
        nobleman = Nobleman(play.count("nobleman"), choices, choices.harmony, choices.control)
        play.put(nobleman)
        play.tell(events.NoblemanJoined(nobleman.id, choices))


@dataclass(frozen=True)
class Revise(Action):
    choices: Choices

    @classmethod
    def candidates(cls, state: State, actor: Actor) -> Iterator[Self]:
        if isinstance(actor, int):
            yield cls(state.nobleman(actor).choices)

    def check(self, state: State, actor: Actor) -> None:
        if state.nobleman(actor).has_begun:
            raise Refused("These choices were fixed when the nobleman first took a goal.")
        self.choices.check()

    def perform(self, play: Play, actor: Actor) -> None:
        nobleman, after = play.state.nobleman(actor), self.choices
        if after != nobleman.choices:
            play.put(replace(nobleman, choices=after, harmony=after.harmony, control=after.control))
            play.tell(events.ChoicesRevised(nobleman.id, nobleman.choices, after))
