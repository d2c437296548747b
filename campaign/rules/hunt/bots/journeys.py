"""Legs put together: the way home, and the ways to other cities."""

from collections.abc import Mapping
from functools import cache, lru_cache
from heapq import heappop, heappush
from math import inf

from campaign.rules.hunt.board import CITIES, HOMES
from campaign.rules.hunt.bots.legs import Leg, legs, turns_waylaid
from campaign.rules.hunt.edition import Rulebook
from campaign.rules.hunt.hunter import Voyage

FLIGHTS_HOME = 4
"""Money for more flights than this is reckoned as no help in getting home."""


def turns_home(book: Rulebook, square: str, purse: int, voyage: Voyage | None = None) -> float:
    """The expected turns to Tangier or Cairo for a hunter who spends all that helps."""
    purse = min(purse, FLIGHTS_HOME * book.air_fare)
    if square in CITIES:
        return _home_from_cities(book, purse)[square]
    return min(
        turns + turns_waylaid(book, city) + _home_from_cities(book, purse - price)[city]
        for turns, price, city in legs(book, square, purse, voyage)
    )


@cache
def _home_from_cities(book: Rulebook, purse: int) -> Mapping[str, float]:
    best = {city: 0 if city in HOMES else inf for city in CITIES}
    settled = False
    while not settled:
        settled = True
        for origin in CITIES:
            for turns, price, city in legs(book, origin, purse):
                onward = _home_from_cities(book, purse - price) if price else best
                total = turns + turns_waylaid(book, city) + onward[city]
                if total < best[origin]:
                    best[origin], settled = total, False
    return best


@lru_cache(maxsize=4096)
def journeys(
    book: Rulebook, square: str, budget: int, voyage: Voyage | None, stranded: bool, within: float
) -> tuple[Leg, ...]:
    """The ways to other cities, fastest first. A slower way is kept only if it is cheaper."""
    found: list[Leg] = []
    cheapest: dict[str, float] = {square: 0}
    queue = sorted(legs(book, square, budget, voyage, stranded))
    while queue and queue[0].turns <= within:
        spent, paid, stop = journey = heappop(queue)
        if paid >= cheapest.get(stop, inf):
            continue
        cheapest[stop] = paid
        found.append(journey)
        spent += turns_waylaid(book, stop)
        for turns, price, city in legs(book, stop, budget - paid, None, stranded):
            if spent + turns <= within and paid + price < cheapest.get(city, inf):
                heappush(queue, Leg(spent + turns, paid + price, city))
    return tuple(found)
