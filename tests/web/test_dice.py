import pytest

from campaign.rules.stars.actions import Interfere, WithdrawPledge
from campaign.services import luck
from campaign.store.ledger import Die
from tests.support.group import HADID, ZUBERI


@pytest.fixture
def asked(group):
    """Hadid has tapped Roll, in a campaign with real dice."""
    group.begin()
    group.configure(real_dice=True)
    return group.hadid.get(group.url).move("roll").send()


def answer(page, **typed):
    form = page.form("[data-ask]")
    for name in ("die", "die-for"):
        form.values[name] = [field["value"] for field in page.html.select(f"input[name={name}]")]
    if "die" in typed:
        form.values["die"].append(typed.pop("die"))
    return form.send(**typed)


def ledger(group):
    return [(die.why, die.face, die.is_real) for die in group.rows(Die)][2:]


def test_real_dice_are_asked_for_one_by_one_and_nothing_changes_until_the_last(group, asked):
    assert asked.text("h1") == "Roll a d10: own die"
    page = answer(asked, die="7")
    assert (page.text("h1"), ledger(group)) == ("Roll a d10: the Jungle’s die", [])
    done = answer(page, die="10")
    assert "with real dice" in done.text("#quest-1 .result")
    assert answer(page, die="3").status == 200  # A second tap is the same move.
    assert ledger(group) == [("task", 7, True), ("jungle", 0, True)]


def test_the_app_can_roll_the_rest(group, asked, dice):
    dice.script += [2]
    answer(answer(asked, die="7"), **{"app-rolls": "1"})
    assert ledger(group) == [("task", 7, True), ("jungle", 2, False)]


def test_a_pledge_made_meanwhile_brings_one_more_die(group, asked):
    page = answer(asked, die="7")
    group.move(ZUBERI, Interfere(1, HADID))
    assert "corruption check For Zuberi Okonde" in answer(page, die="1").text("[data-ask]")


@pytest.mark.parametrize("face", ["11", "-1", "seven", ""])
def test_a_face_that_the_die_does_not_have_is_refused(group, asked, face):
    page = answer(asked, die=face)
    assert (page.status, ledger(group)) == (422, [])
    assert "A d10 shows 0 to 9" in page.text()


def test_without_the_setting_typed_dice_are_ignored(group, dice):
    group.begin()
    dice.script += [1, 1]
    group.hadid.get(group.url).move("roll").send(**{"die-for": "1 task", "die": "9"})
    assert ledger(group) == [("task", 1, False), ("jungle", 1, False)]


def test_a_free_roll_is_in_the_chronicle_and_the_ledger_once(group, dice):
    dice.script += [3, 8]
    form = group.hadid.get(f"{group.url}/dice").form()
    for _ in range(2):
        form.send(dice="d10-d10+2", note="Is it raining?")
    assert "Hadid rolled −3: Is it raining? d10 (3) − d10 (8) + 2" in group.gm.get(group.url).text()
    assert [(die.why, die.face) for die in group.rows(Die)] == [("free", 3), ("free", 8)]


def test_a_bad_free_roll_is_refused_beside_its_field(group):
    page = group.hadid.get(f"{group.url}/dice").form().send(dice="999d6", note="Ants")
    assert (page.status, page.value("note")) == (422, "Ants")
    assert page.text("#dice-error") == "Roll from 1 to 40 dice, such as d10 or 2d6."


def test_luck_is_own_die_minus_the_jungles_and_the_chart_counts_every_face(group):
    group.begin()
    group.roll(1, 7, 1)
    reading = luck.read(group.visit(), None)
    assert [(each.nobleman, each.mean, each.percentile) for each in reading.lucks] == [(1, 6, 93)]
    (spread,) = reading.spreads
    assert ({face: n for face, n in spread.counts.items() if n}, spread.fair) == (
        {1: 2, 7: 1, 9: 1},
        0.4,
    )


def test_a_pledge_withdrawn_meanwhile_stops_the_roll_rather_than_dropping_a_die(group, asked):
    group.move(ZUBERI, Interfere(1, HADID))
    page = answer(answer(asked, die="6"), die="3")
    group.move(ZUBERI, WithdrawPledge(1))
    assert "This roll has changed" in answer(page, die="9").text("#notices")
    assert ledger(group) == []


def test_a_free_roll_can_be_real_too(group, asked):
    page = group.hadid.get(f"{group.url}/dice").form().send(dice="d6+1")
    assert "rolled 5. d6 (4) + 1 (With real dice.)" in answer(page, die="4").text("#free-rolls")
