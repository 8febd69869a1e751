"""The mouse on the field: selecting, ordering and placing, and what shows beside the pointer."""

from dataclasses import dataclass, replace
from math import dist

import numpy as np
import pygame

from game.render.layers.frame import Ghost, Highlights, Line
from game.sim.state import GATHER, NOBODY
from game.ui import theme
from game.ui.battle.command.commanding import Commands
from game.ui.battle.command.placing import Place
from game.ui.battle.command.targets import Target, target_at
from game.ui.widgets import Box, Ui

DRAG_THRESHOLD = 5
LINE_THRESHOLD = 22
"""Longer, since a hurried right-click slides."""
_LOOK_SECONDS = 0.06
_ICONS = {"raze": "attack", "aim": "range"}
_HOSTILE = ("attack", "attack_move", "raze", "aim")


@dataclass(frozen=True)
class _RightPress:
    target: Target
    pointer: tuple[int, int]
    """On the screen, so that a click made while the map scrolls stays a click."""


class Pointer:
    def __init__(self, commands: Commands) -> None:
        self._commands, self._stage, self._selection = commands, commands.stage, commands.selection
        self._input = commands.stage.app.input
        self._pressed_at: tuple[float, float] | None = None
        """In the world, so that a box keeps its corner while the map scrolls."""
        self._right: _RightPress | None = None
        self._hovered: Target | None = None
        self._hovered_in: tuple[object, ...] = ()
        self._next_look = 0.0
        self._ghosts: tuple[Ghost, ...] = ()
        self._obstacle: str | None = None

    def handle(self, event: pygame.Event) -> None:
        commands = self._commands
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_RIGHT:
            self.let_go()
            if commands.busy and not commands.can_lay_a_line:
                commands.cancel()
            else:
                self._right = _RightPress(target_at(self._stage, event.pos), event.pos)
        elif event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_RIGHT:
            self._release_right()
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            if self.drop_line():
                return
            if commands.placement:
                commands.placement.anchor = self._stage.camera.point_at(event.pos)
            elif commands.aiming:
                commands.command(target_at(self._stage, event.pos))
            else:
                self._pressed_at = self._stage.camera.to_world(*event.pos)
        elif event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_LEFT:
            if commands.placement and commands.placement.anchor:
                commands.place(self._stage.camera.point_at(event.pos))
            elif box := self._box():
                self._select_box(box)
            elif self._pressed_at:
                self._select(target_at(self._stage, event.pos))
            self._pressed_at = None
        elif event.type == pygame.WINDOWFOCUSLOST:
            self.let_go()

    def let_go(self) -> None:
        self._pressed_at = self._right = None

    def drop_line(self) -> bool:
        """Returns whether the right button was down, and now gives no order."""
        held, self._right = self._right, None
        return held is not None

    def _release_right(self) -> None:
        commands, press, ends = self._commands, self._right, self._line_ends()
        self._right = None
        if ends:
            commands.lay_line(*ends)
        elif press and commands.busy:
            commands.cancel()
        elif press:
            target = press.target
            gone = target.troop is not None and commands.view.row_of(target.troop) == NOBODY
            commands.command(replace(target, troop=None) if gone else target)

    def _line_ends(self) -> tuple[Place, Place] | None:
        press, pointer = self._right, self._input.pointer
        if press is None or dist(press.pointer, pointer) < LINE_THRESHOLD * self._stage.app.painter.scale:
            return None
        start, end = (press.target.x, press.target.z), self._stage.camera.point_at(pointer)
        return (start, end) if start != end and self._commands.can_lay_a_line else None

    def _line(self) -> Line | None:
        ends = self._line_ends()
        return self._commands.line(*ends) if ends else None

    def _box(self) -> pygame.Rect | None:
        if self._pressed_at is None:
            return None
        (left, top), (x, y) = self._stage.camera.to_screen(*self._pressed_at), self._input.pointer
        if dist((left, top), (x, y)) < DRAG_THRESHOLD * self._stage.app.painter.scale:
            return None
        return pygame.Rect(min(left, x), min(top, y), max(abs(x - left), 1), max(abs(y - top), 1))

    def _select_box(self, box: pygame.Rect) -> None:
        """Builders at work are left to it when the box also holds soldiers."""
        view, commands = self._commands.view, self._commands
        troops, rows = view.troops, view.rows_of(self._stage.picture.troops_in(box))
        own, builders = troops.owner[rows] == commands.slot, commands.view.stats.builds[troops.kind[rows]]
        if (own & ~builders).any():
            rows = rows[~builders | (troops.order[rows] < GATHER)]
        adding = self._input.shift
        if not own.any() and not (adding and self._selection.troops) and (buildings := self._buildings_in(box)):
            self._selection.choose_buildings(buildings, adding)
        elif len(rows) or not adding:
            self._selection.choose_troops(troops.id[rows].tolist(), adding)

    def _buildings_in(self, box: pygame.Rect) -> list[int]:
        """The player's, by their middles. Walls are taken only when there is nothing else."""
        view, buildings = self._commands.view, self._commands.view.buildings
        x, y = self._stage.camera.to_screen(buildings.x, buildings.z)
        inside = (x >= box.left) & (x <= box.right) & (y >= box.top) & (y <= box.bottom)
        inside &= (buildings.owner == self._commands.match.human) & (buildings.health > 0)
        others = inside & ~view.stats.wall[buildings.kind]
        return np.flatnonzero(others if others.any() else inside).tolist()

    def _select(self, target: Target) -> None:
        selection, shift = self._selection, self._input.shift
        if target.troop is not None:
            if self._input.double_click or self._input.ctrl:
                selection.choose_alike(target.troop, shift)
            elif shift:
                selection.toggle_troop(target.troop)
            else:
                selection.choose_troops(self._stage.picture.troops_at(self._input.pointer) or [target.troop])
        elif target.building is not None and not (shift and selection.troops):
            if self._input.double_click or self._input.ctrl:
                selection.choose_buildings_alike(target.building, shift)
            elif shift:
                selection.toggle_building(target.building)
            else:
                selection.choose_buildings([target.building])
        elif target.source is not None and not shift:
            selection.choose_source(target.source)
        elif not shift:
            selection.clear()

    def look(self, over_field: bool) -> None:
        """Finds what is under the pointer. While the battle runs that is done only every few frames."""
        commands, stage, camera = self._commands, self._stage, self._stage.camera
        scene = self._input.pointer, camera.origin, camera.zoom, commands.view
        troop = self._hovered.troop if self._hovered else None
        if not over_field or self._box() or self._line_ends():
            self._hovered = None
        elif (
            stage.pace.paused
            or self._hovered is None
            or (scene != self._hovered_in and stage.app.now >= self._next_look and not stage.busy)
            or (troop is not None and commands.view.row_of(troop) == NOBODY)
        ):
            self._hovered, self._hovered_in = target_at(stage, self._input.pointer), scene
            self._next_look = stage.app.now + _LOOK_SECONDS
        self._ghosts, self._obstacle = (), None
        if commands.placement and (over_field or commands.placement.anchor):
            place = self._stage.camera.point_at(self._input.pointer)
            self._ghosts, self._obstacle = commands.placement.ghosts(
                commands.match, commands.order("build"), commands.slot, place
            )

    @property
    def squad(self) -> int | None:
        """The troop that is pointed at."""
        return self._hovered.troop if self._hovered and not self._ghosts else None

    def highlights(self, objectives: tuple[tuple[int, int], ...]) -> Highlights:
        hovered = self._hovered if self._hovered and not self._ghosts else Target(0, 0)
        building = hovered.building if hovered.troop is None else None
        selection = self._selection
        return Highlights(
            selection.troops, selection.buildings, hovered.troop, building, self._ghosts, objectives, self._line()
        )

    def draw(self, ui: Ui) -> None:
        if not ui.painting:
            return
        if box := self._box():
            ui.surface.fill((14, 14, 8), box.clip(ui.surface.get_rect()), pygame.BLEND_RGB_ADD)
            pygame.draw.rect(ui.surface, theme.INK, box.inflate(2, 2), 1)
            pygame.draw.rect(ui.surface, theme.PARCHMENT, box, max(1, round(ui.scale)))
        elif self._line_ends():
            self._label(ui, self._commands.aiming or "move", "Form a line", theme.GOLD)
        elif self._obstacle:
            self._label(ui, "cross", self._obstacle, theme.BAD)
        elif len(self._ghosts) > 1:
            cost = self._ghosts[0].building.cost.by_name
            price = ", ".join(f"{amount * len(self._ghosts)} {name}" for name, amount in cost.items())
            self._label(ui, "build", f"{len(self._ghosts)} pieces: {price}", theme.GOLD)
        elif self._hovered and not self._ghosts and (intent := self._commands.intent(self._hovered)):
            words = intent.words or (intent.kind.title() if self._commands.aiming else "")
            if words:
                icon = "flag" if words == "Capture" else _ICONS.get(intent.kind, intent.kind)
                self._label(ui, icon, words, theme.BAD if intent.kind in _HOSTILE else theme.GOLD)

    def _label(self, ui: Ui, icon: str, words: str, colour: tuple[int, int, int]) -> None:
        (x, y), width, window = ui.pointer, ui.text_width(words, theme.SMALL_STRONG) + 40, ui.bounds
        box = Box(min(x + 16, window.right - width), min(y + 18, window.bottom - 24), width, 24)
        ui.shape(box, theme.flat(theme.INK, 12, 0.85))
        ui.labelled(box, words, icon, theme.SMALL_STRONG, colour)
