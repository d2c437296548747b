"""A move in the making, and the shape that every action has."""

from abc import abstractmethod
from dataclasses import dataclass, field, replace

from campaign.rules import game
from campaign.rules.dice import Dice
from campaign.rules.game import Actor, Event, Refused, Role
from campaign.rules.stars.nobleman import Nobleman
from campaign.rules.stars.quest import Quest
from campaign.rules.stars.state import State


@dataclass
class Play:
    """Carries one move from frozen state to frozen state, and collects what happens on the way."""

    state: State
    dice: Dice
    events: list[Event] = field(default_factory=list)

    def put(self, thing: Nobleman | Quest) -> None:
        if isinstance(thing, Nobleman):
            self.state = replace(self.state, noblemen={**self.state.noblemen, thing.id: thing})
        else:
            self.state = replace(self.state, quests={**self.state.quests, thing.id: thing})

    def tell(self, event: Event) -> None:
        self.events.append(event)

    def count(self, thing: str) -> int:
        """Count one more of these, and return its number."""
        number = self.state.counts.get(thing, 0) + 1
        self.state = replace(self.state, counts={**self.state.counts, thing: number})
        return number


class Action(game.Action[State]):
    @abstractmethod
    def perform(self, play: Play, actor: Actor) -> None:
        """Do it, given that `check` has passed."""


def require_gm(actor: Actor) -> None:
    if actor is not Role.GM:
        raise Refused("Only the GM can do that.")
