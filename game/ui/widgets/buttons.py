"""Things to press."""

from collections.abc import Sequence

import pygame

from game.content.colours import Colour
from game.ui import theme
from game.ui.theme import Skin, TextStyle
from game.ui.widgets.box import Box
from game.ui.widgets.cards import Cards
from game.ui.widgets.interaction import SIDEWAYS
from game.ui.widgets.records import Hint, Response


class Buttons(Cards):
    def face(self, box: Box, skin: Skin, response: Response, disabled: str | None = None) -> None:
        """Draws a control's skin as it looks hovered, pressed or disabled."""
        if disabled:
            skin = theme.DISABLED._replace(radius=skin.radius)
        elif response.hovered:
            skin = skin.sunk() if response.drag else skin.lit()
        self.shape(box, skin)

    def labelled(self, box: Box, label: str, icon: str | None, style: TextStyle, colour: Colour) -> None:
        """A label, with any icon before it, centred together."""
        if icon:
            size = min(box.height - 6, style.size + 4)
            box = box.centred(min(box.width, size + 6 + self.text_width(label, style)))
            self.icon(box.cut_left(size, gap=6), icon, colour)
        self.text(box, label, style, colour, "centre")

    def button(
        self,
        box: Box,
        label: str,
        *,
        primary: bool = False,
        danger: bool = False,
        selected: bool = False,
        icon: str | None = None,
        disabled: str | None = None,
        tooltip: Hint = None,
        key: str | None = None,
        id: str | None = None,
    ) -> bool:
        response = self.control(box, label, id=id, disabled=disabled, tooltip=tooltip, key=key, primary=primary)
        skin = theme.PRIMARY if primary else theme.DANGER if danger else theme.SELECTED if selected else theme.BUTTON
        self.face(box, skin, response, disabled)
        inside = box.inset(8, 0)
        style = theme.STRONG if box.height >= 34 else theme.SMALL_STRONG
        badge = self.host.keys.label(key) if key else ""
        if badge and self.text_width(label + badge, style) + (44 if icon else 18) <= inside.width:
            self.key_badge(inside, badge)
        colour = theme.FAINT if disabled else theme.INK if primary else theme.PARCHMENT
        self.labelled(inside, label, icon, style, colour)
        return response.clicked

    def icon_button(
        self,
        box: Box,
        icon: str,
        label: str,
        *,
        selected: bool = False,
        disabled: str | None = None,
        tooltip: Hint = None,
        key: str | None = None,
        id: str | None = None,
    ) -> bool:
        """The label and key show in the tooltip."""
        response = self.control(box, label, id=id, disabled=disabled, tooltip=tooltip or label, key=key)
        self.face(box, theme.SELECTED if selected else theme.BUTTON, response, disabled)
        colour = theme.FAINT if disabled else theme.GOLD if selected else theme.PARCHMENT
        self.icon(box.inset(min(box.width, box.height) * 0.2), icon, colour)
        return response.clicked

    def command_button(
        self,
        box: Box,
        picture: str | pygame.Surface,
        label: str,
        *,
        caption: str = "",
        corner: str = "",
        progress: float | None = None,
        colour: Colour = theme.PARCHMENT,
        selected: bool = False,
        disabled: str | None = None,
        tooltip: Hint = None,
        key: str | None = None,
        id: str | None = None,
    ) -> bool:
        """A picture with its key top right, `corner` (a count) top left, and a caption or a bar beneath."""
        response = self.control(box, label, id=id, disabled=disabled, tooltip=tooltip or label, key=key)
        self.face(box, theme.SELECTED if selected else theme.BUTTON, response, disabled)
        inside = box.inset(3)
        if progress is not None:
            self.progress(inside.cut_bottom(5, gap=1), progress, theme.GOOD)
        if caption:
            shade = theme.FAINT if disabled else theme.PARCHMENT
            self.text(inside.cut_bottom(15).inset(-2, 0), caption, theme.CAPTION, shade, "centre")
        if isinstance(picture, str):
            self.icon(inside.inset(2), picture, colour, dimmed=bool(disabled))
        elif self.painting:
            self.image(inside, self.painter.faded(picture) if disabled else picture)
        top = box.inset(2).cut_top(17)
        badge = self.host.keys.label(key) if key else ""
        if badge and self.text_width(badge, theme.CAPTION) + 8 <= top.width:
            self.key_badge(top, badge)
        if corner:
            self.text(top.moved(3, 0), corner, theme.SMALL_STRONG)
        return response.clicked

    def chip(
        self,
        box: Box,
        label: str,
        options: Sequence[str],
        index: int,
        *,
        colour: Colour | None = None,
        icon: str | None = None,
        disabled: str | None = None,
        tooltip: Hint = None,
        id: str | None = None,
    ) -> int:
        """Shows one option. A click takes the next and a right-click the one before, wrapping round."""
        response = self.control(box, label, id=id, disabled=disabled, tooltip=tooltip)
        skin = theme.tinted(colour, box.height / 2) if colour else theme.BUTTON._replace(radius=box.height / 2)
        self.face(box, skin, response, disabled)
        shade = theme.FAINT if disabled else theme.mix(colour or theme.PARCHMENT, theme.PARCHMENT, 0.35)
        self.labelled(box.inset(6, 0), options[index], icon, theme.SMALL_STRONG, shade)
        return (index + response.clicked - response.right_clicked) % len(options)

    def tabs(self, box: Box, labels: Sequence[str], index: int, *, id: str = "tabs") -> int:
        """One stop for Tab; the left and right arrows change the page."""
        strip = self.control(box, id, uses=SIDEWAYS)
        index = min(max(index + SIDEWAYS.get(strip.key or 0, 0), 0), len(labels) - 1)
        self.shape(box, theme.WELL._replace(radius=8))
        for number, cell in enumerate(box.inset(3).columns(len(labels), gap=3)):
            response = self.control(cell, labels[number], focusable=False)
            if response.clicked:
                index = number
                self.focus(strip.id)
            if number == index or response.hovered:
                self.shape(cell, theme.SELECTED if number == index else theme.ROW)
            shade = theme.PARCHMENT if number == index else theme.MUTED
            self.text(cell.inset(4, 0), labels[number], theme.STRONG, shade, "centre")
        return index
