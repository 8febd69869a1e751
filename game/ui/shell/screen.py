"""The base of every screen, and what a screen may ask of the application."""

from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol

import pygame

from game.storage.settings import Settings
from game.ui.shell.desktop import DesktopWindow
from game.ui.shell.routes import Routes
from game.ui.widgets import Box, Ui
from game.ui.widgets.interaction import Host
from game.ui.widgets.painter import Painter

if TYPE_CHECKING:
    from game.content.scenario import Source


class Shell(Host, Protocol):
    """`ui/app.py` has the one that there is."""

    screens: list["Screen"]
    settings: Settings
    painter: Painter
    window: DesktopWindow
    go: Routes
    content_dirs: list[Path]
    override: "Source | None"

    @property
    def top(self) -> "Screen": ...

    @property
    def running(self) -> bool: ...

    @property
    def surface(self) -> pygame.Surface: ...

    def push(self, screen: "Screen") -> None: ...

    def pop(self) -> None: ...

    def replace(self, screen: "Screen") -> None: ...

    def pop_to(self, screen: "Screen") -> None: ...

    def quit(self) -> None: ...

    def request_close(self) -> None: ...

    def holding(self, action: str) -> bool: ...

    def change_settings(self, **changes: Any) -> None: ...


class Screen:
    """Only the top screen gets input and `update`. `app` and `ui` are set when it joins the stack."""

    app: Shell
    ui: Ui

    overlay = False
    """Whether the screen below shows through, dimmed."""
    gives_way_to_a_drop = False
    """Whether a dropped file may close it. Nothing that holds a match may."""
    gives_way_to_a_battle = False
    """Whether it is left, with every screen above it, once a new battle is ready."""
    navigation = True
    """Whether the arrows and Space work the focus. A battle turns it off and keeps Tab and Enter."""
    keeps_display_awake = False
    """Whether the screensaver is held off while this screen is on top and animating."""
    poll_seconds: float | None = None
    """How often to wake for `update` while not animating."""
    toast_top: float = 72

    def animating(self) -> bool:
        """Whether to draw frames without waiting for input."""
        return False

    def entered(self) -> None:
        """Called once, on joining the stack."""

    def resumed(self) -> None:
        """Called on becoming the top screen again."""

    def left(self) -> None:
        """Called once, on leaving the stack, also when the game quits."""

    def keep_before_exit(self) -> None:
        """The system is ending the game. Store what would be lost, and ask nothing. Every screen is told, top first."""

    def update(self, seconds: float) -> None:
        """Called once a frame with the time since the last, not counting time spent waiting for input."""

    def paint(self, surface: pygame.Surface) -> None:
        """Paints what lies behind the widgets, once a frame."""
        if not self.overlay:
            surface.blit(self.app.painter.backdrop())

    def draw(self, ui: Ui) -> None:
        """Lays out the widgets. It may be called several times a frame."""

    def handle(self, event: pygame.Event) -> None:
        """Gets each event that no widget took, with positions in pixels. A held key arrives once."""
        if event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE:
            self.back()

    def captures(self, event: pygame.Event) -> bool:
        """Whether this key press goes straight to `handle`, past the widgets and the full-screen key."""
        return False

    def back(self) -> None:
        """What Esc does. The first screen stays."""
        if len(self.app.screens) > 1:
            self.app.pop()

    def back_button(self, ui: Ui, footer: Box) -> None:
        """Cut from the footer's left end."""
        if ui.button(footer.cut_left(120, gap=10), "Back", icon="chevron_left"):
            self.back()

    # The application offers each of the following to every screen, top first, until one returns True.

    def intercept_close(self) -> bool:
        """The window is being closed. Return True to stay open, and call `app.quit` once the player agrees."""
        return False

    def file_dropped(self, path: Path) -> bool:
        return False

    def recover(self, error: Exception) -> bool:
        """An unexpected exception has been logged. Return True once the stack is fit to go on."""
        return False
