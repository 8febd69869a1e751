"""An edit changes only its own characters, and undoing it gives the first bytes back."""

import codecs
import json
import random
import re

import numpy as np
import pytest

from game.content.scenario import scenario_from
from game.editing import painting, placing
from game.editing.form_edits import with_setting
from game.editing.handles import handles_of, pulled
from game.editing.mirroring import MIRRORS
from game.editing.patches import inserted, reordered, same, with_value, without
from game.editing.saving import save
from game.editing.splicing import spliced
from game.editing.starters import Setting, with_new_entry
from game.editing.work import MAP, MISSION
from tests.support.editor import document, session_on
from tests.support.files import samples

TYPED = """ {
\t"name" : "Caf\\u00e9 Ωδή",  "gridSize":1e2,
\t"grid" : {"width": 40.0, "height": "30"},
\t"spawns" : [
\t\t{"type": "archer", "x": 4.0, "z": 5.50, "playerId": 1, "mood": [ ]} ,

\t\t{"z": 9, "x": "7", "type": "archer", "playerId": 2}
\t]
}

"""


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("mark", "codec"),
    [
        (b"", "utf-8"),
        (codecs.BOM_UTF8, "utf-8"),
        (codecs.BOM_UTF16_BE, "utf-16-be"),
        (codecs.BOM_UTF16_LE, "utf-16-le"),
    ],
)
def test_moving_a_troop_changes_one_number_of_a_file_as_it_was_typed(tmp_path, mark, codec, ending):
    def data(text):
        return mark + text.replace("\n", ending).encode(codec)

    (path := tmp_path / "typed.json").write_bytes(data(TYPED))
    session = session_on(path)
    assert save(session.work)[1] == []
    session.selection = (MAP.to("spawns", 0),)
    session.move(2, 0)
    save(session.work)
    assert path.read_bytes() == data(TYPED.replace('"x": 4.0', '"x": 6.0'))
    session.undo()
    save(session.work)
    assert path.read_bytes() == data(TYPED)


def test_a_key_keeps_its_spelling_and_new_ones_follow_the_layout(tmp_path):
    (path := tmp_path / "typed.json").write_text(TYPED, encoding="utf-8")
    work = session_on(path).work.put(MAP.to("spawns", 1, "player_id"), 3).remove(MAP.to("spawns", 0))
    work, _ = work.append(MAP.to("forests"), {"x": 1, "z": 2})
    assert work.map.text.partition('"spawns"')[2] == (
        ' : [\n\t\t{"z": 9, "x": "7", "type": "archer", "playerId": 3}\n\t],\n'
        '\t"forests" : [\n\t\t{"x" : 1, "z" : 2}\n\t]\n}\n\n'
    )


def test_world_coordinates_stay_so(tmp_path):
    world = {"coordSystem": "world", "grid": {"width": 21, "height": 21, "tileSize": 2}, "forests": [[-4, 6]]}
    (path := tmp_path / "world.json").write_text(json.dumps(world))
    session = session_on(path)
    session.selection = (MAP.to("forests", 0),)
    session.move(1, -1)
    session.add("Lake", placing.landform(session.work, "lake", (10, 12), 3))
    assert document(session) == world | {"forests": [[-2, 4]], "lakes": [{"x": 0, "z": 4, "width": 12, "depth": 12}]}
    forest = scenario_from(*session.work.sources()).map.forests[0]
    assert (forest.x, forest.z) == (9, 12)


def test_every_sample_is_saved_as_it_was_and_a_moved_troop_is_all_that_differs():
    for path in sorted([*samples().glob("maps/*.json"), *samples().glob("missions/*.json")]):
        session = session_on(path)
        assert all(sheet.data == sheet.home.path.read_bytes() for sheet in session.work.sheets.values())
        troops = [at for at, figure in session.chart.touching((0, 0, 9999, 9999)) if figure.body == "squad"]
        address = min(troops, key=lambda at: (len(session.chart.figure(at).spots), at.file != session.work.root.file))
        before, session.selection = session.work.sheets[address.file].text, (address,)
        session.move(-1, 0)
        pieces = (re.split(r"([-\d.]+)", text) for text in (before, session.work.sheets[address.file].text))
        changed = [(float(old), float(new)) for old, new in zip(*pieces, strict=True) if old != new]
        assert len(changed) == 1 and changed[0][1] == pytest.approx(changed[0][0] - 1), path.name


def any_value(dice, depth=3):
    if depth and dice.random() < 0.6:
        entries = [any_value(dice, depth - 1) for _ in range(dice.randrange(4))]
        return entries if dice.random() < 0.5 else {dice.choice('abc"é'): entry for entry in entries}
    return dice.choice([0, 1, 1.5, True, False, "", "a]", "\ud83d\n", None])


@pytest.mark.parametrize("layout", [{}, {"indent": 4}, {"separators": (",", ":")}, {"indent": "\t"}])
def test_any_patches_splice_into_text_that_reads_as_the_patched_document(layout):
    for seed in range(150):
        dice = random.Random(seed)
        text = json.dumps({key: any_value(dice) for key in "abc"}, **layout)
        first = edited = json.loads(text)
        for _ in range(5):
            path, held = (), edited
            while held and isinstance(held, dict | list) and (not path or dice.random() < 0.6):
                path += (dice.choice([*held] if isinstance(held, dict) else range(len(held))),)
                held = held[path[-1]]
            if isinstance(held, list) and held and dice.random() < 0.6:
                edited = reordered(inserted(edited, path, 0, any_value(dice)), path, dice.randrange(len(held)), 1)
            elif path:
                edited = without(edited, path) if dice.random() < 0.3 else with_value(edited, path, any_value(dice))
        assert same(json.loads(spliced(text, first, edited)), edited), seed
        assert first == json.loads(text)


def edit_at_random(session, dice):
    chart, spot = session.chart, (dice.randrange(60), dice.randrange(48))
    work, setting, figures = session.work, Setting(chart, spot), list(chart.touching((-99, -99, 999, 999)))
    session.selection = tuple(address for address, _ in dice.sample(figures, dice.randint(1, 3)))
    session.mirror, (address, figure) = dice.choice(MIRRORS), session.selected[0]

    def drag():
        session.begin_gesture()
        for _ in range(3):
            session.move(dice.randint(-70, 70), dice.randint(-9, 9))
        session.end_gesture()

    def pull():
        for handle in dice.sample(handles := handles_of(figure), min(len(handles), 1)):
            session.change(
                "Pull", work.put(address, pulled(figure, handle, spot, work.frame, session.shifts)), [address]
            )

    def paint():
        painting.brush(mask := np.zeros((48, 60), bool), spot, (30, 30), 3, session.shifts)
        session.commit("Paint", painting.painted(work, mask, dice.choice([*painting.PAINTS.values()])))

    dice.choice(
        [
            drag,
            pull,
            paint,
            session.delete,
            lambda: session.turn(dice.choice([-1, 1])),
            lambda: session.grow(dice.choice([-1, 1])),
            lambda: session.paste(session.copy(), spot),
            lambda: session.add("Camp", placing.camp(setting, 2)),
            lambda: session.add("Ambush", placing.ambush(setting, 2, 4)),
            lambda: session.add("Wall", placing.walls(setting, 1, [spot, (20, 20)])),
            lambda: session.commit("Entry", with_new_entry(setting, MISSION.to("ai_setups", 0, "waves"))[0]),
            lambda: session.commit("Set", with_setting(setting, work, MISSION.to("title"), dice.choice([None, "É"]))),
        ]
    )()


@pytest.mark.parametrize("seed", range(8))
def test_random_edits_are_each_one_step_and_undoing_them_all_gives_the_first_files(mission, seed):
    def texts():
        return [sheet.text for sheet in session.work.sheets.values()]

    session, dice = session_on(mission), random.Random(seed)
    versions = [[sheet.home.path.read_text() for sheet in session.work.sheets.values()]]
    for _ in range(40):
        before = session.work
        edit_at_random(session, dice)
        if session.work is not before:
            versions.append(texts())
            assert all(same(json.loads(sheet.text), sheet.document) for sheet in session.work.sheets.values())
    assert len(versions) > 20
    for version in reversed(versions):
        assert texts() == version
        session.undo()
    assert not session.work.unsaved and not session.undoable
    for version in versions[1:]:
        session.redo()
        assert texts() == version


def test_a_drag_that_is_given_up_or_comes_back_leaves_the_history_alone(mission):
    session = session_on(mission)
    session.selection = (MAP.to("spawns", 0),)
    session.move(1, 0)
    session.undo()
    for end in (session.cancel_gesture, lambda: session.move(0, 0)):
        session.begin_gesture()
        session.move(5, 5)
        end()
        session.end_gesture()
        assert session.redoable and not session.undoable and not session.work.unsaved
