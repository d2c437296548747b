"""Table talk: what the people say to each other, which is no part of the story."""

from dataclasses import dataclass

from campaign.services.access import Visit
from campaign.services.company import Company, gather
from campaign.services.errors import Forbidden, Invalid
from campaign.services.instance import Instance
from campaign.services.paging import Span
from campaign.services.post.quiet import quietly
from campaign.store import talk
from campaign.store.campaigns import Member
from campaign.store.talk import Bookmark, Message

PAGE = 50


@dataclass(frozen=True)
class Page:
    company: Company
    messages: list[Message]
    span: Span
    last_read: int
    """Before this reading."""


def read(visit: Visit, first: int | None) -> Page:
    """The messages from `first` on, or the latest. They count as read from now on."""
    with visit.looking() as seat:
        session, campaign_id = seat.session, seat.campaign.id
        span = Span.of(first, Message.last_id(session, campaign_id), PAGE)
        page = Page(
            gather(seat),
            talk.between(session, campaign_id, span.first, span.last),
            span,
            talk.last_read(session, campaign_id, seat.member.id),
        )
    if span.last > page.last_read and visit.as_member is None:
        _move_bookmark(visit.instance, page.company.me, span.last)
    return page


def _move_bookmark(instance: Instance, reader: Member, message_id: int) -> None:
    """Not by `Visit.changing`: a new revision would have every open page fetch itself again."""
    with quietly(instance, reader.campaign_id) as room:
        if message_id > talk.last_read(room.session, reader.campaign_id, reader.id):
            room.session.merge(
                Bookmark(campaign_id=reader.campaign_id, id=reader.id, message_id=message_id)
            )


def unread(instance: Instance, company: Company) -> int:
    """For a page that has already admitted its visitor."""
    with instance.database.reading() as session:
        return talk.count_unread(session, company.campaign.id, company.me.id)


def say(visit: Visit, text: str, key: str) -> None:
    with visit.changing() as seat:
        if not text:
            raise Invalid("text", "Write something to send.")
        if not talk.with_key(seat.session, seat.campaign.id, seat.member.id, key):
            seat.session.add(
                Message(
                    campaign_id=seat.campaign.id,
                    id=seat.next_id(Message),
                    author_id=seat.member.id,
                    key=key,
                    text=text,
                )
            )


def may_delete(member: Member, message: Message) -> bool:
    return member.is_gm or message.author_id == member.id


def delete(visit: Visit, message_id: int) -> None:
    with visit.changing() as seat:
        message = seat.get(Message, message_id)
        if not may_delete(seat.member, message):
            raise Forbidden("Only its author or a GM can delete a message.")
        message.text, message.deleter_id = "", message.deleter_id or seat.member.id
