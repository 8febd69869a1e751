import sys

import pytest
from platformdirs.macos import MacOS
from platformdirs.unix import Unix
from platformdirs.windows import Windows

from game.paths import user_home

SYSTEMS = {"linux": Unix, "darwin": MacOS, "win32": Windows}


@pytest.fixture
def user_home_on(tmp_path, monkeypatch):
    """The user folder on a system, with these variables set."""

    def find(system, **variables):
        folders = {"HOME": tmp_path, "APPDATA": tmp_path / "Roaming", "LOCALAPPDATA": tmp_path / "Local"}
        with monkeypatch.context() as patch:
            patch.delenv("MUSTER_HOME")
            patch.delenv("XDG_DATA_HOME", raising=False)
            for name, value in (folders | variables).items():
                patch.setenv(name, str(value))
            patch.setattr("platformdirs.PlatformDirs", SYSTEMS[system])
            patch.setattr(sys, "platform", system)
            return user_home()

    return find


@pytest.mark.parametrize(
    ("system", "usual", "with_xdg"),
    [
        ("linux", ".local/share/muster", "data/muster"),
        ("darwin", "Library/Application Support/Muster", "Library/Application Support/Muster"),
        ("win32", "Roaming/Muster", "Roaming/Muster"),
    ],
)
def test_each_system_has_its_folder_and_only_linux_minds_xdg(user_home_on, tmp_path, system, usual, with_xdg):
    assert user_home_on(system) == user_home_on(system, XDG_DATA_HOME="", MUSTER_HOME="") == tmp_path / usual
    assert user_home_on(system, XDG_DATA_HOME=tmp_path / "data") == tmp_path / with_xdg
    assert not (tmp_path / usual).exists()


@pytest.mark.parametrize("system", SYSTEMS)
def test_muster_home_wins(user_home_on, tmp_path, system):
    assert user_home_on(system, MUSTER_HOME="~/mine", XDG_DATA_HOME=tmp_path / "data") == tmp_path / "mine"
