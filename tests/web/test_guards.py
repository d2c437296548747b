"""Every route, tried by everyone. A route that is missing from ROUTES fails the first test."""

import httpx
import pytest

from campaign.rules.game import Role
from campaign.rules.stars.actions import RollCityGoal
from campaign.rules.stars.world import City
from campaign.services import links, pictures, sessions, talk
from campaign.services.codex import pages
from campaign.services.secrets import EVERYONE
from campaign.store.chronicle import Entry
from campaign.store.codex import Version
from tests.support.client import Client
from tests.support.photos import photo
from tests.support.scenes import play_once

ANYONE = {"gm", "hadid", "zuberi", "outsider", "anonymous"}
SIGNED_IN = ANYONE - {"anonymous"}
MEMBERS = SIGNED_IN - {"outsider"}
OWNERS = MEMBERS - {"zuberi"}  # Every id below is something of Hadid's.
GM = {"gm"}

ROUTES = {
    "static": ANYONE,
    "home.health": ANYONE,
    "home.theme": ANYONE,
    "home.index": SIGNED_IN,
    "accounts.sign_in": ANYONE,
    "accounts.welcome": set(),  # There is a host already.
    "accounts.reset": ANYONE,
    "accounts.sign_out": SIGNED_IN,
    "accounts.account": SIGNED_IN,
    "invitations.join": ANYONE,
    "invitations.issue": GM,
    "invitations.revoke": GM,
    "campaigns.new": SIGNED_IN,
    "campaigns.settings": GM,
    "chronicle.index": MEMBERS,
    "noblemen.new": GM,  # The players have a nobleman each.
    "noblemen.successor": OWNERS,
    "noblemen.sheet": MEMBERS,
    "noblemen.edit": OWNERS,
    "noblemen.choices": OWNERS,
    "noblemen.hand_over": GM,
    "people.index": MEMBERS,
    "people.set_role": GM,
    "people.remove": GM,
    "people.leave": MEMBERS,
    "story.pitch": OWNERS,
    "story.passage": OWNERS,
    "table.show": MEMBERS,
    "table.move": OWNERS,
    "table.panel": MEMBERS,
    "table.events": MEMBERS,
    "campaigns.forecast": SIGNED_IN,
    "cities.index": MEMBERS,
    "cities.title": GM,
    "dice.index": MEMBERS,
    "jungle.index": MEMBERS,
    "jungle.foe": GM,
    "last_word.correct": GM,
    "last_word.undo_moves": GM,
    "last_word.take_back": MEMBERS,
    "obstacles.new": GM,
    "rulebook.index": ANYONE,
    "rulebook.topic": ANYONE,
    "rulebook.in_campaign": MEMBERS,
    "throne.show": MEMBERS,
    "post.turn": MEMBERS,
    "post.index": MEMBERS,
    "post.nudge": MEMBERS,
    "post.resume": MEMBERS,
    "post.discord": GM,
    "post.test_discord": GM,
    "post.remove_discord": GM,
    "sessions.index": MEMBERS,
    "sessions.show": MEMBERS,
    "book.read": MEMBERS,
    "book.download": MEMBERS,
    "talk.index": MEMBERS,
    "sessions.new": GM,
    "sessions.edit": GM,
    "sessions.cancel": GM,
    "sessions.restore": GM,
    "sessions.open": GM,
    "sessions.close": GM,
    "sessions.recap": GM,
    "talk.delete": OWNERS,
    "codex.index": MEMBERS,
    "codex.show": MEMBERS,
    "codex.new": MEMBERS,
    "codex.edit": MEMBERS,
    "codex.note": GM,
    "codex.share": GM,
    "codex.put_away": MEMBERS,
    "codex.versions": MEMBERS,
    "codex.revert": MEMBERS,
    "codex.titles": MEMBERS,
    "pictures.show": MEMBERS,
    "pictures.portrait": OWNERS,
    "pictures.on_page": MEMBERS,
    "search.index": MEMBERS,
    "noblemen.note": GM,
    "people.view_as": GM,
    "deleting.index": MEMBERS,
    "deleting.page": OWNERS,
    "deleting.nobleman": GM,
    "deleting.campaign": GM,
    "deleting.restore_campaign": set(),  # It isn't deleted.
    "rulebook.hunt": ANYONE,
    "lobbies.index": MEMBERS,
    "lobbies.new": MEMBERS,
    "lobbies.join": MEMBERS,
    "lobbies.rematch": MEMBERS,
    "hunts.show": MEMBERS,
    "hunts.move": OWNERS,
    "hunts.bless": GM,
    "hunts.replay": MEMBERS,
}
GOOD_ENOUGH = {
    "table.move": {"actor": "1", "quest": "1"},
    "hunts.move": {"actor": "1"},
    "people.view_as": {"member": "2"},
    "noblemen.new": {"name": "Sefu"},
    "dice.index": {"dice": "no dice"},
}


def test_every_route_says_who_may_use_it(app):
    assert {rule.endpoint for rule in app.url_map.iter_rules()} == set(ROUTES)


def everyone(group):
    return {
        "anonymous": Client(group.app),
        "outsider": group.stranger(),
        "zuberi": group.zuberi,
        "hadid": group.hadid,
        "gm": group.gm,
    }


def have_one_of_everything(group):
    group.begin()
    group.roll(1, 4, 4)
    group.begin_hunt()
    group.configure(long=True)
    sessions.plan(group.visit(), sessions.Plan("Due South"), "key")
    talk.say(group.visit(1), "Hello.", "key")
    pages.create(group.visit(1), pages.Content("Herons"), EVERYONE, "key")
    pictures.set_portrait(group.visit(1), 1, photo())
    group.move(Role.GM, RollCityGoal(City.OTUNGA), 1)


def requests(rules, known):
    for rule in rules:
        path = rule.build({name: known[name] for name in rule.arguments})[1]
        yield from ((method, path) for method in sorted(rule.methods - {"HEAD", "OPTIONS"}))


def arguments(group, endpoint):
    is_invitation, version = endpoint.startswith("invitations"), group.rows(Version)[-1]
    return {
        "page_id": version.page_id,
        "version_id": version.id,
        "picture_id": group.company.sheets[1].portrait_id,
        "session_id": 1,
        "message_id": 1,
        "game_id": 1,
        "verb": "restore",
        "campaign_id": group.campaign_id,
        "nobleman_id": 1,
        "quest_id": 1,
        "member_id": 2,
        "entry_id": next(entry.id for entry in group.rows(Entry) if entry.kind == "rolled"),
        "kind": "take_back" if endpoint == "hunts.move" else "abandon",
        "number": 1,
        "edition": "classic",
        "panel": "bid",
        "topic": "roll",
        "goal_id": 1,
        "foe_id": 1,
        "move_id": 1,
        "filename": "css/theme.css",
        "token": group.company.campaign.invitation
        if is_invitation
        else links.issue_reset(group.instance, "Africa"),
    }


@pytest.mark.parametrize("endpoint", ROUTES)
def test_a_route_admits_those_who_may_use_it_and_nobody_else(app, group, endpoint):
    play_once(group.instance, have_one_of_everything, group)
    known, people = arguments(group, endpoint), everyone(group)
    for method, path in requests(app.url_map.iter_rules(endpoint), known):
        for who, client in people.items():
            before = None if who in ROUTES[endpoint] else group.everything_stored()
            if method == "GET":
                page = client.get(path, htmx=True, follow=False)
            else:
                page = client.post(path, GOOD_ENOUGH.get(endpoint), htmx=True, follow=False)
            if who in ROUTES[endpoint]:
                assert page.status in (200, 204, 409, 422), (method, who)
                continue
            refusal = {"anonymous": 401, "outsider": 404}.get(who, 403 if ROUTES[endpoint] else 404)
            refusal = 404 if endpoint == "accounts.welcome" else refusal
            assert page.status == refusal, (method, who)
            assert group.everything_stored() == before, (method, who)
            assert who in MEMBERS or "Green Comet" not in page.text()


def test_the_real_event_stream_admits_members_and_nobody_else(group, server):
    for who, client in everyone(group).items():
        cookies = {} if who == "anonymous" else {"campaign": client.cookie}
        with httpx.stream("GET", f"{server}{group.url}/events", cookies=cookies) as response:
            assert response.status_code == {"anonymous": 401, "outsider": 404}.get(who, 200)
            assert ("event-stream" in response.headers["Content-Type"]) == (who in MEMBERS)


def test_every_post_needs_a_csrf_token(app, group):
    have_one_of_everything(group)
    known, before = arguments(group, "invitations"), group.everything_stored()
    for method, path in requests(app.url_map.iter_rules(), known):
        assert method == "GET" or group.gm.request(method, path).status == 400, path
    assert group.everything_stored() == before


def test_a_player_cannot_move_as_the_gm(group):
    group.begin()
    page = group.hadid.post(f"{group.url}/moves/end_round", {"actor": Role.GM, "round": 1})
    assert (page.status, group.state.round) == (403, 1)
