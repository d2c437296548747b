"""Taking a goal, giving it up, and the glory of reaching one first."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Self

from campaign.rules.game import Actor, Refused
from campaign.rules.stars import events, rounds
from campaign.rules.stars.goal import GOAL_TABLE, Goal
from campaign.rules.stars.nobleman import Nobleman
from campaign.rules.stars.play import Action, Play
from campaign.rules.stars.quest import Contender, Quest, Step
from campaign.rules.stars.state import State
from campaign.rules.stars.world import Ability


@dataclass(frozen=True)
class RollGoal(Action):
    round: int
    awaited = True

    @classmethod
    def candidates(cls, state: State, actor: Actor) -> Iterator[Self]:
        yield cls(state.round)

    def check(self, state: State, actor: Actor) -> None:
        if _seeker(state, actor, self.round).choosing_goal:
            raise Refused("The die has been rolled, and showed 0: choose any goal.")

    def perform(self, play: Play, actor: Actor) -> None:
        nobleman = play.state.nobleman(actor)
        die = play.dice.roll(10, actor, "goal")
        if die in GOAL_TABLE:
            _take(play, nobleman, GOAL_TABLE[die], die)
        else:
            play.put(replace(nobleman, choosing_goal=True))
            play.tell(events.GoalLeftOpen(nobleman.id))


@dataclass(frozen=True)
class ChooseGoal(Action):
    round: int
    goal: Goal
    awaited = True

    @classmethod
    def candidates(cls, state: State, actor: Actor) -> Iterator[Self]:
        return (cls(state.round, goal) for goal in Goal)

    def check(self, state: State, actor: Actor) -> None:
        if not _seeker(state, actor, self.round).choosing_goal:
            raise Refused("A goal can be chosen only after rolling a 0.")

    def perform(self, play: Play, actor: Actor) -> None:
        _take(play, play.state.nobleman(actor), self.goal, die=0)


def _seeker(state: State, actor: Actor, round_number: int) -> Nobleman:
    nobleman = state.nobleman(actor)
    state.require_round(round_number)
    if not state.needs_goal(nobleman):
        raise Refused("This nobleman has already taken a goal for this round.")
    return nobleman


def _take(play: Play, nobleman: Nobleman, goal: Goal, die: int) -> None:
    kept = {
        quest.id: quest
        for quest in play.state.quests.values()
        if quest.is_open or quest.owner != nobleman.id
    }
    play.state = replace(play.state, quests=kept)
    steps = max(nobleman.harmony, 1)
    owner = Contender(nobleman.id, start=steps, steps=steps)
    quest = Quest(play.count("quest"), nobleman.id, goal, (owner,), Step(play.count("step")))
    play.put(quest)
    play.put(replace(nobleman, goal_round=play.state.round, choosing_goal=False))
    play.tell(events.GoalTaken(nobleman.id, quest.id, goal, die, steps))


@dataclass(frozen=True)
class Abandon(Action):
    quest: int

    @classmethod
    def candidates(cls, state: State, actor: Actor) -> Iterator[Self]:
        return (cls(quest.id) for quest in state.open_quests())

    def check(self, state: State, actor: Actor) -> None:
        nobleman = state.nobleman(actor)
        quest = state.quests.get(self.quest)
        if not (quest and quest.is_open and quest.has(nobleman.id)):
            raise Refused("This nobleman is no longer pursuing that goal.")
        state.require_round(state.round)
        if quest.step and nobleman.id in quest.step.to_roll:
            raise Refused("The step is set, so the roll has to come first.", quest.step.id)

    def perform(self, play: Play, actor: Actor) -> None:
        nobleman = play.state.nobleman(actor)
        play.put(replace(play.state.quests[self.quest], contenders=(), step=None))
        play.tell(events.QuestAbandoned(nobleman.id, self.quest))


@dataclass(frozen=True)
class TakeGlory(Action):
    round: int
    ability: Ability
    awaited = True

    @classmethod
    def candidates(cls, state: State, actor: Actor) -> Iterator[Self]:
        return (cls(state.round, ability) for ability in Ability)

    def check(self, state: State, actor: Actor) -> None:
        if self.round != state.round:
            raise Refused(f"That glory has been chosen, and round {state.round} has begun.")
        if state.glory != actor:
            raise Refused("Glory goes to the first to achieve a goal, when the round ends.")

    def perform(self, play: Play, actor: Actor) -> None:
        nobleman = play.state.nobleman(actor).plus(self.ability, 1)
        play.put(nobleman)
        play.tell(events.GloryTaken(nobleman.id, self.ability, nobleman.number(self.ability)))
        rounds.begin_round(play)
