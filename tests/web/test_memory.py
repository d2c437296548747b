"""What is remembered from one viewer's page changes nothing on another's."""

import re

import pytest

from campaign.services.memory import Memory
from campaign.store.campaigns import Campaign
from campaign.store.chronicle import Entry
from tests.support.table_play import TablePlay

ONE_USE = re.compile(r'name="(key|csrf_token)" value="[^"]*"')


def table_of(group, client):
    return ONE_USE.sub("", client.get(group.url, htmx=True).response.text)


def check_in_turn(group, first, second):
    table_of(group, first)
    after_another, memory = table_of(group, second), group.instance.memory
    group.instance.memory = Memory()
    assert table_of(group, second) == after_another
    group.instance.memory = memory


class WatchedPlay(TablePlay):
    def check_offers(self, offers):
        group = self.group
        viewers = self.random.sample([group.gm, group.hadid, group.zuberi], 2)
        check_in_turn(group, *viewers)


@pytest.mark.parametrize("seed", [0, 1])
def test_the_table_is_the_same_whoever_looked_before(group, seed):
    WatchedPlay(group, seed).play(moves=30)


def test_the_tables_chronicle_follows_whatever_is_renamed_or_rewritten(group):
    group.begin()
    gm, url = group.gm, group.url
    setup = next(each.id for each in group.rows(Entry) if each.kind == "step_set")
    for path, field in (
        ("noblemen/1/edit", "name"),
        ("quests/1/edit", "title"),
        ("quests/1/edit", "pitch"),
        (f"chronicle/{setup}/edit", "text"),
    ):
        assert f"New {field}" not in gm.get(url).text("#feed")
        gm.get(f"{url}/{path}").form().send(**{field: f"New {field}"})
        assert f"New {field}" in gm.get(url).text("#feed")


def test_a_secret_on_the_gms_table_is_not_on_the_next_viewers(group, dice):
    group.begin()
    group.write_page("The Ivory Mask", audience="gms")
    group.gm.get(group.url).move("set_step").send(keyword="art", text="[[The Ivory Mask]]")
    dice.script += [777]
    group.gm.get(f"{group.url}/dice").form().send(dice="d999", note="Poison", secret="y")
    secrets = ("Ivory Mask", "Poison")
    for client, sees in ((group.gm, True), (group.hadid, False), (group.gm, True)):
        page = table_of(group, client)
        assert [each in page for each in secrets] == [sees, sees]


def test_a_snapshot_is_shared_until_its_own_thread_writes(group):
    database = group.instance.database
    with database.reading() as outer, database.reading() as inner:
        assert inner is outer
        before = outer.get(Campaign, group.campaign_id).revision
        group.begin()
        assert outer.get(Campaign, group.campaign_id, populate_existing=True).revision == before
        assert group.company.campaign.revision > before
