"""A nobleman made up at random, as a suggestion. Nothing here is a roll of the game's dice."""

import random

from campaign.rules.stars.nobleman import Choices
from campaign.rules.stars.world import Ability, City, Keyword
from campaign.services.noblemen import Description

GIVEN_NAMES = (
    "Adaeze Akilah Amadi Azizi Bakari Chike Dalila Eshe Faraji Folami Idris Imani Jabari "
    "Kamaria Kesi Lindiwe Makena Nuru Obasi Rashida Sefu Tendai Thema Yaro Zalika"
)
BYNAMES = (
    "of the Nine Wells",
    "the Unhurried",
    "Star-Counter",
    "of the Ivory Stair",
    "the Younger",
    "Rain-Bringer",
    "of the Outer Wall",
    "the Twice-Exiled",
)
COURTS = ("Herons", "Lanterns", "Scarabs", "Fountains", "Leopards", "Mirrors", "Drums", "Comets")


def description() -> Description:
    name = f"{random.choice(GIVEN_NAMES.split())} {random.choice(BYNAMES)}"
    return Description(name, f"The Court of {random.choice(COURTS)}")


def choices() -> Choices:
    abilities = dict(zip(Keyword, random.sample(list(Ability), 4), strict=True))
    harmony = random.choice((2, 3, 4))  # Harmony 1 is a gamble that should be taken knowingly.
    return Choices(random.choice(list(City)), abilities, harmony, *random.sample(list(Keyword), 2))
