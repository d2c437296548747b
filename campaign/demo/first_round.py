"""The example campaign's first round."""

from campaign.demo.noblemen import AMARA, HADID, KESI, ZUBERI
from campaign.demo.stage import Stage
from campaign.rules.stars.actions import TakeGlory
from campaign.rules.stars.world import Ability, Keyword, Score


def play(stage: Stage) -> None:
    tower = stage.goal(
        HADID, 1, "The Drowned Observatory", "Find the tower from which the comet was last seen."
    )
    envoy = stage.goal(ZUBERI, 3, "The Envoy’s Letters", "Learn what Shanadar's envoy writes home.")
    poet = stage.goal(AMARA, 2, "A Poet from Caiaero", "Win someone who has sworn off all courts.")
    rain = stage.goal(
        KESI, 4, "The Rain Engine", "Make the rains come to Iriaem when they are told."
    )

    stage.set_up(
        tower,
        Keyword.AFRICA,
        "The road ends at a river that is on none of the maps. The porters sit on their loads.",
    )
    stage.roll(
        tower,
        5,
        5,
        boost=Score.HARMONY,
        text="Hadid watches the herons for an hour. Where they stand, there is a causeway.",
    )
    stage.set_up(envoy, Keyword.COURT, "The envoy's clerk can't be bought. He has been asked.")
    stage.roll(envoy, 6, 4, text="Zuberi buys the clerk's landlord.")
    stage.set_up(
        poet,
        Keyword.COURT,
        "The poet returns her gift unopened, with a verse on the lid. All Otunga has it by noon.",
    )
    stage.roll(poet, 7, 4, text="Amara sends it back with the metre corrected.")
    stage.set_up(
        rain, Keyword.ART, "The wizards say that it must be cast under a comet. Not this one."
    )
    stage.roll(
        rain,
        1,
        5,
        7,
        boost=Score.CONTROL,
        text="Kesi locks the foundry with the wizards inside. The casting comes out green.",
    )

    stage.set_up(
        tower,
        Keyword.ART,
        "The tower stands in a lake, and its only door is *under* the water.",
    )
    stage.roll(tower, 4, 2, text="Forty men and one sluice gate later, the door is dry.")
    stage.set_up(envoy, Keyword.NUMEROLOGY, "The letters are in a cipher that follows the moon.")
    stage.roll(envoy, 3, 2, text="One line gives way before dawn: *the King no longer sleeps.*")
    stage.set_up(poet, Keyword.NUMEROLOGY, "Every astrologer in the city advises against it.")
    stage.roll(
        poet,
        1,
        3,
        boost=Score.HARMONY,
        text="She picks the unluckiest night of the year, when nobody else will be out walking.",
    )
    stage.set_up(rain, Keyword.AFRICA, "It rains, on the stroke of noon. What falls is *seeds*.")
    stage.roll(
        rain,
        1,
        6,
        text="By dusk there are saplings in every gutter. The gate is opened just wide enough for "
        "one, and Kesi does not look back.",
    )

    stage.set_up(poet, Keyword.COURT, "Her aunts have found her a general.")
    stage.roll(poet, 8, 6, text="The general is given a distant wall to guard. The poet stays.")
    stage.move(HADID, TakeGlory(1, Ability.CLEVERNESS))
