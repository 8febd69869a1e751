"""The bar of commands."""

from collections.abc import Callable, Mapping

from game.editing.mirroring import MIRRORS
from game.ui import theme
from game.ui.editor.desk import Desk
from game.ui.editor.ledger import draw_chips
from game.ui.widgets import Box, Tooltip, Ui

HEIGHT = 42


def draw_top_bar(ui: Ui, box: Box, desk: Desk, commands: Mapping[str, Callable[[], object]], side: float) -> None:
    """The chips take the last `side` units, over the ledger."""
    session, row = desk.session, ui.panel(box, theme.BAR, padding=6)
    chips = row.cut_right(side - 12, gap=12)

    def command(
        box: Box, icon: str, name: str, keys: str, hint: str = "", disabled: str = "", selected: bool = False
    ) -> None:
        tooltip = Tooltip(f"{name} ({keys})" if keys else name, [hint] if hint else [])
        if ui.icon_button(box, icon, name, tooltip=tooltip, disabled=disabled or None, selected=selected):
            commands[name]()

    command(row.cut_left(30, gap=8), "chevron_left", "Leave", "", "Closes the editor.")
    unsaved, play = desk.work.unsaved, row.cut_right(78, gap=4)
    wide = row.width > 760
    measure, keys, ways = row.cut_right(104 if wide else 30, gap=10), row.cut_right(30, gap=4), row.cut_right(30, gap=4)
    mirror, redo, undo = row.cut_right(132, gap=10), row.cut_right(30, gap=3), row.cut_right(30, gap=10)
    copy, save = row.cut_right(30, gap=3), row.cut_right(30, gap=8)
    title = desk.work.title
    ui.hint(
        row,
        "\n".join(str(sheet.home.path or f"The {file} is not saved yet.") for file, sheet in desk.work.sheets.items()),
    )
    row.cut_left(ui.text(row.copy().cut_left(row.width - 16), title, theme.SUBHEADING, theme.GOLD), gap=5)
    ui.text(row, "*" * unsaved, theme.SUBHEADING)
    command(save, "save", "Save", "Ctrl+S", "There are unsaved changes." * unsaved, selected=unsaved)
    command(copy, "copy", "Save a copy", "Ctrl+Shift+S", "In your content folder. You go on editing the copy.")
    command(undo, "undo", "Undo", "Ctrl+Z", session.undoable, "" if session.undoable else "There is nothing to undo.")
    command(redo, "redo", "Redo", "Ctrl+Y", session.redoable, "" if session.redoable else "There is nothing to redo.")
    mirrors = [each for each in MIRRORS if each.fits(desk.work.frame) or each is session.mirror]
    hint = Tooltip(
        "Mirror (M)", ["What you add to the map, move or delete is done to its twins too, for the seats opposite."]
    )
    session.mirror = mirrors[
        ui.dropdown(mirror, "Mirror", [each.name for each in mirrors], mirrors.index(session.mirror), tooltip=hint)
    ]
    command(
        ways,
        "eye",
        "Ways",
        "K",
        "Shows where light and heavy troops can go, and every patrol.",
        selected=desk.shows_ways,
    )
    command(keys, "info", "Keys", "F1")
    measuring = "Bots play it many times. Measure can also find a value for one number, and apply it."
    if not wide:
        command(measure, "graph", "Measure", "", measuring)
    elif ui.button(measure, "Measure", icon="graph", tooltip=measuring):
        commands["Measure"]()
    trying = Tooltip("Try it (P)", [f"Plays it as it is now, on {desk.preset.name}. Nothing is saved or recorded."])
    response = ui.control(play, "Try it", tooltip=trying)
    ui.face(play, theme.PRIMARY, response)
    ui.labelled(play, "Try it", "play", theme.SMALL_STRONG, theme.INK)
    if response.clicked:
        commands["Try it"]()
    draw_chips(ui, chips, desk)
