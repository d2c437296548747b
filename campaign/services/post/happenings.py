"""What play by post writes in the chronicle. Class and field names are stored: keep them."""

from dataclasses import dataclass

from campaign.rules.game import Event


@dataclass(frozen=True)
class DeadlinesPaused(Event):
    hunt: int | None
    """Its number, unless these were the Table's."""
