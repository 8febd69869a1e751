"""docs/writing-content.md is held to the code."""

import re
from pathlib import Path
from typing import get_args

import pytest

from game.content import fields, limits, maps
from game.content.actions import ACTIONS
from game.content.campaigns import CampaignFile, load_campaign
from game.content.missions import MissionFile
from game.content.scenario import load_scenario
from game.content.triggers import TRIGGERS
from game.documents import reading, validation
from game.documents.errors import ContentError
from game.terrain.grid import gait_of, to_units
from game.terrain.regions import Atlas
from tests.support.grids import US, built_up_grid

DOCS = Path(__file__).parents[2] / "docs"
GUIDE = (DOCS / "writing-content.md").read_text(encoding="utf-8")


@pytest.fixture
def examples(tmp_path):
    for name, text in re.findall(r"^`(\w+/\w+\.json)`.*\n\n```json\n([^`]+)```", GUIDE, re.MULTILINE):
        (tmp_path / name).parent.mkdir()
        (tmp_path / name).write_text(text, encoding="utf-8")
    return tmp_path


def test_the_examples_load_and_the_waves_can_reach_the_player(examples):
    campaign = load_campaign(examples / "campaigns" / "mill_war.json")
    scenario = campaign.load_mission(campaign.chapters[0])
    assert campaign.warnings == scenario.warnings == ()
    assert load_scenario(examples / "maps" / "mill_stream.json").seats == scenario.seats == (1, 2)
    grid, waves = built_up_grid(scenario), scenario.mission.ai_setups[0].waves
    assert len(waves) == 2
    for wave in waves:
        entry = grid.tile_at(to_units(wave.entry_point.x), to_units(wave.entry_point.z))
        assert Atlas(grid).can_reach(gait_of(US, True), entry, to_units(8), to_units(24), within=3)


def test_the_example_error_is_a_real_one(examples):
    path = examples / "maps" / "mill_stream.json"
    path.write_text(path.read_text().replace("spearman", "spearmen", 1))
    with pytest.raises(ContentError) as caught:
        load_scenario(path)
    assert str(caught.value).replace(str(path), "maps/mill_stream.json") in GUIDE


def keys_in(annotation):
    if isinstance(annotation, type) and issubclass(annotation, fields.Model):
        for key, field in annotation.model_fields.items():
            yield from (key, *keys_in(field.annotation))
    for inner in get_args(annotation):
        yield from keys_in(inner)


def test_every_key_is_described():
    linked = set(re.findall(r"\]\(([\w-]+\.md)", GUIDE))
    pages = GUIDE + "".join((DOCS / name).read_text(encoding="utf-8") for name in linked)
    written = set(re.findall(r"\w+", " ".join(re.findall(r"`([^`\n]+)`", pages))))
    assert set(keys_in(maps.MapFile | MissionFile | CampaignFile)) - written == set()
    assert {key for part in (TRIGGERS | ACTIONS).values() for key in keys_in(part)} - written == set()


def test_every_named_limit_is_listed():
    listed = re.findall(r"\d[\d,]*\d", GUIDE.partition("## Limits")[2])
    named = [fields.MOST_TROOPS, fields.LONGEST_PATH, maps.MOST_SIDE, maps.MOST_SEATS, maps.MOST_FEATURES]
    named += [limits.MOST_BUILDINGS, limits.MOST_STROKES, limits.MOST_PAINTED_TILES]
    named += [reading.MOST_BYTES >> 20, reading.MOST_VALUES, validation.MOST_ENTRIES]
    assert [limit for limit in named if f"{limit:,}" not in listed] == []
