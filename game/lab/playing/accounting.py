"""Draws up a finished match's `Account`, from its state, its chronicle and its witness."""

from collections import Counter
from collections.abc import Collection, Iterator
from math import ceil

from game.chronicle.reasons import findings
from game.chronicle.record import Chronicle, Fight, Service
from game.chronicle.telling import story_of, whereabouts
from game.chronicle.turning import Turning, turning_of
from game.forces.ledger import TO_COME, Force
from game.lab.playing.account import Account, Arrival, Omission, Turn, TypeRecord
from game.lab.playing.witness import RECRUITED, STARTING, TOWERS, Witness
from game.match import Match
from game.match.state import MEASURES
from game.mission.ending_text import ending_text
from game.phrases import name_from_id
from game.sim.state import NEUTRAL
from game.sim.units import TICKS_PER_SECOND
from game.terrain.grid import to_tiles

MOST_SAMPLES = 60


def account_of(match: Match, chronicle: Chronicle, witness: Witness) -> Account:
    turning = turning_of(match, chronicle)
    own, enemies = turning.own, turning.others - {NEUTRAL}
    return Account(
        turning.by,
        ending_text(match.script),
        _turn(match, turning, turning.fight, witness) if turning.fight else None,
        _strength(match, own, enemies),
        _arrivals(match, own),
        witness.graves(),
        (*_types(match, chronicle, witness, own, True), *_types(match, chronicle, witness, enemies, False)),
        tuple(_omissions(match)),
    )


def _turn(match: Match, turning: Turning, fight: Fight, witness: Witness) -> Turn:
    foe, tick = "", fight.joined
    if chief := witness.chief_foe(fight):
        slot, force, first_blow = chief
        landed = match.ledger[force].arrived_at if force >= 0 else 0
        tick = max(tick, first_blow, landed or 0)
        kind = {TOWERS: "towers", STARTING: "starting troops", RECRUITED: "recruits"}.get(force)
        foe = f"the {kind} of {match.names[slot]}" if kind else _title(match, match.ledger[force])
    x, z = (round(to_tiles(along)) for along in fight.place)
    return Turn(
        fight.joined // TICKS_PER_SECOND,
        tick // TICKS_PER_SECOND,
        x,
        z,
        whereabouts(match, *fight.place),
        foe,
        tuple(finding.handicap for finding in findings(fight, turning.own, turning.others)),
        story_of(match, fight, turning).why,
    )


def _strength(match: Match, own: Collection[int], enemies: Collection[int]) -> tuple[tuple[int, int, int], ...]:
    history = match.state.history
    stride = ceil(len(history) / MOST_SAMPLES)
    kept = history[sorted({*range(0, len(history), stride), len(history) - 1})]
    seconds = kept[:, 0, MEASURES.index("tick")] // TICKS_PER_SECOND
    ours, theirs = (kept[:, list(slots), MEASURES.index("strength")].sum(axis=1) for slots in (own, enemies))
    return tuple(zip(seconds.tolist(), ours.tolist(), theirs.tolist(), strict=True))


def _title(match: Match, force: Force) -> str:
    """Such as `wave 2 of Carthage (Iberian horse)`."""
    if force.zone is not None:
        return f"rising {force.index + 1} at {name_from_id(force.zone)}"
    owner = next(name for name, owner in zip(match.names, match.records, strict=True) if owner.id == force.owner)
    label = f" ({force.label})" if force.label else ""
    if force.source == "event":
        return f"the troops of {_event_name(match, force.index)}{label}"
    return f"wave {force.index + 1} of {owner}{label}" if force.source == "wave" else f"the starting troops of {owner}"


def _event_name(match: Match, index: int) -> str:
    written = match.scenario.names.events[index].id
    return f"event “{written}”" if written else f"event {index + 1}"


def _is_friendly(match: Match, force: Force, own: Collection[int]) -> bool:
    return force.zone is None and any(match.records[slot].id == force.owner for slot in own)


def _arrivals(match: Match, own: Collection[int]) -> tuple[Arrival, ...]:
    came = [
        Arrival(
            (force.arrived_at or 0) // TICKS_PER_SECOND,
            f"{force.source[0].upper()}{force.index + 1}",
            _title(match, force),
            force.arrived,
            _is_friendly(match, force, own),
        )
        for force in match.ledger
        if force.source in TO_COME and force.arrived
    ]
    return tuple(sorted(came, key=lambda arrival: arrival.seconds))


def _types(
    match: Match, chronicle: Chronicle, witness: Witness, slots: Collection[int], own: bool
) -> Iterator[TypeRecord]:
    """Every type of troop that the side had, and any building of its that dealt damage."""
    rules, troops, buildings = match.scenario.rules, match.world.troops, match.world.buildings
    fielded: Counter[str] = Counter()
    ever = witness.gone + Counter(zip(troops.owner.tolist(), troops.kind.tolist(), strict=True))
    for (slot, kind), count in ever.items():
        fielded[rules.troop_types[kind].id] += count * (slot in slots)
    harms = [(fight, fight.harm(fight.parts, slots).strikers) for fight in chronicle.fights]
    for name in (*rules.troops, *rules.buildings):
        services = [chronicle.service.get(slot, {}).get(name, Service()) for slot in slots]
        lost, dealt = sum(each.lost for each in services), sum(each.dealt for each in services)
        if name in rules.buildings and dealt:
            standing = buildings.owner[
                (buildings.kind == rules.buildings[name].index) & (buildings.health > 0)
            ].tolist()
            fielded[name] = max(lost + sum(slot in slots for slot in standing), 1)
        if fielded[name]:
            most, best = max(
                ((strikers.get(name, 0), fight.joined) for fight, strikers in harms if fight.surges), default=(0, 0)
            )
            taken = sum(each.taken for each in services)
            yield TypeRecord(name, own, fielded[name], lost, dealt, taken, best // TICKS_PER_SECOND if most else None)


def _omissions(match: Match) -> Iterator[Omission]:
    state, end = match.script.state, match.tick // TICKS_PER_SECOND
    for zone, its in zip(match.scenario.map.undead_zones, state.zones, strict=True):
        if not its.risen:
            yield Omission("zone", f"zone “{zone.id}”", end)
    for index, (event, its_state) in enumerate(zip(match.scenario.names.events, state.events, strict=True)):
        if not its_state.fired:
            yield Omission("event", _event_name(match, index), end, due=event.words())
    for force in match.ledger:
        due = (force.arrived_at or 0) // TICKS_PER_SECOND
        if force.source == "wave" and force.arrived is None:
            yield Omission("wave", _title(match, force), end)
        if force.arrived is not None and force.short_of_cap:
            yield Omission("cap", _title(match, force), due, force.short_of_cap)
        if force.arrived is not None and force.short_of_ground:
            yield Omission("ground", _title(match, force), due, force.short_of_ground)
