"""Finding files: a mission's map, a campaign's missions, and everything there is to play."""

import re

import pytest

from game.content import library, scenario
from game.content.campaigns import load_campaign
from game.content.library import scan_library
from game.content.scenario import load_scenario
from game.documents.errors import ContentError
from tests.support.files import write_campaign, write_json, write_map, write_mission


@pytest.fixture(autouse=True)
def bundled(tmp_path, monkeypatch):
    root = tmp_path.resolve() / "install"
    write_map(root, stem="ford", name="bundled")
    for module in (library, scenario):
        monkeypatch.setattr(module, "bundled_root", lambda: root)
    return root


def references(entries):
    return [entry.reference for entry in entries]


def test_an_asset_path_looks_in_maps_then_beside_the_mission_then_among_the_bundled(tmp_path):
    mission = write_json(tmp_path / "mod" / "missions" / "raid.json", {"map_path": ":/assets/maps/ford.json"})
    assert load_scenario(mission).map.name == "bundled"
    write_json(mission.parent / "FORD.json", {"name": "beside"})
    assert load_scenario(mission).map.name == "beside"
    write_map(tmp_path / "mod", stem="ford", name="in maps")
    assert load_scenario(mission).map.name == "in maps"


@pytest.mark.parametrize("folder", ["My Mod (2)", "[beta] 100% #1", "Кампания é", ".hidden"])
@pytest.mark.parametrize("written", ["../Maps/Gué.json", " ..\\maps\\GUE\u0301.JSON ", ":/assets/maps/gué.json"])
def test_a_map_is_found_from_any_directory_however_its_path_is_typed(tmp_path, monkeypatch, folder, written):
    write_json(tmp_path / folder / "Maps" / "Gué.json", {"name": "found"})
    mission = write_json(tmp_path / folder / "Missions" / "raid.json", {"map_path": written})
    monkeypatch.chdir(mission.parent)
    assert load_scenario("raid.json").map.name == "found"
    assert [entry.scenario.map.name for entry in scan_library([tmp_path / folder]).entries[1:]] == ["found"] * 2


def test_a_campaign_orders_its_missions_and_survives_a_missing_one(tmp_path):
    write_mission(tmp_path, stem="first", title="in missions")
    write_mission(tmp_path, stem="last", title="shadowed")
    write_json(tmp_path / "campaigns" / "last.json", {"map_path": "../maps/last_map.json", "title": "beside"})
    order = {"last": "10", "first": 0, "gone": 2}
    campaign = load_campaign(write_campaign(tmp_path, [{"mission_id": m, "order_index": i} for m, i in order.items()]))
    first, gone, last = campaign.chapters
    assert [campaign.load_mission(chapter).title for chapter in (first, last)] == ["in missions", "beside"]
    with pytest.raises(ContentError, match=r"'gone\.json' is missing"):
        campaign.load_mission(gone)


def test_a_campaign_fault_names_its_path(tmp_path):
    with pytest.raises(ContentError) as caught:
        load_campaign(write_campaign(tmp_path, [{}, {"mission_id": "a", "position": {"x": 2, "z": 0}}]))
    assert [problem.where for problem in caught.value.problems] == ["missions[0].mission_id", "missions[1].position.x"]


def test_a_users_file_never_hides_a_bundled_one(home):
    own = write_map(home / "content", stem="ford", name="mine")
    assert references(scan_library().skirmish_maps) == ["bundled:maps/ford.json", str(own)]
    assert [load_scenario(name).map.name for name in ("bundled:maps/ford.json", own)] == ["bundled", "mine"]
    with pytest.raises(ContentError, match=rf"could be .*install.maps.ford.json or {re.escape(str(own))}"):
        load_scenario("Ford")


@pytest.mark.parametrize("inner", ["maps", "."])
def test_a_named_folder_wins_over_the_bundled_file_but_not_over_the_users(tmp_path, home, inner):
    write_json(tmp_path / "tweaks" / inner / "ford.json", {"name": "tweaked"})
    assert load_scenario("ford", (tmp_path / "tweaks",)).map.name == "tweaked"
    write_map(home / "content", stem="ford", name="mine")
    with pytest.raises(ContentError, match=r"could be .*tweaks.* or .*content"):
        load_scenario("ford", (tmp_path / "tweaks",))
    assert load_scenario("ford", (home / "content",)).map.name == "mine"


def test_a_users_campaign_does_not_take_a_bundled_map_off_the_list(home):
    write_mission(home / "content", stem="raid", map_path=":/assets/maps/ford.json")
    write_campaign(home / "content", ["raid"])
    assert "bundled:maps/ford.json" in references(scan_library().skirmish_maps)


def test_hidden_maps_and_a_campaigns_own_files_stay_off_the_lists(tmp_path, bundled):
    for root in (bundled, tmp_path / "mod"):
        write_map(root, stem="secret", skirmish_hidden=True)
        write_mission(root, stem="chapter")
        write_json(root / "missions" / "war.json", {"missions": [{"mission_id": "chapter"}]})
    write_mission(tmp_path / "mod", stem="alone")
    found = scan_library([tmp_path / "mod", tmp_path / "mod" / "maps"])
    assert [entry.id for entry in found.skirmish_maps] == ["ford", "alone_map"]
    assert [entry.id for entry in found.standalone_missions] == ["alone"]
    assert [entry.bundled for entry in found.of_kind("campaign")] == [True, False]


def test_a_broken_file_leaves_the_others(home):
    content = home / "content"
    write_map(content, stem="sound")
    write_map(content, stem="faulty", grid=3)
    write_mission(content, stem="lost", map_path="nowhere.json")
    (content / "missions" / "cut.json").write_text('{"title": ')
    (content / "maps" / "._sound.json").write_bytes(b"\0\5\26\7")
    (content / "maps" / "folder.json").mkdir()
    (content / "maps" / "loop.json").symlink_to("loop.json")
    entries = scan_library().entries
    assert {entry.id for entry in entries if entry.scenario} == {"ford", "sound", "lost_map"}
    assert {entry.id: entry.kind for entry in entries if entry.error} == {
        "faulty": "map",
        "folder": "map",
        "loop": "map",
        "lost": "mission",
        "cut": "mission",
    }
