"""The gate, through which every move of every game passes."""

from dataclasses import dataclass

from campaign.rules.game import A, Actor, Rules, S
from campaign.services import chronicle
from campaign.services.access import Seat
from campaign.services.company import Company
from campaign.services.ledger import LedgerDice
from campaign.store import games
from campaign.store.chronicle import Entry, of_move
from campaign.store.games import Game, Move


@dataclass(frozen=True)
class Made:
    entries: list[Entry]
    is_repeat: bool
    """The key had been used: these are the entries of that move, and nothing has changed."""


def open_game(seat: Seat, rules: Rules[S, A], state: S) -> Game:
    game = Game(
        campaign_id=seat.campaign.id,
        id=seat.next_id(Game),
        rules=rules.name,
        format=rules.format,
        state=state.dump(),
    )
    seat.session.add(game)
    return game


def repeat(seat: Seat, key: str) -> Made | None:
    move = games.move_with_key(seat.session, seat.campaign.id, seat.member.id, key)
    return Made(of_move(seat.session, seat.campaign.id, move.id), is_repeat=True) if move else None


def make_move(
    seat: Seat,
    company: Company,
    rules: Rules[S, A],
    game_id: int,
    actor: Actor,
    action: A,
    key: str,
) -> Made:
    """Apply an action, and store the new state, the move, its dice and its events.

    The seat comes from `Visit.changing`, which holds the campaign's lock, commits and announces.
    """
    if made := repeat(seat, key):
        return made
    company.require_actor(actor)
    game = seat.get(Game, game_id)
    move = Move(
        campaign_id=seat.campaign.id,
        id=seat.next_id(Move),
        game_id=game.id,
        member_id=seat.member.id,
        key=key,
        actor=str(actor),
        kind=action.kind,
        action=action.dump(),
    )
    seat.session.add(move)
    dice = LedgerDice(seat.instance.dice, seat.session, move)
    state, events = rules.apply(rules.state.load(game.state), actor, action, dice)
    game.state, game.format = state.dump(), rules.format
    entries = chronicle.record(seat, *events, move_id=move.id)
    if entries and not company.is_mine(actor):
        entries[0].stood_in = True
    return Made(entries, is_repeat=False)
