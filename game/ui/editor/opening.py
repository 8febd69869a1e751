"""Opens a file, asking for its lines to be mended if it is not JSON."""

from collections.abc import Callable, Mapping
from pathlib import Path

from game.documents.errors import ContentError
from game.editing.opening import open_work
from game.editing.sheets import Reading, Unreadable
from game.editing.work import Work
from game.ui import theme
from game.ui.editor.dialogs import MendDialog
from game.ui.shell.dialogs import MessageDialog
from game.ui.shell.screen import Shell


def open_file(
    app: Shell, path: Path, then: Callable[[Work], object], mended: Mapping[Path, Reading] | None = None
) -> None:
    try:
        work = open_work(path, mended)
    except Unreadable as slip:
        app.push(
            MendDialog(slip, lambda reading: open_file(app, path, then, {**(mended or {}), reading.path: reading}))
        )
    except ContentError as error:
        app.push(MessageDialog("That cannot be edited", str(error)))
    else:
        if work.unsaved and not mended:
            app.toast(
                "This file is not UTF-8, so it was read as Western European text. Saving converts it.", theme.WARNING
            )
        then(work)
