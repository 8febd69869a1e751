"""The ways from one screen to another. `ui/router.py` follows them, so that no screen imports another."""

from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Protocol

from game.difficulty import Preset

if TYPE_CHECKING:
    from game.content.launch import Launch
    from game.content.scenario import Scenario
    from game.match import Match
    from game.storage.recording import Recording
    from game.storage.saves import Slot
    from game.storage.stored_match import Past


class Tuning(NamedTuple):
    """What the editor lets Measure vary."""

    dials: Mapping[str, str]
    """A name for each path, as `sweep --vary` takes them."""
    preset: Preset
    apply: Callable[[str, float], object]


class Routes(Protocol):
    def battle(self, scenario: "Scenario", launch: "Launch") -> None: ...

    def resumed_battle(self, match: "Match", warnings: Iterable[str] = (), past: "Past | None" = None) -> None: ...

    def saved_battle(self, slot: "Slot") -> None: ...

    def result(self, recording: "Recording") -> None:
        """In place of the top screen."""

    def replay(self, path: Path, title: str, tick: int = 0, place: tuple[int, int] | None = None) -> None: ...

    def replays(self) -> None: ...

    def tutorial(self) -> None: ...

    def playtest(self, kit: Path) -> None:
        """In place of every screen but the first."""

    def load(self, at_stake: str = "") -> None: ...

    def save(self, match: "Match", thumbnail: bytes, store: Callable[[str], "Slot"]) -> None: ...

    def settings(self) -> None: ...

    def campaign(self, path: Path) -> None:
        """Its war table, if the main menu is on top."""

    def editor(self, path: Path | None = None) -> None:
        """On a file, or else on the choice of what to edit."""

    def unsaved_work(self) -> None:
        """Offers any that the editor left behind."""

    def measure(self, scenario: "Scenario", roster: "Launch | None" = None, tuning: Tuning | None = None) -> None:
        """The scenario need not be on disk. On a map, a `roster` says who sits where; it must have a human."""

    def side_by_side(self, scenario: "Scenario", launch: "Launch") -> None:
        """Asks which presets, bot and seed, then plays them at once. Not for a tutorial, which has one preset."""

    def close(self) -> None:
        """The game is quitting. Ends the work that screens have left running."""
