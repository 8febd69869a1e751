"""Words across the field: what the next click does, and how the battle ended."""

from game.match import Match
from game.mission.ending_text import ending_text
from game.ui import theme
from game.ui.battle.command.commanding import Commands
from game.ui.widgets import Box, Ui

_AIMS = {
    "move": "Click where to march, or right-drag a line",
    "attack_move": "Click ground or a target, or right-drag a line",
    "guard": "Click the place to guard, or right-drag a line",
    "patrol": "Click the far end of the patrol",
    "gather": "Click a tree, a boulder or ore",
    "repair": "Click a building to repair",
    "rally": "Click where recruits should go",
}
_ENDINGS = {"victory": ("Victory", "laurel", theme.GOLD), "defeat": ("Defeat", "skull", theme.BAD)}
_OPENING_SECONDS = 0.35


def draw_pill(ui: Ui, column: Box, words: str, icon: str) -> None:
    """Cuts its room from the top of the column."""
    box = column.cut_top(28, gap=8).centred(ui.text_width(words, theme.SMALL_STRONG) + 52)
    ui.panel(box, theme.tinted(theme.GOLD, box.height / 2, 0.12)._replace(shadow=4))
    ui.labelled(box, words, icon, theme.SMALL_STRONG, theme.PARCHMENT)


def draw_prompt(ui: Ui, column: Box, commands: Commands) -> None:
    if placement := commands.placement:
        name = placement.building.name.lower()
        words, icon = "Drag to lay a wall" if placement.is_wall else f"Click clear ground for the {name}", "build"
    elif commands.aiming:
        words, icon = _AIMS[commands.aiming], commands.aiming
    else:
        return
    draw_pill(ui, column, f"{words}. Shift queues; Esc cancels.", icon)


def draw_ending(ui: Ui, match: Match, age: float) -> bool:
    """Returns whether the player asked to go on."""
    title, icon, colour = _ENDINGS.get(match.outcome or "", ("The battle is over", "flag", theme.GOLD))
    band = ui.bounds.centred(ui.bounds.width + 20, 236)
    with ui.clipped(band.centred(height=(band.height + 40) * min(age / _OPENING_SECONDS, 1))):
        ui.shape(band, theme.tinted(colour, 0, 0.14)._replace(opacity=0.92, border_width=2, shadow=12))
        inside = band.centred(760).inset(0, 16)
        ui.icon(inside.cut_top(48), icon, colour)
        ui.text(inside.cut_top(68), title, theme.DISPLAY, colour, "centre")
        ui.text(inside.cut_top(28, gap=16), ending_text(match.script), theme.BODY, align="centre")
        return ui.button(inside.cut_top(38).centred(170), "Continue", primary=True)
