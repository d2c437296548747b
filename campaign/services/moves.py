"""Making a move in the role-playing game."""

from campaign.rules.game import Actor
from campaign.rules.stars import STARS
from campaign.rules.stars.actions import ACTIONS
from campaign.rules.stars.events import GoalTaken
from campaign.rules.stars.play import Action
from campaign.services import gate
from campaign.services.access import Seat, Visit
from campaign.services.chronicle import NARRATED
from campaign.services.company import STARS_GAME, Company, gather
from campaign.store.prose import QuestProse

AT_THE_TABLE = {name: kind for name, kind in ACTIONS.items() if not kind.open_ended}
"""The actions that a button can carry. The others have forms of their own."""


def make(visit: Visit, actor: Actor, action: Action, key: str, text: str = "") -> gate.Made:
    """`text` becomes the passage of the step that the move sets or rolls."""
    with visit.changing() as seat:
        made = through_gate(seat, gather(seat), actor, action, key)
        if made.is_repeat:
            return made
        if text and made.entries and made.entries[0].kind in NARRATED:
            made.entries[0].text, made.entries[0].author_id = text, seat.member.id
        for entry in made.entries:
            if entry.kind == GoalTaken.kind:
                _open_quest(seat, GoalTaken.load(entry.data))
        return made


def through_gate(seat: Seat, company: Company, actor: Actor, action: Action, key: str) -> gate.Made:
    return gate.make_move(seat, company, STARS, STARS_GAME, actor, action, key)


def _open_quest(seat: Seat, taken: GoalTaken) -> None:
    seat.session.add(
        QuestProse(
            campaign_id=seat.campaign.id,
            id=taken.quest,
            owner_id=taken.nobleman,
            goal=taken.goal,
            title=taken.city_goal.title if taken.city_goal else "",
        )
    )
