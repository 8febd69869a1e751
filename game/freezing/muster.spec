# PyInstaller runs this file, for `muster build`.
import sys
from pathlib import Path

sys.path.insert(0, str(Path(SPECPATH).parents[1]))

from game.freezing.recipe import freeze

freeze(Path(workpath).parents[1])  # it has added this file's name to --workpath
