"""How many statements a page sends to the database, which no campaign's length may change."""

import pytest
from sqlalchemy import Engine, event

from campaign.services import accounts
from tests.support.client import Client
from tests.support.long_campaign import long_campaign


@pytest.fixture
def count():
    sent = []

    def note(_connection, _cursor, statement, *_):
        if not statement.startswith("BEGIN"):
            sent.append(statement)

    def of(request):
        sent.clear()
        assert request().status == 200
        return len(sent)

    event.listen(Engine, "before_cursor_execute", note)
    yield of
    event.remove(Engine, "before_cursor_execute", note)


def signed_in(app, instance, person):
    client = Client(app)
    with client.http.session_transaction() as session:
        session["sign_in"] = accounts.sign_in_unchecked(instance, person)
    return client


@pytest.mark.parametrize("entries", [100, 1000])
def test_a_roll_and_the_pages_that_follow_it(app, instance, dice, count, entries):
    stage = long_campaign(instance, entries)
    url = f"/campaigns/{stage.campaign_id}"
    roller = next(step.to_roll[0] for _, step in stage.state.steps() if not step.to_ask)
    people = list(stage.people.values())
    gm, player = (signed_in(app, instance, people[each]) for each in (0, roller))
    roll = player.get(url).move("roll")
    dice.script += [5, 5]
    assert {
        "a roll, with the roller's Table": count(lambda: roll.send(htmx=True)),
        "the next viewer's Table": count(lambda: gm.get(url, htmx=True)),
        "the same again": count(lambda: gm.get(url, htmx=True)),
        "a search": count(lambda: player.get(f"{url}/search?q=comet")),
        "the chronicle": count(lambda: player.get(f"{url}/chronicle")),
    } == {
        "a roll, with the roller's Table": 41,
        "the next viewer's Table": 4,
        "the same again": 3,
        "a search": 6,
        "the chronicle": 8,
    }
