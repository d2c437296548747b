"""Plays a scripted campaign through the same services that the pages use."""

from campaign.rules.game import Actor, Role
from campaign.rules.stars import State
from campaign.rules.stars.actions import Roll, RollGoal, SetStep
from campaign.rules.stars.nobleman import Choices
from campaign.rules.stars.play import Action
from campaign.rules.stars.quest import Step
from campaign.rules.stars.settings import Settings
from campaign.rules.stars.world import Keyword, Score
from campaign.services import (
    accounts,
    campaigns,
    company,
    edits,
    invitations,
    moves,
    noblemen,
    story,
    tokens,
)
from campaign.services.access import Visit
from campaign.services.dice import ScriptedDice
from campaign.services.instance import Instance


class Stage:
    def __init__(self, instance: Instance, name: str, gm: str, password_hash: str) -> None:
        self.instance, self._password_hash = instance, password_hash
        self.people: dict[Actor, accounts.Person] = {Role.GM: self.account(gm)}
        self.campaign_id = campaigns.start(
            instance, self.people[Role.GM], campaigns.Names(name), Settings(), tokens.new()
        )

    def account(self, name: str) -> accounts.Person:
        with self.instance.database.writing() as session:
            account = accounts.add_account(session, name, self._password_hash)
            account.is_host = account.id == 1
        return accounts.Person(account.id, account.name)

    def visit(self, actor: Actor = Role.GM) -> Visit:
        return Visit(self.instance, self.people[actor].id, self.campaign_id)

    @property
    def state(self) -> State:
        return company.load(self.visit()).state

    def seat(self, description: noblemen.Description, choices: Choices) -> int:
        """Bring in a player, who goes by the first name of their nobleman."""
        person = self.account(description.name.split()[0])
        invitation = company.load(self.visit()).campaign.invitation or ""
        invitations.accept(self.instance, invitation, person)
        visit = Visit(self.instance, person.id, self.campaign_id)
        nobleman = noblemen.create(visit, description, choices, tokens.new())
        self.people[nobleman] = person
        return nobleman

    def move(self, actor: Actor, action: Action, *dice: int, text: str = "") -> None:
        usual, self.instance.dice = self.instance.dice, ScriptedDice(*dice)
        try:
            moves.make(self.visit(actor), actor, action, tokens.new(), text)
        finally:
            self.instance.dice = usual

    def goal(self, nobleman: int, die: int, title: str, pitch: str) -> int:
        self.move(nobleman, RollGoal(self.state.round), die)
        quest, blank = max(self.state.quests), edits.base_of(story.Pitch("", ""))
        story.save_pitch(self.visit(nobleman), quest, story.Pitch(title, pitch), blank)
        return quest

    def step(self, quest: int) -> Step:
        step = self.state.quests[quest].step
        assert step
        return step

    def set_up(self, quest: int, keyword: Keyword, text: str = "") -> None:
        step = self.step(quest)
        assert step.narrator
        self.move(step.narrator, SetStep(step.id, keyword), text=text)

    def roll(self, quest: int, *dice: int, boost: Score | None = None, text: str = "") -> None:
        step = self.step(quest)
        self.move(step.to_roll[0], Roll(step.id, boost), *dice, text=text)
