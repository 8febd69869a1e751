"""Which Muster this is, exactly. A checkout can play differently without any version number changing."""

import hashlib
from dataclasses import dataclass
from pathlib import Path

import game
from game.paths import bundled_root
from game.version import SIMULATION_VERSION, __version__

_NEVER_PLAY = {"cli", "ui", "render", "freezing", "bundled"}


@dataclass(frozen=True)
class Build:
    version: str
    simulation: int
    code: str
    rules: str

    @classmethod
    def on_disk(cls) -> "Build":
        return cls(__version__, SIMULATION_VERSION, _fingerprint(_code_files()), _fingerprint(_rule_files()))

    def difference(self, ours: "Build") -> str:
        """In words that follow `it`; empty if there is none."""
        if self.version != ours.version:
            return f"has Muster {self.version}, not {ours.version}"
        if self.simulation != ours.simulation:
            return f"has simulation version {self.simulation}, not {ours.simulation}"
        if self.rules != ours.rules:
            return "has another version of Muster's bundled rules"
        return "has another version of Muster's code" if self.code != ours.code else ""


def last_edits() -> dict[str, int]:
    """When each file of the build was written. Cheaper than `Build.on_disk`, and it shows an edit that was undone."""
    return {name: path.stat().st_mtime_ns for name, path in (_code_files() | _rule_files()).items()}


def _code_files() -> dict[str, Path]:
    package = Path(game.__file__).parent
    folders = [folder for folder in package.iterdir() if folder.name not in _NEVER_PLAY and folder.is_dir()]
    files = [*package.glob("[!.]*.py"), *(file for folder in folders for file in folder.rglob("[!.]*.py"))]
    return {file.relative_to(package).as_posix(): file for file in files}


def _rule_files() -> dict[str, Path]:
    return {file.name: file for file in (bundled_root() / "assets" / "rules").glob("[!.]*.json")}


def _fingerprint(files: dict[str, Path]) -> str:
    """The same in a wheel and in a checkout, with either kind of line ending."""
    texts = [(name, files[name].read_bytes().replace(b"\r\n", b"\n")) for name in sorted(files)]
    listing = "".join(f"{name} {hashlib.sha256(text).hexdigest()}\n" for name, text in texts)
    return hashlib.sha256(listing.encode(errors="replace")).hexdigest()
