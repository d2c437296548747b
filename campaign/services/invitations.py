"""A campaign's invitation: one link for the whole group, good until the GM revokes it."""

from dataclasses import dataclass

from sqlmodel import Session

from campaign.rules.game import Refused
from campaign.services import accounts, chronicle, passwords, tokens
from campaign.services.access import Seat, Visit, mark_changed
from campaign.services.errors import Invalid, NotFound
from campaign.services.happenings import MemberJoined
from campaign.services.instance import Instance
from campaign.store import campaigns
from campaign.store.accounts import named
from campaign.store.campaigns import Campaign, Member

MOST_MEMBERS = 40


@dataclass(frozen=True)
class Invitation:
    campaign_id: str
    campaign_name: str
    gms: list[str]
    accounts: set[int | None]
    """Those who are in the campaign already."""


def issue(visit: Visit) -> None:
    with visit.changing(as_gm=True) as seat:
        seat.campaign.invitation = seat.campaign.invitation or tokens.new()


def revoke(visit: Visit) -> None:
    with visit.changing(as_gm=True) as seat:
        seat.campaign.invitation = None


def read(instance: Instance, token: str) -> Invitation:
    with instance.database.reading() as session:
        campaign = _invited_to(session, token)
        present = [m for m in campaigns.members(session, campaign.id).values() if not m.has_left]
    gms = [member.name for member in present if member.is_gm]
    return Invitation(campaign.id, campaign.name, gms, {member.account_id for member in present})


def accept(instance: Instance, token: str, person: accounts.Person) -> None:
    with instance.database.writing() as session:
        campaign = _join(instance, session, token, person)
    instance.herald.announce(campaign.id)


def accept_as(instance: Instance, token: str, name: str, password: str, address: str) -> str:
    """Join with a new account, or with an old one if the password is its own, and sign in."""
    password_hash = passwords.hashed(password)
    with instance.database.reading() as session:
        is_known = named(session, accounts.name_key(name)) is not None
    if is_known:
        password_hash = (
            passwords.verify(instance.database, accounts.name_key(name), password, address) or ""
        )
    with instance.database.writing() as session:
        account = named(session, accounts.name_key(name))
        if account is None and not is_known:
            account = accounts.add_account(session, name, password_hash)
        if account is None or account.password_hash != password_hash:
            raise Invalid(
                "name", "That name is taken. Choose another or, if it is yours, check the password."
            )
        campaign = _join(instance, session, token, accounts.Person(account.id, account.name))
        sign_in = accounts.open_sign_in(session, account)
    instance.herald.announce(campaign.id)
    return sign_in


def _invited_to(session: Session, token: str, *, lock: bool = False) -> Campaign:
    campaign = campaigns.invited_to(session, token, lock=lock)
    if campaign is None:
        raise NotFound("This invitation no longer works. Ask your GM for a new one.")
    return campaign


def _join(instance: Instance, session: Session, token: str, person: accounts.Person) -> Campaign:
    campaign = _invited_to(session, token, lock=True)
    members = campaigns.members(session, campaign.id)
    member = next((each for each in members.values() if each.account_id == person.id), None)
    if member and not member.has_left:
        return campaign
    if sum(not each.has_left for each in members.values()) >= MOST_MEMBERS:
        raise Refused(f"This campaign is full: it has {MOST_MEMBERS} people.")
    member = member or Member(
        campaign_id=campaign.id, id=max(members) + 1, account_id=person.id, name=person.name
    )
    member.has_left = False
    session.add(member)
    chronicle.record(Seat(instance, session, campaign, member), MemberJoined(member.id))
    mark_changed(campaign)
    return campaign
