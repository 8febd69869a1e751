"""`header.json`: what a save or a replay is, readable without the simulation."""

from typing import Annotated, Literal
from unicodedata import normalize

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from game.content.launch import Launch, PresetId
from game.difficulty import NORMAL, Preset, preset_or_trial
from game.documents.errors import printable
from game.storage.errors import StorageError

FORMAT_VERSION = 2
LONGEST_NAME = 80
LONGEST_NOTE = 500
MOST_NOTES = 200

Text = Annotated[str, AfterValidator(printable)]
Index = Annotated[int, Field(ge=0, lt=2**31)]
Tick = Index
Digit = Annotated[int, Field(ge=0, le=9)]


class _Frozen(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True, allow_inf_nan=False)


class Note(_Frozen):
    tick: Tick
    text: Text = Field(max_length=LONGEST_NOTE)


class Mark(_Frozen):
    """Where a snapshot was taken, and the match's digest there."""

    tick: Tick
    digest: str


class Presets(_Frozen):
    difficulty: PresetId = NORMAL.id
    """The baseline."""
    difficulty_by_owner: dict[int, PresetId] | None = None
    """The computer seats that have a preset of their own."""


class MatchLaunch(Presets):
    mission_file: str | None = None


class Header(Presets):
    version: int
    kind: Literal["save", "replay"]
    game_version: Text
    simulation: Index = 1
    """The version of the simulation that played it; of a match that was resumed under a later one, the first."""
    rules_hash: str
    rules_changed: Index = 0
    """How many values were not as bundled."""
    written_at: float = Field(ge=0, lt=2**35)
    """Seconds since the epoch."""
    name: Text = ""
    """What the player has called a replay."""
    scenario: Text
    title: Text
    names: dict[int, Text] = {}
    """What each seat is called, by owner id. Read `name_of`."""
    is_mission: bool
    seconds: float = Field(ge=0, lt=2**31)
    """Game time since the match began."""
    outcome: Literal["victory", "defeat", "ended"] | None = None
    setup: Launch
    """The launch without its presets, so that those have one source. Read `launch`."""
    match_launch: MatchLaunch | None = None
    notes: tuple[Note, ...] = Field((), max_length=MOST_NOTES)
    control_groups: dict[Digit, tuple[tuple[Index, ...], tuple[Index, ...] | Index | None]] = {}
    """Troops and buildings. 1.0 stored one building, or None."""
    camera: tuple[float, float, float] | None = None
    marks: tuple[Mark, ...] = Field(min_length=1)
    checksums: dict[str, str]

    @property
    def launch(self) -> Launch:
        """A replay's presets are the header's own, and a save's are its `match_launch` block's."""
        presets = self if self.kind == "replay" else self.match_launch or Presets()
        return with_presets(self.setup, presets)

    def name_of(self, owner: int) -> str:
        """1.0 stored no names."""
        return self.names.get(owner, f"Seat {owner}")

    @property
    def presets_in_words(self) -> str:
        """`Hard`; or seat by seat where they differ, as in `Hanno Easy, Hasdrubal Brutal`."""
        launch = self.launch
        seats = {seat.id: seat.preset or launch.baseline for seat in launch.seats if seat.control == "ai"}
        return presets_in_words(
            preset_or_trial(launch.baseline),
            {self.name_of(owner): preset_or_trial(preset) for owner, preset in seats.items()},
        )


def with_presets(launch: Launch, presets: Presets) -> Launch:
    own = presets.difficulty_by_owner or {}
    seats = tuple(seat.model_copy(update={"preset": own.get(seat.id)}) for seat in launch.seats)
    return launch.model_copy(update={"baseline": presets.difficulty, "seats": seats})


def presets_in_words(baseline: Preset, by_name: dict[str, Preset]) -> str:
    if len(set(by_name.values())) > 1:
        return ", ".join(f"{name} {preset.name}" for name, preset in by_name.items())
    return next(iter(by_name.values()), baseline).name


def tidy(text: str) -> str:
    """A player's text on one line, without control characters or stray spaces."""
    return " ".join(normalize("NFC", printable(" ".join(text.split()))).split())


def checked_name(text: str) -> str:
    name = tidy(text)
    if not name:
        raise StorageError("The name is empty.")
    if len(name) > LONGEST_NAME:
        raise StorageError(f"The name is over the limit of {LONGEST_NAME} characters.")
    return name
