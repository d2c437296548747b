"""A GM and two players with a nobleman each, in a campaign that has just begun."""

from dataclasses import replace
from functools import cache

from sqlmodel import select

from campaign.demo.stage import Stage
from campaign.rules.game import Role
from campaign.rules.stars.actions import Configure
from campaign.rules.stars.actions.seating import USUAL_CHOICES
from campaign.rules.stars.world import Keyword
from campaign.services import accounts, company, passwords
from campaign.services.noblemen import Description
from campaign.store.schema import metadata
from tests.support.client import Client

PASSWORD = "under the stars"
HADID, ZUBERI = 1, 2


@cache
def password_hash():
    return passwords.hashed(PASSWORD)


class Group(Stage):
    def __init__(self, app, instance):
        super().__init__(instance, "The Green Comet", "Africa", password_hash())
        self.app = app
        self.url = f"{instance.config.prefix}/campaigns/{self.campaign_id}"
        self.seat(Description("Hadid Amir"), USUAL_CHOICES)
        self.seat(Description("Zuberi Okonde"), USUAL_CHOICES)
        self.gm, self.hadid, self.zuberi = map(self.client_of, self.people.values())

    def client_of(self, person):
        client = Client(self.app)
        with client.http.session_transaction(f"{self.instance.config.prefix}/") as session:
            session["sign_in"] = accounts.sign_in_unchecked(self.instance, person)
        return client

    def stranger(self, name="Jabari"):
        """Someone with an account, and no seat."""
        return self.client_of(self.account(name))

    @property
    def company(self):
        return company.load(self.visit(Role.GM))

    @property
    def invitation(self):
        return f"/join/{self.company.campaign.invitation}"

    def begin(self):
        """Both take a goal, and Hadid's first step is set."""
        self.goal(HADID, 1, "The Tower", "")
        self.goal(ZUBERI, 9, "The Wall", "")
        self.set_up(1, Keyword.AFRICA)

    def configure(self, **settings):
        self.move(Role.GM, Configure(replace(self.state.settings, **settings)))

    def correct(self, nobleman, **numbers):
        """By the names of the form's fields, with _ for -."""
        form = self.gm.get(f"{self.url}/noblemen/{nobleman}/correction").form()
        typed = {name.replace("_", "-"): value for name, value in numbers.items()}
        assert form.send(reason="For the test", **typed).status == 200

    def rows(self, table):
        with self.instance.database.reading() as session:
            return session.exec(select(table)).all()

    def everything_stored(self):
        with self.instance.database.reading() as session:
            tables = metadata.sorted_tables
            return {t.name: session.connection().execute(t.select()).all() for t in tables}
