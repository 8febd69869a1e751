"""Words across the field: what the next click does, and how the battle ended."""

from game.content.colours import Colour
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
    "aim": "Click the enemy squad to shoot",
}
_ENDINGS = {"victory": ("Victory", "laurel", theme.GOLD), "defeat": ("Defeat", "skull", theme.BAD)}
_OPENING_SECONDS = 0.35
_PILL_ENDS = 46


def draw_pill(ui: Ui, column: Box, words: str, icon: str, colour: Colour = theme.GOLD) -> None:
    """Cuts its room from the top of the column."""
    box = column.cut_top(26, gap=5).centred(ui.text_width(words, theme.SMALL_STRONG) + _PILL_ENDS)
    with ui.card(box, theme.tinted(colour, box.height / 2, 0.16)._replace(shadow=4)):
        ui.labelled(box, words, icon, theme.SMALL_STRONG, theme.PARCHMENT)


def draw_prompt(ui: Ui, column: Box, commands: Commands) -> None:
    if placement := commands.placement:
        name = placement.building.name.lower()
        words, icon = "Drag to lay a wall" if placement.is_wall else f"Click clear ground for the {name}", "build"
    elif commands.aiming:
        words, icon = _AIMS[commands.aiming], "range" if commands.aiming == "aim" else commands.aiming
    else:
        return
    fully = f"{words}. {'Shift queues; ' * (commands.aiming not in ('aim', 'rally'))}Esc cancels."
    draw_pill(
        ui, column, fully if ui.text_width(fully, theme.SMALL_STRONG) + _PILL_ENDS <= column.width else words, icon
    )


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
