"""The window as the desktop sees it: its size, its pixel density, the mouse's confinement and text input."""

import os

import pygame

from game.storage.settings import Settings
from game.ui import theme

SMALLEST_WINDOW = (800, 500)
"""In points. Below `theme.MIN_SIZE` the interface shrinks to fit."""
_TITLE_AND_TASK_BARS = 80
_SHARE_OF_DESKTOP = 0.85
_POINTER_EVENTS = (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)
_HINTS = {
    "SDL_WINDOWS_DPI_SCALING": "1",  # or Windows stretches a blurred picture
    "SDL_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR": "0",  # or the whole desktop loses its compositing
}

Size = tuple[int, int]


class NoDisplayError(Exception):
    """There is nowhere to open a window. The message is written for the player."""


def require_display() -> None:
    """SDL falls back on an invisible driver rather than fail; that counts only if it was asked for."""
    advice = "These commands need none: forces, simulate, replay --verify, ladder, check, list and schema."
    for name, value in _HINTS.items():
        os.environ.setdefault(name, value)
    try:
        pygame.display.init()
    except pygame.error as error:
        raise NoDisplayError(f"There is no display to open a window on ({error}). {advice}") from error
    driver = pygame.display.get_driver()
    if driver in ("offscreen", "dummy") and driver not in os.environ.get("SDL_VIDEODRIVER", "").lower().split(","):
        raise NoDisplayError(f"There is no display to open a window on. {advice}")


def opening_size(settings: Settings, desktop: Size) -> Size:
    """The remembered size, or else most of the desktop; never more than the desktop has room for."""
    width = settings.window_width or max(theme.MIN_SIZE[0], int(desktop[0] * _SHARE_OF_DESKTOP))
    height = settings.window_height or max(theme.MIN_SIZE[1], int(desktop[1] * _SHARE_OF_DESKTOP))
    return (
        min(max(width, SMALLEST_WINDOW[0]), desktop[0]),
        min(max(height, SMALLEST_WINDOW[1]), desktop[1] - _TITLE_AND_TASK_BARS),
    )


def _desktop_in_points() -> Size:
    width, height = pygame.display.get_desktop_sizes()[0]
    if pygame.display.get_driver() != "windows":
        return width, height
    # There alone SDL gives pixels, and only a window can tell how many make a point.
    probe = pygame.Window(hidden=True, allow_high_dpi=True)
    density = probe.get_surface().width / probe.size[0]
    probe.destroy()
    return round(width / density), round(height / density)


class DesktopWindow(pygame.Window):
    """SDL measures the window and the pointer in points, and the surface in pixels. The game uses only pixels."""

    def __init__(self, settings: Settings, size: Size | None = None) -> None:
        size = size or opening_size(settings, _desktop_in_points())
        super().__init__("Muster", size, resizable=True, allow_high_dpi=True)
        self.minimum_size = min(size[0], SMALLEST_WINDOW[0]), min(size[1], SMALLEST_WINDOW[1])
        self._opening_size = self._plain_size = size
        self._opened_maximised = self._maximised = settings.maximised
        self._full_screen = False
        self._text_field: pygame.Rect | None = None
        self.get_surface()  # may remake the window, which would then forget the size to go back to
        pygame.key.stop_text_input()
        if settings.maximised:
            self.maximize()
        self.fill_screen(settings.full_screen)

    @property
    def density(self) -> float:
        """Pixels to a point."""
        return self.get_surface().width / self.size[0]

    def in_pixels(self, event: pygame.Event) -> pygame.Event:
        if event.type not in _POINTER_EVENTS or (density := self.density) == 1:
            return event
        scaled = {"pos": (round(event.pos[0] * density), round(event.pos[1] * density))}
        if event.type == pygame.MOUSEMOTION:
            scaled["rel"] = event.rel[0] * density, event.rel[1] * density
        return pygame.Event(event.type, event.dict | scaled)

    def fill_screen(self, full: bool) -> None:
        """Full screen holds the mouse, or scrolling at the edge would slide it onto the next monitor."""
        if full == self._full_screen:
            return
        self._full_screen = self.grab_mouse = full
        if full:
            self.set_fullscreen(desktop=True)
        else:
            self.set_windowed()
            if self._maximised:
                self.maximize()

    def take_text_in(self, field: pygame.Rect | None) -> None:
        """Text input is on only for a field, since an input method swallows the shortcuts while it is."""
        if field == self._text_field:
            return
        if field is None:
            pygame.key.stop_text_input()
        else:
            pygame.key.set_text_input_rect([round(pixels / self.density) for pixels in field])
            pygame.key.start_text_input()
        self._text_field = field

    def note_shape(self, events: list[pygame.Event]) -> None:
        """Takes a whole frame's events, because the resize comes before the news that it was a maximising."""
        if self._full_screen:
            return
        for event in events:
            if event.type in (pygame.WINDOWMAXIMIZED, pygame.WINDOWRESTORED):
                self._maximised = event.type == pygame.WINDOWMAXIMIZED
        if not self._maximised and any(event.type == pygame.WINDOWSIZECHANGED for event in events):
            self._plain_size = self.size

    def reshaped(self) -> dict[str, int | bool]:
        """The fields of Settings that the player has changed by reshaping the window."""
        changes: dict[str, int | bool] = {}
        if self._plain_size != self._opening_size:
            changes["window_width"], changes["window_height"] = self._plain_size
        if self._maximised != self._opened_maximised:
            changes["maximised"] = self._maximised
        return changes
