"""Who is in a hunt, and which of its pawns are mine."""

from collections.abc import Sequence
from dataclasses import dataclass

from campaign.rules import hunt
from campaign.rules.game import Actor, Role
from campaign.rules.stars.actions import Bless
from campaign.services.access import Room, Seat
from campaign.services.company import Company
from campaign.services.errors import Forbidden
from campaign.store import hunts
from campaign.store.games import Game
from campaign.store.hunts import Hunt, Pawn


@dataclass(frozen=True)
class Party:
    company: Company
    hunt: Hunt
    pawns: dict[int, Pawn]
    """By hunter, in seat order."""

    @property
    def number(self) -> int:
        return number_of(self.hunt.id)

    def name(self, hunter: int) -> str:
        pawn = self.pawns[hunter]
        return self.company.sheets[pawn.nobleman_id].name if pawn.nobleman_id else pawn.name

    def seat(self, hunter: int) -> int:
        return list(self.pawns).index(hunter) + 1

    @property
    def is_opener(self) -> bool:
        return self.hunt.opener_id == self.company.me.id

    def is_mine(self, actor: Actor | None) -> bool:
        """To the rules, whoever opened a hunt is its GM."""
        if not isinstance(actor, int):
            return actor is Role.NEWCOMER or (actor is Role.GM and self.is_opener)
        pawn = self.pawns.get(actor)
        if pawn and pawn.nobleman_id:
            return self.company.is_mine(pawn.nobleman_id)
        return pawn is not None and pawn.member_id == self.company.me.id

    @property
    def mine(self) -> list[int]:
        return [hunter for hunter in self.pawns if self.is_mine(hunter)]

    @property
    def actors(self) -> list[Actor]:
        """Those whom I may act for: a campaign's GM for everyone but its bots."""
        everyone: list[Actor] = [*(n for n, pawn in self.pawns.items() if not pawn.bot), *Role]
        return [each for each in everyone if self.company.me.is_gm or self.is_mine(each)]

    def require_actor(self, actor: Actor) -> None:
        if actor is Role.GM and actor not in self.actors:
            raise Forbidden("Only a GM, or whoever opened this hunt, can do that.")
        if actor not in self.actors:
            raise Forbidden("That pawn is not yours to play.")

    @property
    def is_my_turn(self) -> bool:
        return self.is_mine(self.hunt.waits_for)

    @property
    def blessing(self) -> Bless | None:
        """The move that would bless the winner, while the GM has yet to grant or decline it."""
        state, hunt = self.company.state, self.hunt
        if not (hunt.offers_blessing and hunt.winner) or hunt.id in state.blessed_hunts:
            return None
        nobleman = self.pawns[hunt.winner].nobleman_id
        return Bless(nobleman, hunt.id) if nobleman else None

    @property
    def objection_to_blessing(self) -> str | None:
        return self.blessing.objection(self.company.state, Role.GM) if self.blessing else None


def number_of(hunt_id: int) -> int:
    """The campaign's first hunt is its second game."""
    return hunt_id - 1


def id_of(number: int) -> int:
    return number + 1


def of(seat: Seat, company: Company, rows: Sequence[Hunt]) -> list[Party]:
    pawns = hunts.pawns(seat.session, seat.campaign.id, [row.id for row in rows]) if rows else []
    return [
        Party(company, row, {pawn.hunter: pawn for pawn in pawns if pawn.hunt_id == row.id})
        for row in rows
    ]


def numbered(seat: Seat, company: Company, number: int) -> Party:
    return of(seat, company, [seat.get(Hunt, id_of(number))])[0]


def state_of(room: Room, hunt_id: int) -> hunt.State:
    return hunt.State.load(room.get(Game, hunt_id).state)
