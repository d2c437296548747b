from playwright.sync_api import expect

from tests.browser.acts import card, follow, press
from tests.browser.conftest import LAPTOP


def tap_on_the_chart(page, square):
    page.locator(f".lit[data-square='{square}'] .lit-reach:visible").click()


class LoadedDice:
    """People's dice are scripted. The bot, who is hunter 3, rolls ones and never finds anything."""

    def __init__(self, script):
        self.script = script

    def roll(self, sides, who, why):
        if who == 3:
            return sides if why == "stone" else 1
        return self.script.roll(sides, who, why)


def test_two_people_and_a_bot_hunt_to_the_end_and_the_blessing_is_spent(
    group, at_table, instance, dice
):
    group.begin()
    instance.dice = LoadedDice(dice)
    hadid, zuberi = at_table(group.hadid, "/hunts"), at_table(group.zuberi, "/hunts", size=LAPTOP)
    follow(hadid, "Open a hunt")
    press(hadid, "Open the hunt")
    press(hadid, "From Tangier")
    follow(zuberi, "Open for you to join")
    press(zuberi, "From Cairo")
    expect(hadid.locator("#seats li")).to_have_count(2)
    press(hadid, "Add an easy bot")
    expect(hadid.locator("#seats li")).to_have_count(3)

    dice.script += [6, 2, 2, 1]  # Who starts, Hadid's walk, and the stone: the Star.
    press(hadid, "Begin the hunt")
    hadid.get_by_role("button", name="Walk").press("Enter")
    expect(hadid.locator(".destinations:visible button").first).to_be_focused()
    hadid.get_by_role("button", name="Morocco").press("Enter")
    press(hadid, "Buy")
    expect(zuberi.locator("#ceremony")).to_contain_text("It is the Star of Africa")
    expect(zuberi.locator("#hunter-1")).to_contain_text("Carries the Star")

    dice.script += [2]  # Hadid can only walk, so he isn't asked.
    zuberi.get_by_text("Fly", exact=True).click()
    tap_on_the_chart(zuberi, "suakin")
    expect(hadid.locator("#log .is-new")).to_have_count(2)
    tap_on_the_chart(hadid, "tangier")
    expect(zuberi.get_by_role("heading", level=1)).to_have_text("Hadid Amir wins")

    gm = at_table(group.gm, size=LAPTOP)
    press(gm, "Grant the blessing")
    follow(hadid, "Table")
    hadid.get_by_label("Blessing points to add").select_option("1")
    dice.script += [4, 4]
    press(card(hadid, "The Tower"), "Roll")
    expect(card(gm, "The Tower")).to_contain_text("+1 blessing = 6")
    follow(gm, "Dice")
    expect(gm.locator("#ledger")).to_contain_text("Hadid Amir: own die")
    expect(gm.locator("#ledger")).to_contain_text("Hadid Amir: die to walk in hunt 1")


def test_a_pawn_travels_its_path_and_the_replay_plays_by_itself(group, at_table):
    group.win_hunt()
    page = at_table(group.zuberi, "/hunts/1/replay", size=LAPTOP)
    page.emulate_media(reduced_motion="no-preference")
    press(page, "Play")
    page.wait_for_function("() => document.getElementById('pawn-1').getAnimations().length")
    expect(page.locator("#told")).to_contain_text("and won")


def test_on_a_phone_the_chart_opens_on_my_pawn(group, at_table):
    group.begin_hunt()
    page = at_table(group.zuberi, "/hunts/1")
    expect(page.locator("#pawn-2")).to_be_in_viewport()
    expect(page.locator("#pawn-1")).not_to_be_in_viewport()
