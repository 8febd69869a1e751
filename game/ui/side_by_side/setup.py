"""Choosing the presets, the bot and the seed."""

import re
from collections.abc import Callable
from dataclasses import replace

from game.bots import BOTS, SUMMARIES
from game.content.launch import fresh_seed
from game.difficulty import PRESETS
from game.ui import theme
from game.ui.parts.presets import RICH_CARDS_HEIGHT, preset_toggles
from game.ui.shell.dialogs import dialog_frame
from game.ui.shell.screen import Screen
from game.ui.side_by_side.lineup import Lineup
from game.ui.widgets import Box, Ui

_SEED_DIGITS = 18
_PURPOSE = "One battle on several presets at once. The seed and the bot are the same, so only the material differs."
_EVERY_SEAT = "Each pane gives its preset to every computer seat, allies too, whatever the roster's chips say."


class SetupDialog(Screen):
    """Leaves the stack, then calls `on_start`."""

    overlay = True

    def __init__(self, lineup: Lineup, on_start: Callable[[Lineup], object]) -> None:
        self._lineup, self._on_start = lineup, on_start
        self._presets, self._bot, self._seed = set(lineup.presets), lineup.bot, str(lineup.seed)

    def _obstacle(self) -> str | None:
        if len(self._presets) < 2:
            return "Choose at least two presets."
        if not re.fullmatch(rf"[0-9]{{1,{_SEED_DIGITS}}}", self._seed.strip()):
            return f"A seed is a whole number of up to {_SEED_DIGITS} digits."
        return None

    def draw(self, ui: Ui) -> None:
        skirmish = self._lineup.scenario.mission is None
        body, footer = dialog_frame(ui, "Side by side", 860, RICH_CARDS_HEIGHT + 172 + 28 * skirmish)
        ui.text(body.cut_top(22, gap=10), _PURPOSE, theme.BODY, theme.MUTED)
        ui.section(body.cut_top(22, gap=4), "A pane for each preset that you tick")
        if pressed := preset_toggles(ui, body.cut_top(RICH_CARDS_HEIGHT, gap=8), self._presets, roster=skirmish):
            self._presets ^= {pressed}
        if skirmish:
            ui.text(body.cut_top(20, gap=8), _EVERY_SEAT, theme.SMALL)
        body.cut_top(8)
        bot, seed = body.columns((3, 2), gap=24)
        self._choose_bot(ui, bot)
        self._choose_seed(ui, seed)
        start, obstacle = footer.cut_right(150, gap=10), self._obstacle()
        if ui.button(footer.cut_right(120), "Cancel"):
            self.back()
        ui.text(footer, obstacle or "", theme.SMALL, theme.WARNING)
        if ui.button(start, "Start", icon="play", primary=True, disabled=obstacle):
            self._start()

    def _choose_bot(self, ui: Ui, box: Box) -> None:
        yours = any(seat.control == "human" for seat in self._lineup.base.seats)
        ui.section(box.cut_top(22, gap=4), "The bot in your seat" if yours else "The bot in the first seat")
        names = [bot.capitalize() for bot in BOTS]
        self._bot = BOTS[ui.tabs(box.cut_top(38, gap=4), names, BOTS.index(self._bot), id="Bot")]
        ui.text(box.cut_top(20), SUMMARIES[self._bot], theme.SMALL)

    def _choose_seed(self, ui: Ui, box: Box) -> None:
        ui.section(box.cut_top(22, gap=4), "Seed")
        row = box.cut_top(38, gap=4)
        button = row.cut_right(110, gap=8)
        self._seed = ui.text_field(row, "Seed", self._seed, max_length=2 * _SEED_DIGITS)
        if ui.button(button, "New seed"):
            self._seed = str(fresh_seed())
        ui.text(box.cut_top(20), "The same seed plays the same matches again.", theme.SMALL)

    def _start(self) -> None:
        base = self._lineup.base.model_copy(update={"seed": int(self._seed), "bot": self._bot})
        presets = tuple(preset for preset in PRESETS if preset in self._presets)
        self.app.pop()
        self._on_start(replace(self._lineup, base=base, presets=presets))
