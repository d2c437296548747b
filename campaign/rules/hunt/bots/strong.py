"""The strong bot: it takes the choice with the best outlook, averaged over the die."""

from statistics import fmean

from campaign.rules.dice import faces
from campaign.rules.hunt import movement
from campaign.rules.hunt.actions import Buy, Dig, Fly, Go, LeaveStone, Sail, Walk
from campaign.rules.hunt.board import Mode
from campaign.rules.hunt.bots.legs import TURNS_TO_DIG, turns_waylaid
from campaign.rules.hunt.bots.outlook import Homeward, Outlook
from campaign.rules.hunt.bots.search import Search
from campaign.rules.hunt.edition import FREE_PASSAGE_STEPS
from campaign.rules.hunt.engine import choices
from campaign.rules.hunt.hunter import Voyage
from campaign.rules.hunt.play import TurnAction
from campaign.rules.hunt.state import State, Stride

HOME = "cairo"
"""The stones of the east lie closer together, which outweighs any crowd that starts there."""


def choose(state: State) -> TurnAction:
    outlook = Homeward(state) if state.mover.prize else Search(state)
    return max(choices(state), key=lambda action: _score(action, outlook))


def _score(action: TurnAction, outlook: Outlook) -> float:
    state, hunter = outlook.state, outlook.state.mover
    here, purse = hunter.square, hunter.purse - action.price(state)
    match action:
        case Go() | Fly():
            return outlook.arriving(action.to, purse, hunter.voyage)
        case Walk():
            return _travelling(outlook, Mode.LAND, purse, None)
        case Sail():
            return _travelling(outlook, Mode.SEA, purse, action.terms(state).voyage)
        case Buy():
            return outlook.finding(here, purse, after=0)
        case Dig():
            luck = 1 / TURNS_TO_DIG
            return luck * outlook.finding(here, purse, 0) + (1 - luck) * _staying(outlook)
        case LeaveStone():
            return _staying(outlook)
    # A roll for freedom uses this turn to leave, so it is one turn ahead of staying.
    return outlook.moving_on(here, purse, hunter.voyage, turns_waylaid(state.rulebook, here) - 1)


def _travelling(outlook: Outlook, mode: Mode, purse: int, voyage: Voyage | None) -> float:
    lengths = [FREE_PASSAGE_STEPS] if voyage is Voyage.FREE_PASSAGE else faces(6)
    reaches = [movement.reach(outlook.state, Stride(mode, steps)) for steps in lengths]
    scores = {end: outlook.arriving(end, purse, voyage) for end in set().union(*reaches)}
    return fmean(max(scores[end] for end in reach) for reach in reaches)


def _staying(outlook: Outlook) -> float:
    """To end this turn on the stone underfoot without having turned it."""
    book, hunter = outlook.state.rulebook, outlook.state.mover
    held = turns_waylaid(book, hunter.square) if hunter.peril else 0
    scores = [
        outlook.moving_on(hunter.square, hunter.purse, None, held),
        outlook.finding(hunter.square, hunter.purse, TURNS_TO_DIG),
    ]
    if hunter.purse >= book.stone_price:
        scores.append(outlook.finding(hunter.square, hunter.purse - book.stone_price, after=1))
    return max(scores)
