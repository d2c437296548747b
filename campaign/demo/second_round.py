"""The example campaign's second round, which is under way."""

from campaign.demo.noblemen import AMARA, HADID, ZUBERI
from campaign.demo.stage import Stage
from campaign.rules.stars.world import Keyword


def play(stage: Stage) -> None:
    road = stage.goal(
        HADID, 5, "The Road Under the Comet", "Follow the old astronomers’ last bearing, due south."
    )
    wall = stage.goal(
        ZUBERI, 9, "The Breach at Niibiri", "Drive the Jungle out of the Potters' Quarter."
    )
    wells = stage.goal(
        AMARA, 7, "The Wells Turn Green", "Something is growing up the shafts, a yard each night."
    )

    stage.set_up(
        wall,
        Keyword.AFRICA,
        "The apes have not broken the wall. They have taken it apart, and **numbered the stones**.",
    )
    stage.roll(wall, 2, 5, text="Zuberi's spearmen charge, into a street that has been moved.")
    stage.set_up(wells, Keyword.ART, "The mural that guards the ninth well has been painted over.")
    stage.roll(wells, 6, 3, text="Amara washes it clean herself, and knows the brushwork.")
    stage.set_up(
        road,
        Keyword.NUMEROLOGY,
        "On the sixth night there is one star too many, and the guides won't say which.",
    )
