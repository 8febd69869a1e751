"""The battle screen: a live match, the player's hands on it, and the ways out of it."""

from collections.abc import Callable, Sequence

import pygame

from game.phrases import counted
from game.sim.events import Events
from game.storage.stored_match import Past
from game.ui import theme
from game.ui.battle.edit_watch import POLL_SECONDS
from game.ui.battle.hud.banners import draw_ending
from game.ui.battle.layout import draw_hud
from game.ui.battle.live import LiveBattle
from game.ui.battle.pause_menu import PauseMenu, QuitDialog
from game.ui.controls.keyboard import control_group
from game.ui.shell.dialogs import MessageDialog
from game.ui.viewport.stage import Stage
from game.ui.widgets import Ui

BANNER_SECONDS = 3.5
_NEEDS = {
    **dict.fromkeys(("move", "attack_move", "stop", "hold", "guard", "patrol"), "Select some of your troops first"),
    **dict.fromkeys(("build_menu", "gather", "repair"), "Select a builder first"),
    "rally": "Select a building that recruits first",
    "demolish": "Select a building of yours first",
    "select_commander": "You have no commander",
}
"""Why an order's key does nothing while its button is not on show."""


class BattleScreen(LiveBattle):
    """Opened by `launching`, which prepares the stage."""

    navigation = False
    keeps_display_awake = True
    poll_seconds = POLL_SECONDS

    def __init__(self, stage: Stage, warnings: Sequence[str] = (), past: Past | None = None) -> None:
        super().__init__(stage, past)
        self._warnings = warnings
        stage.pace.paused = self.match.tick > 0
        self._first_tick = self.match.tick
        self._banner_age: float | None = None
        self._replay_kept = False

    def entered(self) -> None:
        for warning in self._warnings:
            self.app.toast(warning, theme.WARNING)
        if (changed := self.match.scenario.rules.changed) and not self.match.scenario.blind:
            key = self.app.keys.label("playtest") or "The playtest panel"
            self.app.toast(
                f"This battle has {counted(len(changed), 'changed rule')}. {key} lists what changed.", theme.WARNING
            )

    def resumed(self) -> None:
        self.pointer.let_go()

    def left(self) -> None:
        played = self.match.tick > self._first_tick and not self.match.scenario.draft
        if not self._replay_kept and (played or self.recording.notes):
            self.saving.keep_replay()

    def animating(self) -> bool:
        return self.stage.animating or self.match.outcome is not None

    def update(self, seconds: float) -> None:
        notices = self.stage.update(seconds, self._step)
        running_seconds = 0 if self.stage.pace.paused else seconds
        self.commands.update()
        self.briefing.update()
        self.alerts.update(notices, running_seconds)
        self.commander.update()
        own = (notice for notice in notices if notice.owner == self.commands.slot)
        self.harvest.note(self.match.tick, [notice.what for notice in own if notice.kind == "delivered"])
        self.speech.update(running_seconds)
        self.pointer.look(self.app.input.pointer_inside and not self.ui.pointer_over_panel)
        if not self.match.scenario.draft:
            self.edits.poll(self.app.now)
        self.saving.autosave_if_due()
        if self.match.outcome:
            self._run_banner(seconds)

    def _step(self) -> Events:
        return self.recording.step()

    def _run_banner(self, seconds: float) -> None:
        if self._banner_age is None:
            self.app.sound.play("defeat" if self.match.outcome == "defeat" else "victory")
        self._banner_age = (self._banner_age or 0) + seconds
        if self._banner_age > BANNER_SECONDS:
            self._show_result()

    def _show_result(self) -> None:
        self._replay_kept = True  # by the result screen
        self.app.pop_to(self)
        self.app.go.result(self.recording)

    def paint(self, surface: pygame.Surface) -> None:
        self.stage.paint(surface, self.pointer.highlights(self.briefing.markers))

    def draw(self, ui: Ui) -> None:
        if self.match.outcome:
            if draw_ending(ui, self.match, self._banner_age or 0):
                self._show_result()
            return
        self.commands.update()
        self.commander.update()
        self.playtest.draw_marks(ui)
        draw_hud(ui, self)
        if self.app.running and self.app.top is self:
            self.pointer.draw(ui)
            self.squad_card.draw(ui, self.pointer.squad)

    def handle(self, event: pygame.Event) -> None:
        if self.stage.handle(event):
            return
        if event.type != pygame.KEYDOWN:
            if not self.match.outcome:
                self.pointer.handle(event)
        elif event.key == pygame.K_ESCAPE:
            self.back()
        elif self.match.outcome:
            return
        elif (digit := control_group(event)) is not None:
            self.shortcuts.press_digit(digit)
        else:
            self._act(self.app.keys.action(event) or "")

    def _act(self, action: str) -> None:
        """The keys whose buttons are not always on show."""
        actions: dict[str, Callable[[], None]] = {
            "quick_save": self.saving.quick_save,
            "quick_load": self.quick_load,
            "last_alert": self._go_to_last_alert,
            "stand_in": self.tools.swap_stand_in,
            "next_wave": self.tools.skip_to_wave,
            "note": self.tools.ask_for_note,
        }
        if action in self.withheld:
            self.commands.refuse("That key does nothing in a blind playtest")
        elif action in actions:
            actions[action]()
        elif action in _NEEDS and self.commands.playing and not (self.commands.build_menu or self.commands.busy):
            self.commands.refuse(_NEEDS[action])

    def _go_to_last_alert(self) -> None:
        if place := self.alerts.last_place:
            self.stage.look_at(*place)
        else:
            self.commands.refuse("There has been no alert yet")

    def back(self) -> None:
        if self.match.outcome:
            self._show_result()
        elif not (self.pointer.drop_line() or self.commands.cancel()):
            self.open_menu()

    def open_menu(self) -> None:
        self.app.push(PauseMenu(self))

    def intercept_close(self) -> bool:
        if self.match.outcome:
            self._show_result()  # which stores the win
            return False
        if at_stake := self.saving.at_stake:
            self.app.push(QuitDialog(self))
        return bool(at_stake)

    def keep_before_exit(self) -> None:
        if self.match.outcome:
            self._show_result()
        else:
            self.saving.save_for_later()

    def recover(self, error: Exception) -> bool:
        self._replay_kept = True
        kept = self.saving.rescue()
        self.leave()
        text = f"The match met an unexpected error and had to stop ({type(error).__name__}: {error}).\n\n{kept}"
        self.app.push(MessageDialog("Something went wrong", text))
        return True
