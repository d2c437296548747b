"""Going Deeper reads the chart its own way: as damage, ascent and decline."""

from campaign.rules.dice import faces
from campaign.rules.frozen import replace
from campaign.rules.stars.chart import Outcome
from campaign.rules.stars.foe import Obstacle
from campaign.rules.stars.nobleman import Nobleman
from campaign.rules.stars.odds import Chance
from campaign.rules.stars.world import Keyword

TO_CALL = 6
"""d10 + Harmony must be above this to call another keyword."""


def calls(nobleman: Nobleman, die: int) -> bool:
    return die + nobleman.harmony > TO_CALL


def chance_to_call(nobleman: Nobleman) -> int:
    return 10 * sum(calls(nobleman, die) for die in faces(10))


def nobleman_after(nobleman: Nobleman, keyword: Keyword, outcome: Outcome | Chance) -> Nobleman:
    ability = nobleman.ability_for(keyword)
    damage = {**nobleman.damage, ability: nobleman.damage[ability] + max(outcome.steps, 0)}
    nobleman = replace(nobleman, damage=damage)
    if outcome.harmony > 0:
        if nobleman.ascent + 1 < nobleman.control:
            return replace(nobleman, ascent=nobleman.ascent + 1)
        return replace(nobleman, ascent=0, harmony=nobleman.harmony + outcome.harmony)
    if outcome.harmony < 0:
        if nobleman.decline + 1 < nobleman.limit:
            return replace(nobleman, decline=nobleman.decline + 1)
        return replace(nobleman, decline=0, harmony=nobleman.harmony + outcome.harmony)
    return nobleman


def obstacle_after(obstacle: Obstacle, keyword: Keyword, outcome: Outcome) -> Obstacle:
    ability = obstacle.foe.abilities[keyword]
    return obstacle.with_damage(ability, obstacle.damage[ability] + max(-outcome.steps, 0))
