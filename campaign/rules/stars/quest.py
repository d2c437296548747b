"""A quest: a goal, those who pursue it, and its step in the current pass."""

from dataclasses import dataclass, replace

from campaign.rules.stars.foe import Foe
from campaign.rules.stars.goal import Goal
from campaign.rules.stars.world import Keyword


@dataclass(frozen=True)
class Contender:
    nobleman: int
    start: int
    steps: int
    """How far they still are from the goal."""
    boosted: bool = False


@dataclass(frozen=True)
class Step:
    id: int
    narrator: int | None = None
    keyword: Keyword | None = None
    """Unset until the narrator has set the step."""
    foe: Foe | None = None
    strength: int = 0
    """Opposition that the GM named as a number, in place of a foe."""
    to_roll: tuple[int, ...] = ()
    """Who has yet to roll, in order."""

    def opposition(self, keyword: Keyword) -> int:
        return self.foe.against(keyword) if self.foe else self.strength


@dataclass(frozen=True)
class Quest:
    id: int
    owner: int
    goal: Goal
    contenders: tuple[Contender, ...]
    step: Step | None
    """The step under way. A quest that has had its step in this pass has none."""
    last_rolled_step: int | None = None
    foe_brought: bool = False
    """Whether the players have used their one foe."""
    achieved_by: int | None = None

    @property
    def is_open(self) -> bool:
        return bool(self.contenders) and self.achieved_by is None

    def has(self, nobleman: int) -> bool:
        return any(contender.nobleman == nobleman for contender in self.contenders)

    def contender(self, nobleman: int) -> Contender:
        return next(each for each in self.contenders if each.nobleman == nobleman)

    def with_contender(self, new: Contender) -> "Quest":
        contenders = (new if old.nobleman == new.nobleman else old for old in self.contenders)
        return replace(self, contenders=tuple(contenders))
