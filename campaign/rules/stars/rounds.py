"""The clock of the game: passes open and rounds end by themselves, after whatever move."""

from dataclasses import replace

from campaign.rules.stars import events, narrator
from campaign.rules.stars.events import RoundEnd
from campaign.rules.stars.play import Play
from campaign.rules.stars.quest import Step
from campaign.rules.stars.state import State


def settle(play: Play) -> None:
    state = play.state
    if _pass_is_over(state):
        limit = state.settings.passes
        if not state.open_quests():
            end_round(play, RoundEnd.ALL_CLOSED)
        elif limit is not None and state.pass_number >= limit:
            end_round(play, RoundEnd.LAST_PASS)
        else:
            play.state = replace(state, pass_number=state.pass_number + 1)
            play.tell(events.PassOpened(play.state.pass_number))
            _open_steps(play)
    narrator.appoint(play)


def _pass_is_over(state: State) -> bool:
    return (
        state.glory is None
        and bool(state.noblemen)
        and not any(state.steps())
        and not any(state.needs_goal(nobleman) for nobleman in state.noblemen.values())
    )


def _open_steps(play: Play) -> None:
    for quest in play.state.open_quests():
        if quest.step is None:
            play.put(replace(quest, step=Step(play.count("step"))))


def end_round(play: Play, cause: RoundEnd) -> None:
    play.tell(events.RoundEnded(play.state.round, cause))
    for achievement in play.state.achievements:
        trait = achievement.goal.bonus
        nobleman = play.state.noblemen[achievement.nobleman].plus(trait, 1)
        play.put(nobleman)
        play.tell(events.BonusGained(nobleman.id, achievement.quest, trait, nobleman.number(trait)))
    play.state = replace(play.state, glory=_first_to_achieve(play.state), achievements=())
    if play.state.glory is None:
        begin_round(play)


def _first_to_achieve(state: State) -> int | None:
    if not (state.settings.glory and state.achievements):
        return None
    first = min(
        state.achievements,
        key=lambda each: (each.pass_number, -state.noblemen[each.nobleman].harmony, each.nobleman),
    )
    return first.nobleman


def begin_round(play: Play) -> None:
    number = play.state.round + 1
    play.state = replace(play.state, round=number, pass_number=1, glory=None)
    play.tell(events.RoundBegan(number))
    for quest in play.state.open_quests():
        if quest.has(quest.owner):
            play.put(replace(play.state.noblemen[quest.owner], goal_round=number))
    _open_steps(play)
