"""The screen that holds a kit open. While it is on the stack, the log is blind too."""

from contextlib import ExitStack, suppress
from pathlib import Path

from game.kits.answers import Experience
from game.kits.fighting import blind_log
from game.kits.kit import Kit, read_kit
from game.kits.sitting import Sitting
from game.storage.errors import StorageError
from game.ui.blind.battles import Battles
from game.ui.blind.page import Page
from game.ui.blind.questions import Questions
from game.ui.blind.reveal import Reveal
from game.ui.blind.welcome import Welcome
from game.ui.browsing.previews import Previews
from game.ui.shell.background import Job
from game.ui.shell.dialogs import ConfirmDialog, MessageDialog, telling_failure
from game.ui.shell.loading import LoadingScreen, Progress, waiting_for
from game.ui.shell.screen import Screen, Shell
from game.ui.widgets import Ui

_DRAFT_SECONDS = 2


def open_kit(app: Shell, path: Path) -> None:
    def work(loading: Screen) -> Progress:
        kit = yield from waiting_for(Job(lambda: read_kit(path)), 0.5, "Opening the kit")
        app.pop_to(app.screens[0])
        screen = KitScreen(kit, path)
        app.push(screen)
        screen.take_up_progress()

    app.push(LoadingScreen("This playtest", work))


class KitScreen(Screen):
    gives_way_to_a_drop = True
    toast_top = 16
    poll_seconds = _DRAFT_SECONDS

    def __init__(self, kit: Kit, path: Path, sitting: Sitting | None = None) -> None:
        self.kit, self.path, self.sitting = kit, path, sitting
        self._previews, self._blindness = Previews(), ExitStack()
        self._shown: object = ()
        self._drafted_at = 0.0
        self._found_finished: Sitting | None = None

    def entered(self) -> None:
        self._blindness.enter_context(blind_log())

    def take_up_progress(self) -> None:
        try:
            self.sitting = Sitting.latest(self.kit)
            self._found_finished = self.sitting if self.sitting and self.sitting.progress.finished else None
        except StorageError as error:
            self.app.push(
                MessageDialog("Your progress cannot be read", f"{error}\n\nYou can begin the playtest again.")
            )

    def left(self) -> None:
        self._keep_draft()
        self._blindness.close()

    @property
    def page(self) -> Page:
        """Made afresh whenever the tester has got further."""
        sitting = self.sitting
        step = sitting and (
            sitting.folder,
            sitting.progress.finished or sitting.unanswered or (sitting.next_battle, sitting.in_mid_battle),
        )
        if step != self._shown:
            self._shown, self._page = step, self._page_for(sitting)
        return self._page

    def _page_for(self, sitting: Sitting | None) -> Page:
        if sitting is None:
            return Welcome(self.kit, self._begin)
        if sitting.progress.finished:
            return Reveal(self, sitting, self.path, self._hand_over, veiled=sitting is self._found_finished)
        if battle := sitting.unanswered:
            return Questions(self, sitting, battle)
        return Battles(self, sitting, self._previews, self._hand_over)

    def _begin(self, experience: Experience, name: str, number: int | None) -> None:
        with telling_failure(self, "The playtest cannot begin"):
            self.sitting = Sitting.begin(self.kit, experience, name, number)

    def _hand_over(self) -> None:
        self.sitting = None

    def _keep_draft(self) -> None:
        """A failure is told when the answers are given for good."""
        self._drafted_at = self.app.now
        if self.sitting and self.sitting.unanswered:
            with suppress(StorageError):
                self.page.keep()

    def animating(self) -> bool:
        return self._previews.busy

    def update(self, seconds: float) -> None:
        self._previews.work()
        if self.app.now - self._drafted_at >= _DRAFT_SECONDS:
            self._keep_draft()

    def draw(self, ui: Ui) -> None:
        page = self.page
        body = ui.page(page.title, self.kit.title, max_width=1240)
        footer = body.cut_bottom(44, gap=12)
        menu, leave = footer.cut_left(140, gap=10), footer.cut_left(90, gap=14)
        page.draw(ui, body, footer)
        if ui.button(menu, "Main menu", icon="chevron_left"):
            self.back()
        if ui.button(leave, "Quit", tooltip="Your progress is kept. Open the kit again to go on."):
            self.app.quit()

    def back(self) -> None:
        """It asks, since the main menu has no way back here."""
        text = "Your progress is kept. To come back, open the kit again, or drop it on the window."
        self.app.push(ConfirmDialog("Leave the playtest for now?", text, super().back, "Leave"))
