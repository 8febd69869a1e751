import io
import os
from functools import lru_cache
from unittest.mock import patch

import pygame
import pytest

os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["SDL_AUDIODRIVER"] = "dummy"


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test gets an empty user folder of its own."""
    monkeypatch.setenv("MUSTER_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(autouse=True, scope="session")
def art_drawn_once():
    """Every window draws the same art again, and the same text at the same size gives the same pixels."""
    rasterise = pygame.image.load_sized_svg
    drawn = lru_cache(8192)(lambda text, size: rasterise(io.BytesIO(text), size))
    with patch.object(pygame.image, "load_sized_svg", lambda file, size: drawn(file.read(), size).copy()):
        yield


@pytest.fixture(autouse=True)
def browsed(monkeypatch):
    """The pages that a browser would have opened. No click, however random, starts a real one."""
    pages = []
    monkeypatch.setattr("webbrowser.open", pages.append)
    return pages
