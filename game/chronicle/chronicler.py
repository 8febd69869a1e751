"""Writes a match's chronicle from its events: call `note(match.step())` for every tick, and read `chronicle`."""

from typing import cast, get_args

import numpy as np

from game.chronicle.fronts import CELL, Fronts, note_surges
from game.chronicle.record import MOST_DEEDS, Chronicle, Deed, DeedKind, Fight, Harm, add_to
from game.chronicle.wounds import REASONS, Wounds, totals
from game.match import Match
from game.sim.events import Blows, Events, Fallen, Notice
from game.sim.state import NEUTRAL
from game.sim.units import ticks, units

SPELL = ticks(3)
"""Events are only put by as they come, and are read together this often."""
_READING_TICK = 2
"""Of each spell: one on which no blows are struck, and no snapshot is taken."""
_AT_HAND = units(12)
"""A squad this near to the blows is in the fight."""
_DEEDS = get_args(DeedKind)


class Chronicler:
    def __init__(self, match: Match, so_far: Chronicle | None = None) -> None:
        """It writes on in `so_far`, which must end at the match's present tick."""
        self._world, self._chronicle = match.world, so_far or Chronicle(match.tick)
        rules = match.scenario.rules
        self._types = [*rules.troops, *rules.buildings]
        self._struck: list[tuple[int, Blows]] = []
        self._fallen: list[Fallen] = []
        self._routs: list[Notice] = []

    @property
    def chronicle(self) -> Chronicle:
        """Up to the present tick."""
        self._read_spell()
        return self._chronicle

    def note(self, events: Events) -> None:
        tick = self._world.state.tick
        for blows in events.blows:
            self._struck.append((tick, blows))
        self._fallen += events.fallen
        for notice in events.notices:
            if notice.kind == "routed":
                self._routs.append(notice)
            elif notice.kind in _DEEDS:
                self._note_deed(notice, tick)
        if tick % SPELL == _READING_TICK:
            self._read_spell()

    def _note_deed(self, notice: Notice, tick: int) -> None:
        deeds, buildings = self._chronicle.deeds, self._world.rules.buildings
        if notice.kind == "razed":
            self._chronicle.service_of(notice.owner, notice.what).lost += 1
            if not buildings[notice.what].camp:
                return
        kind, by = cast(DeedKind, notice.kind), max(notice.by, NEUTRAL)
        deeds.append(Deed(kind, tick, notice.x, notice.z, notice.owner, by, notice.what))
        if len(deeds) > MOST_DEEDS:
            commonest = max(_DEEDS, key=[deed.kind for deed in deeds].count)
            deeds.remove(next(deed for deed in deeds if deed.kind == commonest))

    def _read_spell(self) -> None:
        if not (self._struck or self._fallen or self._routs):
            return
        troop_types = len(self._world.rules.troops)
        wounds = Wounds.of(self._struck, troop_types)
        self._sum_damage(wounds)
        wounds = wounds.only(wounds.victim_kind < troop_types)
        fronts = Fronts(self._chronicle.fights, int(wounds.tick[0]) if len(wounds.tick) else self._world.state.tick)
        if len(wounds.tick):
            self._sum_fights(wounds, fronts)
            self._note_last_blows(wounds)
        self._count_the_fallen(fronts)
        for rout in self._routs:
            for fight in fronts.near((rout.x // CELL, rout.z // CELL))[:1]:
                fight.part(rout.owner).routs += 1
        fronts.close()
        self._struck, self._fallen, self._routs = [], [], []

    def _sum_damage(self, wounds: Wounds) -> None:
        keys, service_of = (
            (wounds.owner, wounds.kind, wounds.victim_owner, wounds.victim_kind),
            self._chronicle.service_of,
        )
        for (slot, kind, victim_slot, victim_kind), (damage,) in totals(keys, wounds.damage[None]):
            service_of(slot, self._types[kind]).dealt += damage
            service_of(victim_slot, self._types[victim_kind]).taken += damage

    def _sum_fights(self, wounds: Wounds, fronts: Fronts) -> None:
        columns, rows = np.maximum(wounds.x, 0) // CELL, np.maximum(wounds.z, 0) // CELL
        _, firsts, cell_of = np.unique(columns << 20 | rows, return_index=True, return_inverse=True)
        cells, lasts = list(zip(columns[firsts].tolist(), rows[firsts].tolist(), strict=True)), np.zeros_like(firsts)
        np.maximum.at(lasts, cell_of, wounds.tick)
        for cell, first, last in zip(cells, wounds.tick[firsts].tolist(), lasts.tolist(), strict=True):
            fronts.cover(cell, first, last)
        holders = [fronts.held[cell][0] for cell in cells]
        for fight in {id(holder): holder for holder in holders}.values():
            its_cells = np.array([holder is fight for holder in holders])
            self._sum_fight(fight, wounds.only(its_cells[cell_of]))
            self._count_squads(fight, wounds.x[firsts[its_cells]], wounds.z[firsts[its_cells]])

    def _sum_fight(self, fight: Fight, wounds: Wounds) -> None:
        damage = int(wounds.damage.sum())
        x, z = (max(int(wounds.damage @ along) // damage, 0) for along in (wounds.x, wounds.z))
        note_surges(fight, [(damage, int(wounds.tick[0]), x, z)])
        keys = wounds.owner, wounds.kind, wounds.victim_owner, wounds.victim_kind
        amounts = np.vstack([wounds.damage, wounds.reasons(self._world.stats) * wounds.damage])
        for (slot, kind, victim_slot, victim_kind), (total, *by_reason) in totals(keys, amounts):
            fight.part(slot)
            harms = fight.part(victim_slot).harm
            harm = harms.get(slot) or harms.setdefault(slot, Harm())
            harm.total += total
            add_to(harm.strikers, self._types[kind], total)
            for reason, amount in zip(REASONS, by_reason, strict=True):
                if amount:
                    add_to(harm.reasons, reason, amount)
                if amount and reason == "countered":
                    add_to(harm.counters.setdefault(self._types[kind], {}), self._types[victim_kind], amount)

    def _count_squads(self, fight: Fight, x: np.ndarray, z: np.ndarray) -> None:
        """Those near any of these places, and any that fell there in this spell."""
        troops, stats = self._world.troops, self._world.stats
        each = [(troops.owner, troops.kind, troops.x, troops.z), *((f.owner, f.kind, f.x, f.z) for f in self._fallen)]
        owner, kind, at_x, at_z = (np.concatenate(column).astype(np.int64) for column in zip(*each, strict=True))
        near = ((at_x - x[:, None]) ** 2 + (at_z - z[:, None]) ** 2 <= _AT_HAND**2).any(axis=0) & stats.fighter[kind]
        slots = len(self._world.state.owners)
        squads, strength = (np.bincount(owner[near], each, slots) for each in (None, stats.strength[kind[near]]))
        for slot, part in fight.parts.items():
            part.squads, part.strength = (
                max(part.squads, int(squads[slot])),
                max(part.strength, int(strength[slot])),
            )

    def _note_last_blows(self, wounds: Wounds) -> None:
        """Of those on one tick, the heaviest."""
        order = np.lexsort((wounds.damage, wounds.tick, wounds.victim))
        victims = wounds.victim[order]
        last = order[np.append(victims[1:] != victims[:-1], True)]
        columns = wounds.victim, wounds.owner, wounds.kind, wounds.tick, wounds.x, wounds.z
        for troop, slot, kind, tick, x, z in zip(*(column[last].tolist() for column in columns), strict=True):
            self._chronicle.last_blows[troop] = slot, self._types[kind], tick, max(x, 0), max(z, 0)

    def _count_the_fallen(self, fronts: Fronts) -> None:
        chronicle = self._chronicle
        for fallen in self._fallen:
            for troop, kind, slot in zip(fallen.id.tolist(), fallen.kind.tolist(), fallen.owner.tolist(), strict=True):
                last_blow = chronicle.last_blows.pop(troop, None)
                if not fallen.killed:
                    continue
                chronicle.service_of(slot, self._types[kind]).lost += 1
                if last_blow is None:  # the cold of a ford took it
                    continue
                killer, killers_type, tick, x, z = last_blow
                chronicle.service_of(killer, killers_type).killed += 1
                if fight := fronts.fight_at(tick, x, z, slot):
                    add_to(fight.parts[slot].lost, self._types[kind], 1)
                    fight.parts[slot].toll += int(self._world.stats.strength[kind])
