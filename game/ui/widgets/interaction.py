"""Routes each input event to a control of the last frame, and keeps the keyboard focus."""

from collections.abc import Collection
from typing import Protocol

import pygame

from game.content.colours import Colour
from game.ui import theme
from game.ui.controls.input_state import InputState
from game.ui.controls.keyboard import has_alt, has_ctrl, key_code
from game.ui.controls.keys import Keymap
from game.ui.sound import Sound
from game.ui.widgets.box import Box, Point
from game.ui.widgets.canvas import Canvas
from game.ui.widgets.records import Control, Hint, Response, ScrollArea

ENTER = (pygame.K_RETURN, pygame.K_KP_ENTER)
SIDEWAYS = {pygame.K_LEFT: -1, pygame.K_RIGHT: 1}
_DIRECTIONS = {pygame.K_LEFT: (-1, 0), pygame.K_RIGHT: (1, 0), pygame.K_UP: (0, -1), pygame.K_DOWN: (0, 1)}
_WHEEL_STEP = 48


class Host(Protocol):
    """What widgets need from the application."""

    input: InputState
    keys: Keymap
    sound: Sound
    now: float

    def toast(self, text: str, colour: Colour = ...) -> None: ...


class Interaction(Canvas):
    def __init__(self, host: Host) -> None:
        super().__init__()
        self.host = host
        self.controls: dict[str, Control] = {}
        self.focused: str | None = None
        self.focus_visible = False
        self.delivery: Response | None = None
        self._interactive = False
        self._hovered: str | None = None
        self._pressed: str | None = None
        self._buttons_taken: set[int] = set()
        self._pointer_reads = 0
        self._areas: list[ScrollArea] = []
        self._area: ScrollArea | None = None

    def _begin_interaction(self, interactive: bool) -> None:
        under = self._control_at(self.host.input.pointer) if interactive else None
        self._hovered = under.id if under else None
        self._interactive = interactive
        self.controls, self._areas, self._area = {}, [], None
        if not interactive:
            self._pressed = None
            self._buttons_taken.clear()

    @property
    def pointer(self) -> Point:
        """The pointer in logical units."""
        x, y = self.host.input.pointer
        self._pointer_reads += 1
        return x / self.scale, y / self.scale

    @property
    def dragging(self) -> bool:
        """Whether a control is being held down. It is False for the last `drag`, which is the release."""
        return self._pressed is not None

    @property
    def pointer_over_panel(self) -> bool:
        """Or over a control. Cards, and tooltips' boxes, let the pointer through."""
        pointer = self.host.input.pointer
        if any(rect.collidepoint(pointer) for rect in self._solid):
            return True
        return bool((control := self._control_at(pointer)) and control.label)

    @property
    def text_field_in_focus(self) -> pygame.Rect | None:
        control = self.controls.get(self.focused or "")
        return control.rect if control and control.typing else None

    def focus(self, control_id: str) -> None:
        self.focused = control_id

    def control(
        self,
        box: Box,
        label: str,
        *,
        id: str | None = None,
        disabled: str | None = None,
        tooltip: Hint = None,
        key: str | None = None,
        focusable: bool = True,
        primary: bool = False,
        uses: Collection[int] = (),
        typing: bool = False,
    ) -> Response:
        """Makes a box answer input, without drawing it.

        `disabled` is the reason why, `key` the id of an action in `keys.ACTIONS`, and `uses` the key codes that the
        control takes while it has the focus. Enter presses the `primary` control when no other wants it.
        """
        name, copies = id or label, 1
        while name in self.controls:
            copies += 1
            name = f"{id or label}#{copies}"
        rect = self.pixels(box)
        self.controls[name] = Control(
            name, label, rect, rect.clip(self._clip), disabled or "", tooltip, key, focusable, primary, uses, typing,
            self._area,
        )  # fmt: skip
        if disabled or not self._interactive:
            return Response(name)
        response = self.delivery if self.delivery and self.delivery.id == name else Response(name)
        response.hovered = self._hovered == name and self._pressed in (None, name)
        response.focused = self.focused == name
        if self._pressed == name:
            response.drag = self.pointer
        return response

    def hint(self, box: Box, tooltip: Hint) -> None:
        """A tooltip over something that is not a control."""
        self.control(box, "", id="hint", tooltip=tooltip, focusable=False)

    def route(self, event: pygame.Event, navigation: bool) -> bool:
        """Whether the widgets take the event. If a control must hear of it, `delivery` is set for the next pass."""
        if event.type == pygame.MOUSEBUTTONDOWN:
            return self._press(event)
        if event.type == pygame.MOUSEBUTTONUP:
            return self._release(event)
        if event.type == pygame.MOUSEWHEEL:
            for area in reversed(self._areas):
                if area.rect.collidepoint(self.host.input.pointer):
                    area.move(-event.y * _WHEEL_STEP)
                    return True
            return self.pointer_over_panel
        if event.type == pygame.TEXTINPUT and (control := self.controls.get(self.focused or "")) and control.typing:
            self.delivery = Response(control.id, typed=event.text)
            return True
        return event.type == pygame.KEYDOWN and self._key(event, navigation)

    def _control_at(self, position: tuple[int, int]) -> Control | None:
        """The topmost control. One that only carries a tooltip never hides one that can be pressed."""
        under = [control for control in self.controls.values() if control.visible.collidepoint(position)]
        return max(reversed(under), key=lambda control: bool(control.label)) if under else None

    def _press(self, event: pygame.Event) -> bool:
        self.focus_visible = False
        self._buttons_taken.discard(event.button)
        if not self.pointer_over_panel:
            return False
        self._buttons_taken.add(event.button)
        control = self._control_at(event.pos)
        if control and event.button == pygame.BUTTON_LEFT:
            if control.focusable:
                self.focused = control.id
            self._pressed = control.id
            self.delivery = Response(control.id)
        elif control and event.button == pygame.BUTTON_RIGHT:
            self.delivery = Response(control.id, right_clicked=True)
        return True

    def _release(self, event: pygame.Event) -> bool:
        """A release goes where its press went, so that a drag across the map may end over a panel."""
        if event.button not in self._buttons_taken:
            return False
        self._buttons_taken.remove(event.button)
        if event.button == pygame.BUTTON_LEFT and self._pressed:
            control, self._pressed = self.controls.get(self._pressed), None
            if control and control.visible.collidepoint(event.pos):
                self._activate(control)
            if control and control.enabled:
                self.delivery = self.delivery or Response(control.id)
                self.delivery.drag = self.pointer
                self.delivery.double_clicked = self.delivery.clicked and self.host.input.double_click
        return True

    def _activate(self, control: Control) -> None:
        if control.disabled:
            self.host.sound.play("refusal")
            self.host.toast(control.disabled, theme.WARNING)
        elif control.label:
            self.host.sound.play("click")
            self.delivery = Response(control.id, clicked=True)

    def _key(self, event: pygame.Event, navigation: bool) -> bool:
        focused = self.controls.get(self.focused or "")
        if focused and not (navigation or self.focus_visible or focused.typing):
            focused = None
        if event.key == pygame.K_TAB and not event.mod & pygame.KMOD_ALT:
            self._step_focus(focused, -1 if event.mod & pygame.KMOD_SHIFT else 1)
            return True
        if (
            focused
            and focused.enabled
            and key_code(event) in focused.uses
            and not (event.key in ENTER and has_alt(event))
        ):
            self.focus_visible = True
            self.delivery = Response(focused.id, key=key_code(event))
            return True
        if event.key in _DIRECTIONS and navigation:
            self._move_focus(focused, _DIRECTIONS[event.key])
            return True
        if focused and focused.typing and event.key not in (pygame.K_ESCAPE, *ENTER) and not has_ctrl(event.mod):
            return True
        if event.key == pygame.K_ESCAPE and focused and not navigation:
            self.focused, self.focus_visible = None, False
            return True
        target = None if self.host.input.repeating else self._key_target(event, focused, navigation)
        if target:
            self._activate(target)
        return target is not None

    def _key_target(self, event: pygame.Event, focused: Control | None, navigation: bool) -> Control | None:
        if action := self.host.keys.action(event):
            bound = [control for control in self.controls.values() if control.key == action]
            if bound:
                return max(bound, key=lambda control: control.enabled)
        if has_alt(event):
            return None
        presses = event.key in ENTER or (event.key == pygame.K_SPACE and navigation)
        if presses and focused and self.focus_visible and not focused.uses:
            return focused
        if event.key in ENTER:
            return next((control for control in self.controls.values() if control.primary), None)
        return None

    def _step_focus(self, focused: Control | None, step: int) -> None:
        stops = [control for control in self.controls.values() if control.focusable]
        if focused in stops:
            self._show_focus(stops[(stops.index(focused) + step) % len(stops)])
        elif stops:
            self._show_focus(stops[0 if step > 0 else -1])

    def _move_focus(self, focused: Control | None, direction: tuple[int, int]) -> None:
        """Goes to the nearest control that way, favouring those in line and in the same scrolling area."""
        if not focused:
            self._step_focus(None, 1)
            return
        here, (across, down) = focused.rect, direction
        costs: list[tuple[bool, int, int, Control]] = []
        for control in self.controls.values():
            there = control.rect
            gap_across = max(there.left - here.right, here.left - there.right)
            gap_down = max(there.top - here.bottom, here.top - there.bottom)
            ahead = (there.centerx - here.centerx) * across + (there.centery - here.centery) * down
            gap, aside = (gap_across, gap_down) if across else (gap_down, gap_across)
            reachable = control.area is focused.area or control.visible
            if control.focusable and reachable and ahead > 0 and gap >= -2:
                leaves_area = bool(down and focused.area and control.area is not focused.area)
                costs.append((leaves_area, gap + 3 * max(0, aside + 1), len(costs), control))
        self._show_focus(min(costs)[-1] if costs else focused)

    def _show_focus(self, control: Control) -> None:
        self.focused, self.focus_visible = control.id, True
        if control.area:
            self._reveal(control.area, control.rect.inflate(0, round(16 * self.scale)))

    def _reveal(self, area: ScrollArea, rect: pygame.Rect) -> None:
        area.move((min(0, rect.top - area.rect.top) or max(0, rect.bottom - area.rect.bottom)) / self.scale)
