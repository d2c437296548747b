"""Links to the codex, as one viewer may see them. `store.words.LINK` says how they are written."""

import re
from dataclasses import dataclass

from campaign.services import secrets
from campaign.services.access import Room, Visit, remembered
from campaign.store import codex, words
from campaign.store.campaigns import Member
from campaign.store.codex import Page
from campaign.store.words import LINK

__all__ = ["LINK", "Catalogue", "Mention", "as_text", "catalogue", "for_visit"]

VEIL = "something hidden"


@dataclass(frozen=True)
class Mention:
    words: str
    page_id: int | None = None
    wanted_title: str | None = None
    """If it names a page that has yet to be written."""
    is_veiled: bool = False
    is_secret: bool = False
    """If it names a page that some other readers can't see."""


class Catalogue:
    """The pages that someone may see. To it, any other is the same as one that never was."""

    def __init__(self, visible: list[Page]) -> None:
        in_order = sorted(visible, key=lambda page: (words.title_key(page.title), page.id))
        self.pages = {page.id: page for page in in_order if not page.deleted_at}
        self._deleted = {page.id: page.title for page in visible if page.deleted_at}
        # Of two with one title it finds the one that more people can see.
        by_reach = sorted(self.pages.values(), key=lambda page: page.is_public)
        self._by_title = {words.title_key(old): p for p in by_reach for old in p.former_titles}
        self._by_title |= {words.title_key(page.title): page for page in by_reach}

    def titled(self, title: str) -> Page | None:
        return self._by_title.get(words.title_key(title))

    def about(self, subject: str) -> Page | None:
        return next((page for page in self.pages.values() if page.subject == subject), None)

    def read(self, link: re.Match[str]) -> Mention:
        title, label = link["title"].strip(), (link["label"] or "").strip()
        if not link["id"]:
            page = self.titled(title)
            if page:
                return Mention(label or title, page.id, is_secret=not page.is_public)
            return Mention(label or title, None, title)
        page_id = int(link["id"])
        if page := self.pages.get(page_id):
            return Mention(label or page.title, page_id, is_secret=not page.is_public)
        known = label or self._deleted.get(page_id)
        return Mention(known or VEIL, is_veiled=not known)

    def as_text(self, text: str) -> str:
        return LINK.sub(lambda link: self.read(link).words, text)

    def bind(self, typed: str) -> str:
        """From what someone typed to what is stored."""

        def by_id(link: re.Match[str]) -> str:
            page = self.titled(link["title"])
            page_id = link["id"] or (page and page.id)
            return _link(f"#{page_id}", link["label"]) if page_id else link[0]

        return LINK.sub(by_id, typed)

    def unbind(self, stored: str) -> str:
        """From what is stored to what someone edits. The id stays where a title won't do."""

        def by_title(link: re.Match[str]) -> str:
            page = self.pages.get(int(link["id"] or 0))
            return _link(self.name_of(page), link["label"]) if page else link[0]

        return LINK.sub(by_title, stored)

    def name_of(self, page: Page) -> str:
        """What to put between the brackets."""
        plain = re.sub(r"[\[\]|#]", "", page.title)
        return plain if self.titled(plain) is page else f"{plain}#{page.id}"


def _link(target: str, label: str | None) -> str:
    return f"[[{target}|{label}]]" if label else f"[[{target}]]"


@remembered
def _titles(room: Room) -> list[Page]:
    return codex.pages(room.session, room.campaign.id, with_text=False)


def catalogue(room: Room, viewer: Member | None) -> Catalogue:
    return Catalogue([page for page in _titles(room) if secrets.may_see(viewer, secrets.of(page))])


def for_visit(visit: Visit, *, only_public: bool = False) -> Catalogue:
    with visit.looking() as seat:
        return catalogue(seat, None if only_public else seat.member)


def as_text(room: Room, viewer: Member | None, text: str) -> str:
    """With each link as plain words that this viewer may see."""
    if "[[" not in text:
        return text
    known: dict[int | None, Catalogue] = room.session.info.setdefault("catalogues", {})
    key = viewer.id if viewer else None
    if key not in known:
        known[key] = catalogue(room, viewer)
    return known[key].as_text(text)
