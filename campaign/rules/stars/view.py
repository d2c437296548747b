"""What the Table shows one viewer: their offers, who is waited for, and the odds."""

from collections.abc import Collection
from dataclasses import dataclass

from campaign.rules.game import Actor, Role
from campaign.rules.stars.actions import Oppose, Roll
from campaign.rules.stars.actions.roll import terms
from campaign.rules.stars.chart import Terms
from campaign.rules.stars.engine import options
from campaign.rules.stars.odds import Odds, odds
from campaign.rules.stars.play import Action
from campaign.rules.stars.quest import Quest, Step
from campaign.rules.stars.state import State
from campaign.rules.stars.world import Keyword, Score


@dataclass(frozen=True)
class Offer:
    actor: Actor
    action: Action
    quest: int | None
    """The quest on whose card it belongs."""


@dataclass(frozen=True)
class Prospect:
    """One way to make the next roll of a step."""

    boost: Score | None
    terms: Terms
    objection: str | None

    @property
    def odds(self) -> Odds:
        return odds(self.terms.modifier)


@dataclass(frozen=True)
class View:
    state: State
    offers: tuple[Offer, ...]
    awaited: tuple[Offer, ...]
    """One for each decision that the table waits for, whoever has to make it."""

    def offered(self, kind: str, quest: int | None = None) -> list[Offer]:
        return [each for each in self.offers if each.action.kind == kind and each.quest == quest]

    def prospects(self, step: Step) -> list[Prospect]:
        assert step.keyword
        roller = self.state.noblemen[step.to_roll[0]]
        return [
            Prospect(
                roll.boost,
                terms(self.state, step, roller, step.keyword, roll.boost),
                roll.objection(self.state, roller.id),
            )
            for roll in Roll.candidates(self.state, roller.id)
            if roll.step == step.id
        ]

    def keyword_odds(self, quest: Quest, against: Oppose | None = None) -> dict[Keyword, Odds]:
        """The first contender's odds on each keyword that the step can still have."""
        assert quest.step
        step = against.applied_to(self.state, quest.step) if against else quest.step
        nobleman = self.state.noblemen[quest.contenders[0].nobleman]
        return {
            keyword: odds(terms(self.state, step, nobleman, keyword).modifier)
            for keyword in ([step.keyword] if step.keyword else Keyword)
        }


def view(state: State, viewer: Collection[Actor]) -> View:
    """`viewer` holds every actor whom the person looking may act for."""
    quest_of_step = {step.id: quest.id for quest, step in state.steps()}

    def offer(actor: Actor, action: Action) -> Offer:
        quest = getattr(action, "quest", None) or quest_of_step.get(getattr(action, "step", 0))
        return Offer(actor, action, quest)

    actors: list[Actor] = [*state.noblemen, *Role]
    everything = [offer(actor, action) for actor in actors for action in options(state, actor)]
    awaited = {(each.actor, each.quest): each for each in everything if each.action.awaited}
    return View(
        state,
        offers=tuple(each for each in everything if each.actor in viewer),
        awaited=tuple(awaited.values()),
    )
