"""What a key can be set to, and what keys and entries are called."""

from typing import Any, NamedTuple

from game.content.fields import HUMAN
from game.content.vocabulary import vocabulary
from game.difficulty import find_preset
from game.documents.keywords import Keyword, Term
from game.documents.model import word_of
from game.editing.chart import Chart
from game.editing.forms import Key, kind_at
from game.editing.naming import NAMED_BY, ids_for
from game.editing.patches import entries_of, number_of, value_at
from game.editing.work import Address
from game.phrases import clock, counted
from game.rules.ruleset import Ruleset

OWNER_KEYS = ("player_id", "owner", "by_owner_id", "from", "to")
GROUND_TYPES = ("soil_fertile", "grass_dry", "forest_mud", "soil_rocky", "alpine_mix")
_LABELS = {
    "ai_setups": "Opponents and allies",
    "player_setup": "The player",
    "player_id": "Owner",
    "team_id": "Team",
    "max_troops_per_player": "Troop cap",
    "starting_resources": "Stock",
    "starting_units": "Groups",
    "starting_buildings": "Buildings",
    "composition": "Troops",
    "difficulty_scaling": "Presets scale it",
    "commander_messages": "Speeches",
    "world_props": "Props",
    "spawns": "Troops",
    "structures": "Buildings",
    "rules": "Rule changes",
    "map_path": "Map",
    "grid": "Size",
    "zone_id": "Zone",
    "color": "Colour",
    "behavior": "Standing order",
    "patrol_waypoints": "Patrol",
    "warning_seconds": "Warning",
    "grace_seconds": "Pause before it",
    "coord_system": "Coordinates",
}
_NOUNS = {"ai_setups": "Seat", "composition": "Role", "route": "Stop", "terrain": "Landform", "if": "If", "or": "Or"}
_NOUNS |= {"commander_messages": "Speech", "paint": "Row", "tiles": "Row", "patrol_waypoints": "Point"}


class Choice(NamedTuple):
    value: Any
    label: str


def label_of(key: str) -> str:
    words = key.replace("_", " ").strip()
    return _LABELS.get(key) or words[:1].upper() + words[1:]


def noun_of(key: str) -> str:
    """For one entry of the list with this key."""
    return _NOUNS.get(key) or label_of(key).removesuffix("s")


def name_of(rules: Ruleset, word: str) -> str:
    """Of a type's id, or of any other keyword."""
    kind = rules.troops.get(word) or rules.buildings.get(word) or rules.nations.get(word)
    return kind.name if kind else word.replace("_", " ").capitalize()


def owner_label(chart: Chart, owner: int) -> str:
    if owner <= 0:
        return "Neutral"
    return "The player" if owner == HUMAN and chart.work.mission else f"Seat {owner}"


def keyword_of(rules: Ruleset, key: Key) -> Keyword | None:
    words = key.kind.words
    return vocabulary(rules)[words.name] if isinstance(words, Term) else words


def choices_for(chart: Chart, key: Key) -> list[Choice] | None:
    """None if it is typed rather than picked."""
    if key.kind.shape == "number" and (key.name in OWNER_KEYS or (key.name == "owner_id" and key.default is None)):
        seats = chart.seats
        spare = [] if chart.work.mission else [max(seats, default=0) + 1]
        return [Choice(owner, owner_label(chart, owner)) for owner in (*seats, *spare, 0)]
    if key.kind.shape == "text" and key.name in NAMED_BY:
        return [Choice(name, name) for name in ids_for(chart.work, key.name)]
    if keyword := keyword_of(chart.rules, key):
        is_dial = key.name == "difficulty"
        return [
            Choice(word, preset.name if is_dial and (preset := find_preset(word)) else name_of(chart.rules, word))
            for word in dict.fromkeys(keyword.canonical.values())
            if word
        ]
    return [Choice(word, name_of(chart.rules, word)) for word in GROUND_TYPES] if key.name == "ground_type" else None


def chosen_among(chart: Chart, key: Key, choices: list[Choice], written: Any) -> int | None:
    word = word_of(written) or ""
    if key.kind.shape == "number":
        value: Any = HUMAN if word == "player" else number_of(written)
        return next((index for index, choice in enumerate(choices) if choice.value == value), None)
    keyword = keyword_of(chart.rules, key)
    word = keyword.canonical.get(word, word) if keyword else word
    return next((index for index, choice in enumerate(choices) if word_of(choice.value) == word), None)


def title_of(chart: Chart, address: Address) -> str:
    """Short enough for a tag on the map."""
    if not address.path:
        return address.file.capitalize()
    if isinstance(step := address.path[-1], str):
        return label_of(step)
    raw = chart.work.at(address)
    if address.key == "ai_setups":
        return owner_label(chart, step + HUMAN + 1)
    if isinstance(raw, str | int | float):
        return str(raw)
    if (word := word_of(value_at(raw, ("type",)))) and (key := kind_at(chart.work, address).keys(raw).get("type")):
        keyword = keyword_of(chart.rules, key)
        return name_of(chart.rules, keyword.canonical.get(word, word) if keyword else word)
    if (
        address.key in ("regions", "events", "undead_zones", "route")
        and isinstance(name := value_at(raw, ("id",)), str)
        and name
    ):
        return name
    return f"{noun_of(address.key)} {step + 1}"


def detail_of(chart: Chart, address: Address) -> str:
    """A few words that tell an entry from its neighbours."""
    raw = chart.work.at(address)
    if isinstance(raw, list) and kind_at(chart.work, address).shape == "list":
        return str(len(raw))
    parts = [
        text
        for key in ("label", "title", "name", "text", "description")
        if isinstance(text := value_at(raw, (key,)), str) and text
    ][:1]
    if address.key == "ai_setups":
        parts = [name_of(chart.rules, word_of(value_at(raw, ("nation",))) or "")]
        parts += [counted(len(waves), "wave")] if (waves := entries_of(value_at(raw, ("waves",)))) else []
    elif word := word_of(value_at(raw, ("trigger", "type"))):
        parts.insert(0, word.replace("_", " "))
    parts += [
        clock(max(time, 0)) for key in ("timing", "time") if (time := number_of(value_at(raw, (key,)))) is not None
    ]
    if squads := sum(
        number_of(value_at(role, ("count",))) or 1 for role in entries_of(value_at(raw, ("composition",)))
    ):
        parts.append(f"{squads:g} squads")
    if (count := number_of(value_at(raw, ("count",)))) is not None:
        parts.append(f"×{count:g}")
    if isinstance(address.path[-1], str) and isinstance(raw, dict) and not any(parts):
        parts = [
            name_of(chart.rules, word) for key in ("type", "nation", "ground_type") if (word := word_of(raw.get(key)))
        ]
        parts = parts or [
            f"{key} {value:g}" for key, value in raw.items() if type(value) in (int, float) and abs(value) < 1e9
        ]
    if not any(parts) and (figure := chart.figure(address)):
        parts = ["{:.0f}, {:.0f}".format(*figure.centre)]
    return ", ".join(filter(None, parts))
