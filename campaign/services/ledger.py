"""The one dice service: every die of every game is rolled here, and written in the ledger."""

from dataclasses import dataclass

from sqlmodel import Session

from campaign.rules.dice import Dice
from campaign.rules.game import Actor
from campaign.store.games import Die, Move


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
