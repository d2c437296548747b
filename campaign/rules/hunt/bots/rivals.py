"""What the other hunters are likely to have taken, and by when."""

from collections import defaultdict
from collections.abc import Iterator
from math import inf, tanh

from campaign.rules.hunt.bots.journeys import journeys, turns_home
from campaign.rules.hunt.bots.legs import TURNS_TO_DIG, buy_or_dig, turns_waylaid
from campaign.rules.hunt.hunter import Hunter
from campaign.rules.hunt.state import State

CONFIDENCE = (0.7, 0.5, 0.35)
"""That a rival goes for the nearest stone, then the nearest to that, and so on."""
NEARBY = 4
"""Turns. Beyond this a rival could be going anywhere."""
SPREAD = 1.5
"""Turns by which the dice commonly make a reckoning wrong."""


class Rivals:
    def __init__(self, state: State) -> None:
        others = [each for each in state.hunters.values() if each is not state.mover]
        self._home = min((_turns_to_win(state, each) for each in others), default=inf)
        self._claims: dict[str, list[tuple[float, float]]] = defaultdict(list)
        for rival in others:
            if not rival.prize:
                for confidence, (city, turns) in zip(CONFIDENCE, _tour(state, rival), strict=False):
                    self._claims[city].append((turns, confidence))

    def leave(self, city: str, after: float) -> float:
        """The chance that they leave this stone unturned for so many turns."""
        chance = 1.0
        if after:
            for turns, confidence in self._claims.get(city, ()):
                chance *= 1 - confidence * _is_sooner(turns, after, SPREAD)
        return chance

    def are_beaten(self, turns: float) -> float:
        """The chance that none who has a prize now gets it home within so many turns."""
        return _is_sooner(turns, self._home, 2 * SPREAD)


def _is_sooner(one: float, other: float, spread: float) -> float:
    return (1 + tanh((other - one + 0.5) / spread)) / 2


def _turns_lost(state: State, rival: Hunter) -> float:
    return turns_waylaid(state.rulebook, rival.square) if rival.is_held else rival.turns_to_miss


def _turns_to_win(state: State, rival: Hunter) -> float:
    if not rival.prize:
        return inf
    travel = turns_home(state.rulebook, rival.square, rival.purse, rival.voyage)
    return _turns_lost(state, rival) + travel


def _tour(state: State, rival: Hunter) -> Iterator[tuple[str, float]]:
    """The stones that they would turn by going from each to the nearest, and when."""
    book, left = state.rulebook, set(state.unturned())
    square, purse, voyage = rival.square, rival.purse, rival.voyage
    after = _turns_lost(state, rival)
    if square in left:
        purse, digging = buy_or_dig(book, purse)
        after += TURNS_TO_DIG if digging else 1
        yield square, after
    while True:
        left.discard(square)
        ways = journeys(book, square, min(purse, book.sea_fare), voyage, False, NEARBY)
        way = next((each for each in ways if each.city in left), None)
        if way is None:
            return
        purse, digging = buy_or_dig(book, purse - way.price)
        square, voyage, after = way.city, None, after + way.turns + digging
        yield square, after
