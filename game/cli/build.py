"""`build` and `pack --with-game`: Muster for people with no Python."""

import sys
from argparse import Namespace
from importlib.util import find_spec
from pathlib import Path

from game.cli.arguments import DEFAULT_BUILD
from game.cli.terminal import SUCCESS, print_json, tell, warn
from game.documents.errors import printable
from game.freezing.download import download_output, sound_build, zip_with_kit
from game.freezing.stamp import Stamp
from game.paths import frozen_folder
from game.storage.errors import StorageError


def build(options: Namespace) -> int:
    stamp = _built(options.out)
    folder = options.out.resolve()
    size = sum((folder / name).lstat().st_size for name in stamp.files)
    programs = [str(folder / name) for name in stamp.programs]
    if options.json:
        print_json({"folder": str(folder), "programs": programs, "system": stamp.system, "bytes": size})
    else:
        print(printable(f"Double-click {programs[0]} to play. The folder is {size / 1e6:.0f} MB, for {stamp.system}."))
    return SUCCESS


def write_download(path: Path, kit: bytes, named_build: Path | None) -> None:
    output = download_output(path)
    output.check()
    if not (folder := named_build or frozen_folder()):
        _built(folder := DEFAULT_BUILD)
    stamp = sound_build(folder)
    output.write(data := zip_with_kit(folder, stamp, kit, path.stem))
    tell(f"Wrote {path}: the game for {stamp.system} and the kit, in {len(data) / 1e6:.0f} MB")


def _built(folder: Path) -> Stamp:
    if own := frozen_folder():
        raise StorageError(f"This Muster is a build already: copy {own} to pass it on. A new one needs the source.")
    if not find_spec("PyInstaller"):
        install = f'"{sys.executable}" -m pip install pyinstaller'
        raise StorageError(f"Building needs Muster's build extra; install it with: {install}")
    from game.freezing.building import build

    return build(folder, tell, warn)
