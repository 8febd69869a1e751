import pytest

from game.editing.opening import open_work
from game.ui.editor.screen import EditorScreen
from game.ui.main_menu.screen import MainMenu
from tests.support.editor import EditorDriver, SameProcess
from tests.support.files import spawn, write_mission


@pytest.fixture
def menu(tmp_path, monkeypatch, caplog):
    """The main menu, with no bundled content to list. An error that a screen recovers from fails the test."""
    monkeypatch.setattr("game.content.library.bundled_root", lambda: tmp_path / "install")
    monkeypatch.setattr("game.ui.main_menu.menu_battle.MenuBattle.update", lambda *_: None)
    monkeypatch.setattr("game.ui.editor.field.spare_the_collector", lambda: None)
    with EditorDriver(MainMenu()) as driver, driver.unpainted():
        yield driver
    assert not [record.exc_text for record in caplog.get_records("call") if record.exc_info]


@pytest.fixture
def path(tmp_path):
    troops = [spawn("roman_veteran_consul", 4, 10, 1), *(spawn("archer", 24, z, 2) for z in (6, 9, 12, 15, 18))]
    wave = {"timing": 30, "entry_point": [28, 20], "composition": [{"type": "swordsman", "count": 4}]}
    battlefield = {"grid": {"width": 32, "height": 24}, "spawns": troops, "lakes": [{"x": 14, "z": 4, "radius": 3}]}
    return write_mission(tmp_path, battlefield, ai_setups=[{"difficulty": "normal", "waves": [wave]}])


@pytest.fixture
def driver(menu, path, monkeypatch):
    """The editor, on a small mission."""
    monkeypatch.setattr("game.editing.appraiser.Helper", SameProcess)
    menu.app.push(EditorScreen(open_work(path)))
    return menu.settle()
