"""Dice as the rules see them: something handed in, which is told who rolls and why."""

from typing import Protocol

from campaign.rules.game import Actor


class Dice(Protocol):
    def roll(self, sides: int, who: Actor, why: str) -> int:
        """Return one of `faces(sides)`."""


def faces(sides: int) -> range:
    """A d10 shows 0 to 9. Every other die starts at 1."""
    return range(10) if sides == 10 else range(1, sides + 1)
