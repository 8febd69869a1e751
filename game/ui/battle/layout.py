"""Where each panel of the battle goes."""

from game.ui import theme
from game.ui.battle.command.targets import target_on_minimap
from game.ui.battle.hud import top_bar
from game.ui.battle.hud.banners import draw_pill, draw_prompt
from game.ui.battle.hud.command_card import card_buttons, card_height, draw_card
from game.ui.battle.hud.selection_panel import draw_selection
from game.ui.battle.hud.shortcuts import SHORTCUTS_HEIGHT
from game.ui.battle.key_list import KeyList
from game.ui.battle.live import LiveBattle
from game.ui.battle.pause_menu import PauseMenu
from game.ui.viewport.observer import draw_observer
from game.ui.viewport.playtest_panel import PLAYTEST_WIDTH
from game.ui.viewport.stage import MINIMAP_PANEL, PACE_WIDTH
from game.ui.widgets import Box, Ui

_MARGIN = 8
_LEFT, _RIGHT, _MIDDLE, _SELECTION = 262, 250, 540, 380


def draw_hud(ui: Ui, battle: LiveBattle) -> None:
    field = ui.bounds
    _draw_bar(ui, field.cut_top(top_bar.BAR_HEIGHT), battle)
    room = field.inset(_MARGIN)
    foot = room.cut_bottom(MINIMAP_PANEL[1], gap=6)
    _draw_minimap(ui, foot.cut_left(MINIMAP_PANEL[0], gap=_MARGIN), battle)
    left = room.cut_left(_LEFT, gap=_MARGIN)
    right = room.cut_right(PLAYTEST_WIDTH if battle.playtest.open else _RIGHT, gap=_MARGIN)
    if battle.commands.playing:
        _draw_commanding(ui, foot, left, right, battle)
    else:
        _draw_watching(ui, foot, room, battle)
    lesson = battle.match.script.state.lesson
    if lesson is None:
        battle.briefing.draw_objective(ui, left)
    battle.alerts.draw(ui, Box(left.x, left.y, left.width + 120, left.height))
    if battle.playtest.open:
        battle.playtest.draw(ui, right)
    else:
        if battle.commands.playing:
            top_bar.draw_seat_presets(ui, right, battle.match)
        battle.briefing.draw_waves(ui, right)
    _draw_middle(ui, room.centred(min(room.width, _MIDDLE)), battle, lesson)
    if ui.painting:
        battle.briefing.draw_arrows(ui, field)


def _draw_bar(ui: Ui, bar: Box, battle: LiveBattle) -> None:
    ui.panel(bar.inset(-2, 0).moved(0, -1), theme.BAR)
    row, stage = bar.inset(10, 7), battle.stage
    if ui.icon_button(row.cut_right(32, gap=3), "menu", "Menu", tooltip="The menu (Esc)"):
        battle.app.push(PauseMenu(battle))
    if ui.icon_button(row.cut_right(30, gap=3), "info", "Keys", key="help"):
        battle.app.push(KeyList())
    if ui.icon_button(row.cut_right(30, gap=3), "graph", "Playtest", key="playtest", selected=battle.playtest.open):
        battle.playtest.toggle()
    if ui.icon_button(row.cut_right(30, gap=10), "objective", "Objectives and log", key="objectives"):
        battle.open_journal()
    stage.draw_pace(ui, row.cut_right(PACE_WIDTH))
    top_bar.draw_clock_and_preset(ui, row, battle.match)
    if battle.commands.playing:
        top_bar.draw_stock(ui, row, battle.commands.view, battle.commands.slot)
    else:
        if battle.match.stand_in and ui.button(row.cut_right(190, gap=8), "Take command", key="stand_in"):
            battle.tools.swap_stand_in()
        ui.icon(row.cut_left(22, gap=8), "eye", theme.GOLD)
        ui.text(row, battle.match.scenario.title, theme.SUBHEADING)


def _draw_minimap(ui: Ui, box: Box, battle: LiveBattle) -> None:
    commands, briefing = battle.commands, battle.briefing
    aiming = commands.aiming is not None
    if place := battle.stage.draw_minimap(ui, box, briefing.markers, briefing.stragglers, aiming=aiming):
        commands.command(target_on_minimap(battle.stage, place))


def _draw_commanding(ui: Ui, foot: Box, left: Box, right: Box, battle: LiveBattle) -> None:
    commands = battle.commands
    finders = left.cut_bottom(SHORTCUTS_HEIGHT + 10, gap=6).cut_left(MINIMAP_PANEL[0])
    battle.shortcuts.draw_finders(ui, ui.panel(finders, theme.HUD, padding=5))
    groups = foot.copy().cut_top(24)
    if buttons := card_buttons(commands):
        draw_card(ui, foot, commands, buttons)
        if (rise := card_height(buttons) - foot.height) > 0:
            right.cut_bottom(rise)
            groups.width = foot.width
    battle.shortcuts.draw_groups(ui, groups)
    draw_selection(ui, foot, commands)


def _draw_watching(ui: Ui, foot: Box, middle: Box, battle: LiveBattle) -> None:
    beside = draw_observer(ui, foot, battle.stage)
    draw_selection(ui, beside if beside.width >= _SELECTION else middle, battle.commands)


def _draw_middle(ui: Ui, column: Box, battle: LiveBattle, lesson: int | None) -> None:
    if lesson is not None:
        battle.briefing.draw_lesson(ui, column, lesson)
    battle.edits.draw(ui, column, lambda scenario: battle.restart(scenario, battle.match.launch))
    battle.speech.draw(ui, column)
    if battle.stage.pace.paused:
        key = ui.host.keys.label("pause")
        words = "Paused." + " Orders still work." * battle.commands.playing + f" {key} resumes." * bool(key)
        draw_pill(ui, column, words, "pause")
    draw_prompt(ui, column, battle.commands)
    battle.toast_top = column.y
