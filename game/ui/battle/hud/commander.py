"""The player's commander: his health and his ability, always in view, and the alarm when he is in danger."""

import math
from enum import IntEnum
from functools import partial
from typing import NamedTuple

import numpy as np
import pygame

from game.render.art.sign_art import health_colour
from game.rules.hints import ABILITY_NAMES
from game.rules.types import Nation, TroopType
from game.sim.orders.to_armies import ability_waits
from game.sim.units import TICKS_PER_SECOND, ticks
from game.sim.view import View
from game.ui import theme
from game.ui.battle.command.commanding import Commands
from game.ui.battle.hud.alerts import Alerts
from game.ui.battle.hud.army_buttons import ability_button
from game.ui.battle.hud.banners import draw_pill
from game.ui.battle.hud.edge_markers import hidden_at, point_to
from game.ui.battle.hud.news import Alert
from game.ui.parts.labels import short_name
from game.ui.widgets import Box, Tooltip, Ui

PLATE = (212, 52)
_UNDER_ATTACK_SECONDS = 4
_QUIET_SECONDS = 15
"""Between two alerts that he is under attack."""
_PULSE_STEPS = 6


class Danger(IntEnum):
    NONE, HURT, ATTACKED, GRAVE = range(4)


_WORDS = {Danger.HURT: "Badly hurt", Danger.ATTACKED: "Under attack", Danger.GRAVE: "In grave danger"}


class _Figure(NamedTuple):
    id: int
    kind: TroopType
    nation: Nation
    health: int
    most: int
    danger: Danger
    wait: int
    """Seconds until his ability is ready."""


class Commander:
    """Of several, the one in most danger. One who has fallen stays on show."""

    def __init__(self, commands: Commands, alerts: Alerts) -> None:
        self._commands, self._stage, self._alerts = commands, commands.stage, alerts
        self.figure: _Figure | None = None
        self._place = (0, 0)
        self._plate = Box(0, 0, 0, 0)
        self._seen_in: View | None = None
        self._quiet_until = 0
        self.update()

    @property
    def danger(self) -> Danger:
        return self.figure.danger if self.figure and self._commands.playing else Danger.NONE

    def update(self) -> None:
        if (view := self._commands.view) is self._seen_in:
            return
        self._seen_in, troops, before = view, view.troops, self.danger
        rows = np.flatnonzero(view.stats.commander[troops.kind] & (troops.owner == self._commands.slot)).tolist()
        if rows:
            self.figure, row = max(((_figure(view, row), row) for row in rows), key=lambda pair: pair[0].danger)
            self._place = int(troops.x[row]), int(troops.z[row])
        elif self.figure:
            self.figure = self.figure._replace(health=0, danger=Danger.NONE)
        self._stage.minimap.alarm = self._place if self.danger >= Danger.ATTACKED else None
        if self.danger == Danger.ATTACKED > before and view.tick >= self._quiet_until:
            self._quiet_until = view.tick + ticks(_QUIET_SECONDS)
            alert = Alert("Your commander is under attack", "laurel", theme.BAD, "alert", topic="commander")
            self._alerts.tell(alert, self._place)

    def draw(self, ui: Ui, column: Box) -> None:
        """Cuts its room from the top of the column."""
        if figure := self.figure:
            self._plate = column.cut_top(PLATE[1], gap=5).cut_left(PLATE[0])
            ui.keep("commander", self._plate, partial(self._draw, figure), figure)

    def _draw(self, figure: _Figure, ui: Ui, box: Box) -> None:
        alarmed = figure.danger >= Danger.ATTACKED
        inside = ui.panel(box, theme.tinted(theme.BAD, 7, 0.3) if alarmed else theme.HUD, padding=5)
        if figure.health and figure.kind.ability:
            self._draw_ability(ui, inside.cut_right(inside.height, gap=6), figure)
        collapses = self._commands.view.tuning.battle.commander_lost_collapses
        loss = f"Lose him and {'your nation collapses' if collapses else 'your whole army is shaken'}."
        how = "Click to select him and go there. His key does so when pressed twice. Shift adds him to your selection."
        hint = Tooltip(figure.kind.name, [loss, how])
        gone = None if figure.health else "You have no commander."
        response = ui.control(inside, "Commander", key="select_commander", tooltip=hint, disabled=gone)
        if response.clicked and ui.host.input.shift:
            self._commands.selection.choose_troops([figure.id], adding=True)
        elif response.clicked:
            self._commands.selection.choose_and_find(((figure.id,), ()))
            if response.drag or alarmed:
                self._commands.selection.centre()
        frame = inside.cut_left(inside.height, gap=7)
        portrait = self._portrait(figure, ui.pixels(frame).width)
        ui.image(frame, ui.painter.faded(portrait) if gone else portrait)
        ui.shape(frame.inset(-1), theme.outline(theme.PARCHMENT if response.hovered else theme.GOLD, 2))
        words = "Fallen" if gone else _WORDS.get(figure.danger) or short_name(figure.kind)
        shade = theme.PARCHMENT if alarmed else theme.WARNING if gone or figure.danger else theme.GOLD
        ui.text(inside.cut_top(16, gap=1), words, theme.SMALL_STRONG, shade)
        ui.progress(inside.cut_top(8, gap=1), figure.health / figure.most, health_colour(figure.health / figure.most))
        key = ui.host.keys.label("select_commander")
        if key and len(key) <= 2:
            inside.width += 1
            ui.key_badge(inside, key)
        ui.text(inside, f"{figure.health} / {figure.most}", theme.CAPTION, theme.PARCHMENT)

    def _draw_ability(self, ui: Ui, box: Box, figure: _Figure) -> None:
        ability, button = figure.kind.ability, partial(ability_button, self._commands, figure.id)
        refused = f"Ready again in {figure.wait} s." if figure.wait else None
        response = ui.control(box, f"Call {ABILITY_NAMES[ability]}", tooltip=lambda: button().tooltip, disabled=refused)
        ui.face(box, theme.SELECTED, response, refused)
        inside, words = box.inset(2), f"{figure.wait} s" if refused else "Ready"
        ui.text(inside.cut_bottom(14), words, theme.CAPTION, theme.MUTED if refused else theme.GOLD, "centre")
        ui.icon(inside.inset(1), f"ability_{ability}", theme.GOLD, dimmed=bool(refused))
        if response.clicked:
            button().press()

    def _portrait(self, figure: _Figure, size: int) -> pygame.Surface:
        squads = self._stage.picture.squads
        return squads.portrait(figure.kind.looks, figure.nation.looks, self._commands.owner.colour, size)

    def draw_warning(self, ui: Ui, column: Box) -> None:
        """Cuts its room from the top of the column."""
        if self.danger == Danger.GRAVE:
            key = ui.host.keys.label("select_commander")
            draw_pill(
                ui,
                column,
                "Your commander is in grave danger!" + f" {key} goes to him." * bool(key),
                "alert",
                theme.BAD,
            )

    def draw_alarm(self, ui: Ui, field: Box) -> None:
        """What pulses, over the panels: his plate, an arrow to him, and when it is grave, the field's edge."""
        if self.danger < Danger.ATTACKED or not self.figure:
            return
        beats = 2.2 if self.danger == Danger.GRAVE else 1.1
        pulse = round(abs(math.sin(math.pi * beats * ui.host.now)) * _PULSE_STEPS) / _PULSE_STEPS
        colour, camera = theme.mix(theme.BAD, theme.PARCHMENT, 0.7 * pulse), self._stage.camera
        ui.shape(self._plate.inset(-1), theme.outline(colour, 8, 1.5 + 2 * pulse))
        if self.danger == Danger.GRAVE:
            pygame.draw.rect(ui.surface, theme.DANGER.border, ui.pixels(field), round((2 + 3 * pulse) * ui.scale))
        if hidden_at(ui, camera, self._place):
            disc = point_to(ui, field, camera, self._place, colour, 22 + 3 * pulse)
            frame = disc.centred(28, 28)
            ui.image(frame, self._portrait(self.figure, ui.pixels(frame).width))
        else:
            x, y = camera.to_screen(float(self._place[0]), float(self._place[1]))
            sign = Box(x / ui.scale - 12, (y - 2.4 * camera.zoom) / ui.scale - 30 - 5 * pulse, 24, 24)
            ui.shape(sign, theme.tinted(colour, 99)._replace(border_width=2))
            ui.icon(sign.inset(5), "alert", colour)


def _figure(view: View, row: int) -> _Figure:
    troops = view.troops
    health, most = int(troops.health[row]), int(troops.max_health[row])
    struck = troops.hurt_at[row] > view.tick - ticks(_UNDER_ATTACK_SECONDS)
    danger = Danger(2 * int(struck) + (health <= most * view.tuning.commander_alarm_at))
    kind, nation = view.rules.troop_types[troops.kind[row]], view.rules.nation_types[troops.nation[row]]
    wait = math.ceil(ability_waits(view, np.array([row]), view.tick)[0] / TICKS_PER_SECOND)
    return _Figure(int(troops.id[row]), kind, nation, health, most, danger, wait)
