import pytest

from tests.support.menus import MenuDriver


@pytest.fixture
def content(tmp_path, monkeypatch):
    """A content folder, and an install with no bundled content, so that the menus list only the test's own."""
    monkeypatch.setattr("game.content.library.bundled_root", lambda: tmp_path / "install")
    return tmp_path / "pack"


@pytest.fixture
def open_menu(content):
    """Opens the main menu on `content`. A second call is a relaunch."""
    drivers = []

    def opened(size=(1024, 640)):
        while drivers:
            drivers.pop().app.close()
        drivers.append(MenuDriver(content, size=size))
        return drivers[0]

    yield opened
    for driver in drivers:
        driver.app.close()
