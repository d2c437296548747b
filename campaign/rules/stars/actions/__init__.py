"""Everything that can be done in a campaign. Names are stored with moves and appear in URLs."""

from campaign.rules.stars.actions.goals import Abandon, ChooseGoal, RollGoal, TakeGlory
from campaign.rules.stars.actions.last_word import Configure, EndRound, SkipStep
from campaign.rules.stars.actions.roll import Roll
from campaign.rules.stars.actions.seating import Join, Revise
from campaign.rules.stars.actions.setup import Oppose, SetStep
from campaign.rules.stars.play import Action

ACTIONS: tuple[type[Action], ...] = (
    Join,
    Revise,
    RollGoal,
    ChooseGoal,
    Roll,
    SetStep,
    Oppose,
    Abandon,
    TakeGlory,
    SkipStep,
    EndRound,
    Configure,
)

__all__ = [
    "ACTIONS",
    "Abandon",
    "ChooseGoal",
    "Configure",
    "EndRound",
    "Join",
    "Oppose",
    "Revise",
    "Roll",
    "RollGoal",
    "SetStep",
    "SkipStep",
    "TakeGlory",
]
