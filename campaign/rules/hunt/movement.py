"""Moving a pawn, and what awaits it where the move ends."""

from collections.abc import Mapping

from campaign.rules.hunt import events, turns
from campaign.rules.hunt.board import CAPE_TOWN, CITIES, HOMES, Mode
from campaign.rules.hunt.places import describe
from campaign.rules.hunt.play import Play
from campaign.rules.hunt.routes import Path, paths
from campaign.rules.hunt.state import Phase, State, Stride

FLIGHT = Stride(Mode.AIR, steps=1)


def reach(state: State, stride: Stride) -> Mapping[str, Path]:
    """The mover's path to each square that this stride can end on."""
    return paths(state.mover.square, stride.mode, stride.steps, state.settings.cities_halt)


def pay_fare(play: Play, mode: Mode, fare: int) -> None:
    if fare:
        hunter = play.change_mover(purse=play.state.mover.purse - fare)
        play.tell(events.FarePaid(hunter.id, mode, fare, hunter.purse))


def move(play: Play, stride: Stride, to: str) -> None:
    path = reach(play.state, stride)[to]
    voyage = None if to in CITIES else play.state.mover.voyage
    hunter = play.change_mover(square=to, voyage=voyage)
    play.tell(events.PawnMoved(hunter.id, stride.mode, stride.die, path, describe(to, path[-2])))
    _arrive(play, to)


def _arrive(play: Play, square: str) -> None:
    book, hunter = play.state.rulebook, play.state.mover
    if hunter.prize and square in HOMES:
        play.tell(events.HuntWon(hunter.id, hunter.prize, square, play.state.round))
        turns.end_hunt(play, winner=hunter.id)
        return
    if square == CAPE_TOWN and play.state.first_to_cape_town is None:
        hunter = play.change_mover(purse=hunter.purse + book.cape_town_bonus)
        play.change(first_to_cape_town=hunter.id)
        play.tell(events.CapeTownReached(hunter.id, book.cape_town_bonus, hunter.purse))
    if square in book.ambushes:
        turns.waylay(play, book.ambushes[square], book.ambush_turns)
    if play.state.has_stone(square):
        play.ask(Phase.STONE)
    else:
        turns.end_turn(play)
