"""Names a key press as a chord, and a chord for the player, on any keyboard layout.

A chord is a lower-case key name with optional prefixes, such as `a`, `f5` or `ctrl+s`. Shift is never part of one,
because it queues orders. A key that a US keyboard has is named for what it types. Any other is named for the US key in
its place, so that no layout lacks a shortcut.
"""

from functools import cache
from string import ascii_lowercase

import pygame

# Keys that count as one, and punctuation that the settings file would misread.
_NAMES = {
    "=": "plus",
    "+": "plus",
    "keypad +": "plus",
    "-": "minus",
    "keypad -": "minus",
    "keypad enter": "return",
    ",": "comma",
    ";": "semicolon",
    "#": "hash",
    "'": "apostrophe",
    '"': "quote",
}
_SHOWN = {"plus": "+", "minus": "−", "return": "Enter", "escape": "Esc", "pageup": "PgUp", "pagedown": "PgDn"}
_SHOWN |= {"comma": ",", "semicolon": ";", "hash": "#", "apostrophe": "'", "quote": '"', "delete": "Del"}
_US_CHARACTERS = frozenset(map(ord, ascii_lowercase + "`-=+[]\\;',./"))
_PLACES = {
    pygame.KSCAN_MINUS: "-",
    pygame.KSCAN_EQUALS: "=",
    pygame.KSCAN_LEFTBRACKET: "[",
    pygame.KSCAN_RIGHTBRACKET: "]",
    pygame.KSCAN_BACKSLASH: "]",  # German, Spanish and Italian have + in the place above
    pygame.KSCAN_SEMICOLON: ";",
    pygame.KSCAN_APOSTROPHE: "'",
    pygame.KSCAN_GRAVE: "`",
    pygame.KSCAN_COMMA: ",",
    pygame.KSCAN_PERIOD: ".",
    pygame.KSCAN_SLASH: "/",
}
_LAST_LATIN_CODE = 0x24F
_LAST_CYRILLIC_CODE = 0x52F
_WINDOWS_ALT_GR = pygame.KMOD_LCTRL | pygame.KMOD_RALT


def control_group(event: pygame.Event) -> int | None:
    """The digit of a key in the number row. It goes by position, since French keyboards put symbols there."""
    if pygame.KSCAN_1 <= event.scancode <= pygame.KSCAN_0:
        return (event.scancode - pygame.KSCAN_1 + 1) % 10
    return None


def key_code(event: pygame.Event) -> int:
    """The event's key, or the US key that it stands for."""
    if (digit := control_group(event)) is not None:
        return ord(str(digit))
    if event.key > _LAST_LATIN_CODE and pygame.KSCAN_A <= event.scancode <= pygame.KSCAN_Z:
        return ord("a") + event.scancode - pygame.KSCAN_A  # Greek and Cyrillic layouts
    if event.key not in _US_CHARACTERS and event.scancode in _PLACES:
        return ord(_PLACES[event.scancode])
    return event.key


def key_names(event: pygame.Event) -> tuple[str, ...]:
    """The names that a key answers to. If there are two, the first is what it types, such as `ü`."""
    codes = (event.key, key_code(event)) if event.scancode in _PLACES else (key_code(event),)
    return tuple(map(_name, codes))


def key_name(event: pygame.Event) -> str:
    return _name(key_code(event))


def _name(code: int) -> str:
    name = pygame.key.name(code, use_compat=False).lower()
    return _NAMES.get(name, name)


def has_ctrl(modifiers: int) -> bool:
    """Ctrl, or Cmd on a Mac; not the Ctrl that Windows sends as half of AltGr."""
    if modifiers & _WINDOWS_ALT_GR == _WINDOWS_ALT_GR:
        modifiers &= ~pygame.KMOD_LCTRL
    return bool(modifiers & (pygame.KMOD_CTRL | pygame.KMOD_GUI))


def has_alt(event: pygame.Event) -> bool:
    """The right one may be AltGr, so it counts only with a key that types no character."""
    types = len(pygame.key.name(key_code(event), use_compat=False)) == 1
    return bool(event.mod & (pygame.KMOD_LALT if types else pygame.KMOD_ALT | pygame.KMOD_MODE))


def chords_of(event: pygame.Event) -> list[str]:
    return ["ctrl+" * has_ctrl(event.mod) + "alt+" * has_alt(event) + name for name in key_names(event)]


def chord_of(event: pygame.Event) -> str:
    return chords_of(event)[-1]


def is_modifier(event: pygame.Event) -> bool:
    return pygame.KSCAN_LCTRL <= event.scancode <= pygame.KSCAN_RGUI


def can_be_pressed(chord: str) -> bool:
    name = chord.removeprefix("ctrl+").removeprefix("alt+")
    try:
        return name in _NAMES.values() or _name(pygame.key.key_code(name)) == name
    except ValueError:
        return False


def chord_label(chord: str) -> str:
    """Shows punctuation as the key that gives it on the present layout."""
    *prefixes, name = chord.split("+")
    name = _stand_ins().get(name, name)
    return "+".join(_SHOWN.get(part, part if part == "ß" else part.title()) for part in (*prefixes, name))


def forget_layout() -> None:
    _stand_ins.cache_clear()


@cache
def _stand_ins() -> dict[str, str]:
    """For each piece of US punctuation that the layout has no key for, what the key in its place types."""
    # Indexing by key code is pygame's only way to ask which place has a character.
    place_of = pygame.key.ScancodeWrapper(range(len(pygame.key.get_pressed())))  # type: ignore[arg-type]
    typed = {int(place_of[code]): code for code in range(ord("!"), _LAST_CYRILLIC_CODE + 1) if place_of[code]}
    present = {_name(code) for place, code in typed.items() if not pygame.KSCAN_1 <= place <= pygame.KSCAN_0}
    stand_ins = {"[": "after p"} if pygame.KSCAN_LEFTBRACKET not in typed else {}  # French has a nameless accent there
    for place, character in _PLACES.items():
        if place in typed and typed[place] not in _US_CHARACTERS:
            stand_ins.setdefault(_name(ord(character)), chr(typed[place]))
    return {name: shown for name, shown in stand_ins.items() if name not in present}
