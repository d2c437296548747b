"""Everything that the Table shows, read in one snapshot."""

from dataclasses import dataclass

from campaign.rules import stars
from campaign.rules.stars.events import Rolled, StepSet
from campaign.rules.stars.quest import Quest
from campaign.rules.stars.view import Offer, View
from campaign.services import chronicle
from campaign.services.access import Visit
from campaign.services.chronicle import Line
from campaign.services.company import Company, gather
from campaign.store import prose
from campaign.store.chronicle import latest, of_steps
from campaign.store.prose import QuestProse

RECENT = 20


@dataclass(frozen=True)
class Card:
    quest: Quest
    prose: QuestProse
    setup: Line | None
    """Of the step under way."""
    rolls: list[Line]
    """Of the latest step that had any."""


@dataclass(frozen=True)
class Table:
    company: Company
    view: View
    cards: list[Card]
    recent: list[Line]

    @property
    def my_turns(self) -> list[Offer]:
        return [offer for offer in self.view.awaited if self.company.is_mine(offer.actor)]

    @property
    def others_turns(self) -> list[Offer]:
        return [offer for offer in self.view.awaited if not self.company.is_mine(offer.actor)]

    @property
    def just_rolled(self) -> int | None:
        """The quest in which I rolled, if that was the last thing that I did."""
        mine = [line.entry for line in self.recent if line.entry.member_id == self.company.me.id]
        last_move = [entry for entry in mine if entry.move_id == mine[-1].move_id]
        return next((entry.quest_id for entry in last_move if entry.kind == Rolled.kind), None)


def load(visit: Visit) -> Table:
    with visit.looking() as seat:
        company = gather(seat)
        quests = company.state.quests
        steps = [step.id for _, step in company.state.steps()]
        steps += [quest.last_rolled_step for quest in quests.values() if quest.last_rolled_step]
        lines = chronicle.lines(seat, company, of_steps(seat.session, seat.campaign.id, steps))
        written = prose.quests(seat.session, seat.campaign.id, quests)
        in_seat_order = sorted(quests.values(), key=lambda quest: (quest.owner, quest.id))
        return Table(
            company,
            stars.view(company.state, company.actors),
            [_card(quest, written[quest.id], lines) for quest in in_seat_order],
            chronicle.lines(seat, company, latest(seat.session, seat.campaign.id, RECENT)),
        )


def last_word_on(visit: Visit, step: int) -> Line | None:
    """The latest thing that happened in a step, to show someone whose move came too late."""
    with visit.looking() as seat:
        entries = of_steps(seat.session, seat.campaign.id, [step])[-1:]
        return next(iter(chronicle.lines(seat, gather(seat), entries)), None)


def _card(quest: Quest, written: QuestProse, lines: list[Line]) -> Card:
    def of(kind: str, step: int | None) -> list[Line]:
        return [line for line in lines if (line.entry.kind, line.entry.step_id) == (kind, step)]

    setups = of(StepSet.kind, quest.step.id) if quest.step else []
    return Card(quest, written, next(iter(setups), None), of(Rolled.kind, quest.last_rolled_step))
