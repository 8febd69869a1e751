"""Fights, captures, arrivals, risings and pinned notes, as flags along a time axis."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from game.chronicle.record import Chronicle, Fight
from game.chronicle.telling import deed_in_short, fight_in_short
from game.chronicle.turning import turning_of
from game.content.actions import Spawn
from game.content.colours import UNDEAD_COLOUR, Colour
from game.forces.ledger import Force
from game.match import Match
from game.mission.events.actions import spawn_place
from game.phrases import clock, counted
from game.sim.units import TICKS_PER_SECOND, ticks
from game.storage.header import Note
from game.terrain.grid import to_units
from game.ui import theme
from game.ui.parts.labels import force_name
from game.ui.widgets import Box, Tooltip, Ui

FLAG = 20
LEAD = ticks(4)
"""How long before a fight or a deed its replay begins."""
_MOST_LINES = 8
_LEAST_FALLEN = 2


@dataclass(frozen=True)
class Look:
    icon: str
    colour: Colour
    radius: int = 5
    lead: int = LEAD


LOOKS = {
    "turning": Look("attack", theme.GOLD, 99),
    "note": Look("note", theme.PARCHMENT, lead=0),
    "commander_fell": Look("star", theme.BAD),
    "fight": Look("attack", theme.BAD, 99),
    "rising": Look("skull", UNDEAD_COLOUR, lead=ticks(2)),
    "captured": Look("flag", (146, 182, 224), 1),
    "razed": Look("demolish", theme.WARNING, 1),
    "event": Look("army", theme.WARNING, lead=0),
    "wave": Look("wave", theme.WARNING, lead=0),
}
"""By kind. Of moments that share a flag, it shows the one that comes first here."""


@dataclass(frozen=True, order=True)
class Moment:
    tick: int
    kind: str
    text: str
    place: tuple[int, int] | None = field(default=None, compare=False)
    until: int = 0
    """The end of a fight."""

    @property
    def look(self) -> Look:
        return LOOKS[self.kind]

    @property
    def cue(self) -> int:
        """Where to watch it from."""
        return max(self.tick - self.look.lead, 0)


def moments_of(match: Match, notes: Iterable[Note], chronicle: Chronicle) -> list[Moment]:
    """All that has happened so far. Risings come from the ledger, which even a replay with no chronicle has."""
    moments = [Moment(note.tick, "note", note.text) for note in notes]
    moments += [arrival_of(match, force) for force in match.ledger if has_arrived_in_play(force)]
    for deed in chronicle.deeds:
        if deed.kind != "rising":
            moments.append(Moment(deed.tick, deed.kind, deed_in_short(match, deed), (deed.x, deed.z)))
    deciding = turning_of(match, chronicle).deciding_fight
    for fight in chronicle.fights:
        if fight is deciding or fight.fallen >= _LEAST_FALLEN:
            moments.append(moment_of(match, fight, deciding=fight is deciding))
    return sorted(moments)


def has_arrived_in_play(force: Force) -> bool:
    return force.source in LOOKS and force.arrived_at is not None


def arrival_of(match: Match, force: Force) -> Moment:
    scaled = f" ({force.authored} at Normal)" if force.arrived != force.authored else ""
    text = f"{_name_of(match, force)}: {counted(force.arrived or 0, 'troop')}{scaled}"
    return Moment(force.arrived_at or 0, force.source, text, _entry_of(match, force))


def moment_of(match: Match, fight: Fight, *, deciding: bool = False) -> Moment:
    text = fight_in_short(match, fight) + ". This decided the battle." * deciding
    return Moment(fight.joined, "turning" if deciding else "fight", text, fight.place, fight.end)


def _name_of(match: Match, force: Force) -> str:
    """An event's id is for its author."""
    if force.source == "event" and not force.label:
        return f"Reinforcements for {match.names[match.view(None).slot_of(force.owner) or 0]}"
    return force.label or force_name(match, force)


def _entry_of(match: Match, force: Force) -> tuple[int, int] | None:
    if force.source == "event":
        spawn = match.scenario.names.events[force.index].actions[force.action]
        assert isinstance(spawn, Spawn)
        return spawn_place(match.script, spawn)
    zones = [(to_units(zone.x), to_units(zone.z)) for zone in match.scenario.map.undead_zones if zone.id == force.zone]
    waves = [wave.entries[0] for wave in match.script.state.waves if match.ledger[wave.force] is force]
    return next(iter(zones + waves), None)


def time_of(tick: float) -> str:
    return clock(tick / TICKS_PER_SECOND)


def crowds(moments: Iterable[Moment], least_gap: float) -> list[list[Moment]]:
    """In order, with those that come within `least_gap` ticks of a flag sharing it."""
    groups: list[list[Moment]] = []
    for moment in sorted(moments):
        if groups and moment.tick - groups[-1][0].tick < least_gap:
            groups[-1].append(moment)
        else:
            groups.append([moment])
    return groups


def draw_flags(ui: Ui, strip: Box, moments: Sequence[Moment], length: int, stem: float) -> Moment | None:
    """A flag for each moment in a strip that spans `length` ticks, on a stem so long. Returns one that was clicked."""
    clicked = None
    for crowd in crowds(moments, (FLAG + 2) * length / max(strip.width, 1)):
        for moment in crowd:
            x = strip.x + strip.width * moment.tick / length
            ui.rule(Box(x - 0.5, strip.bottom, 1, stem), theme.mix(theme.INK, moment.look.colour, 0.38))
        shown = min(crowd, key=lambda moment: list(LOOKS).index(moment.kind))
        flag = Box(strip.x + strip.width * crowd[0].tick / length - FLAG / 2, strip.bottom - FLAG, FLAG, FLAG)
        lines = [f"{time_of(moment.tick)}  {moment.text}" for moment in crowd[:_MOST_LINES]]
        lines += [f"and {len(crowd) - _MOST_LINES} more"] * (len(crowd) > _MOST_LINES)
        # Flags are passed over by Tab: the axis that holds them steps through them with the up and down arrows.
        response = ui.control(
            flag, shown.text, id=f"moment/{crowd[0].tick}", tooltip=Tooltip(lines=lines), focusable=False
        )
        skin = theme.tinted(shown.look.colour, shown.look.radius, 0.25)
        if len(crowd) > 1:
            ui.shape(flag.moved(2, -2), skin)
        solid = shown.kind == "turning"
        ui.face(flag, theme.PRIMARY._replace(radius=99, shadow=0) if solid else skin, response)
        ui.icon(flag.inset(3), shown.look.icon, theme.INK if solid else shown.look.colour)
        clicked = shown if response.clicked else clicked
    return clicked


def neighbour(moments: Iterable[Moment], tick: int, direction: int) -> Moment | None:
    """The nearest moment after a tick, or for a negative direction, before it."""
    beyond = [moment for moment in moments if (moment.tick - tick) * direction > 0]
    return min(beyond, key=lambda moment: abs(moment.tick - tick), default=None)
