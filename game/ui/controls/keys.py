"""Every rebindable action, and the chords (see `keyboard.py`) that trigger them."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import zip_longest

import pygame

from game.ui.controls.keyboard import can_be_pressed, chord_label, chords_of

Bindings = dict[str, tuple[str, ...]]

KEYS_PER_ACTION = 2


@dataclass(frozen=True)
class Action:
    id: str
    label: str
    group: str
    defaults: tuple[str, ...]


def _group(name: str, *rows: tuple[str, ...]) -> tuple[Action, ...]:
    return tuple(Action(row[0], row[1], name, row[2:]) for row in rows)


_SLOT_KEYS = (*"qwertzxcvd", "alt+q", "alt+w", "alt+e")
ARMY_SLOTS = ("Hold the line", "Defend", "Pursue", "Commander's ability", "Refill")
"""What the first slots do while troops are selected. Every letter is taken, and these lie under the left hand."""
_SLOTS = _group(
    "Recruit and build slots",
    *(
        (f"slot_{number}", f"Slot {number}" + f": {use}" * bool(use), key)
        for number, (key, use) in enumerate(zip_longest(_SLOT_KEYS, ARMY_SLOTS), start=1)
    ),
)
SLOT_ACTIONS = tuple(action.id for action in _SLOTS)

ACTIONS = (
    *_group(
        "Orders",
        ("move", "Move", "m"),
        ("attack_move", "Attack-move", "a"),
        ("stop", "Stop", "s"),
        ("hold", "Hold position", "h"),
        ("guard", "Guard", "g"),
        ("patrol", "Patrol", "p"),
        ("build_menu", "Build menu", "b"),
        ("repair", "Repair", "f"),
        ("gather", "Gather", "j"),
        ("rally", "Set rally point", "y"),
        ("trade", "Trade", "u"),
        ("demolish", "Demolish", "delete", "ctrl+d"),
    ),
    *_group(
        "Selection",
        ("select_army", "Select the army", "ctrl+a", "f2"),
        ("select_commander", "Select the commander", "k"),
        ("select_barracks", "Next barracks", "ctrl+b"),
        ("idle_builder", "Next idle builder", "i", "."),
    ),
    *_group(
        "Camera",
        ("camera_left", "Scroll left", "left"),
        ("camera_right", "Scroll right", "right"),
        ("camera_up", "Scroll up", "up"),
        ("camera_down", "Scroll down", "down"),
        ("zoom_in", "Zoom in", "]", "pageup"),
        ("zoom_out", "Zoom out", "[", "pagedown"),
        ("camp", "Go to camp", "home", "backspace"),
        ("last_alert", "Go to the last alert", "l"),
        ("follow", "Follow the action", "ctrl+f"),
        ("cycle_seat", "View the next seat", "ctrl+e"),
    ),
    *_group(
        "Match",
        ("pause", "Pause", "space"),
        ("faster", "Faster", "plus"),
        ("slower", "Slower", "minus"),
        ("objectives", "Objectives", "o"),
        ("quick_save", "Quick save", "f5", "ctrl+s"),
        ("quick_load", "Quick load", "f9", "ctrl+l"),
        ("help", "List the keys", "f1", "ctrl+k"),
        ("full_screen", "Full screen", "f11", "alt+return"),
    ),
    *_group(
        "Playtest",
        ("playtest", "Playtest overlay", "f3", "ctrl+p"),
        ("stand_in", "Hand your seat to the stand-in", "ctrl+t"),
        ("next_wave", "Skip to the next wave", "ctrl+n"),
        ("note", "Pin a note", "n"),
    ),
    *_group(
        "Replay",
        ("rewind", "Back ten seconds", "ctrl+comma"),
        ("skip_ahead", "On ten seconds", "ctrl+."),
    ),
    *_SLOTS,
)
ACTION_IDS = tuple(action.id for action in ACTIONS)

FIXED_CONTROLS = (
    ("Select; add to the selection", "Click or drag; with Shift"),
    ("Select all troops or buildings of a type", "Double-click"),
    ("Give the obvious order; queue it", "Right-click; with Shift"),
    ("Lay a line, facing up if drawn rightwards", "Right-drag"),
    ("Set a control group", "Ctrl+1 to Ctrl+0"),
    ("Recall a group; centre on it", "1 to 0; twice"),
    ("Zoom about the pointer", "Wheel or two fingers"),
    ("Drag the map", "Middle button, or Alt+drag"),
    ("Step through the buttons; press one", "Tab; Enter"),
    ("Cancel, or open the menu", "Esc"),
)


def reserved_for(chord: str) -> str:
    """What a chord that cannot be bound is kept for; empty if it is free to bind."""
    key = chord.rpartition("+")[2]
    if len(key) == 1 and key.isdigit():
        return "control groups"
    return "the menus" if key in ("escape", "tab") or chord == "return" else ""


def binding_complaints(rebound: Mapping[str, tuple[str, ...]]) -> list[str]:
    """A message for each action to which the settings file gives a key that will not work."""
    complaints = []
    for action in ACTION_IDS:
        for slot, chord in enumerate(rebound.get(action, ())):
            if purpose := reserved_for(chord):
                fault = f"is kept for {purpose}"
            elif not can_be_pressed(chord):
                fault = "is not a key. Write it like q, f5, comma or ctrl+alt+return"
            elif slot >= KEYS_PER_ACTION:
                fault = f"is one too many. An action takes {KEYS_PER_ACTION} keys"
            else:
                continue
            complaints.append(f"In the settings, {action} has “{chord[:60]}”, which {fault}.")
            break
    return complaints


class Keymap:
    """The default keys with the player's changes laid over them."""

    def __init__(self, rebound: Mapping[str, tuple[str, ...]]) -> None:
        self._rebound = dict(rebound)
        chosen = {
            action.id: tuple(chord for chord in rebound[action.id] if not reserved_for(chord))[:KEYS_PER_ACTION]
            for action in ACTIONS
            if action.id in rebound
        }
        self._owners = {chord: action for action in ACTIONS if action.id not in chosen for chord in action.defaults}
        self._owners |= {chord: action for action in ACTIONS for chord in chosen.get(action.id, ())}
        self._chords = {
            action.id: tuple(chord for chord in chosen.get(action.id, action.defaults) if self._owners[chord] is action)
            for action in ACTIONS
        }

    def action(self, event: pygame.Event) -> str | None:
        """The id of the action that this event triggers, if it is a bound key going down."""
        chords = chords_of(event) if event.type == pygame.KEYDOWN else []
        return next((self._owners[chord].id for chord in chords if chord in self._owners), None)

    def owner(self, chord: str) -> Action | None:
        return self._owners.get(chord)

    def chords(self, action: str) -> tuple[str, ...]:
        return self._chords[action]

    def label(self, action: str) -> str:
        """The action's first key, for a badge. Empty if it has none."""
        return next(map(chord_label, self._chords[action]), "")

    def labels(self, action: str) -> str:
        """All the action's keys, as in `F5 or Ctrl+S`."""
        return " or ".join(map(chord_label, self._chords[action]))

    def with_binding(self, action: str, slot: int, chord: str | None) -> Bindings:
        """The `keys` setting after putting `chord` (None clears) in a slot, and taking it from any other action."""
        chords = list(self._chords[action])
        chords[slot : slot + 1] = [chord] if chord else []
        bindings = self._rebound | {action: tuple(dict.fromkeys(chords))}
        if chord and (previous := self.owner(chord)) and previous.id != action:
            bindings[previous.id] = tuple(other for other in self._chords[previous.id] if other != chord)
        return bindings
