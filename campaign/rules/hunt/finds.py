"""Turning a stone, and what it does to the finder."""

from campaign.rules.dice import faces
from campaign.rules.hunt import events, turns
from campaign.rules.hunt.edition import Peril
from campaign.rules.hunt.play import Play
from campaign.rules.hunt.state import State
from campaign.rules.hunt.stones import Stone


def turn_stone(play: Play) -> None:
    before, book = play.state, play.state.rulebook
    hunter, city = before.mover, before.mover.square
    stone = _draw(play)
    gain = -hunter.purse if stone is Stone.ROBBER else book.worth(stone, city)
    kept = _is_kept(before, stone)
    play.change(turned={**before.turned, city: stone})
    hunter = play.change_mover(purse=hunter.purse + gain, prize=stone if kept else hunter.prize)
    play.tell(events.StoneTurned(hunter.id, city, stone, gain, hunter.purse, kept))
    peril, turns_lost = book.setback(stone, city)
    if peril:
        turns.waylay(play, peril, turns_lost)
    if peril is Peril.MAROONED:
        play.change_mover(next_voyage_free=True)
    for each in play.state.hunters.values():
        if play.state.is_out(each) and not before.is_out(each):
            play.tell(events.HunterOutOfRace(each.id))


def _draw(play: Play) -> Stone:
    left = [stone for stone, count in play.state.stones_left().items() for _ in range(count)]
    face = play.dice.roll(len(left), play.state.mover.id, "stone")
    return left[faces(len(left)).index(face)]


def _is_kept(state: State, stone: Stone) -> bool:
    if stone is Stone.HORSESHOE:
        return state.star_is_found and state.mover.prize is not Stone.STAR
    return stone is Stone.STAR
