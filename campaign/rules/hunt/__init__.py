"""Star of Africa, the treasure hunt: four pure functions over frozen state."""

from campaign.rules.hunt.edition import Edition, Settings
from campaign.rules.hunt.engine import HUNT, apply, options, start
from campaign.rules.hunt.state import State
from campaign.rules.hunt.view import view

__all__ = ["HUNT", "Edition", "Settings", "State", "apply", "options", "start", "view"]
