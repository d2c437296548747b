"""Portraits, and the pictures on the codex's pages."""

from typing import IO

from campaign.rules.game import Refused
from campaign.services import images, tokens
from campaign.services.access import Room, Seat, Visit
from campaign.services.codex import pages
from campaign.services.company import gather
from campaign.services.errors import NotFound
from campaign.store import pictures
from campaign.store.pictures import Picture
from campaign.store.prose import Sheet

PORTRAIT_SIDE = 512
LONGEST_SIDE = 1600
MOST_ON_A_PAGE = 12
MOST_IN_A_CAMPAIGN = 1000


def read(visit: Visit, picture_id: int) -> bytes:
    with visit.looking() as seat:
        return _find(seat, picture_id).webp


def set_portrait(visit: Visit, nobleman: int, upload: IO[bytes] | None) -> None:
    with visit.looking() as seat:  # Before the work of decoding, and again under the lock.
        gather(seat).require_actor(nobleman)
    image = images.encode(upload, PORTRAIT_SIDE, square=True) if upload else None
    with visit.changing() as seat:
        company = gather(seat)
        company.require_actor(nobleman)
        sheet = company.sheet(nobleman)
        remove_portrait(seat, sheet)
        if image:
            picture = _add(seat, image)
            picture.nobleman_id, sheet.portrait_id = nobleman, picture.id


def remove_portrait(room: Room, sheet: Sheet) -> None:
    if sheet.portrait_id:
        room.session.delete(room.get(Picture, sheet.portrait_id))
        sheet.portrait_id = None


def add_to_page(visit: Visit, page_id: int, upload: IO[bytes], caption: str) -> None:
    with visit.looking() as seat:
        pages.find(seat, page_id)
    image = images.encode(upload, LONGEST_SIDE)
    with visit.changing() as seat:
        there = pictures.on_pages(seat.session, seat.campaign.id, [pages.find(seat, page_id).id])
        if there and there[-1].webp == image.webp:  # The form was sent twice.
            return
        if len(there) >= MOST_ON_A_PAGE:
            raise Refused(f"A page can have {MOST_ON_A_PAGE} pictures. Remove one first.")
        picture = _add(seat, image)
        picture.page_id, picture.caption = page_id, caption
        picture.position = there[-1].position + 1 if there else 0


def remove_from_page(visit: Visit, page_id: int, picture_id: int) -> None:
    with visit.changing() as seat:
        picture = _find(seat, picture_id)
        if picture.page_id != page_id:
            raise NotFound("There is no such picture.")
        seat.session.delete(picture)


def _find(seat: Seat, picture_id: int) -> Picture:
    """A picture is as secret as its page, and a missing one is refused in the same words."""
    try:
        picture = seat.get(Picture, picture_id)
        if picture.page_id:
            pages.find(seat, picture.page_id)
    except NotFound:
        raise NotFound("There is no such picture.") from None
    return picture


def _add(seat: Seat, image: images.Encoded) -> Picture:
    if pictures.count(seat.session, seat.campaign.id) >= MOST_IN_A_CAMPAIGN:
        raise Refused(f"A campaign can have {MOST_IN_A_CAMPAIGN:,} pictures.")
    while seat.session.get(Picture, (seat.campaign.id, number := tokens.six_digits(tokens.new()))):
        pass
    picture = Picture(campaign_id=seat.campaign.id, id=number, **vars(image))
    seat.session.add(picture)
    return picture
