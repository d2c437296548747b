"""Who narrates a step."""

from collections import Counter
from dataclasses import replace

from campaign.rules.stars.nobleman import Nobleman
from campaign.rules.stars.play import Play
from campaign.rules.stars.quest import Quest
from campaign.rules.stars.state import State


def onlookers(state: State, quest: Quest) -> list[Nobleman]:
    return [nobleman for nobleman in state.noblemen.values() if not quest.has(nobleman.id)]


def _entitled(state: State, quest: Quest) -> list[Nobleman]:
    others = onlookers(state, quest)
    if not others:
        return [state.noblemen[quest.contenders[0].nobleman]]
    if state.settings.narration_goes_round:
        return others
    highest = max(nobleman.control for nobleman in others)
    return [nobleman for nobleman in others if nobleman.control == highest]


def appoint(play: Play) -> None:
    """Give every step that is not yet set a narrator who is entitled to it.

    A tie goes to whoever narrated longest ago, and a step that someone is about to narrate counts
    as their latest. Once appointed they stay so while entitled, since they may be writing.
    """
    for quest, step in list(play.state.steps()):
        if step.keyword:
            continue
        entitled = _entitled(play.state, quest)
        if all(nobleman.id != step.narrator for nobleman in entitled):
            busy = Counter(each.narrator for _, each in play.state.steps() if not each.keyword)
            narrator = min(entitled, key=lambda n: (busy[n.id], n.last_narrated, n.id))
            play.put(replace(quest, step=replace(step, narrator=narrator.id)))
