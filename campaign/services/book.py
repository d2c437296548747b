"""The chronicle as a book: a chapter for each session, and for each round played outside one."""

from bisect import bisect
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from campaign.rules.stars.events import RoundBegan
from campaign.services import chronicle, excerpts, scenes
from campaign.services.access import Seat, Visit
from campaign.services.chronicle import Line
from campaign.services.company import Company, gather
from campaign.services.excerpts import Excerpt, Wanted
from campaign.services.scenes import Scene
from campaign.services.sessions import Sitting
from campaign.store.chronicle import standing


@dataclass(frozen=True)
class Place:
    """Where an entry falls: in a session, or else in a round after so many sessions."""

    sessions_begun: int
    round: int | None = None


@dataclass(frozen=True)
class Chapter:
    label: str
    title: str
    sitting: Sitting | None
    recap: str
    lines: list[Line]
    scenes: list[Scene]


@dataclass(frozen=True)
class Book:
    company: Company
    excerpt: Excerpt
    chapters: list[Chapter]

    @property
    def subtitle(self) -> str:
        sitting, nobleman, quest = self.excerpt.sitting, self.excerpt.nobleman, self.excerpt.quest
        parts = (
            nobleman and f"The story of {nobleman.name}",
            quest and quest.shown_title(self.company.sheets),
            sitting and f"Session {sitting.number}: {sitting.title}",
        )
        return " · ".join(part for part in parts if part) or "A chronicle of the Seven Cities"


def read(visit: Visit, wanted: Wanted, *, with_mechanics: bool = False) -> Book:
    with visit.looking() as seat:
        return bind(seat, wanted, with_mechanics=with_mechanics)


def bind(seat: Seat, wanted: Wanted, *, with_mechanics: bool = False) -> Book:
    company = gather(seat)
    excerpt = excerpts.choose(seat, company, wanted)
    entries = (entry for entry in excerpt.selection.entries(seat.session) if not entry.is_undone)
    rounds = [entry.id for entry in standing(seat.session, seat.campaign.id, [RoundBegan.kind])]
    chapters = _chapters(company, excerpt, chronicle.lines(seat, company, entries), rounds)
    kept = [each for each in chapters if with_mechanics or each.scenes or each.recap]
    return Book(company, excerpt, kept)


def _chapters(
    company: Company, excerpt: Excerpt, lines: list[Line], rounds: list[int]
) -> Iterator[Chapter]:
    """`rounds` are the ids of the entries that began the second round and each one since."""
    sittings = excerpt.sittings
    openings = [each.first_entry_id or 0 for each in sittings]
    # A recap is about everyone, so it has no place in the story of one nobleman or quest.
    has_recaps = not (excerpt.nobleman or excerpt.quest)

    def place_of(line: Line) -> Place:
        at = line.entry.id
        begun = bisect(openings, at)
        if begun and at <= (sittings[begun - 1].last_entry_id or at):
            return Place(begun)
        return Place(begun, round=bisect(rounds, at) + 1)

    for place, group in groupby(lines, place_of):
        within = list(group)
        told = scenes.of(company, within)
        if place.round:
            label = _outside(place.sessions_begun, len(sittings))
            yield Chapter(label, f"Round {place.round}", None, "", within, told)
        else:
            sitting = sittings[place.sessions_begun - 1]
            recap = sitting.recap if sitting.is_published and has_recaps else ""
            yield Chapter(f"Session {sitting.number}", sitting.title, sitting, recap, within, told)


def _outside(sessions_begun: int, sessions: int) -> str:
    if not sessions:
        return ""
    return f"After session {sessions_begun}" if sessions_begun else "Before session 1"
