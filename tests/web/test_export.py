"""A campaign leaves as a file, and comes back whole."""

import json
import re
import typing
from datetime import UTC, datetime, timedelta

import pytest
from werkzeug.http import parse_options_header

from campaign.rules.game import Role
from campaign.rules.hunt import Settings
from campaign.rules.hunt.actions import Begin, HandOver
from campaign.rules.hunt.hunter import Bot
from campaign.services import campaigns, deleting, runner, tokens
from campaign.services.dice import RandomDice
from campaign.services.transfer import checks, exporting, records, rows, unpacking
from campaign.services.transfer.checks import history
from campaign.services.transfer.parts import LEFT_OUT, PARTS
from campaign.store.chronicle import Entry
from campaign.store.games import Move
from campaign.store.jobs import Job
from campaign.store.row import now
from campaign.store.schema import metadata
from campaign.web import lore
from tests.support import manual
from tests.support.client import Client
from tests.support.group import HADID, ZUBERI
from tests.support.photos import photo
from tests.support.post import TOKEN, connect, let_pass
from tests.support.table_play import TablePlay
from tests.support.transfer import KEPT, download, imported, kept


def test_every_table_and_column_is_exported_or_listed_as_left_out():
    exported = {f"{part.table_name}.{name}" for part in PARTS for name in part.columns}
    exported |= {f"{part.table_name}.campaign_id" for part in PARTS}
    exported |= {f"campaign.{name}" for name in rows.Campaign.__annotations__}
    left_out = {name for names in LEFT_OUT.values() for name in names}
    every = {f"{table.name}.{each.name}" for table in metadata.sorted_tables for each in table.c}
    kept_in = {name for name in every if not {name, name.partition(".")[0]} & left_out}
    assert exported == kept_in
    assert left_out <= every | set(metadata.tables)


def test_the_manual_names_every_part_and_field():
    lines = manual.page("export-format.md").splitlines()
    for part in PARTS:
        line = next(each for each in lines if each.startswith(f"| `{part.name}` "))
        assert set(part.columns) <= set(re.findall(r"\w+", line)), part.name


def test_an_import_allows_what_the_pages_do():
    assert typing.get_args(rows.Colour) == campaigns.SEVENTH_COLOURS
    assert set(records.DEADLINES) == {None, *lore.DEADLINES}
    assert {*history.TABLE_DICE, *history.HUNT_DICE, *history.FREE_DICE} == set(lore.DICE)


def stored(group, url):
    """Straight from the tables, so that it doesn't rest on the exporter."""
    everything = group.everything_stored()
    return {
        part.name: sorted(
            json.dumps([getattr(row, name) for name in part.columns], default=str, sort_keys=True)
            for row in everything[part.table_name]
            if url.endswith(row.campaign_id)
        )
        for part in PARTS
    }


@pytest.mark.parametrize("seed", [2, 7])
def test_export_import_and_export_again_give_the_same_campaign_after_random_play(group, seed):
    play = TablePlay(group, seed)
    play.hunt(length=30)
    play.play(moves=35)
    first = download(group.gm, group.url)
    copy = imported(group.gm, first)
    assert download(group.gm, copy) == first
    assert stored(group, copy) == stored(group, group.url)
    assert copy != group.url


def test_the_kept_file_opens_and_plays_on_from_the_middle_of_a_step(group):
    group.instance.dice = RandomDice(seed=1)
    gm, url = group.gm, imported(group.gm, KEPT.read_bytes())
    assert json.loads(download(gm, url))["chronicle"] == kept()["chronicle"]
    assert "The Ivory Mask" in gm.get(f"{url}/search?q=mask").text("main")
    mask = gm.get(f"{url}/codex").link("The Ivory Mask").html.select_one("main img")
    assert gm.get(mask["src"]).response.data[8:12] == b"WEBP"
    assert gm.get(f"{url}/deleted").form().send().status == 200
    assert "A false trail" in gm.get(f"{url}/codex").text("main")

    def latest_move():
        return max(each.id for each in group.rows(Move) if url.endswith(each.campaign_id))

    before = latest_move()
    undoing = gm.get(f"{url}/undo")
    assert undoing.form().send(first=undoing.html.select("[name=first]")[0]["value"]).status == 200
    assert (
        gm.get(url).form("#quests .step form[action*='/moves/']").send(keyword="art").status == 200
    )
    assert gm.get(f"{url}/hunts/1").form("#turn form[action*='/moves/']").send().status == 200
    assert latest_move() == before + 3
    assert checks.of_stored(group.instance, url[-12:]) == []


def test_it_holds_no_password_invitation_or_webhook(group, channel):
    connect(group)
    file = download(group.gm, group.url).decode()
    for secret in ("argon2", TOKEN, group.company.campaign.invitation, group.campaign_id):
        assert secret not in file


def test_an_awkward_name_makes_a_good_file_name_and_survives(group, monkeypatch):
    monkeypatch.setattr(exporting, "now", lambda: datetime(2030, 1, 31, tzinfo=UTC))
    group.gm.get(f"{group.url}/settings").form().send(name="Tähti & Co / #1?")
    with group.gm.http.get(f"{group.url}/export.json") as response:
        kind, options = parse_options_header(response.headers["Content-Disposition"])
        assert (kind, options["filename"]) == ("attachment", "Tähti & Co 1 - 2030-01-31.json")
        copy = imported(group.gm, response.data)
    assert group.gm.get(copy).text(".brand") == "Tähti & Co / #1?"


def test_a_double_click_imports_once(group):
    form = group.gm.get("/campaigns/import").form()
    assert "Choose a file" in form.send().text(".error")
    with KEPT.open("rb") as once, KEPT.open("rb") as again:
        assert form.send(file=(once, "a.json")).path == form.send(file=(again, "a.json")).path


def test_deadlines_wait_for_somebody_to_come_back_and_then_run(group, instance):
    group.configure(deadline=24)
    number = group.open_hunt(HADID, ZUBERI, settings=Settings(deadline=24))
    group.hunt_move(number, Role.GM, Begin(), 6, 1)
    url, instance.dice = imported(group.gm, download(group.gm, group.url)), RandomDice(seed=1)
    deleting.delete_campaign(group.visit())
    let_pass(instance, hours=25)
    assert "deadline passed" not in group.gm.get(url).text() + group.gm.get(f"{url}/hunts/1").text()
    for page in (url, f"{url}/hunts/1"):
        group.gm.get(page).form("#paused form").send()
    let_pass(instance, hours=25)
    for page in (url, f"{url}/hunts/1"):
        assert "deadline passed" in group.gm.get(page).text()


def test_a_bot_takes_the_turn_that_it_was_about_to(group, instance):
    group.hunt_move(group.begin_hunt(), HADID, HandOver(Bot.PLAIN))
    url, instance.dice = imported(group.gm, download(group.gm, group.url)), RandomDice(seed=1)
    while runner.run_one(instance):
        pass
    assert json.loads(download(group.gm, url))["hunts"][0]["waits_for"] == ZUBERI


@pytest.mark.parametrize(("days_ago", "days_left"), [(10, 20), (400, 30)])
def test_what_was_deleted_can_be_restored_until_it_is_purged(group, instance, days_ago, days_left):
    group.gm.get(group.write_page("A false trail", "Nowhere.")).form("#delete form").send()
    deleting.set_nobleman(group.visit(), ZUBERI, tokens.new(), deleted=True)
    file = json.loads(download(group.gm, group.url))
    for row in (row for row in (*file["pages"], *file["noblemen"]) if row["deleted_at"]):
        row["deleted_at"] = (now() - timedelta(days=days_ago)).isoformat()
    url = imported(group.gm, file)
    assert group.gm.get(f"{url}/deleted").text().count(f"{days_left} days left") == 2
    let_pass(instance, days=days_left - 1)
    assert len([job for job in group.rows(Job) if url.endswith(job.campaign_id)]) == 2
    let_pass(instance, days=1)
    assert "days left" not in group.gm.get(f"{url}/deleted").text()


def test_a_gm_is_told_when_an_export_is_beyond_import(group, monkeypatch):
    group.gm.get(f"{group.url}/noblemen/1/portrait").form().send(picture=(photo(), "x"))
    size = len(download(group.gm, group.url))
    for limit, is_told in ((size, False), (size - 1, True)):
        monkeypatch.setattr(unpacking, "MOST_BYTES", limit)
        download(group.gm, group.url)
        assert ("larger than an import takes" in group.gm.get(group.url).text()) == is_told


def test_only_members_export_and_only_those_signed_in_import(group):
    outsider, anonymous = group.stranger(), Client(group.app)
    for path in ("/export", "/export.json"):
        asked = (
            each.get(group.url + path, htmx=True) for each in (group.hadid, outsider, anonymous)
        )
        assert [page.status for page in asked] == [200, 404, 401]
    assert anonymous.post("/campaigns/import", htmx=True).status == 401


def test_a_stored_campaign_can_be_checked_in_the_same_way(group, instance):
    group.begin()
    assert checks.of_stored(instance, group.campaign_id) == []
    with group.visit().changing() as seat:
        seat.get(Entry, 2).data = {"member": 9}
        seat.get(Entry, 4).kind = "feast"
    assert checks.of_stored(instance, group.campaign_id) == [
        "At chronicle entry 2, data.member: there is no member 9.",
        "At chronicle entry 4, kind: the chronicle has no such event.",
    ]
