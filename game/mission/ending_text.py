"""How a match ended or could end, in words."""

from game.mission.objective_text import WIPED_OUT, describe
from game.mission.state import EndedBy, Ending, Script
from game.mission.verdict import COMMANDER_FELL, all_skirmish_losses, loss_conditions, win_conditions

_SENTENCES = {
    EndedBy.RESIGNING: "You resigned.",
    EndedBy.WIPED_OUT: WIPED_OUT,
    EndedBy.NO_CAMP: "Your side has no camp left.",
    EndedBy.LAST_SIDE: "One side holds the field.",
}


def ending_text(script: Script, ending: Ending | None = None) -> str:
    """Of the match's own ending unless another is given; empty while it goes on."""
    if (ending := ending or script.state.ending) is None:
        return ""
    if ending.by in _SENTENCES:
        return _SENTENCES[ending.by]
    if ending.by == EndedBy.EVENT and (verdict := script.scenario.names.events[ending.condition].verdict):
        return verdict.text.strip() or ("The day is won." if verdict.type == "victory" else "The day is lost.")
    conditions = {EndedBy.WIN: win_conditions(script), EndedBy.LOSS: loss_conditions(script)}
    return describe(conditions.get(ending.by, (COMMANDER_FELL,))[ending.condition], script.scenario)


def possible_endings(script: Script) -> list[Ending]:
    counts = {EndedBy.WIN: len(win_conditions(script)), EndedBy.LOSS: len(loss_conditions(script))}
    events = [index for index, event in enumerate(script.scenario.names.events) if event.verdict]
    return [
        Ending(by, index) for by in EndedBy for index in (events if by == EndedBy.EVENT else range(counts.get(by, 1)))
    ]


def skirmish_ways_to_lose(script: Script) -> list[str]:
    losses = all_skirmish_losses(script.scenario.map.victory, script.world.tuning.battle.commander_lost_collapses)
    return list(dict.fromkeys(describe(loss, script.scenario) for loss in losses))
