"""How presets are shown and chosen: the four cards, the roster's chip and the badge."""

from collections.abc import Collection

from game.content.colours import Colour
from game.difficulty import PRESETS, Preset, effect_label
from game.ui import theme
from game.ui.widgets import Box, Response, Tooltip, Ui
from game.ui.widgets.interaction import SIDEWAYS

CARDS_HEIGHT = 136
"""The least height for the cards. From RICH_CARDS_HEIGHT, and 700 wide, they are drawn larger."""
RICH_CARDS_HEIGHT = 168

_COLOURS: tuple[Colour, ...] = ((128, 198, 130), (146, 182, 224), (242, 168, 72), (240, 100, 84))
_MISSIONS_ONLY = "(missions only)"
_ICON_ROOM = 24


def preset_colour(preset: Preset) -> Colour:
    return _COLOURS[preset.rank]


def preset_icon(preset: Preset) -> str:
    return "settings" if preset.is_trial else f"preset_{preset.id}"


def preset_effects(preset: Preset) -> list[tuple[str, str]]:
    return [
        ("Resources", effect_label(preset.resources)),
        ("Starting troops", effect_label(preset.troops)),
        ("Reinforcements", effect_label(preset.waves)),
    ]


def preset_tooltip(preset: Preset, *, roster: bool = False) -> Tooltip:
    lines = [f"{name} {effect}" for name, effect in preset_effects(preset)]
    if roster:
        lines[-1] += f" {_MISSIONS_ONLY}"
    return Tooltip(preset.name, [*lines, "Opponents get more or less material, never better wits or weapons."])


def preset_selector(ui: Ui, box: Box, chosen: Preset | None, *, roster: bool = False) -> Preset | None:
    """The four cards, at least 560 by CARDS_HEIGHT. Returns the preset just picked, or None.

    `chosen` may be None, as on a roster with mixed seats. A card's control is labelled with the preset's name.
    """
    strip = ui.control(box, "Difficulty presets", uses=SIDEWAYS)
    picked = None
    if strip.key:
        rank = chosen.rank + SIDEWAYS[strip.key] if chosen else 0
        picked = PRESETS[min(max(rank, 0), len(PRESETS) - 1)]
    rich = box.width >= 700 and box.height >= RICH_CARDS_HEIGHT
    for preset, card in zip(PRESETS, box.columns(len(PRESETS), gap=8 if rich else 5), strict=True):
        response = ui.control(card, preset.name, id=f"preset/{preset.id}", focusable=False)
        if response.clicked:
            picked = preset
            ui.focus(strip.id)
        inside = _card_face(ui, card, preset, response, preset is (picked or chosen), rich)
        _card_heading(ui, inside, preset, rich)
        _card_effects(ui, inside, preset, rich, roster)
    return picked


def preset_toggles(ui: Ui, box: Box, chosen: Collection[Preset], *, roster: bool = False) -> Preset | None:
    """The four cards, of which several may be chosen, at least 700 by RICH_CARDS_HEIGHT. Returns one just pressed."""
    pressed = None
    for preset, card in zip(PRESETS, box.columns(len(PRESETS), gap=8), strict=True):
        response = ui.control(card, preset.name, id=f"preset/{preset.id}")
        pressed = preset if response.clicked else pressed
        inside = _card_face(ui, card, preset, response, preset in chosen, rich=True)
        _card_heading(ui, inside, preset, rich=True)
        _card_effects(ui, inside, preset, rich=True, roster=roster)
    return pressed


def _card_face(ui: Ui, card: Box, preset: Preset, response: Response, selected: bool, rich: bool) -> Box:
    colour = preset_colour(preset)
    if selected:
        skin = theme.tinted(colour, 9, 0.3)._replace(border_width=2, shadow=7, shadow_colour=colour)
    else:
        skin = theme.tinted(colour, 9, 0.08)._replace(border=theme.mix(theme.LINE, colour, 0.12), shadow=4)
    ui.face(card, skin, response)
    if selected:
        mark = Box(card.right - 23, card.y + 7, 16, 16)
        ui.shape(mark, theme.flat(colour, 99))
        ui.icon(mark.inset(2.5), "check", theme.INK)
    return card.inset(11, 10) if rich else card.inset(7, 7)


def _card_text(rich: bool) -> theme.TextStyle:
    return theme.TextStyle("sans", 14 if rich else 12, theme.mix(theme.MUTED, theme.PARCHMENT, 0.4))


def _card_heading(ui: Ui, inside: Box, preset: Preset, rich: bool) -> None:
    colour = preset_colour(preset)
    heading = inside.cut_top(42 if rich else 28)
    ui.icon(heading.cut_left(heading.height, gap=8 if rich else 4), preset_icon(preset), colour)
    ui.text(heading, preset.name, theme.HEADING if rich else theme.SUBHEADING, colour)
    ui.text(inside.cut_top(24 if rich else 19), preset.quip, _card_text(rich), theme.mix(colour, theme.PARCHMENT, 0.6))
    ui.rule(inside.cut_top(7), theme.mix(theme.LINE, colour, 0.2))


def _card_effects(ui: Ui, inside: Box, preset: Preset, rich: bool, roster: bool) -> None:
    effect_style = theme.STRONG._replace(size=15 if rich else 12)
    note_height = 13 if roster else 0
    row_height = min((inside.height - note_height) / 3, 25)
    for name, effect in preset_effects(preset):
        row = inside.cut_top(row_height)
        row.cut_right(ui.text(row, effect, effect_style, align="right"))
        ui.text(row, name, _card_text(rich))
    if roster:
        ui.text(inside.cut_top(note_height).moved(0, -2), _MISSIONS_ONLY, theme.SMALL._replace(size=12))


def difficulty_chip(ui: Ui, box: Box, preset: Preset, label: str = "Difficulty") -> Preset:
    """A seat's preset, at least 92 by 26. A click takes the next, and Brutal wraps round to Easy."""
    options = [preset if option is preset.nearest else option for option in PRESETS]  # so a trial stays until a click
    names = [option.name for option in options]
    tooltip = preset_tooltip(preset, roster=True)
    colour, icon = preset_colour(preset), None if preset.is_trial else preset_icon(preset)
    return options[ui.chip(box, label, names, preset.rank, colour=colour, icon=icon, tooltip=tooltip)]


def preset_badge(ui: Ui, box: Box, preset: Preset) -> None:
    """The preset in play, read-only; at least 84 by 22."""
    colour = preset_colour(preset)
    ui.shape(box, theme.tinted(colour, 4, 0.18)._replace(border=theme.mix(colour, theme.INK, 0.5)))
    preset_label(ui, box.inset(4, 0), preset)
    ui.hint(box, preset_tooltip(preset))


def preset_label(ui: Ui, box: Box, preset: Preset) -> None:
    """A trial's name is its figures, so the icon gives way to them."""
    crowded = preset.is_trial and ui.text_width(preset.name, theme.SMALL_STRONG) + _ICON_ROOM > box.width
    ui.labelled(box, preset.name, None if crowded else preset_icon(preset), theme.SMALL_STRONG, preset_colour(preset))
