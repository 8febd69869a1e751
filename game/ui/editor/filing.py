"""Saving, the draft that outlives a crash, files that another program changes, and the questions that they raise."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.documents.errors import ContentError, printable
from game.editing.drafts import discard_draft, keep_draft, new_draft_path
from game.editing.opening import following_map, open_map
from game.editing.saving import ChangedOutside, changed_outside, needs_a_name, save, spelling_of_map
from game.editing.sheets import Reading
from game.editing.work import MAP, MISSION, File, Work
from game.paths import user_home
from game.storage.errors import StorageError
from game.ui import theme
from game.ui.editor.desk import Desk
from game.ui.editor.dialogs import Answer, MapDialog, QuestionDialog
from game.ui.shell.background import Job
from game.ui.shell.dialogs import MessageDialog, TextDialog

WATCH_SECONDS = DRAFT_SECONDS = 1.0
_UNNAMED = ("New map", "New mission", None, "")

Then = Callable[[], object] | None


class Filing:
    def __init__(self, desk: Desk, draft: Path | None) -> None:
        """`draft` is the one that the work was restored from."""
        self._desk, self._app, self._session = desk, desk.app, desk.session
        self._draft = draft or new_draft_path()
        is_new = all(sheet.home.path is None or not sheet.unsaved for sheet in desk.work.sheets.values())
        self._untouched = desk.work if is_new and not draft else None
        """What the start screen would make again is not worth a question."""
        self._drafted: Work | None = desk.work if draft else None
        self._drafting: Job[None] | None = None
        self._drafted_at = self._watched_at = -DRAFT_SECONDS
        self._stamps: dict[Path, object] = {}
        self._given_up = self._draft_failed = False

    @property
    def at_stake(self) -> bool:
        return self._desk.work is not self._untouched and self._desk.work.unsaved

    def update(self) -> None:
        now = self._app.now
        self._finish_draft(wait=False)
        if now - self._drafted_at >= DRAFT_SECONDS and not self._drafting:
            self._draft_now()
        if now - self._watched_at >= WATCH_SECONDS and not self._session.in_gesture:
            self._watched_at = now
            self._watch()

    def keep_draft(self) -> None:
        """At once, before the editor is covered or closed."""
        self._finish_draft(wait=True)
        self._draft_now()
        self._finish_draft(wait=True)

    def save(self, then: Then = None, copy: bool = False) -> None:
        work = self._desk.work
        if not (copy or needs_a_name(work)):
            self._write("", then)
            return
        bundled = not copy and work.sheets[work.root.file].home.path is not None
        text = (
            "Bundled files are never changed. " * bundled
            + f"It goes in {printable(str(user_home() / 'content'))}, where the menus find it."
        )
        name = work.title + " copy" * (copy or bundled)

        def named(answer: str) -> None:
            self._name(answer)
            self._write(answer, then, copy)

        self._app.push(
            TextDialog(
                "Save a copy as" if copy or bundled else "Save as", text, named, name[:60], "Save", max_length=60
            )
        )

    def before_leaving(self, then: Callable[[], object]) -> None:
        """Calls `then` once nothing would be lost, or the designer has said that it may be."""
        if not self.at_stake:
            then()
            return

        def discard() -> None:
            self._given_up = True
            then()

        answers = Answer("Discard", discard, danger=True), Answer("Cancel"), Answer("Save", lambda: self.save(then))
        self._app.push(
            QuestionDialog(
                "Save your changes?", f"“{self._desk.work.title[:80]}” has changes that are not saved.", answers
            )
        )

    def choose_map(self) -> None:
        def take(path: Path) -> None:
            try:
                work = self._desk.work.with_sheet("map", open_map(path))
            except ContentError as error:
                self._app.push(MessageDialog("That map cannot be opened", str(error)))
                return
            work = work.put(MISSION.to("map_path"), spelling_of_map(path, work.references["mission"]))
            self._session.commit("Change the map", work, ())

        def offer() -> None:
            self._app.push(MapDialog(take))

        if self._desk.work.map.unsaved:
            text = "This map has changes that are not saved. Only Undo would bring them back."
            self._app.push(
                QuestionDialog("Leave this map?", text, (Answer("Leave it", offer, danger=True), Answer("Cancel")))
            )
        else:
            offer()

    def _name(self, name: str) -> None:
        """What has no title of its own yet takes the file's name."""
        work = self._desk.work
        for address in (MAP.to("name"), MISSION.to("title")):
            if (
                (sheet := work.sheets.get(address.file))
                and sheet.home.path is None
                and sheet.unsaved
                and work.at(address) in _UNNAMED
            ):
                work = work.put(address, name)
        self._session.commit("Name it", work)

    def _write(self, name: str, then: Then, copy: bool = False, overwrite: bool = False) -> None:
        try:
            work, written = save(self._desk.work, name, copy=copy, overwrite=overwrite)
        except StorageError as error:
            answers = [Answer("Cancel"), Answer("Save a copy", lambda: self.save(then, copy=True))]
            if isinstance(error, ChangedOutside):
                answers.insert(0, Answer("Overwrite it", lambda: self._write(name, then, copy, True), danger=True))
            self._app.push(QuestionDialog("Not saved", str(error), answers))
            return
        self._session.amend(work)
        self._untouched = None
        self.keep_draft()
        names = " and ".join(f"{path.parent.name}/{path.name}" for path in written)
        self._app.toast(printable(f"Saved {names}.") if written else "Nothing has changed.", theme.GOOD)
        if then:
            then()

    def _draft_now(self) -> None:
        work = self._desk.work if self.at_stake and not self._given_up else None
        if work is self._drafted:
            return
        self._drafted, self._drafted_at = work, self._app.now
        if work:
            self._drafting = Job(partial(keep_draft, self._draft, work))
        else:
            discard_draft(self._draft)

    def _finish_draft(self, wait: bool) -> None:
        if (job := self._drafting) and (wait or job.finished(0)):
            self._drafting = None
            try:
                job.result()
            except StorageError as error:
                if not self._draft_failed:
                    self._app.toast(str(error), theme.BAD)
                self._draft_failed = True

    def _watch(self) -> None:
        for file, sheet in self._desk.work.sheets.items():
            if (path := sheet.home.path) and self._stamps.get(path) != (stamp := _stamp(path)):
                self._stamps[path] = stamp
                if changed_outside(sheet):
                    self._changed(file, path, sheet.unsaved)
                    return

    def _changed(self, file: File, path: Path, edited: bool) -> None:
        if not edited:
            self._reload(file, path)
            return
        text = (
            f"Another program has changed {printable(str(path))}, and you have changes of your own.\n\n"
            "If you take theirs, Undo brings yours back. If you keep yours, Save will ask before it overwrites."
        )
        answers = Answer("Take theirs", lambda: self._reload(file, path)), Answer("Keep mine")
        self._app.push(QuestionDialog("The file has changed", text, answers))

    def _reload(self, file: File, path: Path) -> None:
        work, name = self._desk.work, printable(path.name)
        try:
            sheet = Reading.of(path).sheet(work.sheets[file].home)
        except ContentError as error:
            self._app.toast(
                f"Another program has changed {name}, and left it unreadable: {error.problems[0].cause}", theme.WARNING
            )
            return
        self._session.commit(f"Reload {name}", following_map(work, work.with_sheet(file, sheet)), ())
        self._app.toast(f"Another program has changed {name}. It has been read again.")


def _stamp(path: Path) -> object:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino
