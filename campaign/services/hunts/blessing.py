"""The GM grants or declines the blessing that a hunt offers its winner."""

from campaign.rules.game import Refused, Role
from campaign.services import gate, moves
from campaign.services.access import Visit
from campaign.services.company import gather
from campaign.services.hunts import party


def answer(visit: Visit, number: int, key: str, *, is_granted: bool) -> None:
    with visit.changing(as_gm=True) as seat:
        here = party.numbered(seat, gather(seat), number)
        if not is_granted:
            here.hunt.offers_blessing = here.hunt.offers_blessing and here.blessing is None
        elif here.blessing:
            moves.through_gate(seat, here.company, Role.GM, here.blessing, key)
        elif not gate.earlier(seat, key):
            raise Refused("This hunt has no blessing on offer.")
