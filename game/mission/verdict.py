"""Who has won."""

from functools import cache

import numpy as np

from game.arrays import some
from game.content import conditions as kinds
from game.content.conditions import Condition
from game.content.maps import Victory
from game.content.missions import MissionFile
from game.mission.conditions import progress, structures
from game.mission.state import EndedBy, Ending, Script
from game.sim.combat.casualties import collapse
from game.sim.events import Notice
from game.sim.state import NOBODY, WILD

COMMANDER_FELL = kinds.LoseCommander(type="lose_commander")
_PLAIN_LOSSES = {
    "no_units": kinds.LoseAllUnits(type="lose_all_units"),
    "no_commander": COMMANDER_FELL,
    "only_commander_remaining": kinds.OnlyCommanderRemaining(type="only_commander_remaining"),
}


def skirmish_losses(victory: Victory) -> tuple[Condition, ...]:
    names = victory.defeat_conditions or ("only_commander_remaining",)
    return tuple(
        _keyless(victory.key_structures) if name == "no_key_structures" else _PLAIN_LOSSES[name] for name in names
    )


@cache
def _keyless(key_structures: tuple[str, ...]) -> Condition:
    return kinds.LoseStructure(type="lose_structure", structure_types=key_structures)


def loss_conditions(script: Script) -> tuple[Condition, ...]:
    return script.scenario.mission.losses if script.scenario.mission else skirmish_losses(script.scenario.map.victory)


def win_conditions(script: Script) -> tuple[Condition, ...]:
    """A mission's, or a map's victory rule in the same terms. Elimination has none: it is the last side standing."""
    if script.scenario.mission:
        return script.scenario.mission.wins
    alone = len({owner.side for owner in script.world.state.owners} - {WILD}) == 1
    if script.scenario.map.victory.type == "elimination" and not alone:
        return ()
    zones = tuple(zone.id for zone in script.scenario.map.undead_zones)
    return _skirmish_wins(script.scenario.map.victory, zones, alone)


@cache
def _skirmish_wins(victory: Victory, zones: tuple[str, ...], alone: bool) -> tuple[Condition, ...]:
    if victory.type == "survive_time":
        return (kinds.SurviveDuration(type="survive_time", duration=victory.duration),)
    if victory.type in ("control_structures", "capture_structures"):
        return (
            kinds.WINS[victory.type].model_validate(
                {"type": victory.type, "structure_types": victory.key_structures, "min_count": victory.min_count}
            ),
        )
    if victory.type == "undead_zones" and victory.undead_objectives:
        return victory.undead_objectives
    if victory.type == "undead_zones" or alone:
        return tuple(kinds.ClearUndeadZone(type="clear_undead_zone", zone_id=zone) for zone in zones)
    return ()


def protect_objectives(script: Script) -> None:
    """What must be taken or held turns neutral instead of falling, so no match becomes unwinnable by accident."""
    mission = script.scenario.mission
    for condition in (*win_conditions(script), *((*mission.stages, *mission.optional_objectives) if mission else ())):
        if isinstance(condition, kinds.ControlStructures | kinds.CaptureStructures):
            script.world.buildings.lasting[structures(script, condition)] = 1
    for condition in loss_conditions(script):
        if isinstance(condition, kinds.LoseStructure):
            script.world.buildings.vital[structures(script, condition)] = 1
    script.world.buildings_changed()


def judge(script: Script) -> None:
    if script.scenario.mission and script.human is not None:
        _judge_mission(script, script.scenario.mission, script.human)
    else:
        _judge_skirmish(script)


def _end(script: Script, winning_sides: list[int], ending: Ending) -> None:
    owners, human = script.world.state.owners, script.human
    script.state.winners = [owner.id for owner in owners if owner.side in winning_sides]
    script.state.outcome = "ended" if human is None else "victory" if owners[human].side in winning_sides else "defeat"
    script.state.ending = ending
    script.world.notify(Notice("ended", what=script.state.outcome))


def _note_wins_met(script: Script, wins: tuple[Condition, ...], slot: int) -> list[int]:
    """In the order that they came to hold, so that the last is the one that decides the match."""
    state, met = script.state, [index for index, win in enumerate(wins) if progress(win, script, slot).done]
    state.wins_met = [index for index in dict.fromkeys([*state.wins_met, *met]) if index in met]
    return state.wins_met


def end_mission(script: Script, won: bool, ending: Ending) -> None:
    owners = script.world.state.owners
    side = owners[script.human or 0].side
    enemies = [owner.side for owner in owners if owner.side not in (WILD, side) and not owner.collapsed]
    _end(script, [side] if won else enemies, ending)


def _judge_mission(script: Script, mission: MissionFile, human: int) -> None:
    met = _note_wins_met(script, mission.wins, human)
    if len(met) >= (len(mission.wins) if mission.victory_mode == "all" else 1):
        end_mission(script, True, Ending(EndedBy.WIN, met[-1]))
    elif reason := _defeat(script, human):
        end_mission(script, False, reason)


def _defeat(script: Script, slot: int) -> Ending | None:
    world, owner = script.world, script.world.state.owners[slot]
    if owner.resigned:
        return Ending(EndedBy.RESIGNING)
    for index, condition in enumerate(loss_conditions(script)):
        if progress(condition, script, slot).done:
            return Ending(EndedBy.LOSS, index)
    if owner.collapsed:
        return Ending(EndedBy.COMMANDER_FELL)
    wiped_out = (
        script.state.pasts[slot].had_troops and not some(world.town.counts[slot]) and not world.troop_count(slot)
    )
    return Ending(EndedBy.WIPED_OUT) if wiped_out else None


def _judge_skirmish(script: Script) -> None:
    world, owners, victory = script.world, script.world.state.owners, script.scenario.map.victory
    human_lost = None
    for slot, past in script.state.pasts.items():
        if not past.is_out and (reason := _defeat(script, slot)):
            past.is_out = True
            collapse(world, slot)
            world.notify(Notice("eliminated", slot))
            human_lost = reason if slot == script.human else human_lost
    standing = [slot for slot in script.state.camps if not owners[slot].collapsed]
    if victory.type == "elimination":
        standing = [
            slot for slot in standing if not progress(_keyless(victory.key_structures), script, slot).done
        ] or standing
    sides = sorted({owners[slot].side for slot in standing})
    rivals = len({owners[slot].side for slot in script.state.camps}) > 1
    if not sides or (rivals and len(sides) == 1):
        lost = script.human is not None and owners[script.human].side not in sides
        _end(script, sides, (human_lost or Ending(EndedBy.NO_CAMP)) if lost else Ending(EndedBy.LAST_SIDE))
    elif human_lost and script.human is not None:
        others = [side for side in sides if side != owners[script.human].side]
        _end(script, others if len(others) == 1 else [], human_lost)
    elif (wins := win_conditions(script)) and (winners := _sides_that_have_won(script, wins, standing)):
        _end(script, winners, Ending(EndedBy.WIN, script.state.wins_met[-1] if script.state.wins_met else 0))


def _sides_that_have_won(script: Script, wins: tuple[Condition, ...], standing: list[int]) -> list[int]:
    owners, buildings = script.world.state.owners, script.world.buildings
    sides = sorted({owners[slot].side for slot in standing})
    if isinstance(wins[0], kinds.CountsStructures):
        rows = structures(script, wins[0])
        if wins[0].type == "capture_structures":
            rows = rows[buildings.first_owner[rows] != buildings.owner[rows]]
        held = np.bincount(buildings.owner[rows], minlength=len(owners))[standing]
        # A tie decides nothing, or seats that each start with enough would all win at once.
        leaders = {owners[slot].side for slot, count in zip(standing, held, strict=True) if count == held.max()}
        return list(leaders) if len(leaders) == 1 and held.max() >= wins[0].count else []
    if len(_note_wins_met(script, wins, standing[0])) < len(wins):
        return []
    credits = [
        owners[zone.credit].side
        for zone in script.state.zones
        if zone.credit != NOBODY and wins[0].type != "survive_time"
    ]
    foremost = [side for side in sides if credits.count(side) == max(map(credits.count, sides))]
    return [side for side in foremost if script.human is not None and side == owners[script.human].side] or foremost


def all_skirmish_losses(victory: Victory, collapses: bool) -> list[Condition]:
    """With those that hold whatever the map says."""
    return [
        *skirmish_losses(victory),
        *[COMMANDER_FELL] * collapses,
        *[_keyless(victory.key_structures)] * (victory.type == "elimination"),
    ]
