"""Notes two things that a chronicle leaves out: where each troop died, and which force dealt each blow."""

from collections import Counter
from math import dist

import numpy as np

from game.chronicle.chronicler import SPELL
from game.chronicle.fronts import CELL
from game.chronicle.record import Fight
from game.chronicle.wounds import totals
from game.lab.playing.account import Grave
from game.match import Match
from game.sim.events import Blows, Events, Fallen
from game.sim.state import NOBODY
from game.sim.units import TICKS_PER_SECOND, units

TOWERS, STARTING, RECRUITED = -3, -2, -1
"""In place of a row of the ledger, for strikers that came in no wave, rising or event."""
_MOST_SQUARES, _LEAST_SQUARE = 24, 3
"""Along the map's longer side; and a square's side in tiles."""
_FIGHTS_REACH = units(28)


class Witness:
    """Call `note` with every tick's events."""

    def __init__(self, match: Match) -> None:
        assert match.human is not None
        self._match, side = match, match.records[match.human].side
        self._is_own = np.array([owner.side == side for owner in match.records])
        self._is_arrival = np.array([force.source not in ("map", "group") for force in match.ledger] + [False])
        self._last_at_start = int(match.world.troops.id.max(initial=NOBODY))
        self._square = max(max(match.scenario.map.width, match.scenario.map.height) // _MOST_SQUARES, _LEAST_SQUARE)
        self._force_of = np.full(max(self._last_at_start + 1, 1), STARTING)
        """By troop id."""
        self._struck: list[tuple[int, Blows]] = []
        self._harm: list[tuple[int, int, int, int, int, int]] = []
        """Tick, x, z, the striker's slot and force, and the damage done to the bot's side."""
        self._deaths: dict[tuple[int, int], list[tuple[bool, int]]] = {}
        self.gone: Counter[tuple[int, int]] = Counter()
        """Troops that died or left, by slot and type."""

    def note(self, events: Events) -> None:
        tick = self._match.tick
        for blows in events.blows:
            self._struck.append((tick, blows))
        for fallen in events.fallen:
            self._note_fallen(fallen, tick)
        if tick % SPELL == 0:
            self._read_blows()

    def graves(self) -> tuple[Grave, ...]:
        found, side = [], self._square
        for (column, row), deaths in sorted(self._deaths.items()):
            own = [tick for is_own, tick in deaths if is_own]
            first = (own[0] if own else deaths[0][1]) // TICKS_PER_SECOND
            found.append(
                Grave(column * side + side // 2, row * side + side // 2, len(own), len(deaths) - len(own), first)
            )
        return tuple(found)

    def chief_foe(self, fight: Fight) -> tuple[int, int, int] | None:
        """The slot and the force that did the bot's side most harm in it, and about when they began."""
        self._read_blows()
        harm: Counter[tuple[int, int]] = Counter()
        began: dict[tuple[int, int], int] = {}
        for tick, x, z, slot, force, damage in self._harm:
            during = fight.start - SPELL < tick <= fight.end
            if during and slot in fight.parts and dist((x, z), fight.place) <= _FIGHTS_REACH:
                harm[slot, force] += damage
                began.setdefault((slot, force), tick)
        return next(((*chief, began[chief]) for chief, _ in harm.most_common(1)), None)

    def _note_fallen(self, fallen: Fallen, tick: int) -> None:
        side = units(self._square)
        for slot, kind, x, z in zip(
            *(each.tolist() for each in (fallen.owner, fallen.kind, fallen.x, fallen.z)), strict=True
        ):
            self.gone[slot, kind] += 1
            if fallen.killed:
                self._deaths.setdefault((x // side, z // side), []).append((bool(self._is_own[slot]), tick))

    def _read_blows(self) -> None:
        self._learn_forces()
        if not self._struck:
            return
        parts = [(b.id, b.owner, b.victim_owner, b.at_x, b.at_z, b.damage) for _, b in self._struck]
        by_towers = np.repeat([b.by_towers for _, b in self._struck], [len(b.id) for _, b in self._struck])
        tick, self._struck = self._struck[0][0], []
        table = np.array([*map(np.concatenate, zip(*parts, strict=True)), by_towers], np.int64)
        striker_id, _, victim, _, _, damage, _ = table
        # A troop that came and died within one spell was never seen, and its few blows are left out.
        known = by_towers | (striker_id < len(self._force_of))
        striker_id, slot, _, x, z, damage, tower = table[:, self._is_own[victim] & (damage > 0) & known]
        forces = np.where(tower, TOWERS, self._force_of.take(striker_id, mode="clip"))
        keys = np.maximum(x, 0) // CELL, np.maximum(z, 0) // CELL, slot, forces - TOWERS
        for (column, row, striker, force), (total,) in totals(keys, damage[None]):
            self._harm.append((tick, column * CELL + CELL // 2, row * CELL + CELL // 2, striker, force + TOWERS, total))

    def _learn_forces(self) -> None:
        troops = self._match.world.troops
        newcomers = max(int(troops.id.max(initial=NOBODY)) + 1 - len(self._force_of), 0)
        self._force_of = np.append(self._force_of, np.full(newcomers, RECRUITED)) if newcomers else self._force_of
        other = np.where(troops.id <= self._last_at_start, STARTING, RECRUITED)
        self._force_of[troops.id] = np.where(self._is_arrival[troops.force], troops.force, other)
