"""How many turns it takes, on average, to reach a city by one means of travel, or to dig."""

from collections.abc import Iterator
from functools import cache
from math import ceil
from statistics import fmean
from typing import NamedTuple

from campaign.rules.dice import faces
from campaign.rules.hunt.board import CITIES, ISLANDS, NEIGHBOURS, Mode
from campaign.rules.hunt.edition import DIG_FACES, FREE_PASSAGE_STEPS, FREEDOM_FACES, Rulebook
from campaign.rules.hunt.hunter import Voyage
from campaign.rules.hunt.routes import paths

LONGEST_LEG = 12
"""Steps. Enough to reach the next city from anywhere; a longer walk is reckoned as two."""
TURNS_TO_DIG = 6 / len(DIG_FACES)


class Leg(NamedTuple):
    turns: float
    price: int
    city: str


@cache
def turns_by_die(steps: int) -> float:
    """The expected turns to a city so far off. No roll overshoots, since a move may stop there."""
    return 1 + fmean(turns_by_die(steps - die) for die in faces(6)) if steps > 0 else 0


def turns_waylaid(book: Rulebook, square: str) -> float:
    """The expected turns lost by ending a move on this square."""
    if square not in book.ambushes:
        return 0
    return book.ambush_turns or 6 / len(FREEDOM_FACES) - 1


def buy_or_dig(book: Rulebook, purse: int) -> tuple[int, float]:
    """The money left and the turns gone when a stone is turned as soon after arrival as can be."""
    if purse >= book.stone_price:
        return purse - book.stone_price, 0
    return purse, TURNS_TO_DIG - book.digs_on_arrival


def legs(
    book: Rulebook, square: str, purse: int, voyage: Voyage | None = None, stranded: bool = False
) -> tuple[Leg, ...]:
    """Every leg that this purse allows from here. One who is `stranded` needs nothing by land."""
    if voyage and square not in CITIES:
        return tuple(_by_sea(book, square, voyage, fare=0))
    return _legs(book, square, min(purse, book.air_fare), stranded)


@cache
def _legs(book: Rulebook, square: str, purse: int, stranded: bool) -> tuple[Leg, ...]:
    found = [
        Leg(turns_by_die(steps), 0, city)
        for city, steps in _cities_near(square, Mode.LAND, book.cities_halt)
    ]
    if purse >= book.sea_fare:
        found += _by_sea(book, square, Voyage.BY_DIE, book.sea_fare)
    elif book.poor_may_sail or stranded or square in ISLANDS:
        found += _by_sea(book, square, Voyage.FREE_PASSAGE, fare=0)
    if purse >= book.air_fare:
        found += (Leg(1, book.air_fare, city) for city in NEIGHBOURS[Mode.AIR].get(square, ()))
    return tuple(found)


def _by_sea(book: Rulebook, square: str, voyage: Voyage, fare: int) -> Iterator[Leg]:
    for port, steps in _cities_near(square, Mode.SEA, book.cities_halt):
        by_die = voyage is Voyage.BY_DIE
        yield Leg(turns_by_die(steps) if by_die else ceil(steps / FREE_PASSAGE_STEPS), fare, port)


@cache
def _cities_near(square: str, mode: Mode, cities_halt: bool) -> list[tuple[str, int]]:
    ends = paths(square, mode, LONGEST_LEG, cities_halt)
    return [(end, len(path) - 1) for end, path in ends.items() if end in CITIES]
