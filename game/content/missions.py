"""The mission file."""

from fractions import Fraction
from typing import Annotated

from pydantic import Field

from game.content.actions import POSTURES
from game.content.colours import NAMED_COLOURS, parse_colour
from game.content.conditions import (
    Condition,
    DestroyAllEnemies,
    LoseCommander,
    Loss,
    OnlyCommanderRemaining,
    OptionalObjective,
    Stage,
    Win,
)
from game.content.events import Events
from game.content.fields import (
    HUMAN,
    MOST_ENTRIES,
    Bounded,
    BuildingId,
    File,
    Id,
    NationId,
    Place,
    RuleChanges,
    Seconds,
    Standing,
    ThingId,
)
from game.content.maps import MOST_SEATS
from game.content.messages import CommanderMessage
from game.content.regions import Regions
from game.content.reinforcements import Reinforcements
from game.difficulty import PRESETS, authored_dial, exact
from game.documents.keywords import Keyword
from game.documents.model import Flag, Model, Name, word_of
from game.rules.stock import Count, Stock

USUAL_WINS = (DestroyAllEnemies(type="destroy_all_enemies"),)
USUAL_LOSSES = LoseCommander(type="lose_commander"), OnlyCommanderRemaining(type="only_commander_remaining")

_WAVE_TRIGGER = Keyword(
    "wave trigger", ["time", "after_previous_cleared/after_previous/on_cleared/cleared"], "Its timing is used.", "time"
)


class Wave(Reinforcements):
    LOOKS = ("id",)

    timing: Seconds = Field(0, description="When it lands.")
    warning_seconds: Seconds = 15
    trigger: Annotated[str, _WAVE_TRIGGER] = "time"
    grace_seconds: Seconds = Field(25, description="The pause after the previous wave is broken.")
    entry_point: Place | None = None
    entry_points: tuple[Place, ...] = ()
    phase: Id | None = None
    clear_reward: Stock = Stock.model_construct()

    def unread_keys(self) -> dict[str, str]:
        return {
            **({"entry_point": "entry_points is given too"} if self.entry_points else {}),
            **({"grace_seconds": "the wave's trigger is its time"} if self.trigger == "time" else {}),
        }

    @property
    def entries(self) -> tuple[Place, ...]:
        return self.entry_points or ((self.entry_point,) if self.entry_point else ())


class Group(Standing):
    type: ThingId
    count: Count = 1
    position: Place | None = None
    difficulty_scaling: Flag = Field(True, description="False keeps this group the same at every preset.")


class StartingBuilding(Model):
    type: BuildingId
    position: Place
    rotation: Bounded = 0


class _ColourWord(Keyword):
    def read(self, raw: object) -> str:
        word = word_of(raw)
        return word if word and parse_colour(word) else super().read(raw)

    def warning(self, word: str) -> str | None:
        return None if parse_colour(word) else super().warning(word)


class Setup(Model):
    LOOKS = ("faction",)

    nation: NationId = ""
    color: Annotated[str, _ColourWord("colour", NAMED_COLOURS, "Its nation's is used.")] = ""
    team_id: Id = Field(0, description="Owners with the same team above 0 are allies.")
    starting_units: tuple[Group, ...] = Field((), max_length=20_000)
    starting_buildings: tuple[StartingBuilding, ...] = Field((), max_length=MOST_ENTRIES)
    starting_resources: Stock = Stock.model_construct()


class Personality(Model):
    aggression: Bounded = 0.5
    defense: Bounded = 0.5
    harassment: Bounded = 0.5


_DIAL = Keyword("difficulty", ["/".join(preset.spellings) for preset in PRESETS], "Normal is used.", "normal")
_STRATEGY = Keyword(
    "strategy",
    ["rusher/rush", "harasser/harassment", "aggressive", "balanced", "expansionist", "defensive", "economic"],
    "It plays balanced.",
    "balanced",
)
_POSTURE = Keyword("posture", POSTURES, "It garrisons.", "garrison")


class AiSetup(Setup):
    id: Name = ""
    difficulty: Annotated[str, _DIAL] = Field("normal", description="The authored dial; not the player's preset.")
    difficulty_scaling: Flag = Field(True, description="False makes a set piece, the same at every preset.")
    waves: tuple[Wave, ...] = Field((), max_length=MOST_ENTRIES)
    wave_escalation: Bounded = Field(0, description="Each wave is this fraction of the first stronger.")
    strategy: Annotated[str, _STRATEGY] = "defensive"
    posture: Annotated[str, _POSTURE] = "garrison"
    personality: Personality = Personality.model_construct()

    def wave_multiplier(self, index: int) -> Fraction:
        """Strength × dial × escalation: all that the author asks of a wave, before any preset."""
        return exact(self.waves[index].strength) * authored_dial(self.difficulty).waves * self.escalation(index)

    def escalation(self, index: int) -> Fraction:
        return 1 + exact(self.wave_escalation) * index


class MissionFile(File):
    """A Muster mission. The human is owner 1, and `ai_setups[i]` is owner i + 2."""

    LOOKS = ("terrain_type",)
    NOT_MODELLED = ("start_in_commander_mode", "rockfall_traps", "hill_rockfall_caches")

    id: Name = ""
    title: str = ""
    summary: str = ""
    theme: str = ""
    teaching_goal: str = ""
    narrative_intent: str = ""
    historical_context: str = ""
    map_path: Name = Field(description="Relative to this file, or :/assets/maps/NAME.json.")
    tutorial: Flag = False
    include_ambient_undead: Flag = False
    player_setup: Setup = Setup.model_construct()
    ai_setups: tuple[AiSetup, ...] = Field((), max_length=MOST_SEATS - 1)
    victory_mode: Annotated[str, Keyword("victory mode", ["any", "all"], "Any one condition wins.", "any")] = "any"
    victory_conditions: tuple[Win, ...] = Field((), max_length=100)
    defeat_conditions: tuple[Loss, ...] = Field((), max_length=100)
    optional_objectives: tuple[OptionalObjective, ...] = Field((), max_length=100)
    stages: tuple[Stage, ...] = Field((), max_length=100)
    regions: Regions = ()
    events: Events = ()
    commander_messages: tuple[CommanderMessage, ...] = Field((), max_length=MOST_ENTRIES)
    rules: RuleChanges = None

    @property
    def setups(self) -> dict[int, Setup]:
        """By owner id."""
        return dict(enumerate((self.player_setup, *self.ai_setups), HUMAN))

    def spawn_multiplier(self, owner: int, strength: float) -> Fraction:
        """Strength × dial: all that the author asks of an event's troops, before any preset."""
        setup = self.setups.get(owner)
        return exact(strength) * (authored_dial(setup.difficulty).waves if isinstance(setup, AiSetup) else 1)

    @property
    def wins(self) -> tuple[Condition, ...]:
        return self.victory_conditions or USUAL_WINS

    @property
    def losses(self) -> tuple[Condition, ...]:
        return self.defeat_conditions or USUAL_LOSSES
