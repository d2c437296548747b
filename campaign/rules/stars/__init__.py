"""Stars Over Africa: four pure functions over frozen state."""

from campaign.rules.stars.engine import STARS, apply, options, start
from campaign.rules.stars.state import State
from campaign.rules.stars.view import view

__all__ = ["STARS", "State", "apply", "options", "start", "view"]
