"""Whatever happens in a campaign, its pages can tell it, and the Table says whose move it is."""

import os
from dataclasses import replace

import pytest

from campaign.rules.game import Role
from campaign.rules.stars.actions import Configure, Join, Succeed
from campaign.services import moves, noblemen, tokens, undo
from campaign.services.dice import Typed
from tests.support.group import HADID
from tests.support.stars_play import StarsPlay, any_settings

PAGES = ["/chronicle", "/throne", "/cities", "/jungle", "/dice", "/people", "/undo"]
PANELS = ["opposition", "bid", "interference", "prompts", "obstacle"]


class PagesPlay(StarsPlay):
    def __init__(self, group, seed):
        self.group = group
        super().__init__(seed)
        group.instance.dice = self.dice

    def start(self):
        self.make(Role.GM, Configure(any_settings(self.random)))
        return self.state

    def make(self, actor, action):
        group, key = self.group, tokens.new()
        visit = group.visit(actor if actor == HADID else Role.GM)
        visit = replace(visit, typed=Typed(app_rolls_the_rest=True))
        if isinstance(action, Join | Succeed):
            replaces = actor if isinstance(action, Succeed) else None
            noblemen.create(visit, noblemen.Description(key), action.choices, key, replaces)
        else:
            moves.make(visit, actor, action, key, "Some *words*.")
        if self.random.random() < 0.08:
            _, history, latest = undo.history(group.visit())
            first = self.random.choice(history[-3:]).entry.move_id if history else latest
            undo.undo(group.visit(), first, latest, tokens.new())
        self.state = group.state

    def check_offers(self, offers):
        group, pick = self.group, self.random.choice
        client = pick([group.gm, group.hadid])
        page = client.get(group.url, htmx=True)
        heading = page.text("#banner h1")
        assert page.status == 200
        assert heading != "Waiting for" or page.text("#banner .turns li")
        if heading.endswith("move"):
            assert page.html.select("[data-turn], #banner .turns li"), self.awaited()
        if page.html.select("form[action$=take-back]") and self.random.random() < 0.3:
            assert page.form("form[action$=take-back]").send(htmx=True).status == 204
            self.state = group.state
            offers[:] = self.offers()
        company = group.company
        kept = [each for each in company.sheets if not company.is_deleted(each)]
        paths = [*PAGES, *(f"/noblemen/{each}" for each in kept)]
        paths += [f"/quests/{quest}/{pick(PANELS)}" for quest in self.state.quests]
        paths += [f"/noblemen/{each}/correction" for each in company.seated[:1]]
        assert group.gm.get(group.url + pick(paths), htmx=True).status == 200


@pytest.mark.parametrize("seed", range(int(os.environ.get("RANDOM_PAGES", "3"))))
def test_every_state_has_its_pages(group, seed):
    PagesPlay(group, seed).play(moves=50)
