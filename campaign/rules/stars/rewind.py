"""Going back to an earlier state without ever reusing an id."""

from campaign.rules.frozen import replace
from campaign.rules.stars.state import State


def rewind(now: State, earlier: State) -> State:
    """A step that changes gets a new id, so that a page from before the undo can't answer it."""
    last_id = now.counts.get("step", 0)
    quests = dict(earlier.quests)
    for quest, step in earlier.steps():
        if quest.id not in now.quests or now.quests[quest.id].step != step:
            last_id += 1
            quests[quest.id] = replace(quest, step=replace(step, id=last_id))
    return replace(earlier, quests=quests, counts={**now.counts, "step": last_id})
