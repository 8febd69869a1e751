"""A mission's waves and timed events along a ruler. Each can be dragged to another time."""

from collections.abc import Callable
from dataclasses import dataclass

from game.content.phases import convoy_arrivals
from game.editing.choices import owner_label, title_of
from game.editing.patches import tidy
from game.editing.timeline import EVENTS, Beat, beats_of, waves_of
from game.editing.work import Address
from game.phrases import clock
from game.ui import theme
from game.ui.editor import tools
from game.ui.editor.desk import Desk
from game.ui.editor.inputs import control_id
from game.ui.parts.labels import vivid
from game.ui.widgets import Box, Tooltip, Ui
from game.ui.widgets.interaction import SIDEWAYS

STEP = 5
"""In seconds."""
LEAST_SPAN, MOST_BEATS = 300, 150
_PILLS, _ROW, _ROWS = (104, 44, 10), 22, 3
_NO_WAVES = "No waves yet. Take the Wave tool (W), and click where one enters."
_NO_MISSION = "This is a skirmish map. Its first wave (W) or ambush (A) gives it a mission."
_TICKS = (15, 30, 60, 120, 300, 600, 1800, 3600)
_TEXT = theme.CAPTION._replace(colour=theme.PARCHMENT)


@dataclass(frozen=True)
class _Plan:
    span: float
    """In seconds."""
    scale: float
    """Units to a second."""
    pill: float
    rows: dict[Address, int]


@dataclass(frozen=True)
class _Drag:
    beat: Beat
    from_x: float
    plan: _Plan
    """Kept, so that nothing shifts under the hand."""


class Timeline:
    def __init__(self, desk: Desk, try_from: Callable[[Address], object]) -> None:
        self._desk, self._try_from = desk, try_from
        self._drag: _Drag | None = None

    @property
    def chosen_wave(self) -> Address | None:
        work, page = self._desk.work, self._desk.page
        lists = [waves_of(work, owner) for owner in work.setups]
        return next((each for each in page.outwards if each.path and each.parent in lists), None)

    def draw(self, ui: Ui, box: Box) -> None:
        desk, inside = self._desk, ui.panel(box, theme.BAR._replace(shadow=0), padding=6)
        beats = sorted(beats_of(desk.work, self._arrivals())[:MOST_BEATS], key=lambda beat: beat.seconds)
        side = inside.cut_left(106, gap=8)
        ui.section(side.cut_top(18, gap=4), "Timeline")
        chosen = self.chosen_wave
        hint = Tooltip("Try from this wave (Shift+P)", ["The waves before it count as broken, and it comes at once."])
        lacking = None if chosen else "Choose a wave first."
        if (
            ui.button(side.cut_bottom(28), "From here", icon="play", tooltip=hint, disabled=lacking, id="Try from wave")
            and chosen
        ):
            self._try_from(chosen)
        if not beats:
            ui.paragraph(inside.inset(4, 14), _NO_WAVES if desk.work.mission else _NO_MISSION, theme.SMALL)
            return
        ruler = inside.cut_top(17, gap=2)
        ui.shape(inside, theme.WELL)
        plan = self._drag.plan if self._drag else _planned(beats, inside.width)
        self._ruler(ui, ruler, inside, plan)
        seats = len({beat.lane for beat in beats} - {EVENTS})
        for beat in beats:
            x, y = min(beat.seconds, plan.span) * plan.scale, 2 + plan.rows.get(beat.address, 0) * _ROW
            self._beat(ui, Box(inside.x + x, inside.y + y, plan.pill, _ROW - 2), beat, plan, numbered=seats > 1)
        if self._drag and not ui.dragging:
            self._drag = None
            desk.session.end_gesture()

    def _arrivals(self) -> dict[str, float]:
        mission = self._desk.field.match.scenario.mission if self._desk.field.match else None
        if not (mission and mission.convoy):
            return {}
        return {
            stop.id.lower(): at
            for stop, at in zip(mission.convoy.route, convoy_arrivals(mission), strict=True)
            if stop.id
        }

    def _ruler(self, ui: Ui, ruler: Box, lanes: Box, plan: _Plan) -> None:
        step = next((tick for tick in _TICKS if tick * plan.scale >= 46), plan.span / 2)
        for count in range(int((ruler.width - 40) / plan.scale / step) + 1):
            x = ruler.x + count * step * plan.scale
            ui.fill(Box(x, lanes.y + 1, 1, lanes.height - 2), theme.mix(theme.INK, theme.LINE, 0.7))
            ui.text(Box(x, ruler.y, 90, ruler.height), clock(count * step), theme.SMALL._replace(size=12))

    def _beat(self, ui: Ui, box: Box, beat: Beat, plan: _Plan, numbered: bool) -> None:
        """It is `numbered` with its seat if several have waves."""
        desk, title, is_wave = self._desk, title_of(self._desk.chart, beat.address), beat.lane != EVENTS
        when = f"At {clock(beat.seconds)}" + " at the earliest" * beat.waits
        whose = f"{owner_label(desk.chart, beat.lane)}: " * is_wave
        hint = Tooltip(whose + title, [f"{when}. Drag it, or use the arrow keys."])
        response = ui.control(box, title, id=f"beat/{control_id(beat.address)}", tooltip=hint, uses=SIDEWAYS)
        if response.drag and self._drag is None:
            desk.take(tools.SELECT)
            desk.open(beat.address)
            self._drag = _Drag(beat, response.drag[0], plan)
            desk.session.begin_gesture()
        if response.drag and (drag := self._drag):
            self._retime(drag.beat, round((response.drag[0] - drag.from_x) / plan.scale / STEP) * STEP)
        elif response.key:
            self._retime(beat, SIDEWAYS[response.key] * STEP)
        colour = vivid(desk.colour_of(beat.lane)) if is_wave else theme.MUTED
        chosen = beat.address in desk.page.outwards
        skin = theme.tinted(colour, 4, 0.5 if chosen else 0.25)
        ui.face(box, skin._replace(border=theme.PARCHMENT, border_width=2) if chosen else skin, response)
        inside, seat = box.inset(4, 0), f"{beat.lane}·" * (numbered and is_wave)
        if plan.pill == _PILLS[0]:
            time = "≥" * beat.waits + clock(beat.seconds)
            inside.cut_right(ui.text(inside, time, _TEXT, theme.mix(colour, theme.PARCHMENT, 0.7), "right"), gap=3)
        if plan.pill != _PILLS[-1] and inside.width > 20:
            short = f"{seat}{'W' if is_wave else 'E'}{int(beat.address.path[-1]) + 1}"
            ui.text(
                inside,
                next(each for each in (seat + title, short, "") if ui.text_width(each, _TEXT) <= inside.width),
                _TEXT,
            )

    def _retime(self, beat: Beat, seconds: float) -> None:
        session = self._desk.session
        work = session.base.put(beat.timed_by, tidy(max(beat.written + seconds, 0))) if seconds else session.base
        session.commit(f"Retime {title_of(session.base_chart, beat.address)}", work)


def _planned(beats: list[Beat], width: float) -> _Plan:
    """With the widest pills that do not overlap. `beats` are in order of time."""
    span = max(beats[-1].seconds * 1.15, LEAST_SPAN)
    for pill in _PILLS:
        ends, rows, scale, overlaps = [-1.0] * _ROWS, {}, (width - pill) / span, False
        for beat in beats:
            free = [row for row, end in enumerate(ends) if end < beat.seconds * scale]
            row = rows[beat.address] = free[0] if free else ends.index(min(ends))
            ends[row], overlaps = beat.seconds * scale + pill, overlaps or not free
        if not overlaps:
            break
    return _Plan(span, scale, pill, rows)
