"""What is remembered from one viewer's page changes nothing on another's."""

import re

import pytest

from campaign.services.memory import Memory
from campaign.store.campaigns import Campaign
from tests.support.table_play import TablePlay

ONE_USE = re.compile(r'name="(key|csrf_token)" value="[^"]*"')


def table_of(group, client):
    return ONE_USE.sub("", client.get(group.url, htmx=True).response.text)


def check_in_turn(group, first, second):
    group.instance.memory = Memory()
    alone = table_of(group, second)
    group.instance.memory = Memory()
    table_of(group, first)
    assert table_of(group, second) == alone


class WatchedPlay(TablePlay):
    def check_offers(self, offers):
        group = self.group
        viewers = self.random.sample([group.gm, group.hadid, group.zuberi], 2)
        table_of(group, viewers[1])  # A first look marks what is new.
        check_in_turn(group, *viewers)


@pytest.mark.parametrize("seed", [0, 1])
def test_the_table_is_the_same_whoever_looked_before(group, seed):
    WatchedPlay(group, seed).play(moves=30)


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
