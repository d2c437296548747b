"""Campaigns as files: fetching one, changing it as an editor might, and sending it in."""

import io
import json
from dataclasses import replace
from pathlib import Path

from campaign.rules import hunt
from campaign.rules.game import Role
from campaign.rules.hunt import bots
from campaign.rules.hunt.actions import Begin, CallOff
from campaign.rules.hunt.hunter import Bot
from campaign.rules.stars.actions import Configure, Join, Succeed
from campaign.services import gate, moves, noblemen, tokens, undo
from campaign.services.dice import Typed
from campaign.services.hunts import lobby, party, turns
from campaign.store.hunts import Hunt
from tests.support import hunt_play
from tests.support.group import HADID
from tests.support.stars_play import StarsPlay, any_settings

KEPT = Path(__file__).parents[1] / "fixtures" / "export-1.json"
GONE = object()
"""As a new value: take this field or row out."""


def kept():
    return json.loads(KEPT.read_bytes())


def download(client, url):
    with client.http.get(f"{url}/export.json") as response:
        assert response.status_code == 200
        return response.data


def send(client, file):
    """The page that answers the import of these bytes, or of this as JSON."""
    data = file if isinstance(file, bytes) else json.dumps(file).encode()
    return client.get("/campaigns/import").form().send(file=(io.BytesIO(data), "campaign.json"))


def imported(client, file):
    """The address of the new campaign."""
    page = send(client, file)
    assert page.status == 200, page.text(".error")
    return page.path.removesuffix("/people")


def places(content, path=()):
    """The path to everything inside."""
    if isinstance(content, dict | list):
        for key in content if isinstance(content, dict) else range(len(content)):
            yield (*path, key)
            yield from places(content[key], (*path, key))


def changed(content, path, value):
    """A copy, which shares whatever is not on the path."""
    copy = content.copy()
    if path[1:]:
        copy[path[0]] = changed(content[path[0]], path[1:], value)
    elif value is GONE:
        del copy[path[0]]
    else:
        copy[path[0]] = value
    return copy


class TablePlay(StarsPlay):
    """Random play through the services, with an undo now and then."""

    def __init__(self, group, seed):
        self.group = group
        super().__init__(seed)
        group.instance.dice = self.dice

    def start(self):
        deadline = self.random.choice([None, 24])
        self.make(Role.GM, Configure(replace(any_settings(self.random), deadline=deadline)))
        return self.state

    def make(self, actor, action):
        group, key = self.group, tokens.new()
        visit = group.visit(actor if actor == HADID else Role.GM)
        visit = replace(visit, typed=Typed(app_rolls_the_rest=True))
        if isinstance(action, Join | Succeed):
            replaces = actor if isinstance(action, Succeed) else None
            noblemen.create(visit, noblemen.Description(key), action.choices, key, replaces)
        else:
            moves.make(visit, actor, action, key, 'Some *words*, "quoted",\nand 𓃭.')
        if self.random.random() < 0.08:
            _, history, latest = undo.history(group.visit())
            first = self.random.choice(history[-3:]).entry.move_id if history else latest
            undo.undo(group.visit(), first, latest, tokens.new())
        self.state = group.state

    def check_offers(self, offers):
        """The rules have tests of their own."""

    def hunt(self, length):
        """Noblemen, a guest and a bot, who leave and hand over as they please."""
        group, visit = self.group, self.group.visit()
        number = group.open_hunt(settings=hunt_play.any_settings(self.random))
        for nobleman in group.company.seated[:2]:
            lobby.join_as_nobleman(visit, number, nobleman, "tangier", tokens.new())
        lobby.join_as_guest(visit, number, "Sefu", "cairo", tokens.new())
        lobby.add_bot(visit, number, Bot.PLAIN, tokens.new())
        with visit.changing() as seat:
            row = seat.get(Hunt, number + 1)
            for made in range(length):
                state = party.state_of(seat, row.id)
                if offers := self._hunt_offers(state, must_begin=made >= 2):
                    actor, action = self.random.choice(offers)
                    turns.through_gate(seat, row, gate.anyone, actor, action, tokens.new())

    def _hunt_offers(self, state, must_begin):
        if state.is_over:
            return []
        if must_begin and not state.round:
            return [(Role.GM, Begin())]
        if state.turn and self.random.random() < 0.9:
            return [(state.turn, bots.choose(state, Bot.PLAIN, self.dice))]
        everyone = (*state.hunters, Role.GM)
        offers = [(who, action) for who in everyone for action in hunt.options(state, who)]
        return [each for each in offers if not isinstance(each[1], CallOff)]
