"""The roll that decides a step."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Self

from campaign.rules.game import Actor, Refused
from campaign.rules.stars import chart, events
from campaign.rules.stars.nobleman import Nobleman
from campaign.rules.stars.play import Action, Play
from campaign.rules.stars.quest import Quest, Step
from campaign.rules.stars.state import Achievement, State
from campaign.rules.stars.world import Keyword, Score


def terms(
    state: State, step: Step, nobleman: Nobleman, keyword: Keyword, boost: Score | None = None
) -> chart.Terms:
    """The sum of a roll but for its dice: for the roll itself, and for its odds beforehand."""
    return chart.Terms(
        centring=state.settings.reading.centring,
        bonus=nobleman.bonuses[nobleman.ability_for(keyword)],
        boost=nobleman.number(boost) if boost else 0,
        opposition=step.opposition(keyword),
    )


@dataclass(frozen=True)
class Roll(Action):
    step: int
    boost: Score | None = None
    awaited = True

    @classmethod
    def candidates(cls, state: State, actor: Actor) -> Iterator[Self]:
        for _, step in state.steps():
            if actor in step.to_roll:
                yield from (cls(step.id, boost) for boost in (None, Score.HARMONY))

    def check(self, state: State, actor: Actor) -> None:
        nobleman = state.nobleman(actor)
        quest, step = state.step(self.step)
        if step.keyword is None:
            raise Refused("The narrator has yet to set this step.")
        if step.to_roll[0] != actor:
            raise Refused("It is someone else's roll.", step.id)
        if self.boost is None:
            return
        if self.boost is not Score.HARMONY:
            raise Refused("Only Harmony can boost a roll.")
        if quest.contender(nobleman.id).boosted:
            raise Refused("The one boost of this quest has been used.")
        if nobleman.harmony <= 0:
            raise Refused("Harmony can boost a roll only while it is above 0.")
        if step.keyword is nobleman.choices.control_keyword:
            raise Refused(f"Harmony can't boost on {step.keyword.title()}, Control's keyword.")

    def perform(self, play: Play, actor: Actor) -> None:
        quest, step = play.state.step(self.step)
        nobleman = play.state.nobleman(actor)
        assert step.keyword
        added = terms(play.state, step, nobleman, step.keyword, self.boost)
        own_die = play.dice.roll(10, actor, "task")
        jungle_die = play.dice.roll(10, actor, "jungle")
        outcome = chart.read(own_die - jungle_die, added.modifier)

        nobleman = nobleman.plus(Score.HARMONY, outcome.harmony)
        before = quest.contender(nobleman.id)
        contender = replace(
            before,
            steps=max(before.steps + outcome.steps, 0),
            boosted=before.boosted or self.boost is not None,
        )
        quest = replace(quest.with_contender(contender), step=None, last_rolled_step=step.id)
        play.put(nobleman)
        play.put(quest)
        play.tell(
            events.Rolled(
                nobleman=nobleman.id,
                quest=quest.id,
                step=step.id,
                keyword=step.keyword,
                ability=nobleman.ability_for(step.keyword),
                own_die=own_die,
                jungle_die=jungle_die,
                terms=added,
                boost=self.boost,
                outcome=outcome,
                steps_left=contender.steps,
                harmony=nobleman.harmony,
            )
        )
        if contender.steps == 0:
            _achieve(play, quest, nobleman.id)


def _achieve(play: Play, quest: Quest, nobleman: int) -> None:
    play.put(replace(quest, achieved_by=nobleman, step=None))
    achievement = Achievement(nobleman, quest.goal, quest.id, play.state.pass_number)
    play.state = replace(play.state, achievements=(*play.state.achievements, achievement))
    play.tell(events.GoalAchieved(nobleman, quest.id, quest.goal))
