import os
import shutil
import subprocess
import sys
from importlib.resources import files
from pathlib import Path

import pygame
import pytest

from game.render.art.fonts import load_font

SCRIPT = """
import pygame, font_source_sans_pro, game.render.deployment.sheet
from game.ui.widgets.painter import Painter
assert "[old]" in font_source_sans_pro.__file__
pygame.font.init()
print(*(Painter((9, 9), 1).font(face, 12).name for face in ("sans", "bold", "serif")), sep=";")
"""


def test_fonts_load_from_a_path_with_brackets(tmp_path):
    for package in ("font_source_sans_pro", "font_source_serif_pro"):
        shutil.copytree(str(files(package)), tmp_path / "games [old]" / package)
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "games [old]")}
    root = Path(__file__).parents[2]
    ran = subprocess.run([sys.executable, "-c", SCRIPT], cwd=root, env=environment, capture_output=True, text=True)
    assert (ran.stderr, ran.stdout.count("Source Sans"), ran.stdout.count("Source Serif")) == ("", 2, 1)


@pytest.mark.parametrize("face", ["sans", "bold", "serif"])
def test_no_character_runs_over_the_next(face):
    pygame.font.init()
    characters = [*map(chr, range(33, 127)), *map(chr, range(0xA1, 0x100))]
    metrics = zip(characters, load_font(face, 28).metrics("".join(characters)), strict=True)
    assert [character for character, (_, right, _, _, advance) in metrics if right - advance > 6] == []
