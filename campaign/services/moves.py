"""Making a move in the role-playing game."""

from campaign.rules.game import Actor
from campaign.rules.stars import STARS
from campaign.rules.stars.actions import ACTIONS, Configure, Join, Revise
from campaign.rules.stars.events import GoalTaken
from campaign.rules.stars.play import Action
from campaign.services import gate
from campaign.services.access import Seat, Visit
from campaign.services.chronicle import NARRATED
from campaign.services.company import STARS_GAME, Company, gather
from campaign.store.prose import QuestProse

AT_THE_TABLE = {kind.kind: kind for kind in ACTIONS if kind not in (Join, Revise, Configure)}
"""The actions that are whole in themselves. The others come with prose, and have forms."""


def make(visit: Visit, actor: Actor, action: Action, key: str, text: str = "") -> gate.Made:
    """`text` becomes the passage of the step that the move sets or rolls."""
    with visit.changing() as seat:
        made = through_gate(seat, gather(seat), actor, action, key)
        if made.is_repeat:
            return made
        for entry in made.entries:
            if entry.kind in NARRATED and text:
                entry.text, entry.author_id = text, seat.member.id
            if entry.kind == GoalTaken.kind:
                _open_quest(seat, GoalTaken.load(entry.data))
        return made


def through_gate(seat: Seat, company: Company, actor: Actor, action: Action, key: str) -> gate.Made:
    return gate.make_move(seat, company, STARS, STARS_GAME, actor, action, key)


def _open_quest(seat: Seat, taken: GoalTaken) -> None:
    seat.session.add(
        QuestProse(
            campaign_id=seat.campaign.id, id=taken.quest, owner_id=taken.nobleman, goal=taken.goal
        )
    )
