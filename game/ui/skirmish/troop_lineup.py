"""A seat's starting troops in a line of portraits, so that a preset's gift can be seen as well as read."""

from functools import lru_cache

from game.content.colours import Colour
from game.playtest.opening import SeatOpening
from game.render.art.soldier_sprites import SoldierSprites
from game.render.deployment.painter import MARK_NAMES, mark_picture
from game.ui import theme
from game.ui.parts.presets import preset_colour
from game.ui.widgets import Box, Tooltip, Ui
from game.ui.widgets.painter import faded

_SPACING, _LEAST_STEP = 3, 16


class TroopLineup:
    def __init__(self, sprites: SoldierSprites) -> None:
        self._sprites = sprites
        self._mark = lru_cache(32)(mark_picture)

    def draw(self, ui: Ui, strip: Box, start: SeatOpening) -> None:
        """The portraits close up to fit. An army too large even for that is left to the count."""
        line = [(kind, "extra" if extra else "authored") for kind, extra in start.troops]
        line += [(kind, "withdrawn") for kind in start.withdrawn]
        side = strip.height
        step = min(side + _SPACING, (strip.width - side) / max(len(line) - 1, 1))
        if step < _LEAST_STEP:
            return
        accent = preset_colour(start.seat.preset) if start.seat.preset else theme.LINE
        for number, (kind, mark) in enumerate(line):
            box = Box(strip.x + number * step, strip.y, side, side)
            ui.hint(box, Tooltip(start.seat.rules.troops[kind].name, [MARK_NAMES[mark]] if mark != "authored" else []))
            ui.shape(box, theme.tinted(accent, 4, 0.4) if mark == "extra" else theme.WELL._replace(radius=4))
            if ui.painting:
                portrait = self._sprites.portrait(
                    start.seat.rules.troops[kind].looks,
                    start.seat.nation_type.looks,
                    start.seat.colour,
                    ui.pixels(box).height - 2,
                )
                ui.image(box, faded(portrait) if mark == "withdrawn" else portrait)
                if mark != "authored":
                    self._badge(ui, Box(box.x - 2, box.y - 2, 14, 14), mark, start.seat.colour)

    def _badge(self, ui: Ui, box: Box, mark: str, colour: Colour) -> None:
        ui.image(box, self._mark(mark, ui.pixels(box).width, colour))
