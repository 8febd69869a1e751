"""The player's hands on the camera."""

import pygame

from game.render.camera import Camera
from game.ui.shell.screen import Shell

EDGE_BAND = 7
"""In logical units. A band, because a scaled screen may never report its last row of pixels."""
SCROLL_SPEED = 950
_SIDEWAYS_SCROLL = 40
_PINCH_STEPS = 25


class Steering:
    def __init__(self, app: Shell, camera: Camera) -> None:
        self._app, self._camera = app, camera
        self._grip: int | None = None
        """The mouse button that is dragging the map."""
        self._zoom_owed = 0.0
        self.by_keys = True
        """False while a control has the arrow keys."""
        self.pane: tuple[int, int] | None = None
        """If the viewport is only a part of the window, its corner. The edges do not scroll then."""

    @property
    def heading(self) -> tuple[int, int]:
        """Which way the held keys and the edge of the window ask to scroll."""
        app = self._app
        across = (app.holding("camera_right") - app.holding("camera_left")) * self.by_keys
        down = (app.holding("camera_down") - app.holding("camera_up")) * self.by_keys
        by_edges = app.settings.edge_scrolling and self.pane is None
        if by_edges and app.input.pointer_inside and app.input.window_focused and not self._grip:
            (x, y), (width, height), band = app.input.pointer, self._camera.viewport, EDGE_BAND * app.painter.scale
            across, down = across or (x >= width - band) - (x < band), down or (y >= height - band) - (y < band)
        return across, down

    def scroll(self, seconds: float) -> bool:
        """Returns whether it moved the camera."""
        across, down = self.heading
        distance = SCROLL_SPEED * self._app.painter.scale * self._app.settings.scroll_speed / 100 * seconds
        self._camera.pan(across * distance, down * distance)
        return bool(across or down)

    def drag(self, event: pygame.Event) -> bool:
        """Pans by the middle button, Alt and the left one, or a sideways swipe. Returns whether it took the event."""
        if event.type == pygame.MOUSEBUTTONDOWN and (
            event.button == pygame.BUTTON_MIDDLE or (event.button == pygame.BUTTON_LEFT and self._app.input.alt)
        ):
            self._grip = event.button
        elif event.type == pygame.MOUSEBUTTONUP and event.button == self._grip:
            self._grip = None
        elif event.type == pygame.MOUSEMOTION and self._grip:
            if event.buttons[self._grip - 1]:
                self._camera.pan(-event.rel[0], -event.rel[1])
            else:
                self._grip = None
        elif event.type == pygame.MOUSEWHEEL and abs(event.precise_x) > abs(event.precise_y):
            self._camera.pan(event.x * _SIDEWAYS_SCROLL * self._app.painter.scale, 0)
        else:
            return False
        return True

    def zoom(self, event: pygame.Event) -> bool:
        """A pinch sends fractions of a step, which add up. Returns whether it took the event."""
        if event.type == pygame.MOUSEWHEEL:
            # SDL adds a trackpad's fractions up into `y`. pygame drops the events in between, and their `precise_y`.
            notches = min(max(event.y, -1), 1)
        elif event.type == pygame.MULTIGESTURE:
            notches = event.pinched * _PINCH_STEPS
        else:
            return False
        self._zoom_owed = notches + (self._zoom_owed if notches * self._zoom_owed >= 0 else 0)
        if steps := int(self._zoom_owed):
            self._zoom_owed -= steps
            (x, y), (left, top) = self._app.input.pointer, self.pane or (0, 0)
            self._camera.zoom_by(steps, (x - left, y - top))
        return True
