"""The line that says what the tool in hand does, and what is under the pointer."""

from game.content.fields import tile_of
from game.terrain.ground import Surface
from game.ui import theme
from game.ui.editor import tools
from game.ui.editor.desk import Desk
from game.ui.editor.hands import Hands
from game.ui.editor.problems import tally_of
from game.ui.widgets import Box, Ui

HEIGHT = 26
_TEXT = theme.SMALL._replace(size=13)
_HANDLES = {
    "move": "Drag this point. Right-click removes a bend.",
    "add": "Drag to add a bend here.",
    "size": "Drag to resize it.",
    "turn": "Drag to turn it.",
}
_SURFACES = {Surface.HIGH: "high ground", Surface.SLOPE: "cliff"}


def draw_status(ui: Ui, box: Box, desk: Desk, hands: Hands) -> None:
    row = ui.panel(box, theme.BAR._replace(shadow=0), padding=0).inset(10, 0)
    problems = desk.problems
    colour = theme.GOOD if not problems else theme.BAD if problems[0].fatal else theme.WARNING
    if desk.findings or problems:
        row.cut_right(ui.text(row, tally_of(problems), _TEXT, colour, "right"), gap=5)
        ui.icon(row.cut_right(13, gap=16), "alert" if problems else "check", colour)
    row.cut_right(ui.text(row, _ground(desk, hands), _TEXT, align="right"), gap=12)
    row.cut_left(ui.text(row, desk.tool.name, theme.SMALL_STRONG._replace(size=13), theme.GOLD), gap=8)
    ui.text(row, _advice(desk, hands), _TEXT, theme.PARCHMENT)


def _advice(desk: Desk, hands: Hands) -> str:
    if desk.picking:
        return desk.picking.asks
    if hands.course:
        return "Click the next point. Double-click or Enter ends the line, and Esc gives it up."
    if handle := hands.pointed and hands.handle_at(hands.pointed):
        return _HANDLES[handle.does]
    if desk.tool is tools.SELECT and desk.session.selection:
        return "Drag to move. Q and E turn, + and − resize, Del deletes, Ctrl+C and Ctrl+V copy."
    return desk.tool.does


def _ground(desk: Desk, hands: Hands) -> str:
    """The place, as the file would write it."""
    if not (hands.pointed and desk.field.match):
        return ""
    (x, z), ground = map(tile_of, hands.pointed), desk.field.match.view(None).ground
    if not (0 <= x < ground.width and 0 <= z < ground.height):
        return ""
    surface = Surface(ground.surface[z, x])
    lies = (
        "forest"
        if ground.forest[z, x]
        else "road"
        if ground.road[z, x]
        else _SURFACES.get(surface, surface.name.lower())
    )
    return "{x:g}, {z:g}".format(**desk.work.place((x, z))) + f"  ·  {lies}"
