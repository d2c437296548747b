"""A bot's only randomness."""

from collections.abc import Sequence
from typing import TypeVar

from campaign.rules.dice import Dice, faces
from campaign.rules.game import Actor

T = TypeVar("T")


def any_of(equals: Sequence[T], who: Actor, dice: Dice) -> T:
    if len(equals) == 1:
        return equals[0]
    return equals[faces(len(equals)).index(dice.roll(len(equals), who, "tie"))]
