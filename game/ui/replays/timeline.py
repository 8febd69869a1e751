"""A replay's timeline."""

from collections.abc import Sequence

import pygame

from game.sim.units import ticks
from game.ui import theme
from game.ui.parts.moments import FLAG, Moment, draw_flags, time_of
from game.ui.widgets import Box, Response, Ui

LABEL = "Timeline"
STEP = ticks(10)
_JUMPS = {pygame.K_LEFT: -STEP, pygame.K_RIGHT: STEP}
_TO_MOMENTS = {pygame.K_UP: -1, pygame.K_DOWN: 1}
_KEYS = (*_JUMPS, *_TO_MOMENTS, pygame.K_HOME, pygame.K_END)
_KNOB = theme.PRIMARY._replace(radius=99, shadow=3)


def draw_timeline(ui: Ui, box: Box, span: range, now: int, moments: Sequence[Moment]) -> int | Moment | None:
    """Returns the tick or the moment to go to. A drag only moves the knob, and seeks when it is let go.

    `span` runs from the first tick to the last. Time is drawn from zero, so a resumed match starts part of the way in.
    """
    length = max(span.stop, 1)
    response = ui.control(box, LABEL, uses=_KEYS)
    room = box.inset(FLAG / 2, 0)
    flags = room.cut_top(FLAG + 2)
    track = room.centred(height=8)

    def x_of(tick: float) -> float:
        return track.x + track.width * tick / length

    # Asking for the pointer makes a kept part follow it.
    pointer = ui.pointer[0] if response.hovered or response.drag else track.x
    pointed = min(max(round((pointer - track.x) / max(track.width, 1) * length), span.start), span.stop)
    shown = pointed if response.drag else now
    flag = draw_flags(ui, flags, moments, length, track.y - flags.bottom)
    ui.progress(track, shown / length)
    if span.start:
        unrecorded = Box(track.x, track.y, x_of(span.start) - track.x, track.height)
        ui.shape(unrecorded, theme.flat(theme.LINE))
    for fight in sorted((moment for moment in moments if moment.until), key=lambda fight: fight.kind == "turning"):
        lasting = Box(x_of(fight.tick), track.bottom + 1, max(x_of(fight.until) - x_of(fight.tick), 2), 3)
        ui.fill(lasting, fight.look.colour)
    ui.face(Box(x_of(shown) - 8, track.y - 4, 16, 16), _KNOB, response)
    if response.drag or (response.hovered and ui.pointer[1] > flags.bottom):
        bubble = Box(x_of(pointed) - 30, box.y - 34, 60, 24)
        ui.shape(bubble, theme.POPUP._replace(radius=5, shadow=4))
        ui.text(bubble, time_of(pointed), theme.SMALL_STRONG, align="centre")
    if flag:
        return flag
    released = response.drag and not ui.dragging
    return pointed if released else _keyed(response, span, now, moments)


def _keyed(response: Response, span: range, now: int, moments: Sequence[Moment]) -> int | Moment | None:
    if response.key in _JUMPS:
        return now + _JUMPS[response.key]
    if response.key in _TO_MOMENTS:
        return next_stop(span, now, moments, _TO_MOMENTS[response.key])
    return {pygame.K_HOME: span.start, pygame.K_END: span.stop}.get(response.key or 0)


def next_stop(span: range, now: int, moments: Sequence[Moment], direction: int) -> int | Moment:
    """The next moment that way, or that end. Going back passes over one that has only just gone by."""
    since = now if direction > 0 else now - ticks(1.5)
    beyond = [moment for moment in moments if (moment.cue - since) * direction > 0]
    return min(beyond, key=lambda moment: abs(moment.cue - since), default=span.stop if direction > 0 else span.start)
