"""Where each panel of the battle goes."""

from functools import partial

from game.ui import theme
from game.ui.battle.command.targets import target_on_minimap
from game.ui.battle.hud import top_bar
from game.ui.battle.hud.banners import draw_pill, draw_prompt
from game.ui.battle.hud.command_card import card_buttons, card_height, draw_card
from game.ui.battle.hud.panel_parts import SELECTION_HEIGHT
from game.ui.battle.hud.selection_panel import draw_selection
from game.ui.battle.hud.shortcuts import SHORTCUTS_HEIGHT
from game.ui.battle.hud.source_panel import ring_source
from game.ui.battle.hud.stock import draw_stock
from game.ui.battle.live import LiveBattle
from game.ui.viewport.observer import OBSERVER_HEIGHT, draw_observer
from game.ui.viewport.playtest_panel import PLAYTEST_WIDTH
from game.ui.viewport.stage import MINIMAP_PANEL, PACE_WIDTH
from game.ui.widgets import Box, Ui

_MARGIN = 6
_SIDE, _MIDDLE, _SELECTION = 280, 540, 380


def draw_hud(ui: Ui, battle: LiveBattle) -> None:
    stage, field = battle.stage, ui.bounds
    field.cut_top(top_bar.BAR_HEIGHT)
    if ui.painting:
        ring_source(ui, battle.commands)
    ui.keep("hud", ui.bounds, lambda ui, window: _draw_panels(ui, window, battle), _shown(battle), may_wait=stage.busy)
    if ui.painting:
        battle.briefing.draw_arrows(ui, field)
        battle.commander.draw_alarm(ui, field)


def _shown(battle: LiveBattle) -> object:
    """All that can change a panel without a click or a key."""
    commands, edits = battle.commands, battle.edits
    return (
        battle.stage.moment,
        battle.recording.position,
        commands.selection.changes,
        commands.aiming,
        commands.busy,
        battle.briefing.shown,
        battle.alerts.changes,
        battle.speech.current,
        battle.balance.shown,
        edits.edited,
        edits.errors,
    )


def _draw_panels(ui: Ui, window: Box, battle: LiveBattle) -> None:
    """They keep to the edges. Only a line or two, about what is happening now, may stand over the middle."""
    _draw_bar(ui, window.cut_top(top_bar.BAR_HEIGHT), battle)
    room = window.inset(_MARGIN)
    foot = room.cut_bottom(MINIMAP_PANEL[1], gap=4)
    _draw_minimap(ui, foot.cut_left(MINIMAP_PANEL[0], gap=_MARGIN), battle)
    left = room.cut_left(_SIDE, gap=_MARGIN)
    right = room.cut_right(PLAYTEST_WIDTH if battle.playtest.open else _SIDE, gap=_MARGIN)
    if battle.commands.playing:
        battle.commander.draw(ui, left)
        _draw_commanding(ui, foot, left, right, battle)
    elif not battle.match.scenario.blind:
        battle.tools.draw_bots(ui, left)
        _draw_watching(ui, foot, room, battle)
    battle.briefing.draw_objective(ui, left)
    if battle.playtest.open:
        battle.playtest.draw(ui, right)
    else:
        if battle.commands.playing:
            ui.keep("presets", right, partial(top_bar.draw_seat_presets, match=battle.match), _collapsed(battle))
        battle.briefing.draw_waves(ui, right)
    battle.speech.draw(ui, left if battle.playtest.open else right)
    _draw_middle(ui, room.centred(min(room.width, _MIDDLE)), battle)
    battle.alerts.draw(ui, Box(left.x, left.y, left.width + 120, left.height))


def _collapsed(battle: LiveBattle) -> list[bool]:
    return [owner.collapsed for owner in battle.commands.view.owners]


def _draw_bar(ui: Ui, bar: Box, battle: LiveBattle) -> None:
    ui.panel(bar.inset(-2, 0).moved(0, -1), theme.BAR)
    row = bar.inset(8, 4).moved(0, -1)
    ui.keep("menus", row, partial(_draw_menu_buttons, battle))
    battle.stage.draw_pace(ui, row.cut_right(PACE_WIDTH))
    top_bar.draw_clock_and_preset(ui, row, battle.match)
    if battle.commands.playing:
        draw_stock(ui, row, battle.commands, battle.harvest)
    else:
        if battle.match.stand_in and ui.button(row.cut_right(190, gap=8), "Take command", key="stand_in"):
            battle.tools.swap_stand_in()
        ui.icon(row.cut_left(22, gap=8), "eye", theme.GOLD)
        ui.text(row, battle.match.scenario.title, theme.SUBHEADING)


def _draw_menu_buttons(battle: LiveBattle, ui: Ui, row: Box) -> None:
    if ui.icon_button(row.cut_right(30, gap=3), "menu", "Menu", tooltip="The menu (Esc)"):
        battle.open_menu()
    if ui.icon_button(row.cut_right(28, gap=3), "info", "Keys", key="help"):
        battle.open_keys()
    tool = row.cut_right(28, gap=3)
    if battle.match.scenario.blind:
        if ui.icon_button(tool, "note", "Leave a note", key="note", tooltip="Tell the designer about this moment."):
            battle.tools.ask_for_note()
    elif ui.icon_button(tool, "graph", "Playtest", key="playtest", selected=battle.playtest.open):
        battle.playtest.toggle()
    if ui.icon_button(row.cut_right(28, gap=10), "objective", "Objectives and log", key="objectives"):
        battle.open_journal()


def _draw_minimap(ui: Ui, box: Box, battle: LiveBattle) -> None:
    commands, briefing = battle.commands, battle.briefing
    aiming = commands.aiming is not None
    if place := battle.stage.draw_minimap(ui, box, briefing.markers, briefing.stragglers, aiming=aiming):
        commands.command(target_on_minimap(battle.stage, place))


def _draw_commanding(ui: Ui, foot: Box, left: Box, right: Box, battle: LiveBattle) -> None:
    commands = battle.commands
    battle.shortcuts.draw_finders(ui, left.cut_bottom(SHORTCUTS_HEIGHT, gap=10).cut_left(MINIMAP_PANEL[0]))
    if buttons := card_buttons(commands):
        draw_card(ui, foot, commands, buttons)
        right.cut_bottom(max(card_height(buttons) - foot.height, 0))
    if draw_selection(ui, foot, commands):
        foot.cut_bottom(SELECTION_HEIGHT, gap=4)
    battle.shortcuts.draw_groups(ui, foot.cut_bottom(24))


def _draw_watching(ui: Ui, foot: Box, middle: Box, battle: LiveBattle) -> None:
    middle.cut_bottom(OBSERVER_HEIGHT - foot.height)
    beside = draw_observer(ui, Box(foot.x, foot.bottom - OBSERVER_HEIGHT, foot.width, OBSERVER_HEIGHT), battle.stage)
    draw_selection(ui, beside if beside.width >= _SELECTION else middle, battle.commands)


def _draw_middle(ui: Ui, column: Box, battle: LiveBattle) -> None:
    battle.balance.draw(ui, column)
    battle.commander.draw_warning(ui, column)
    battle.edits.draw(ui, column, lambda scenario: battle.restart(scenario, battle.match.launch))
    if battle.stage.pace.paused and not battle.balance.shown:  # which says so itself, and hides less of the fight
        key = ui.host.keys.label("pause")
        words = "Paused." + " Orders still work." * battle.commands.playing + f" {key} resumes." * bool(key)
        draw_pill(ui, column, words, "pause")
    draw_prompt(ui, column, battle.commands)
    battle.toast_top = column.y
