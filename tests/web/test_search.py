import pytest

from campaign.rules.stars.world import Keyword
from tests.support import sessions


@pytest.mark.parametrize("query", ["tahti", "TÄHT", "sorens tä", '"tähti*', "tähti) (", "-tähti:"])
def test_search_ignores_case_accents_and_punctuation_and_finds_the_start_of_a_word(group, query):
    group.begin()
    group.set_up(2, Keyword.ART, "Far off, Sørensen’s *Tähti* rises.")
    group.write_page("A star", "Sørensen calls it Tähti.")
    group.hadid.get(f"{group.url}/noblemen/1/edit").form().send(notes="Fears Sørensen's Tähti.")
    page = group.search(group.zuberi, query)
    assert page.text(".hit .eyebrow") == "Codex Sheet Chronicle"
    assert all(
        "Tähti" in "".join(m.text for m in hit.select("mark")) for hit in page.html.select(".hit")
    )


@pytest.mark.parametrize("query", ["", "?!", '"', "NEAR(a b)", "zebra OR otunga", "\0", "x" * 5000])
def test_what_looks_like_query_syntax_is_only_text(group, query):
    page = group.search(group.hadid, query)
    assert (page.status, page.html.select(".hit")) == (200, [])


def test_search_follows_edits_and_finds_a_link_by_its_pages_title(group):
    path = group.write_page("Herons", "They wade.")
    group.write_page("Fish", "Eaten by [[Herons]].")
    group.gm.get(f"{path}/edit").form().send(title="Egrets", body="They stalk.")
    assert not group.search(group.hadid, "wade").html.select(".hit")
    assert group.search(group.hadid, "egret").text(".hit strong") == "Egrets Fish"


def test_everyone_finds_a_session_by_its_title_and_only_gms_by_its_notes(group):
    sessions.plan(group, "Due <Zenith>", notes="The zenith is a trap.")
    page = group.search(group.hadid, "zenith")
    assert (page.text(".hit"), page.text(".hit mark")) == ("Session Due <Zenith>", "<Zenith>")
    assert page.html.select_one(".hit")["href"] == f"{group.url}/sessions/1"
    assert len(group.search(group.gm, "zenith").html.select(".hit")) == 2


def test_search_keeps_to_its_own_campaign(group):
    other = group.hadid.get("/campaigns/new").form().send(name="Another").path
    group.write_page("Herons")
    assert not group.hadid.get(f"{other}/search?q=herons").html.select(".hit")


def test_a_possessive_marks_its_own_word_and_neighbours_share_one_mark(group):
    group.write_page("Birds", "Seven herons sit on Sefu’s small boat.")
    page = group.search(group.hadid, "Sefu's small")
    assert [mark.get_text() for mark in page.html.select("mark")] == ["Sefu’s small"]


def test_a_rolls_note_is_found_by_those_who_can_see_the_roll(group, dice):
    dice.script += [1, 2]
    group.gm.get(f"{group.url}/dice").form().send(dice="d6", note="Ambush at dawn")
    group.gm.get(f"{group.url}/dice").form().send(dice="d6", note="Ambush at dusk", secret="y")
    assert group.search(group.hadid, "ambush").text(".hit") == "Chronicle Ambush at dawn"
    assert len(group.search(group.gm, "ambush").html.select(".hit")) == 2
