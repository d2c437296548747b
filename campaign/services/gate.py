"""The gate, through which every move of every game passes."""

from dataclasses import dataclass

from campaign.rules.game import A, Actor, Record, Rules, S
from campaign.services import chronicle
from campaign.services.access import Seat
from campaign.services.company import Company
from campaign.services.dice import RealDice
from campaign.services.ledger import LedgerDice
from campaign.store import games
from campaign.store.chronicle import Entry, of_moves
from campaign.store.games import Game, Move, Snapshot

UNDO_DEPTH = 40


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
    if move is None:
        return None
    return Made(of_moves(seat.session, seat.campaign.id, [move.id]), is_repeat=True)


def open_move(seat: Seat, game_id: int | None, actor: Actor, action: Record, key: str) -> Move:
    move = Move(
        campaign_id=seat.campaign.id,
        id=seat.next_id(Move),
        game_id=game_id,
        member_id=seat.member.id,
        key=key,
        actor=str(actor),
        kind=action.kind,
        action=action.dump(),
    )
    seat.session.add(move)
    return move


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
    move = open_move(seat, game.id, actor, action, key)
    real = RealDice(seat.typed) if company.state.settings.real_dice else None
    dice = LedgerDice(seat.instance.dice, seat.session, move, real)
    state, events = rules.apply(rules.state.load(game.state), actor, action, dice)
    seat.session.add(Snapshot(campaign_id=seat.campaign.id, id=move.id, state=game.state))
    games.prune_snapshots(seat.session, seat.campaign.id, UNDO_DEPTH)
    game.state, game.format = state.dump(), rules.format
    entries = chronicle.record(seat, *events, move_id=move.id)
    if entries:
        entries[0].stood_in = not company.is_mine(actor)
        entries[0].real_dice = bool(real and real.used)
    return Made(entries, is_repeat=False)
