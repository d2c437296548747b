"""The fixed things of the world: its cities, the four abilities and the four keywords."""

from enum import StrEnum


class City(StrEnum):
    IRIAEM = "iriaem"
    NIIBIRI = "niibiri"
    CAIAERO = "caiaero"
    SHANADAR = "shanadar"
    RABBULLU = "rabbullu"
    OTUNGA = "otunga"
    SEVENTH = "seventh"


class Ability(StrEnum):
    CLEVERNESS = "cleverness"
    RULERSHIP = "rulership"
    WISDOM = "wisdom"
    FORCE = "force"


class Keyword(StrEnum):
    """In the order of the d4's faces."""

    AFRICA = "africa"
    NUMEROLOGY = "numerology"
    ART = "art"
    COURT = "court"


class Score(StrEnum):
    HARMONY = "harmony"
    CONTROL = "control"
