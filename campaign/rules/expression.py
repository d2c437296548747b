"""Free rolls: sums of dice and numbers, such as d10-d10+2."""

import re
from dataclasses import dataclass

from campaign.rules.dice import Dice
from campaign.rules.game import Actor, Record, Refused

MOST_DICE = 40
SIDES = range(2, 1001)
_TERM = re.compile(r"\s*([+-])\s*(?:([0-9]{0,6})d([0-9]{1,6})|([0-9]{1,6}))\s*")
_AS_TYPED = str.maketrans({"−": "-", "–": "-", "%": "100"})


@dataclass(frozen=True)
class Term:
    sign: int
    count: int
    sides: int | None
    """Without any, `count` is a plain number."""


@dataclass(frozen=True)
class Part:
    term: Term
    faces: tuple[int, ...]

    @property
    def value(self) -> int:
        return self.term.sign * (sum(self.faces) if self.term.sides else self.term.count)


@dataclass(frozen=True)
class Result:
    parts: tuple[Part, ...]

    @property
    def total(self) -> int:
        return sum(part.value for part in self.parts)


@dataclass(frozen=True)
class FreeRoll(Record):
    terms: tuple[Term, ...]

    def roll(self, dice: Dice, who: Actor, why: str = "free") -> Result:
        def faces(term: Term) -> tuple[int, ...]:
            sides = term.sides
            return tuple(dice.roll(sides, who, why) for _ in range(term.count)) if sides else ()

        return Result(tuple(Part(term, faces(term)) for term in self.terms))


def parse(text: str) -> FreeRoll:
    rest = text.strip().lower().translate(_AS_TYPED)
    rest = rest if rest.startswith(("+", "-")) else f"+{rest}"
    terms = []
    while rest:
        found = _TERM.match(rest)
        if found is None:
            raise Refused("Write dice and numbers with + or − between them, as in d10-d10+2.")
        sign, count, sides, number = found.groups()
        terms.append(
            Term(int(f"{sign}1"), int(number or count or 1), int(sides) if sides else None)
        )
        rest = rest[found.end() :]
    dice = [term for term in terms if term.sides is not None]
    if any(term.sides not in SIDES for term in dice):
        raise Refused(f"A die has {SIDES[0]} to {SIDES[-1]:,} sides.")
    if not 1 <= sum(term.count for term in dice) <= MOST_DICE:
        raise Refused(f"Roll from 1 to {MOST_DICE} dice, such as d10 or 2d6.")
    return FreeRoll(tuple(terms))
