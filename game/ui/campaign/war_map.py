"""The war table's chart, with the campaign's route drawn on it."""

import math
from functools import lru_cache
from itertools import pairwise

import pygame

from game.render.art.svg import load_svg
from game.ui import theme
from game.ui.campaign.route import CHART_SHAPE, Place, Stop
from game.ui.parts.presets import preset_colour, preset_icon
from game.ui.widgets import Box, Tooltip, Ui

_SHARPEST = 2400
"""Pixels across. A larger chart is scaled up, since drawing it would hold up the screen."""
_MARGIN = 24
_TRODDEN, _AHEAD = (150, 34, 26), (74, 52, 30)
_RED_WAX = theme.Skin((206, 66, 48), (136, 32, 24), (255, 226, 160), 99, 2, 5)
_DARK_IRON = theme.Skin((92, 78, 62), (56, 46, 38), (38, 28, 20), 99, 1.5, 3)
_PLATE = theme.POPUP._replace(radius=5, shadow=4)
STATE_ICONS = {"won": "check", "open": "attack", "locked": "lock", "unavailable": "closed"}


class Chart:
    def __init__(self) -> None:
        self._sheet = lru_cache(1)(_sheet)

    def draw(self, ui: Ui, box: Box, route: list[Stop], selected: int) -> int:
        """Returns the stop that is selected now."""
        window = ui.panel(box, theme.WELL._replace(radius=4, border=theme.POPUP.border, border_width=2, shadow=8), 2)
        sheet = _framed(window, [stop.place for stop in route])
        spots = [(sheet.x + stop.place[0] * sheet.width, sheet.y + stop.place[1] * sheet.height) for stop in route]
        with ui.clipped(window):
            if ui.painting:
                ui.image(sheet, self._sheet(ui.pixels(sheet).size))
                for stop, (start, end) in zip(route[1:], pairwise(spots), strict=True):
                    _draw_leg(ui, start, end, trodden=stop.state in ("open", "won"))
            side = min(max(sheet.width * 0.036, 26), 36)
            tokens = [Box(x, y, 0, 0).centred(side, side) for x, y in spots]
            clicked = [_draw_token(ui, tokens[at], stop, at, at == selected) for at, stop in enumerate(route)]
            if route:
                _draw_name(ui, window, tokens, selected, route[selected].title)
        return clicked.index(True) if any(clicked) else selected


def _sheet(size: tuple[int, int]) -> pygame.Surface:
    width = min(size[0], _SHARPEST)
    drawn = load_svg("ui/war_table", (width, round(width * CHART_SHAPE[1] / CHART_SHAPE[0])))
    return pygame.transform.smoothscale(drawn.convert(32), size)


def _framed(window: Box, places: list[Place]) -> Box:
    """Where the whole chart lies: covering the window if every stop still shows, and centred on the route."""
    across, down = zip(*places or [(0.5, 0.5)], strict=True)
    shape = CHART_SHAPE[0] / CHART_SHAPE[1]
    width = min(
        max(window.width, window.height * shape),
        (window.width - 2 * _MARGIN) / max(max(across) - min(across), 0.01),
        (window.height - 2 * _MARGIN) / max(max(down) - min(down), 0.01) * shape,
    )

    def start(edge: float, room: float, length: float, shares: tuple[float, ...]) -> float:
        centred = room / 2 - (min(shares) + max(shares)) / 2 * length
        return edge + ((room - length) / 2 if length <= room else min(max(centred, room - length), 0))

    height = width / shape
    return Box(
        start(window.x, window.width, width, across), start(window.y, window.height, height, down), width, height
    )


def _draw_leg(ui: Ui, start: Place, end: Place, trodden: bool) -> None:
    """A bowed line of dots: close and red where the army has been, sparse and brown ahead of it."""
    run, drop = end[0] - start[0], end[1] - start[1]
    dots = max(round(math.hypot(run, drop) / (6 if trodden else 8)), 1)
    for dot in range(dots):
        share = dot / dots
        bow = 0.5 * share * (1 - share)
        centre = (start[0] + run * share + drop * bow) * ui.scale, (start[1] + drop * share - run * bow) * ui.scale
        pygame.draw.aacircle(ui.surface, _TRODDEN if trodden else _AHEAD, centre, (2.5 if trodden else 1.8) * ui.scale)


def _draw_token(ui: Ui, box: Box, stop: Stop, number: int, selected: bool) -> bool:
    status = f"Won on {stop.best.name}." if stop.best else stop.obstacle or "Ready to play."
    hint = Tooltip(f"{number + 1}. {stop.title}", [status])
    # The list beside the chart is the keyboard's way to the same stops.
    response = ui.control(box, "", id=f"stop/{number}", tooltip=hint, focusable=False)
    if selected:
        ui.shape(box.inset(-5), theme.outline((255, 250, 232), 99, 3)._replace(shadow=6))
    if stop.best:
        ui.face(box, theme.tinted(preset_colour(stop.best), 99, 0.3)._replace(border_width=2, shadow=4), response)
        ui.icon(box.inset(box.width * 0.17), preset_icon(stop.best), preset_colour(stop.best))
    else:
        ui.face(
            box if stop.state == "open" else box.inset(2), _RED_WAX if stop.state == "open" else _DARK_IRON, response
        )
        colour = theme.BAD if stop.state == "unavailable" else theme.PARCHMENT
        ui.icon(box.inset(box.width * 0.24), STATE_ICONS[stop.state], colour)
    return response.drag is not None


def _draw_name(ui: Ui, window: Box, tokens: list[Box], selected: int, title: str) -> None:
    """On whichever side of the selected stop hides the fewest others."""
    token, style = tokens[selected], theme.SUBHEADING._replace(size=15)
    plate = token.centred(min(ui.text_width(title, style) + 20, 260), 26)
    sideways, upright = (plate.width + token.width) / 2 + 10, (plate.height + token.height) / 2 + 10
    options = [plate.moved(*shift) for shift in ((0, -upright), (0, upright), (sideways, 0), (-sideways, 0))]

    def cost(option: Box) -> int:
        hidden = len(ui.pixels(option).collidelistall([ui.pixels(other) for other in tokens]))
        return hidden + 100 * (not ui.pixels(window).contains(ui.pixels(option)))

    plate = min(options, key=cost)
    ui.shape(plate, _PLATE)
    ui.text(plate.inset(8, 0), title, style, align="centre")
