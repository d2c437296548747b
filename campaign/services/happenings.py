"""Events that change no rule state. Class and field names are stored: keep them."""

from dataclasses import dataclass

from campaign.rules.game import Event
from campaign.rules.stars.settings import Settings


@dataclass(frozen=True)
class CampaignBegan(Event):
    settings: Settings


@dataclass(frozen=True)
class MemberJoined(Event):
    member: int


@dataclass(frozen=True)
class MemberLeft(Event):
    member: int


@dataclass(frozen=True)
class RoleChanged(Event):
    member: int
    is_gm: bool


@dataclass(frozen=True)
class NoblemanHandedOver(Event):
    nobleman: int
    member: int | None
