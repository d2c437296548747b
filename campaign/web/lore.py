"""The names of things, and the help that is shown beside a choice."""

from campaign.rules.stars.chart import Reading, Verdict
from campaign.rules.stars.goal import Goal
from campaign.rules.stars.world import Ability, City, Keyword, Score

UNNAMED_CITY = "The Seventh City"

CITIES = {
    City.IRIAEM: ("Iriaem", "the Grey"),
    City.NIIBIRI: ("Niibiri", "of the Yellow-Tiles"),
    City.CAIAERO: ("Caiaero", "the Sparkling Blue"),
    City.SHANADAR: ("Shanadar", "the White"),
    City.RABBULLU: ("Rabbullu", "the Red"),
    City.OTUNGA: ("Otunga", "of the Purple Lotus"),
}

KEYWORDS = {
    Keyword.AFRICA: "The land, its people and the Jungle",
    Keyword.NUMEROLOGY: "Omens, luck and plans for what is to come",
    Keyword.ART: "Buildings, traditions and the magic in them",
    Keyword.COURT: "Rank, favour and the right to rule",
}

ABILITIES = {
    Ability.CLEVERNESS: "wits and cunning",
    Ability.RULERSHIP: "command and charm",
    Ability.WISDOM: "mystic insight",
    Ability.FORCE: "strength and arms",
}

SCORES = {
    Score.HARMONY: "Being in step with the stars, and letting things ripen. The throne needs 10.",
    Score.CONTROL: "Making the world obey. It wins rolls now, and every use of it can corrupt.",
}

GOALS = {
    Goal.DISCOVERY: "Find what was lost, such as a fabled mine or a temple under the vines.",
    Goal.ROMANCE: "Win a heart, with the court's approval or to its scandal.",
    Goal.INTRIGUE: "Plant a spy, hunt a fugitive, or see that someone never wakes.",
    Goal.INVENTION: "Bring something new about: a tower, a machine, a cure.",
    Goal.TRAVEL: "Take the road, for trade, for the unknown or for pleasure.",
    Goal.JUDGMENT: "Make a law, or bring a wrongdoer to answer.",
    Goal.HORROR: "Bring your people through a plague, a quake or something nameless.",
    Goal.POLITICS: "Lead an embassy, or ruin a reputation.",
    Goal.WAR: "March on a rival court, a city or the Jungle itself.",
}

READINGS = {
    Reading.CENTRED: (
        "Centred",
        "Every roll adds 5, so equal dice are Neutral. Goals get reached. Choose this if unsure.",
    ),
    Reading.AS_WRITTEN: (
        "As written",
        "The bare dice, as in the 2002 draft. Most steps go badly: a tale of ruin.",
    ),
}

VERDICTS = {verdict: verdict.replace("-", " ").title() for verdict in Verdict}

TASKS = {
    "roll_goal": "roll a goal",
    "choose_goal": "choose a goal",
    "set_step": "narrate",
    "roll": "roll in",
    "take_glory": "choose their glory",
}
"""What someone who is waited for has to do, by the kind of action."""
