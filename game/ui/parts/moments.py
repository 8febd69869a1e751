"""Waves, risings and pinned notes, as flags along a time axis."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from game.content.colours import UNDEAD_COLOUR
from game.match import Match
from game.phrases import clock, counted
from game.sim.units import TICKS_PER_SECOND
from game.storage.header import Note
from game.ui import theme
from game.ui.parts.labels import force_name
from game.ui.widgets import Box, Tooltip, Ui

FLAG = 20
COLOURS = {"wave": theme.WARNING, "rising": UNDEAD_COLOUR, "note": theme.PARCHMENT}
ICONS = {"wave": "wave", "rising": "skull", "note": "note"}
_MOST_LINES = 8


@dataclass(frozen=True, order=True)
class Moment:
    tick: int
    kind: str
    """`wave`, `rising` or `note`."""
    text: str


def moments_of(match: Match, notes: Iterable[Note]) -> list[Moment]:
    """Every wave and rising that has arrived so far, and the notes."""
    moments = [Moment(note.tick, "note", note.text) for note in notes]
    for force in match.ledger:
        if force.source in COLOURS and force.arrived_at is not None:
            scaled = f" ({force.authored} at Normal)" if force.arrived != force.authored else ""
            text = f"{force.label or force_name(match, force)}: {counted(force.arrived or 0, 'troop')}{scaled}"
            moments.append(Moment(force.arrived_at, force.source, text))
    return sorted(moments)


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
            ui.rule(Box(x - 0.5, strip.bottom, 1, stem), theme.mix(theme.INK, COLOURS[moment.kind], 0.38))
        shown = next((moment for moment in crowd if moment.kind == "note"), crowd[0])
        flag = Box(strip.x + strip.width * crowd[0].tick / length - FLAG / 2, strip.bottom - FLAG, FLAG, FLAG)
        lines = [f"{time_of(moment.tick)}  {moment.text}" for moment in crowd[:_MOST_LINES]]
        lines += [f"and {len(crowd) - _MOST_LINES} more"] * (len(crowd) > _MOST_LINES)
        # Flags are passed over by Tab: the axis that holds them steps through them with the up and down arrows.
        response = ui.control(
            flag, crowd[0].text, id=f"moment/{crowd[0].tick}", tooltip=Tooltip(lines=lines), focusable=False
        )
        skin = theme.tinted(COLOURS[shown.kind], 5, 0.25)
        if len(crowd) > 1:
            ui.shape(flag.moved(2, -2), skin)
        ui.face(flag, skin, response)
        ui.icon(flag.inset(3), ICONS[shown.kind], COLOURS[shown.kind])
        clicked = crowd[0] if response.clicked else clicked
    return clicked


def neighbour(moments: Iterable[Moment], tick: int, direction: int) -> Moment | None:
    """The nearest moment after a tick, or for a negative direction, before it."""
    beyond = [moment for moment in moments if (moment.tick - tick) * direction > 0]
    return min(beyond, key=lambda moment: abs(moment.tick - tick), default=None)
