"""Everything that can be done in a hunt. Names are stored with moves and appear in URLs."""

from campaign.rules.hunt.actions.absence import HandOver, LapseTurn, TakeBack
from campaign.rules.hunt.actions.opener import Begin, CallOff, Remove
from campaign.rules.hunt.actions.seating import ChooseHome, Join, Leave
from campaign.rules.hunt.actions.stone import Buy, Dig, LeaveStone
from campaign.rules.hunt.actions.travel import Fly, Go, RollForFreedom, Sail, Walk
from campaign.rules.hunt.play import Action, TurnAction

TURN_ACTIONS: tuple[type[TurnAction], ...] = (
    Buy,
    Dig,
    LeaveStone,
    Walk,
    Sail,
    Fly,
    Go,
    RollForFreedom,
)
ACTIONS: tuple[type[Action], ...] = (
    *TURN_ACTIONS,
    Join,
    ChooseHome,
    Leave,
    HandOver,
    TakeBack,
    LapseTurn,
    Remove,
    Begin,
    CallOff,
)

__all__ = [
    "ACTIONS",
    "TURN_ACTIONS",
    "Begin",
    "Buy",
    "CallOff",
    "ChooseHome",
    "Dig",
    "Fly",
    "Go",
    "HandOver",
    "Join",
    "LapseTurn",
    "Leave",
    "LeaveStone",
    "Remove",
    "RollForFreedom",
    "Sail",
    "TakeBack",
    "Walk",
]
