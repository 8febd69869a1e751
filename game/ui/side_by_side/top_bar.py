"""The bar over the panes: what is being played, the clock and the camera's buttons."""

from collections.abc import Callable

from game.phrases import counted
from game.ui import theme
from game.ui.parts.changed_rules import changes_tooltip
from game.ui.parts.moments import time_of
from game.ui.side_by_side.lineup import Lineup
from game.ui.side_by_side.split_stage import SplitStage
from game.ui.viewport.pacing import draw_pace
from game.ui.viewport.stage import PACE_WIDTH
from game.ui.widgets import Box, Ui


def draw_top_bar(
    stage: SplitStage, lineup: Lineup, back: Callable[[], object], change: Callable[[], object], ui: Ui, bar: Box
) -> None:
    row = ui.panel(bar, theme.BAR, 0).inset(10, 6)
    if ui.button(row.cut_left(84, gap=14), "Back", icon="chevron_left"):
        back()
    _draw_camera_buttons(ui, row, stage)
    _draw_clock(ui, row, stage)
    choice = f"{lineup.bot.capitalize()} bot, seed {lineup.seed}"
    box = row.cut_right(ui.text_width(choice, theme.SMALL_STRONG) + 48, gap=12)
    if ui.button(box, choice, icon="settings", tooltip="Start again, with any presets, bot and seed.", id="Change"):
        change()
    if changed := lineup.scenario.rules.changed:
        words = counted(len(changed), "changed rule")
        box = row.cut_right(ui.text_width(words, theme.SMALL_STRONG) + 26, gap=12)
        ui.labelled(box, words, "alert", theme.SMALL_STRONG, theme.WARNING)
        ui.hint(box, changes_tooltip(lineup.scenario.rules))
    row.cut_left(ui.text(row, lineup.scenario.title, theme.SUBHEADING, theme.GOLD), gap=12)
    moral = f"Only what the {'enemy is' if lineup.scenario.mission else 'computer seats are'} handed differs."
    words, style = ("Paused", theme.STRONG) if stage.pace.paused else (moral, theme.SMALL)
    if ui.text_width(words, style) <= row.width:
        ui.text(row, words, style)


def _draw_camera_buttons(ui: Ui, row: Box, stage: SplitStage) -> None:
    follow, farther, closer = row.cut_right(104, gap=18).columns(3, gap=4)
    if ui.icon_button(follow, "camera", "Follow the action", key="follow", selected=stage.follower.active):
        stage.follower.active = not stage.follower.active
    if ui.icon_button(farther, "minus", "Zoom out", key="zoom_out"):
        stage.camera.zoom_by(-1)
    if ui.icon_button(closer, "plus", "Zoom in", key="zoom_in"):
        stage.camera.zoom_by(1)


def _draw_clock(ui: Ui, row: Box, stage: SplitStage) -> None:
    pace = stage.pace
    skip, buttons = row.cut_right(32, gap=4), row.cut_right(PACE_WIDTH, gap=10)
    ui.text(row.cut_right(64, gap=10), time_of(stage.tick), theme.SUBHEADING, theme.GOLD, "right")
    draw_pace(ui, buttons, pace)
    none = None if stage.waves_to_come else "No wave is still to come."
    if ui.icon_button(
        skip, "skip_next", "Skip to the next wave", key="next_wave", selected=pace.rushing, disabled=none
    ):
        pace.rushing, pace.paused = not pace.rushing, False
