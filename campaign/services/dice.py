"""The one dice service: every die of every game is rolled here, and written in the ledger."""

import random
from dataclasses import dataclass

from sqlmodel import Session

from campaign.rules.dice import Dice, faces
from campaign.rules.game import Actor
from campaign.store.games import Die, Move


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


@dataclass(frozen=True)
class LedgerDice:
    """Rolls for one move, and writes each die down in that move's transaction."""

    source: Dice
    session: Session
    move: Move

    def roll(self, sides: int, who: Actor, why: str) -> int:
        face = self.source.roll(sides, who, why)
        campaign_id = self.move.campaign_id
        self.session.add(
            Die(
                campaign_id=campaign_id,
                id=Die.last_id(self.session, campaign_id) + 1,
                move_id=self.move.id,
                member_id=self.move.member_id,
                who=str(who),
                why=why,
                sides=sides,
                face=face,
            )
        )
        return face
