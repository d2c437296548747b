"""Rolling dice that no rule asks for."""

from campaign.rules import expression
from campaign.rules.game import Refused, Role
from campaign.services import chronicle, gate
from campaign.services.access import Visit
from campaign.services.errors import Invalid
from campaign.services.happenings import FreeRollMade
from campaign.services.ledger import LedgerDice


def roll(visit: Visit, dice: str, note: str, key: str) -> None:
    try:
        wanted = expression.parse(dice)
    except Refused as refusal:
        raise Invalid("dice", str(refusal)) from None
    with visit.changing() as seat:
        if gate.repeat(seat, key):
            return
        who = Role.GM if seat.member.is_gm else Role.NEWCOMER
        move = gate.open_move(seat, None, who, wanted, key)
        result = wanted.roll(LedgerDice(seat.instance.dice, seat.session, move), who)
        chronicle.record(seat, FreeRollMade(result, note), move_id=move.id)
