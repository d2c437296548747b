"""Who may sail, at what price, and how fast."""

from dataclasses import dataclass

from campaign.rules.hunt.board import HOMES, ISLANDS, Mode
from campaign.rules.hunt.hunter import Hunter, Voyage
from campaign.rules.hunt.routes import distances
from campaign.rules.hunt.state import State


@dataclass(frozen=True)
class Passage:
    voyage: Voyage
    fare: int = 0


def passage(state: State, hunter: Hunter) -> Passage | None:
    """The terms on which a hunter may sail, if they may, supposing that there is water to hand."""
    book = state.rulebook
    if hunter.voyage:
        return Passage(hunter.voyage)
    if hunter.next_voyage_free:
        return Passage(Voyage.BY_DIE)
    if hunter.purse >= book.sea_fare:
        return Passage(Voyage.BY_DIE, book.sea_fare)
    if book.poor_may_sail or _is_stranded(state, hunter):
        return Passage(Voyage.FREE_PASSAGE)
    return None


def needs(state: State, hunter: Hunter) -> list[str]:
    """The cities that can bring a hunter nearer to winning."""
    return list(HOMES) if hunter.prize else state.unturned()


def _is_stranded(state: State, hunter: Hunter) -> bool:
    by_land = distances(hunter.square, Mode.LAND)
    return hunter.square in ISLANDS or not any(city in by_land for city in needs(state, hunter))
