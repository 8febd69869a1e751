import io
import json
import shutil
import zipfile
from collections import Counter
from itertools import pairwise, permutations
from pathlib import Path

import pytest

from game.content.launch import Launch
from game.content.scenario import load_scenario
from game.difficulty import HARD, NORMAL
from game.documents.errors import ContentError
from game.kits.answers import LONGEST_COMMENT, Answers
from game.kits.kit import kit_bytes, kit_from, read_kit
from game.kits.packing import UNTITLED, make_kit
from game.kits.parcel import Parcel, zipped
from game.kits.returns import return_from
from game.kits.rota import order_of, row_count
from game.kits.sitting import Sitting
from game.match import Match
from game.storage.errors import StorageError
from game.storage.header import LONGEST_NAME
from tests.support.files import write_json
from tests.support.kits import PLAIN, fight, parts_of, sit, write_kit
from tests.support.lab import last_stand
from tests.support.sorties import army, skirmish, sortie

FIXTURES = Path(__file__).parents[1] / "fixtures" / "playtest-1"


def every_part(data):
    """With the names, and those of the zips inside."""
    for name, part in parts_of(data).items():
        yield name.encode()
        yield from every_part(part) if zipfile.is_zipfile(io.BytesIO(part)) else [part]


@pytest.mark.parametrize("battles", range(1, 10))
def test_a_round_of_orders_balances_each_place_and_what_follows_what(battles):
    orders = [order_of(battles, row) for row in range(row_count(battles))]
    each = len(orders) // battles
    assert all(sorted(order) == list(range(battles)) for order in orders)
    assert all(Counter(place) == dict.fromkeys(range(battles), each) for place in zip(*orders, strict=True))
    following = Counter(pair for order in orders for pair in pairwise(order))
    assert following == dict.fromkeys(permutations(range(battles), 2), each)


def test_numbers_and_a_shared_machine_take_the_orders_in_turn(tmp_path):
    path = write_kit(tmp_path, "easy,normal,hard")
    assert [Sitting.begin(read_kit(path), "often", number=number).tester.row for number in (1, 6, 7)] == [0, 5, 0]
    assert [sit(path, None, battles=1, give_up=True).tester.row for _ in range(3)] == [0, 1, 2]


def test_a_kit_plays_as_its_files_did_once_they_are_gone(tmp_path):
    guard = {"troops": {"guard": {"like": "spearman", "health": 333}}}
    own = {"starting_units": [{"type": "guard", "count": 3, "position": {"x": 30, "z": 14}}]}
    rules = write_json(tmp_path / "content" / "rules.json", {"troops": {"swordsman": {"health": 77}}})
    scenario = load_scenario(sortie(tmp_path / "content", rules=guard, playerSetup=own, player_setup=None), rules=rules)
    data = kit_bytes(make_kit([scenario], [HARD]))
    shutil.rmtree(tmp_path / "content")
    setting = kit_from(data, "It").settings[0]
    matches = (
        Match.start(scenario, Launch.of(scenario, HARD, seed=5)),
        Match.start(setting.packed.scenario, setting.launch(5)),
    )
    for match in matches:
        match.run(6)
    assert matches[0].report() == matches[1].report()
    assert "troops.swordsman.health" in matches[1].report()["rules_changed"]


def test_on_a_map_only_the_testers_enemies_get_the_preset(tmp_path):
    spawns = [*army(1, 6, team_id=1), *army(2, 18, team_id=1), *army(3, 30, team_id=2)]
    setting = make_kit([load_scenario(skirmish(tmp_path, spawns=spawns))], [HARD]).settings[0]
    assert Match.start(setting.packed.scenario, setting.launch(1)).presets == {2: NORMAL, 3: HARD}


def test_neither_a_kit_nor_a_return_holds_a_path_or_a_designers_note(tmp_path, monkeypatch):
    folder = tmp_path / "users" / "philippa"
    monkeypatch.setenv("MUSTER_HOME", str(folder / "muster"))
    keys = {"map_path": str(folder / "maps" / "sortie_map.json"), "$schema": str(folder / "s"), "_todo": "philippa"}
    wins = [{"type": "survive_duration", "duration": 2, "note": "ask philippa"}]
    rules = {"troops": {"archer": {"_why": "philippa", "health": 90}}}
    kit = write_kit(folder, "normal,hard", sortie(folder, victory_conditions=wins, rules=rules, **keys))
    parts = list(every_part(sit(kit).write_return(kit).read_bytes()))
    assert any(b"survive_duration" in part for part in parts)
    assert not any(word in part for part in parts for word in (b"philippa", tmp_path.name.encode()))


@pytest.mark.parametrize(
    ("files", "names"),
    [
        ([("a", "ford", "north"), ("a", "pass", "south")], ["north", "south"]),
        ([("a", "before", "ford"), ("a", "after", "ford")], ["before", "after"]),
        ([("a", "mine", "ford"), ("b", "mine", "ford")], ["mine-1", "mine-2"]),
    ],
)
def test_versions_get_names_of_their_own_and_a_title_that_tells_nothing(tmp_path, files, names):
    paths = [sortie(tmp_path / folder, stem=stem, id=name, title=folder + stem) for folder, stem, name in files]
    kit = make_kit(list(map(load_scenario, paths)), [NORMAL])
    assert [packed.name for packed in kit.scenarios] == names and kit.title == UNTITLED


def test_what_no_preset_can_be_tried_on_is_refused(tmp_path):
    with pytest.raises(ContentError, match="is a tutorial"):
        make_kit([load_scenario(last_stand(tmp_path, tutorial=True))], [NORMAL, HARD])
    with pytest.raises(ContentError, match="two teams"):
        make_kit([load_scenario(skirmish(tmp_path, seats=1))], [NORMAL])


def test_progress_that_cannot_be_written_changes_nothing(tmp_path, monkeypatch):
    sitting = sit(write_kit(tmp_path), battles=0)
    fight(sitting, give_up=True)

    def full(*_):
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as patch, pytest.raises(StorageError, match="No space left"):
        patch.setattr("os.fsync", full)
        sitting.answer(PLAIN, final=True)
    assert sitting.unanswered and Sitting.latest(sitting.kit).progress == sitting.progress


def test_a_second_window_cannot_undo_what_the_first_has_played(tmp_path):
    first = sit(write_kit(tmp_path), battles=0)
    second = Sitting.latest(first.kit)
    fight(first, give_up=True)
    replay = first.replay_path(first.unanswered).read_bytes()
    with pytest.raises(StorageError, match="another window"):
        fight(second)
    assert first.replay_path(first.unanswered).read_bytes() == replay
    assert Sitting.latest(first.kit).progress == first.progress


def test_the_longest_name_and_comment_are_read_back_in_any_script(tmp_path):
    answers = Answers(**PLAIN.model_dump() | {"comment": "\u0958" * LONGEST_COMMENT})  # a letter that tidying splits
    sitting = sit(write_kit(tmp_path), name="\u0958" * LONGEST_NAME, answers=lambda _: answers, give_up=True)
    assert Sitting.latest(sitting.kit).progress == sitting.progress


def test_a_return_goes_with_the_progress_if_the_kits_folder_cannot_be_written(tmp_path):
    sitting = sit(kit := write_kit(tmp_path), give_up=True)
    assert sitting.write_return(kit).parent == tmp_path
    assert sitting.write_return(kit / "under a file.kit").parent == sitting.folder


def test_the_first_formats_open(home):
    kit = read_kit(FIXTURES / "ford.kit")
    assert (kit.title, [preset.id for preset in kit.presets]) == ("The ford", ["normal", "x1.25", "hard"])
    sent = return_from(Parcel((FIXTURES / "script.return").read_bytes(), "It", "return"))
    assert sent.kit == kit and (sent.tester.name, sent.tester.experience) == ("A script", "often")
    assert sent.answers == (Answers(difficulty=4, fair=2, fun=5, guess="hard", comment="Ça va"),)

    shutil.copytree(FIXTURES / "playtests", home / "playtests")
    sitting = Sitting.latest(kit)
    assert (sitting.tester, sitting.progress.fought[0].outcome) == (sent.tester, "gave_up")
    assert sitting.next_battle.alias == "Battle B" and sitting.next_battle.setting.preset is HARD
    match, past = sitting.load_battle()
    assert (match.seconds, match.scenario.title, past.notes[0].text) == (1, "Battle B", "Here they come")


def test_a_later_format_is_refused_as_that(home):
    def later(document):
        return json.dumps(json.loads(document) | {"version": 2}).encode()

    kit, sent = (parts_of((FIXTURES / name).read_bytes()) for name in ("ford.kit", "script.return"))
    progress = next(shutil.copytree(FIXTURES / "playtests", home / "playtests").rglob("progress.json"))
    progress.write_bytes(later(progress.read_bytes()))
    for read in (
        lambda: kit_from(zipped(kit | {"kit.json": later(kit["kit.json"])}), "It"),
        lambda: return_from(Parcel(zipped(sent | {"return.json": later(sent["return.json"])}), "It", "return")),
        lambda: Sitting.latest(read_kit(FIXTURES / "ford.kit")),
    ):
        with pytest.raises(StorageError, match=r"newer version of Muster \(format 2\)"):
            read()
