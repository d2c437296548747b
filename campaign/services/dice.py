"""Where a die's face comes from. `ledger` writes each one down."""

import random

from campaign.rules.dice import faces
from campaign.rules.game import Actor


class RandomDice:
    """The operating system's randomness, or a repeatable sequence if there is a seed."""

    def __init__(self, seed: int | None = None) -> None:
        self._random = random.SystemRandom() if seed is None else random.Random(seed)

    def roll(self, sides: int, who: Actor, why: str) -> int:
        return self._random.choice(faces(sides))


class ScriptedDice:
    """Shows the faces that it was given, in order."""

    def __init__(self, *script: int) -> None:
        self.script = list(script)

    def roll(self, sides: int, who: Actor, why: str) -> int:
        if not self.script or self.script[0] not in faces(sides):
            raise LookupError(f"The script {self.script} has no d{sides} for the {why} die.")
        return self.script.pop(0)
