"""A hunt as it stood after each turn, from its events alone: no later rule can alter it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from campaign.rules.game import Event
from campaign.rules.hunt import events
from campaign.rules.hunt.stones import Stone


@dataclass(frozen=True)
class Frame:
    squares: Mapping[int, str]
    purses: Mapping[int, int]
    prizes: Mapping[int, Stone] = field(default_factory=dict)
    turned: Mapping[str, Stone] = field(default_factory=dict)
    round: int = 0
    hunter: int | None = None
    """Whose turn led to this. The first frame, which shows the start, is nobody's."""
    events: tuple[Event, ...] = ()
    """What happened since the frame before."""


def frames(log: Iterable[Event]) -> list[Frame]:
    """One frame for the start and one for each turn. The lobby leaves none."""
    found: list[Frame] = []
    for event in log:
        if isinstance(event, events.HuntBegan):
            found.append(Frame(event.homes, dict.fromkeys(event.homes, event.purse)))
        elif isinstance(event, events.TurnBegan):
            found.append(replace(found[-1], round=event.round, hunter=event.hunter, events=()))
        if found:
            found[-1] = _after(found[-1], event)
    return found


def _after(frame: Frame, event: Event) -> Frame:
    squares, purses = dict(frame.squares), dict(frame.purses)
    prizes, turned = dict(frame.prizes), dict(frame.turned)
    match event:
        case events.PawnMoved():
            squares[event.hunter] = event.path[-1]
        case events.FarePaid() | events.CapeTownReached() | events.StoneBought():
            purses[event.hunter] = event.purse
        case events.StoneTurned():
            purses[event.hunter] = event.purse
            turned[event.city] = event.stone
            if event.kept:
                prizes[event.hunter] = event.stone
    return Frame(squares, purses, prizes, turned, frame.round, frame.hunter, (*frame.events, event))
