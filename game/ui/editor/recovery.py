"""Offers the unsaved work that an earlier run left behind."""

from pathlib import Path

from game.editing.drafts import Draft, discard_draft, read_draft
from game.storage.drafts import draft_files
from game.storage.errors import StorageError
from game.ui import theme
from game.ui.editor.dialogs import Answer, QuestionDialog
from game.ui.editor.screen import EditorScreen
from game.ui.parts.catalogue import date_of
from game.ui.shell.dialogs import telling_failure
from game.ui.shell.screen import Shell


def offer_drafts(app: Shell, first: Path | None = None) -> None:
    """One at a time: that of the file `first`, and then the latest."""
    drafts: list[tuple[Path, Draft]] = []
    for path in draft_files():
        try:
            drafts.append((path, read_draft(path)))
        except StorageError as error:
            app.toast(str(error), theme.WARNING)
    _offer(app, sorted(drafts, key=lambda each: (first is None or each[1].path != first, -each[1].written_at)))


def _offer(app: Shell, drafts: list[tuple[Path, Draft]]) -> None:
    if not drafts:
        return
    (path, draft), others = drafts[0], drafts[1:]

    def restore() -> None:
        with telling_failure(app.top, "It cannot be restored"):
            editor = EditorScreen(draft.work(), draft=path)
            (app.replace if isinstance(app.top, EditorScreen) else app.push)(editor)

    def discard() -> None:
        discard_draft(path)
        _offer(app, others)

    text = f"The editor was closed with unsaved changes to “{draft.title[:80]}”, made on {date_of(draft.written_at)}."
    answers = (
        Answer("Discard", discard, danger=True),
        Answer("Later", lambda: _offer(app, others)),
        Answer("Restore", restore),
    )
    app.push(QuestionDialog("Restore unsaved work?", text, answers))
