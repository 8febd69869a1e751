"""The strip of tools."""

from game.ui import theme
from game.ui.editor import tools
from game.ui.editor.desk import Desk
from game.ui.widgets import Box, Tooltip, Ui

WIDTH = 122
_HEADING, _TALLEST = 20, 50


def draw_toolbox(ui: Ui, box: Box, desk: Desk) -> None:
    inside = ui.panel(box, theme.BAR._replace(shadow=0), padding=5)
    rows = 1 + sum(-(-len(shelf) // 2) for shelf in tools.SHELVES.values())
    height = min((inside.height - _HEADING * len(tools.SHELVES)) / (rows - 0.3), _TALLEST)
    first = inside.cut_top(height * 0.7).inset(1)
    if ui.button(
        first,
        tools.SELECT.name,
        icon="select",
        selected=desk.tool is tools.SELECT,
        tooltip=_hint(tools.SELECT),
        id="tool/Select",
    ):
        desk.take(tools.SELECT)
    for title, shelf in tools.SHELVES.items():
        ui.section(inside.cut_top(_HEADING).inset(2, 0), title)
        count = -(-len(shelf) // 2)
        for tool, cell in zip(shelf, inside.cut_top(count * height).grid(2, count), strict=False):
            chosen = desk.tool is tool
            colour = theme.GOLD if chosen else theme.PARCHMENT
            if ui.command_button(
                cell.inset(1),
                tool.icon,
                tool.name,
                caption=tool.name,
                colour=colour,
                selected=chosen,
                tooltip=_hint(tool),
                id=f"tool/{tool.name}",
            ):
                desk.take(tool)


def _hint(tool: tools.Tool) -> Tooltip:
    return Tooltip(f"{tool.name} ({tool.key.upper()})", [tool.does])
