"""What only the GM can do."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Self

from campaign.rules.game import Actor, Refused
from campaign.rules.stars import events, rounds
from campaign.rules.stars.play import Action, Play, require_gm
from campaign.rules.stars.settings import Settings
from campaign.rules.stars.state import State


@dataclass(frozen=True)
class SkipStep(Action):
    """Let a quest sit this pass out."""

    step: int

    @classmethod
    def candidates(cls, state: State, actor: Actor) -> Iterator[Self]:
        return (cls(step.id) for _, step in state.steps())

    def check(self, state: State, actor: Actor) -> None:
        require_gm(actor)
        state.step(self.step)

    def perform(self, play: Play, actor: Actor) -> None:
        quest, step = play.state.step(self.step)
        play.put(replace(quest, step=None))
        play.tell(events.StepSkipped(quest.id, step.id))


@dataclass(frozen=True)
class EndRound(Action):
    round: int

    @classmethod
    def candidates(cls, state: State, actor: Actor) -> Iterator[Self]:
        yield cls(state.round)

    def check(self, state: State, actor: Actor) -> None:
        require_gm(actor)
        state.require_round(self.round)
        if all(state.needs_goal(nobleman) for nobleman in state.noblemen.values()):
            raise Refused("Nobody has taken a goal in this round yet.")

    def perform(self, play: Play, actor: Actor) -> None:
        rounds.end_round(play, events.RoundEnd.GM)


@dataclass(frozen=True)
class Configure(Action):
    settings: Settings

    @classmethod
    def candidates(cls, state: State, actor: Actor) -> Iterator[Self]:
        yield cls(state.settings)

    def check(self, state: State, actor: Actor) -> None:
        require_gm(actor)
        self.settings.check()

    def perform(self, play: Play, actor: Actor) -> None:
        if self.settings != play.state.settings:
            play.tell(events.SettingsChanged(play.state.settings, self.settings))
            play.state = replace(play.state, settings=self.settings)
