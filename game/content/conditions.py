"""What wins or loses a match, or marks a stage of it. Each kind has a model with only the keys that it reads."""

from typing import Annotated

from pydantic import Field

from game.content.fields import Id, Length, Point, Seconds
from game.documents.keywords import Keyword, OneOf, Term
from game.documents.model import ONE_OR_MANY, Model, Name, essential
from game.rules.ruleset import Ruleset
from game.rules.stock import Count, Stock

StructureId = Annotated[str, Term("structure")]
AtLeastOne = Annotated[Count, essential("must be 1 or more, or the condition holds from the start")]
Duration = Annotated[Seconds, essential("is missing or 0; give the time in seconds")]
ZoneId = Annotated[Name, essential("is missing; give the id of one of the map's undead_zones")]


class Condition(Model):
    """Of a type that Muster does not judge, this is all that is read."""

    type: str = ""
    id: Name = Field(default="", description="By which an event may wait for a stage.")
    description: str = Field(default="", description="For the player. Without it, the game words the condition itself.")
    title: str = Field(default="", description="A stage's heading.")
    hint: str = Field(default="", description="Advice under a stage's description.")
    target: Point | None = Field(default=None, description="Where its marker stands.")
    target_radius: Length = 6

    @property
    def judged(self) -> bool:
        return type(self) is not Condition


class DestroyAllEnemies(Condition):
    """The enemy has no barracks, no troops and no waves left."""


class EliminateCommanders(Condition):
    """So many enemy commanders have fallen, or all of them."""

    required_count: Count | None = None
    owner_id: Id | None = Field(default=None, description="Only this owner's commanders count.")


class AboutStructures(Condition):
    structure_types: Annotated[tuple[StructureId, ...], ONE_OR_MANY] = ()
    structure_type: StructureId | None = Field(default=None, description="With neither key, any camp: a barracks.")

    def unread_keys(self) -> dict[str, str]:
        return {"structure_type": "structure_types is given too"} if self.structure_types else {}

    def named(self, rules: Ruleset) -> tuple[str, ...]:
        return self.structure_types or ((self.structure_type,) if self.structure_type else rules.camps)

    def structures(self, rules: Ruleset) -> list[str]:
        return [name for name in self.named(rules) if name in rules.buildings]

    def engines(self, rules: Ruleset) -> list[str]:
        """The siege engines that it names, which count as buildings would."""
        return [name for name in self.named(rules) if name in rules.troops]


class Counts(Condition):
    min_count: AtLeastOne = 1
    required_count: AtLeastOne = Field(default=1, description="Another name for min_count.")

    @property
    def count(self) -> int:
        return self.required_count if "required_count" in self.model_fields_set else self.min_count


class CountsStructures(AboutStructures, Counts):
    """One that stands at the `target` must be among those counted."""


class ControlStructures(CountsStructures):
    """The player owns so many."""


class CaptureStructures(CountsStructures):
    """The player owns so many that started with another owner."""


class DestroyStructures(CountsStructures):
    """The enemy has lost so many."""


class ReachPosition(Condition):
    """So many troops are within `target_radius` of the target."""

    target: Annotated[Point | None, essential("is missing; give the point to reach")] = None
    required_count: Count = 1


class EventFired(Condition):
    """One of the mission's events has fired."""

    event: Annotated[Name, essential("is missing; give the id of an event")] = ""


class SurviveDuration(Condition):
    """The clock reaches the duration."""

    duration: Duration = 0


class SurviveWaves(Condition):
    """So many phases are broken or cancelled."""

    wave_count: AtLeastOne = 1
    required_count: AtLeastOne = Field(default=1, description="Another name for wave_count.")

    @property
    def count(self) -> int:
        return self.wave_count if "wave_count" in self.model_fields_set else self.required_count


class AccumulateResources(Condition):
    """So much has been gathered; spending does not set it back."""

    resources: Annotated[
        Stock,
        essential('is missing or empty; write, say, "resources": {"wood": 500}', lambda stock: any(stock.amounts)),
    ] = Stock.model_construct()


class AboutZone(Condition):
    zone_id: ZoneId = ""


class ClearUndeadZone(AboutZone):
    """Every rising of the zone is dead."""


class PurifyShrine(AboutZone):
    """The zone's shrine is taken or razed."""


class SurviveUndeadWave(AboutZone):
    """So many of the zone's risings are dead, or all of them."""

    wave_count: AtLeastOne = 1


class EscortConvoy(Counts):
    """So many wagons are delivered."""


class LoseConvoy(Counts):
    """Fewer than so many wagons are on the road or delivered."""


class LoseCommander(Condition):
    """The commander dies."""


class OnlyCommanderRemaining(Condition):
    """The last other troop and the last barracks are gone."""


class LoseAllUnits(Condition):
    """No troop is left."""


class LoseStructure(AboutStructures):
    """The last such building is gone."""


class TimeLimit(Condition):
    """The clock reaches the duration."""

    duration: Duration = 0


UNDEAD_OBJECTIVES: dict[str, type[Condition]] = {
    "clear_undead_zone": ClearUndeadZone,
    "purify_shrine": PurifyShrine,
    "survive_undead_wave": SurviveUndeadWave,
}
WINS: dict[str, type[Condition]] = {
    "destroy_all_enemies": DestroyAllEnemies,
    "eliminate_commanders": EliminateCommanders,
    "control_structures": ControlStructures,
    "capture_structures": CaptureStructures,
    "survive_duration": SurviveDuration,
    "survive_waves": SurviveWaves,
    "accumulate_resources": AccumulateResources,
    "escort_convoy": EscortConvoy,
    **UNDEAD_OBJECTIVES,
}
LOSSES: dict[str, type[Condition]] = {
    "lose_commander": LoseCommander,
    "only_commander_remaining": OnlyCommanderRemaining,
    "lose_all_units": LoseAllUnits,
    "lose_structure": LoseStructure,
    "lose_convoy": LoseConvoy,
    "time_limit": TimeLimit,
}
STAGES: dict[str, type[Condition]] = {
    **WINS,
    "destroy_structures": DestroyStructures,
    "reach_position": ReachPosition,
    "survive_time": SurviveDuration,
    "after_event": EventFired,
}

UndeadObjective = Annotated[Condition, OneOf(Keyword("undead objective", UNDEAD_OBJECTIVES), UNDEAD_OBJECTIVES)]
Win = Annotated[Condition, OneOf(Keyword("victory condition", WINS), WINS)]
Loss = Annotated[Condition, OneOf(Keyword("defeat condition", LOSSES), LOSSES)]
Stage = Annotated[Condition, OneOf(Keyword("stage type", STAGES, "The stage is left out."), STAGES, Condition)]
OptionalObjective = Annotated[
    Condition, OneOf(Keyword("objective type", STAGES, "It is shown, but never ticked off."), STAGES, Condition)
]
