"""A map's picture with its landmarks, and their legend."""

from collections.abc import Iterator
from functools import lru_cache

from game.content.scenario import Scenario
from game.playtest.landmarks import Landmark
from game.playtest.opening import Opening
from game.render.signposts.chart import charted, legend_of
from game.render.signposts.signs import sign_of
from game.ui import theme
from game.ui.browsing.previews import Previews
from game.ui.widgets import Box, Ui

_SIGN, _KEY_SIGN, _KEY_ROW = 24, 18, 19
_KEY = theme.SMALL._replace(size=12.5)
_LARGEST_THUMBNAIL_MAP = 256
_chart, _legend_of = lru_cache(2)(charted), lru_cache(2)(legend_of)


def map_thumbnail(ui: Ui, box: Box, previews: Previews, scenario: Scenario | None) -> None:
    """The middle of the map. A map that is slow to survey, or broken, gets an emblem instead."""
    ui.shape(box, theme.WELL._replace(radius=3, border=theme.POPUP.border))
    if scenario is None or max(scenario.map.width, scenario.map.height) > _LARGEST_THUMBNAIL_MAP:
        ui.icon(box.inset(box.width / 4), "objective", theme.FAINT)
        return
    inside, shorter = box.inset(1), min(scenario.map.width, scenario.map.height)
    side = ui.pixels(inside).width
    size = side * scenario.map.width // shorter, side * scenario.map.height // shorter
    if picture := previews.picture(scenario, size):
        with ui.clipped(inside):
            ui.image(inside, picture)


def map_preview(ui: Ui, box: Box, previews: Previews, scenario: Scenario, opening: Opening | None) -> None:
    width, height = scenario.map.width, scenario.map.height
    frame = box.inset(2).fitted(width, height)
    size = ui.pixels(frame).size
    picture = previews.picture(scenario, (max(size[0], 1), max(size[1], 1)))
    ui.shape(frame.inset(-2), theme.WELL._replace(radius=3, border=theme.POPUP.border, border_width=2, shadow=5))
    if picture is None:
        ui.text(box, "Surveying…", theme.SMALL, align="centre")
        return
    chart = _chart(picture, (width, height), opening.landmarks if opening else (), round(_SIGN * ui.scale))
    ui.image(frame, chart.picture)
    for landmark, rect in chart.signs:
        ui.hint(ui.logical(rect.move(ui.pixels(frame).topleft)), landmark.detail)


def legend_height(ui: Ui, width: float, opening: Opening) -> float:
    return max((box.bottom for _, _, box in _legend(ui, width, opening)), default=0)


def draw_legend(ui: Ui, box: Box, opening: Opening) -> None:
    for landmark, words, cell in _legend(ui, box.width, opening):
        cell = cell.moved(box.x, box.y)
        swatch = cell.cut_left(_KEY_SIGN, gap=4).centred(height=_KEY_SIGN)
        ui.image(swatch, sign_of(landmark, ui.pixels(swatch).width))
        ui.text(cell, words, _KEY)


def _legend(ui: Ui, width: float, opening: Opening) -> Iterator[tuple[Landmark, str, Box]]:
    """In two columns, of which a long entry takes both."""
    halves = 0
    for landmark, words in _legend_of(opening.landmarks):
        taken = 1 if _KEY_SIGN + 8 + ui.text_width(words, _KEY) <= width / 2 else 2
        halves += halves % taken
        yield landmark, words, Box(halves % 2 * width / 2, halves // 2 * _KEY_ROW, taken * width / 2, _KEY_ROW)
        halves += taken
