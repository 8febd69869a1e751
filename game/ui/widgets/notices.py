"""What floats over a screen: tooltips and toasts."""

from dataclasses import dataclass

from game.content.colours import Colour
from game.ui import theme
from game.ui.widgets.box import Box
from game.ui.widgets.canvas import Canvas
from game.ui.widgets.cards import Cards
from game.ui.widgets.records import Tooltip

_TOOLTIP_WIDTH = 310
_TOAST_WIDTH = 560
_PADDING = 11
_ROW = 24
_LINE = theme.SMALL._replace(colour=theme.mix(theme.MUTED, theme.PARCHMENT, 0.6))


@dataclass(frozen=True)
class Toast:
    text: str
    colour: Colour
    expires: float


def draw_toasts(canvas: Cards, toasts: list[Toast], top: float) -> None:
    column = canvas.bounds
    column.cut_top(top)
    for toast in toasts:
        width = min(canvas.text_width(toast.text), _TOAST_WIDTH)
        height = min(canvas.text_height(toast.text, width), 5 * theme.BODY.line_height)
        box = column.cut_top(height + 18, gap=6).centred(width + 44)
        with canvas.card(box, theme.POPUP._replace(border=theme.mix(toast.colour, theme.INK, 0.3))):
            canvas.shape(Box(box.x + 11, box.y + 10, 4, box.height - 20), theme.flat(toast.colour))
            canvas.paragraph(Box(box.x + 26, box.y + 9, width, height), toast.text)


def draw_tooltip(canvas: Canvas, anchor: Box, tooltip: Tooltip, keys: str, disabled: str) -> None:
    """Under the anchor, or over it in the lower half of the window."""
    blocks = [(line, _LINE) for line in tooltip.lines]
    if disabled:
        blocks.append((disabled, theme.SMALL_STRONG._replace(colour=theme.WARNING)))
    key_width = canvas.text_width(keys, theme.CAPTION) + 22 if keys else 0
    costs = {name: amount for name, amount in tooltip.cost.items() if amount}
    cost_widths = [canvas.text_width(str(amount), theme.SMALL_STRONG) + 32 for amount in costs.values()]
    wanted = max(canvas.text_width(text, style) for text, style in [("", _LINE), *blocks])
    wanted = max(wanted, canvas.text_width(tooltip.title, theme.STRONG) + key_width)
    width = max(min(wanted, _TOOLTIP_WIDTH), sum(cost_widths))
    title_height = max(canvas.text_height(tooltip.title, width - key_width, theme.STRONG), _ROW * bool(keys))
    height = title_height + _ROW * bool(costs) + sum(canvas.text_height(text, width, style) for text, style in blocks)

    box = _placed(canvas.bounds.inset(6), anchor, width + 2 * _PADDING, height + 2 * _PADDING - 6)
    canvas.shape(box, theme.POPUP)
    inside = Box(box.x + _PADDING, box.y + _PADDING - 3, width, height)
    title = inside.cut_top(title_height)
    canvas.paragraph(Box(title.x, title.y, width - key_width, title.height), tooltip.title, theme.STRONG, theme.GOLD)
    if keys:
        canvas.key_badge(title.cut_top(theme.STRONG.line_height), keys)
    row = inside.cut_top(_ROW * bool(costs))
    for (name, amount), cell_width in zip(costs.items(), cost_widths, strict=True):
        cell = row.cut_left(cell_width)
        canvas.icon(cell.cut_left(18, gap=4), name)
        canvas.text(cell, str(amount), theme.SMALL_STRONG, theme.BAD if name in tooltip.lacking else None)
    for text, style in blocks:
        inside.cut_top(canvas.paragraph(inside, text, style))


def _placed(window: Box, anchor: Box, width: float, height: float) -> Box:
    top = anchor.bottom + 8 if anchor.centre[1] < window.centre[1] else anchor.y - 8 - height
    left = anchor.centre[0] - width / 2
    return Box(
        max(min(left, window.right - width), window.x), max(min(top, window.bottom - height), window.y), width, height
    )
