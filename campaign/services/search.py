"""Searching a campaign, and finding what links to a page. Both show only what I may see."""

import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import Any

from sqlmodel import col, select

from campaign.services import mentions, secrets, sessions
from campaign.services.access import Seat, Visit
from campaign.services.codex import pages
from campaign.services.company import Company, gather
from campaign.services.secrets import EVERYONE, GMS, Audience
from campaign.store import search, words
from campaign.store.chronicle import Entry
from campaign.store.codex import Page
from campaign.store.prose import QuestProse, Sheet
from campaign.store.row import CampaignRow
from campaign.store.sessions import GameSession
from campaign.store.words import split

__all__ = ["MOST", "Hit", "backlinks", "find", "split", "starts_of"]

MOST = 40
"""Of the chronicle's passages, and again of everything else."""
MOST_TERMS = 12
EVERY_MATCH = 5000
"""What may be secret is read in full and sifted, so that no secret can crowd out another hit."""

SOURCES: dict[str, tuple[type[CampaignRow], Callable[[Any], Audience]]] = {
    "page": (Page, secrets.of),
    "page note": (Page, lambda _: GMS),
    "sheet": (Sheet, lambda _: EVERYONE),
    "sheet note": (Sheet, lambda _: GMS),
    "session": (GameSession, lambda _: EVERYONE),
    "recap": (GameSession, sessions.readers_of_recap),
    "prep note": (GameSession, lambda _: GMS),
    "quest": (QuestProse, lambda _: EVERYONE),
    "secret roll": (Entry, lambda _: GMS),
    "entry": (Entry, lambda _: EVERYONE),
}
"""For each kind of passage, in the order of the results: its table, and who may see it."""


@dataclass(frozen=True)
class Hit:
    kind: str
    row: Any
    text: str


def starts_of(query: str) -> list[str]:
    """Without the s of a possessive, which would match every word that begins with it."""
    return split(re.sub(r"(?<=\w)['’][sS]\b", "", query))[:MOST_TERMS]


def find(visit: Visit, query: str) -> tuple[Company, list[Hit]]:
    """Every word must begin a word of the passage, or of the title of a page that it links to."""
    with visit.looking() as seat:
        company, starts = gather(seat), starts_of(query)
        if not starts:
            return company, []
        titles = {
            page.id: split(page.title)
            for page in mentions.catalogue(seat, seat.member).pages.values()
        }

        def begins(start: str, page_id: int) -> bool:
            return any(word.startswith(start) for word in titles[page_id])

        terms = [
            (start, [words.id_mark(page) for page in titles if begins(start, page)][:50])
            for start in starts
        ]
        hits = _hits(seat, company, terms)
        named = [h for h in hits if h.kind == "page" and all(begins(s, h.row.id) for s in starts)]
        return company, [*named, *(hit for hit in hits if hit not in named)]


def backlinks(visit: Visit, page_id: int) -> list[Hit]:
    with visit.looking() as seat:
        page, catalogue = pages.find(seat, page_id), mentions.catalogue(seat, seat.member)
        titles = (t for t in (page.title, *page.former_titles) if catalogue.titled(t) is page)
        marks = [words.id_mark(page.id), *map(words.title_mark, titles)]
        return [hit for hit in _hits(seat, gather(seat), [("", marks)]) if hit.row is not page]


def _hits(seat: Seat, company: Company, terms: Sequence[tuple[str, Collection[str]]]) -> list[Hit]:
    def matching(kinds: Collection[str], most: int) -> list[Hit]:
        found = search.matching(seat.session, seat.campaign.id, terms, kinds, most)
        hits = []
        for kind in kinds:
            table, audience = SOURCES[kind]
            ids = [row_id for each, row_id in found if each == kind]
            query = select(table).where(
                table.campaign_id == seat.campaign.id, col(table.id).in_(ids)
            )
            rows: list[Any] = (
                list(seat.session.exec(query.order_by(col(table.id).desc()))) if ids else []
            )
            hits += [
                Hit(kind, row, row.passages()[kind])
                for row in rows
                if secrets.may_see(seat.member, audience(row)) and not _is_deleted(company, row)
            ]
        return hits[:MOST]

    others = [kind for kind in SOURCES if kind != "entry"]
    return matching(others, EVERY_MATCH) + matching(["entry"], MOST)


def _is_deleted(company: Company, row: CampaignRow) -> bool:
    if isinstance(row, Sheet):
        return company.is_deleted(row.id)
    return isinstance(row, Page) and row.deleted_at is not None
