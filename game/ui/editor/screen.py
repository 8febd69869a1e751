"""The editor's screen: it lays the panels out, and hands each event to whichever part it is for."""

import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

import pygame

from game.difficulty import Preset
from game.editing.mirroring import NO_MIRROR, Mirror
from game.editing.work import Address, Work
from game.storage.log import log_path
from game.ui import theme
from game.ui.controls.keyboard import is_modifier
from game.ui.editor import map_pane, playing, status, toolbox, tools, top_bar
from game.ui.editor.desk import Desk
from game.ui.editor.dialogs import EditorKeys
from game.ui.editor.entry import Entries
from game.ui.editor.filing import WATCH_SECONDS, Filing
from game.ui.editor.hands import Hands
from game.ui.editor.inspector import Inspector
from game.ui.editor.ledger import draw_ledger
from game.ui.editor.opening import open_file
from game.ui.editor.problems import draw_problems
from game.ui.editor.shortcuts import Shortcuts
from game.ui.editor.timeline import Timeline
from game.ui.shell.dialogs import MessageDialog
from game.ui.shell.screen import Screen
from game.ui.widgets import Box, Ui

SIDE_WIDTH = 322
FORM_RATE = 4
"""Times a second."""
MOST_MISHAPS, MISHAPS_WITHIN = 3, 2
"""So many unexpected errors in so many seconds close the editor."""


class Layout(NamedTuple):
    top: Box
    tools: Box
    field: Box
    minimap: Box
    timeline: Box
    account: Box
    inspector: Box
    status: Box


class EditorScreen(Screen):
    navigation = False
    poll_seconds = WATCH_SECONDS / 2
    toast_top = 88

    def __init__(self, work: Work, mirror: Mirror = NO_MIRROR, draft: Path | None = None) -> None:
        """`draft` is the one that the work was restored from."""
        self._opening = work, mirror, draft
        self._mishaps: list[float] = []

    def entered(self) -> None:
        work, mirror, draft = self._opening
        self.desk = desk = Desk(self.app, work)
        desk.session.mirror = mirror
        self.hands, self.filing, self._entries = Hands(desk), Filing(desk, draft), Entries()
        self._inspector = Inspector(desk, self._entries, self.filing.choose_map)
        self._timeline = Timeline(desk, self._try)
        self._commands: dict[str, Callable[[], object]] = {
            "Leave": lambda: self.filing.before_leaving(self.app.pop),
            "Save": self.filing.save,
            "Save a copy": partial(self.filing.save, copy=True),
            "Undo": partial(self._step, desk.session.undo),
            "Redo": partial(self._step, desk.session.redo),
            "Ways": lambda: setattr(desk, "shows_ways", not desk.shows_ways),
            "Keys": lambda: self.app.push(EditorKeys()),
            "Measure": self._measure,
            "Try it": self._try,
            "Try from a wave": self._try_from_chosen_wave,
        }
        self._shortcuts = Shortcuts(desk, self.hands, self._commands)
        self._follow()

    def left(self) -> None:
        self._entries.finish(self.ui)
        self.filing.keep_draft()
        self.desk.field.appraiser.close()

    def animating(self) -> bool:
        field = self.desk.field
        busy = self.hands.gesture or self.hands.stroke or self.desk.session.in_gesture or any(field.steering.heading)
        return (
            bool(busy)
            or not field.is_asked(*self._question)
            or not field.settled
            or not self._inspector.palette.complete
        )

    def update(self, seconds: float) -> None:
        desk, held = self.desk, self.app.input
        desk.field.place(self._pixels(self._layout().field))
        desk.field.steering.by_keys = not (self._entries.typing or (self.ui.focus_visible and self._arrows_are_taken))
        desk.field.update(seconds)
        if match := desk.field.match:
            desk.session.rules = match.scenario.rules
        on_map = held.pointer_inside and desk.field.rect.collidepoint(held.pointer)
        self.hands.update(on_map and not self.ui.pointer_over_panel)
        self._follow()
        self.filing.update()

    def paint(self, surface: pygame.Surface) -> None:
        self.desk.field.place(self._pixels(self._layout().field))
        map_pane.paint_map(surface, self.desk, self.hands)

    def draw(self, ui: Ui) -> None:
        self._entries.watch(ui)
        desk, session, layout = self.desk, self.desk.session, self._layout()
        steps = session.undoable, session.redoable, desk.work.unsaved, desk.work.title, desk.work.frame
        bar = partial(top_bar.draw_top_bar, desk=desk, commands=self._commands, side=SIDE_WIDTH)
        ui.keep("top", layout.top, bar, (steps, desk.findings, desk.preset))
        ui.keep("tools", layout.tools, partial(toolbox.draw_toolbox, desk=desk), desk.tool)
        found = desk.findings, desk.field.colours
        ui.keep("account", layout.account, self._draw_account, (found, desk.preset, id(desk.problems)))
        # In a drag, the form's numbers need not change faster than they can be read.
        moment = (int(self.app.now * FORM_RATE),) if session.in_gesture else desk.moment
        typed = self.app.input.repeating and self.app.now
        shown = moment, desk.page, desk.tool, self._inspector.palette.lacking, typed
        ui.keep("inspector", layout.inspector, self._inspector.draw, shown)
        ui.keep("timeline", layout.timeline, self._timeline.draw, (desk.work.mission, found, desk.page))
        map_pane.draw_minimap(ui, layout.minimap, desk)
        map_pane.draw_cards(ui, layout.field, desk)
        status.draw_status(ui, layout.status, desk, self.hands)

    def captures(self, event: pygame.Event) -> bool:
        return self._entries.typing and event.key in (pygame.K_ESCAPE, pygame.K_RETURN, pygame.K_KP_ENTER)

    def handle(self, event: pygame.Event) -> None:
        is_escape = event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE
        if event.type in (pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN) and not (
            event.type == pygame.KEYDOWN and is_modifier(event)
        ):
            ends_typing = event.type == pygame.KEYDOWN and self.captures(event)
            self._entries.finish(self.ui, keep=not is_escape)
            if ends_typing:
                return
        if self.desk.field.steering.drag(event) or self.desk.field.steering.zoom(event):
            return
        if is_escape:
            self.back()
        elif event.type == pygame.KEYDOWN:
            self._shortcuts.press(event)
        else:
            self.hands.handle(event)

    def back(self) -> None:
        if self.hands.cancel():
            return
        if self.desk.session.selection or self.desk.page != self.desk.work.root:
            self.desk.open(self.desk.work.root)
        else:
            self.app.toast("To leave the editor, use the button at the top left.", theme.MUTED)

    def intercept_close(self) -> bool:
        self._entries.finish(self.ui)
        self.hands.let_go()
        if at_stake := self.filing.at_stake:
            self.app.pop_to(self)
            self.filing.before_leaving(self.app.quit)
        return at_stake

    def file_dropped(self, path: Path) -> bool:
        if self.app.top is not self:
            return False
        self._entries.finish(self.ui)
        open_file(self.app, path, lambda work: self.filing.before_leaving(lambda: self.app.replace(EditorScreen(work))))
        return True

    def recover(self, error: Exception) -> bool:
        """The work is whole whatever went wrong, for no edit changes it in place."""
        self._mishaps = [*(at for at in self._mishaps if at > time.monotonic() - MISHAPS_WITHIN), time.monotonic()]
        self.app.pop_to(self)
        self.hands.gesture = None
        self.desk.session.cancel_gesture()
        self.desk.take(tools.SELECT)
        self.desk.open(self.desk.work.root)
        words = f"The editor met an unexpected error ({type(error).__name__}: {error})."
        if len(self._mishaps) < MOST_MISHAPS:
            self.app.toast(f"{words} Your work is unharmed.", theme.BAD)
        else:
            text = f"{words} Unsaved work will be offered when the editor is next opened.\n\nLog: {log_path()}"
            self.app.replace(MessageDialog("Something went wrong", text))
        return True

    @property
    def _question(self) -> tuple[Work, Preset, bool]:
        return self.desk.work, self.desk.preset, not self.desk.session.in_gesture

    @property
    def _arrows_are_taken(self) -> bool:
        control = self.ui.controls.get(self.ui.focused or "")
        return bool(control and control.uses)

    def _follow(self) -> None:
        self.desk.field.ask(*self._question)

    def _pixels(self, box: Box) -> pygame.Rect:
        scale = self.app.painter.scale
        rect = pygame.Rect(box.x * scale, box.y * scale, box.width * scale + 2, box.height * scale + 2)
        return rect.clip(self.app.surface.get_rect())

    def _layout(self) -> Layout:
        painter = self.app.painter
        room = Box(0, 0, painter.size[0] / painter.scale, painter.size[1] / painter.scale)
        top, line = room.cut_top(top_bar.HEIGHT), room.cut_bottom(status.HEIGHT)
        strip, side = room.cut_left(toolbox.WIDTH), room.cut_right(SIDE_WIDTH)
        account = side.cut_top(min(max(side.height * 0.33, 186), 300))
        width, height = map_pane.MINIMAP
        dock = room.cut_bottom(height)
        return Layout(top, strip, room, dock.cut_left(width), dock, account, side, line)

    def _draw_account(self, ui: Ui, box: Box) -> None:
        desk, inside = self.desk, ui.panel(box, theme.BAR._replace(shadow=0), padding=8)
        ledger, check = inside.cut_top(26, gap=6).columns(2, gap=4)
        if ui.button(ledger, f"Ledger: {desk.preset.name}", selected=not desk.shows_problems, id="Ledger"):
            desk.shows_problems = False
        label, icon = (f"Check: {len(desk.problems):,}", "alert") if desk.problems else ("Check", "check")
        if ui.button(check, label, icon=icon, selected=desk.shows_problems, id="Check"):
            desk.shows_problems = True
        (draw_problems if desk.shows_problems else draw_ledger)(ui, inside, desk)

    def _step(self, through_history: Callable[[], None]) -> None:
        through_history()
        self.desk.picking = None

    def _try(self, wave: Address | None = None) -> None:
        self.filing.keep_draft()
        playing.try_out(self.desk, wave)

    def _try_from_chosen_wave(self) -> None:
        if wave := self._timeline.chosen_wave:
            self._try(wave)
        else:
            self.app.toast("Choose a wave first, on the timeline or the map.", theme.WARNING)

    def _measure(self) -> None:
        self.filing.keep_draft()
        playing.measure(self.desk)
