"""Makes a kit from scenarios, leaving behind whatever names the designer's machine or was a note to themselves."""

import json
import re
from collections.abc import Sequence
from typing import Any

from game.content.launch import Launch
from game.content.maps import MapFile
from game.content.missions import MissionFile
from game.content.scenario import Scenario, Source
from game.difficulty import NORMAL, Preset
from game.documents.errors import printable, refusal
from game.documents.model import Model
from game.documents.reading import Document, parse_document
from game.documents.spelling import respelled
from game.forces.plan import plan_forces
from game.kits.kit import LONGEST_TITLE, Kit, Packed
from game.version import SIMULATION_VERSION, __version__

UNTITLED = "A playtest"
_LONGEST_NAME = 80
_NOTE = re.compile(r"[_$#/;].*|(comments?|notes?|author)\d*|.*_(comment|note)", re.IGNORECASE)


def make_kit(scenarios: Sequence[Scenario], presets: Sequence[Preset]) -> Kit:
    """Raises `ContentError` for a scenario that cannot be played on those presets."""
    for scenario in scenarios:
        if reason := plan_forces(scenario, Launch.of(scenario)).unplayable:
            raise refusal(scenario.sources[0].path, reason)
        if scenario.tutorial and list(presets) != [NORMAL]:
            cause = "is a tutorial, which is always played on Normal; pack it with --presets normal"
            raise refusal(scenario.sources[0].path, cause)
    titles = {scenario.title[:LONGEST_TITLE] for scenario in scenarios}
    packed = tuple(map(_packed, scenarios, _names(scenarios)))
    title = titles.pop() if len(titles) == 1 else UNTITLED
    return Kit(title, packed, tuple(presets), SIMULATION_VERSION, __version__).checked()


def _names(scenarios: Sequence[Scenario]) -> list[str]:
    """Two versions of a mission often share an id, and then their files' names tell them apart; or else numbers."""
    ids = [scenario.id[:_LONGEST_NAME] for scenario in scenarios]
    stems = [printable(scenario.sources[0].path.stem)[:_LONGEST_NAME] for scenario in scenarios]
    by_file = [name if ids.count(name) == 1 else stem for name, stem in zip(ids, stems, strict=True)]
    if len(set(by_file)) == len(scenarios):
        return by_file
    return [f"{name}-{number}" for number, name in enumerate(by_file, 1)]


def _packed(scenario: Scenario, name: str) -> Packed:
    rules = json.dumps(_without_notes(json.loads(scenario.rules.text)))
    its_map = _as_read(scenario.sources[-1], MapFile)
    if not scenario.mission:
        return Packed(name, json.dumps(its_map), None, rules)
    mission = _as_read(scenario.sources[0], MissionFile) | {"map_path": "map.json"}
    return Packed(name, json.dumps(mission), json.dumps(its_map), rules)


def _as_read(source: Source, model: type[Model]) -> Document:
    """The keys that the game reads, but for `rules`, which a kit holds whole."""
    document = respelled(model, parse_document(source.text, "")[0])
    return {
        key: _without_notes(value) for key, value in document.items() if key in model.model_fields.keys() - {"rules"}
    }


def _without_notes(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _without_notes(inner) for key, inner in value.items() if not _NOTE.fullmatch(key)}
    return list(map(_without_notes, value)) if isinstance(value, list) else value
