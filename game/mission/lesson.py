"""The built-in lesson of a tutorial mission. A step that the map gives no means for is skipped."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from game.mission.conditions import enemy_troops
from game.mission.state import Script
from game.rules.stock import WOOD
from game.sim.bearings import ARCS, FRONT
from game.sim.events import Notice
from game.sim.orders import Order
from game.sim.state import FIGHTING
from game.sim.table import Rows
from game.sim.units import units
from game.terrain.shapes import unit_vector

Spot = tuple[int, int]
_LINE_AHEAD = 15
"""Tiles from the camp to where the line is drawn up."""


def _nearest(script: Script, human: int, x: np.ndarray, z: np.ndarray) -> Spot | None:
    if not len(x):
        return None
    camp_x, camp_z = script.state.camps[human]
    best = ((x - camp_x) ** 2 + (z - camp_z) ** 2).argmin()
    return int(x[best]), int(z[best])


def _nearest_troop(script: Script, human: int, rows: Rows) -> Spot | None:
    return _nearest(script, human, script.world.troops.x[rows], script.world.troops.z[rows])


def _own_troop(script: Script, human: int) -> Spot | None:
    troops = script.world.troops
    return _nearest_troop(
        script, human, np.flatnonzero((troops.owner == human) & (~script.world.stats.builds[troops.kind]))
    )


def _enemy(script: Script, human: int) -> Spot | None:
    return _nearest_troop(script, human, enemy_troops(script, human))


def _enemy_commander(script: Script, human: int) -> Spot | None:
    rows = enemy_troops(script, human)
    return _nearest_troop(script, human, rows[script.world.stats.commander[script.world.troops.kind[rows]]]) or _enemy(
        script, human
    )


def _builder(script: Script, human: int) -> Spot | None:
    troops = script.world.troops
    return _nearest_troop(
        script, human, np.flatnonzero((troops.owner == human) & (script.world.stats.builds[troops.kind]))
    )


def _barracks(script: Script, human: int) -> Spot | None:
    rows = script.world.owned(human, script.world.stats.camp)
    return _nearest(script, human, script.world.buildings.x[rows], script.world.buildings.z[rows])


def _tree(script: Script, human: int) -> Spot | None:
    sources = script.world.sources
    trees = sources.near(*script.state.camps[human], units(60), script.world.state.prop_loads, WOOD)
    can_gather = _builder(script, human) and _barracks(script, human)
    return _nearest(script, human, sources.x[trees], sources.z[trees]) if can_gather else None


def _wave(script: Script, human: int) -> Spot | None:
    return next((wave.entries[0] for wave in script.state.waves if not wave.over and wave.phase == 0), None)


def _post(script: Script, human: int) -> Spot | None:
    """Where to await the raid, if there is one."""
    entry = _wave(script, human)
    return entry and (_barracks(script, human) or entry)


def _soldiers(script: Script, human: int) -> Rows:
    troops = script.world.troops
    return np.flatnonzero((troops.owner == human) & script.world.stats.soldier[troops.kind])


def _front(script: Script, human: int) -> Spot | None:
    """Where a line would meet the raid, if there are squads to make one."""
    entry, post = _wave(script, human), _post(script, human)
    if not entry or not post or len(_soldiers(script, human)) < 2:
        return None
    east, south = unit_vector(entry[0] - post[0], entry[1] - post[1])
    ahead = units(_LINE_AHEAD)
    return script.world.grid.on_map(post[0] + int(east * ahead), post[1] + int(south * ahead))


def _enemy_to_flank(script: Script, human: int) -> Spot | None:
    """It takes one squad to pin, and another to go round."""
    blades = script.world.stats.melee[script.world.troops.kind[_soldiers(script, human)]]
    return _enemy(script, human) if blades.sum() >= 2 else None


def _own_commander(script: Script, human: int) -> Spot | None:
    troops = script.world.troops
    able = np.flatnonzero((troops.owner == human) & script.world.stats.ability[troops.kind])
    return _nearest_troop(script, human, able) if _enemy(script, human) else None


def _strikes_a_flank(script: Script, human: int) -> bool:
    troops, rows = script.world.troops, _soldiers(script, human)
    rows = rows[
        script.world.stats.melee[troops.kind[rows]] & (troops.action[rows] == FIGHTING) & (troops.target[rows] >= 0)
    ]
    return bool((ARCS[troops.bearing[rows] - troops.facing[troops.target[rows]]] != FRONT).any())


@dataclass(frozen=True)
class Step:
    fact: str
    """What finishes it."""
    title: str
    text: str
    marker: Callable[[Script, int], Spot | None]


STEPS = (
    Step(
        "selected",
        "Select your troops",
        "Drag a box round your soldiers with the left button, or click one squad.",
        _own_troop,
    ),
    Step("moved", "Move out", "With troops selected, right-click open ground to march there.", _own_troop),
    Step(
        "fought",
        "Draw first blood",
        "Send your soldiers to the marker. Right-click an enemy squad to attack it.",
        _enemy,
    ),
    Step(
        "delivered",
        "Gather wood",
        "Select your builders and right-click a tree. They carry each load to the barracks.",
        _tree,
    ),
    Step(
        "built",
        "Build a home",
        "Select a builder, choose Build, then Home, and click clear ground. Homes earn gold.",
        _builder,
    ),
    Step(
        "recruited",
        "Recruit a squad",
        "Click your barracks and choose a troop. Point at one to see what it beats. Each costs food, which farms grow.",
        _barracks,
    ),
    Step(
        "lined",
        "Lay a line",
        "A raid is coming. Select the army, hold the right button and drag across the marker. "
        "They will face as the arrow does; drag back to turn it.",
        _front,
    ),
    Step(
        "steadied",
        "Hold the line",
        "With the army selected, choose Hold line. They keep their places, and take less harm from the front.",
        _front,
    ),
    Step(
        "held",
        "Hold off the raid",
        "Keep your commander behind the line, and let the raid come. A blue bar is morale: when it is gone, "
        "the squad runs. Runners rally, so then choose Pursue and attack.",
        lambda script, human: _front(script, human) or _post(script, human),
    ),
    Step(
        "flanked",
        "Strike a flank",
        "Refill your squads, choose Defend, and march on the marker with your commander. "
        "Pin an enemy with one squad, and send another at its side or back. "
        "Point at a squad to see which way it faces.",
        _enemy_to_flank,
    ),
    Step(
        "ability",
        "Call on your commander",
        "Bring him near the fight and press the gold button in the top row of orders. It helps all inside his ring.",
        _own_commander,
    ),
    Step(
        "won",
        "Win the field",
        "Select the army, choose Attack and click the marker. Kill their commander, and keep yours alive.",
        _enemy_commander,
    ),
)
_RAID = next(index for index, step in enumerate(STEPS) if step.fact == "held")


def holds_waves(script: Script) -> bool:
    return script.state.lesson is not None and script.state.lesson < _RAID


def note_order(script: Script, order: Order) -> None:
    if script.state.lesson is None or script.world.slot_of(order.owner) != script.human:
        return
    if order.kind == "signal" and order.what == "selected":
        _learn(script, "selected")
    elif order.kind in ("move", "attack_move", "attack"):
        _learn(script, "selected", "moved")
    elif order.kind == "hold" or (order.kind == "stance" and order.what == "hold"):
        _learn(script, "steadied")
    elif order.kind == "stand_in" and order.what != "off":
        _learn(script, *(step.fact for step in STEPS[:-1] if step.fact != "held"))
    # A line drawn earlier, in play, does not stand where the raid will come.
    if order.to_x >= 0 and STEPS[script.state.lesson].fact == "lined":
        _learn(script, "lined")


def hear(script: Script, notice: Notice) -> None:
    if notice.owner == script.human and notice.kind in ("delivered", "built", "recruited", "ability"):
        _learn(script, notice.kind)
    elif notice.kind == "routed" and script.human is not None:
        # A beaten squad more often runs than dies.
        owners = script.world.state.owners
        if owners[notice.owner].side != owners[script.human].side:
            _learn(script, "fought")


def _learn(script: Script, *facts: str) -> None:
    if script.state.lesson is not None:
        script.state.lesson_facts += [fact for fact in facts if fact not in script.state.lesson_facts]


def advance_lesson(script: Script) -> None:
    state, human = script.state, script.human
    if state.lesson is None or human is None:
        return
    if script.world.state.owners[human].troops_killed:
        _learn(script, "fought")
    if STEPS[state.lesson].fact == "flanked" and _strikes_a_flank(script, human):
        _learn(script, "flanked")
    begun = state.lesson
    while state.lesson < len(STEPS) - 1 and _is_behind(script, human, STEPS[state.lesson]):
        state.lesson += 1
    if state.lesson > begun:
        script.world.notify(Notice("lesson_step_done", human, subject=begun))


def _is_behind(script: Script, human: int, step: Step) -> bool:
    return step.fact in script.state.lesson_facts or step.marker(script, human) is None
