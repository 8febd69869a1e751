"""The mission file."""

from fractions import Fraction
from functools import cached_property
from typing import Annotated

from pydantic import Field

from game.content.actions import POSTURES
from game.content.colours import NAMED_COLOURS, parse_colour
from game.content.conditions import (
    Condition,
    DestroyAllEnemies,
    EscortConvoy,
    LoseCommander,
    LoseConvoy,
    Loss,
    OnlyCommanderRemaining,
    OptionalObjective,
    Stage,
    Win,
)
from game.content.convoy import Convoy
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
    ThingId,
)
from game.content.maps import MOST_SEATS
from game.content.messages import FORTUNES, CommanderMessage
from game.content.regions import Regions
from game.content.troops import Posted
from game.content.waves import Wave
from game.difficulty import PRESETS, authored_dial, exact
from game.documents.keywords import Keyword
from game.documents.model import LATER, Flag, Model, Name, word_of
from game.rules.stock import Count, Stock

USUAL_WINS = (DestroyAllEnemies(type="destroy_all_enemies"),)
USUAL_LOSSES = LoseCommander(type="lose_commander"), OnlyCommanderRemaining(type="only_commander_remaining")


class Group(Posted):
    type: ThingId
    count: Count = Field(default=1, description="Squads, on Normal.")
    position: Place | None = Field(
        default=None, description="They fill the free tiles round it. Without it, the owner's camp."
    )
    difficulty_scaling: Flag = Field(True, description="False keeps this group the same at every preset.")


class StartingBuilding(Model):
    type: BuildingId
    position: Place
    rotation: Bounded = Field(default=0, description="90 gives it a quarter turn.")


class _ColourWord(Keyword):
    def read(self, raw: object) -> str:
        word = word_of(raw)
        return word if word and parse_colour(word) else super().read(raw)

    def warning(self, word: str) -> str | None:
        return None if parse_colour(word) else super().warning(word)


class Setup(Model):
    LOOKS = ("faction",)

    nation: NationId = Field(default="", description="Without it, the one that the map gives this seat.")
    color: Annotated[str, _ColourWord("colour", NAMED_COLOURS, "Its nation's is used.")] = Field(
        default="", description="Without it, its nation's."
    )
    team_id: Id = Field(0, description="Owners with the same team above 0 are allies.")
    starting_units: tuple[Group, ...] = Field(
        (), max_length=20_000, description="Troops besides those that the map gives it."
    )
    starting_buildings: tuple[StartingBuilding, ...] = Field(
        (), max_length=MOST_ENTRIES, description="Buildings besides those that the map gives it."
    )
    starting_resources: Stock = Field(
        default=Stock.model_construct(),
        description="What is given here replaces the map's. The player's is every owner's too.",
    )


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
    id: Name = Field(default="", description="A name for it.")
    difficulty: Annotated[str, _DIAL] = Field("normal", description="The authored dial; not the player's preset.")
    difficulty_scaling: Flag = Field(True, description="False makes a set piece, the same at every preset.")
    waves: tuple[Wave, ...] = Field(
        (), max_length=MOST_ENTRIES, description="Troops that arrive during the battle, and march on the player."
    )
    wave_escalation: Bounded = Field(0, description="Each wave is this fraction of the first stronger.")
    strategy: Annotated[str, _STRATEGY] = Field(
        default="defensive", description="How large an army it gathers before it attacks."
    )
    posture: Annotated[str, _POSTURE] = Field(
        default="garrison",
        description="A garrison leaves attacking to its waves. In the field, it plays as in a skirmish.",
    )
    personality: Personality = Field(default=Personality.model_construct(), description="Leanings, each from 0 to 1.")

    def wave_multiplier(self, index: int) -> Fraction:
        """Strength × dial × escalation: all that the author asks of a wave, before any preset."""
        return exact(self.waves[index].strength) * authored_dial(self.difficulty).waves * self.escalation(index)

    def escalation(self, index: int) -> Fraction:
        return 1 + exact(self.wave_escalation) * index


class MissionFile(File):
    """A Muster mission. The human is owner 1, and `ai_setups[i]` is owner i + 2."""

    LOOKS = ("terrain_type",)
    NOT_MODELLED = ("start_in_commander_mode", "rockfall_traps", "hill_rockfall_caches")

    id: Name = Field(default="", description="Without it, the file's name.")
    title: str = Field(default="", description="Shown in the menus.")
    summary: str = Field(default="", description="Shown in the menus.")
    theme: str = Field(default="", description="For the briefing.")
    teaching_goal: str = Field(default="", description="For the briefing.")
    narrative_intent: str = Field(default="", description="For the briefing.")
    historical_context: str = Field(default="", description="For the briefing.")
    map_path: Name = Field(description="Relative to this file, or :/assets/maps/NAME.json.")
    tutorial: Flag = Field(default=False, description="Plays the built-in lesson, always on Normal.")
    include_ambient_undead: Flag = Field(
        default=False, description="Counts shrines among the enemy's structures, for victory."
    )
    player_setup: Setup = Field(default=Setup.model_construct(), description="Owner 1.")
    ai_setups: tuple[AiSetup, ...] = Field(
        (), max_length=MOST_SEATS - 1, description="The computers: owners 2, 3 and so on."
    )
    convoy: Annotated[Convoy | None, LATER] = None
    victory_mode: Annotated[str, Keyword("victory mode", ["any", "all"], "Any one condition wins.", "any")] = Field(
        default="any", description="Whether any one of the victory conditions wins, or all are needed."
    )
    victory_conditions: tuple[Win, ...] = Field(
        (), max_length=100, description="With none, every enemy must be destroyed."
    )
    defeat_conditions: tuple[Loss, ...] = Field(
        (), max_length=100, description="Any one loses. With none, the commander must live, and not be left alone."
    )
    optional_objectives: tuple[OptionalObjective, ...] = Field(
        (), max_length=100, description="They are ticked off, and decide nothing."
    )
    stages: tuple[Stage, ...] = Field(
        (), max_length=100, description="They lead the player through the mission, and decide nothing."
    )
    regions: Regions = Field(default=(), description="Named places, for events.")
    events: Events = ()
    commander_messages: tuple[CommanderMessage, ...] = Field(
        (), max_length=MOST_ENTRIES, description="What commanders say, and when."
    )
    rules: RuleChanges = Field(default=None, description="Changes to the rules, laid over the map's.")

    @property
    def setups(self) -> dict[int, Setup]:
        """By owner id."""
        return dict(enumerate((self.player_setup, *self.ai_setups), HUMAN))

    def waves_of(self, owner: int) -> tuple[Wave, ...]:
        """The player's are the convoy's reinforcements."""
        if owner == HUMAN:
            return self.convoy.reinforcements if self.convoy else ()
        return self.ai_setups[owner - HUMAN - 1].waves

    def checkpoint_of(self, wave: Wave) -> int | None:
        """The place in the convoy's route that it waits for, if there is such."""
        return self.convoy.checkpoint(wave.convoy_checkpoint) if self.convoy else None

    def spawn_multiplier(self, owner: int, strength: float) -> Fraction:
        """Strength × dial: all that the author asks of an event's troops, before any preset."""
        setup = self.setups.get(owner)
        return exact(strength) * (authored_dial(setup.difficulty).waves if isinstance(setup, AiSetup) else 1)

    @cached_property
    def remarks_on_fortunes(self) -> bool:
        return any(line.trigger.type in FORTUNES for line in self.commander_messages)

    @property
    def wins(self) -> tuple[Condition, ...]:
        return self.victory_conditions or USUAL_WINS

    @cached_property
    def losses(self) -> tuple[Condition, ...]:
        """A mission that cannot be won without its convoy is lost with it, whether or not the file says so."""
        listed = self.defeat_conditions or USUAL_LOSSES
        needs = [win.count if isinstance(win, EscortConvoy) else 0 for win in self.wins]
        needed = max(needs) if self.victory_mode == "all" else min(needs)
        if needed > max((loss.count for loss in listed if isinstance(loss, LoseConvoy)), default=0):
            return *listed, LoseConvoy(type="lose_convoy", min_count=needed)
        return listed
