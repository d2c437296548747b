"""What every game has in common, so that one gate can make the moves of all of them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Self, TypeVar

from pydantic import TypeAdapter
from pydantic.alias_generators import to_snake

if TYPE_CHECKING:
    from campaign.rules.dice import Dice


class Role(StrEnum):
    GM = "gm"
    NEWCOMER = "newcomer"


Actor = int | Role
"""Who makes a move: a piece in the game, by its id, or someone who has no piece."""


class Refused(Exception):
    """A move that the rules don't allow, with a sentence that a player understands.

    `decision` is set when the move answers a decision that has passed, so that the player can be
    shown what happened instead.
    """

    def __init__(self, sentence: str, decision: int | None = None) -> None:
        super().__init__(sentence)
        self.decision = decision


class Record:
    """A frozen dataclass that is stored as JSON. Its `kind` is its class's name in snake case."""

    kind: ClassVar[str]

    def __init_subclass__(cls) -> None:
        cls.kind = to_snake(cls.__name__)

    @classmethod
    def load(cls, data: object) -> Self:
        record: Self = _adapter(cls).validate_python(data)
        return record

    def dump(self) -> dict[str, Any]:
        data: dict[str, Any] = _adapter(type(self)).dump_python(self, mode="json")
        return data


_adapter: Callable[[type], TypeAdapter[Any]] = cache(TypeAdapter)


class Event(Record):
    """Something that happened, as data. Templates put it into words."""

    kinds: ClassVar[dict[str, type["Event"]]] = {}

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if Event.kinds.setdefault(cls.kind, cls) is not cls:
            raise TypeError(f"There are two events called {cls.kind}.")


S = TypeVar("S", bound=Record)
A = TypeVar("A", bound=Record)


@dataclass(frozen=True)
class Rules(Generic[S, A]):
    """A game, as the gate sees it."""

    name: str
    format: int
    """The version of the state's JSON, which is stored beside it."""
    state: type[S]
    options: Callable[[S, Actor], Sequence[A]]
    apply: Callable[[S, Actor, A, "Dice"], tuple[S, Sequence[Event]]]
