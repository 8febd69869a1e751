"""The map file."""

from functools import cached_property
from typing import Annotated, Any, Self

from pydantic import AfterValidator, Field, ValidationInfo, field_validator, model_validator

from game.content.conditions import AtLeastOne, UndeadObjective
from game.content.features import (
    Biome,
    Bridge,
    Firecamp,
    Ford,
    Forest,
    Lake,
    Prop,
    Raft,
    River,
    Road,
    ScoutedArea,
)
from game.content.fields import (
    MOST_TROOPS,
    Amount,
    Bounded,
    BuildingId,
    File,
    Frame,
    Id,
    Length,
    MapX,
    MapZ,
    Place,
    Point,
    RuleChanges,
    Seconds,
    ThingId,
    TroopId,
    reading_of,
    tile_of,
)
from game.content.landforms import Landform
from game.content.paint import MOST_PAINT_ROWS, MOST_SIDE, TILE_CHARACTERS, PaintRow
from game.content.prop_kinds import PROP_RADII
from game.content.regions import Regions
from game.content.troops import NO_WALL_WALK, Posted
from game.content.vocabulary import vocabulary
from game.documents.keywords import Keyword
from game.documents.model import LATER, ONE_OR_MANY, Flag, Model, Name, Word, essential, snake_case, word_of
from game.rules.ruleset import Ruleset
from game.rules.stock import Count, Stock

MOST_SEATS = 32
MOST_FEATURES = 2000
MOST_RAFTS = 200
RAFT_LANE = 5


def _within_side(side: int) -> int:
    if side > MOST_SIDE:
        raise ValueError(f"{side} is over the limit of {MOST_SIDE} tiles a side")
    return side


Side = Annotated[int, Field(ge=1), AfterValidator(_within_side)]


class Grid(Model):
    width: Side = Field(default=50, description="From west to east, in tiles. Nothing moves when it changes.")
    height: Side = Field(default=50, description="From north to south, in tiles.")
    tile_size: float = Field(
        1, ge=0.001, le=1000, description="With world coordinates, what positions and lengths are divided by."
    )


class Extent(File):
    """The keys that fix a map's size. They are read first, since every position is checked against them."""

    coord_system: Annotated[str, Keyword("coordinate system", ["grid", "world"], "Tiles are used.", "grid")] = Field(
        default="grid",
        description="Whether positions start from the corner or the middle. Changing it converts none.",
    )
    grid: Grid = Field(default=Grid.model_construct(), description="The map's size.")
    tiles: tuple[str, ...] = Field(
        (),
        description="Sets the size. Rows of . open : road = bridge ^ high ground f forest ~ water , ford # rock",
    )

    @field_validator("tiles")
    @classmethod
    def _rectangle_of_known_tiles(cls, written: tuple[str, ...]) -> tuple[str, ...]:
        _within_side(len(written))
        rows = tuple(row.strip().lower() for row in written)
        for z, row in enumerate(rows):
            if not row or _within_side(len(row)) != len(rows[0]):
                raise ValueError(f"row {z} has {len(row)} tiles, but row 0 has {len(rows[0])}; rows must be alike")
            if unknown := row.lstrip(TILE_CHARACTERS):
                column = len(row) - len(unknown)
                raise ValueError(f"row {z}, column {column}: unknown tile {unknown[0]!r}; use one of {TILE_CHARACTERS}")
        return rows

    @property
    def width(self) -> int:
        return len(self.tiles[0]) if self.tiles else self.grid.width

    @property
    def height(self) -> int:
        return len(self.tiles) or self.grid.height

    @property
    def frame(self) -> Frame:
        return Frame(self.width, self.height, self.grid.tile_size if self.coord_system == "world" else None)


def _is_wall(type_id: str | None, info: ValidationInfo) -> bool:
    kind = reading_of(info).rules.buildings.get(type_id or "")
    return bool(kind and kind.wall)


class Spawn(Posted):
    """One squad, one building, or with `start` and `end` a run of wall."""

    LOOKS = ("id", "y", "landmark", "authored", "width", "name")
    NOT_MODELLED = ("max_population", "capture_reward")

    type: ThingId
    x: MapX | None = None
    z: MapZ | None = None
    start: Point | None = Field(default=None, description="For a run of wall, one end.")
    end: Point | None = Field(default=None, description="For a run of wall, the other end.")
    player_id: Id = Field(0, description="The seat that owns it; 0 for neutral.")
    team_id: Id = Field(default=0, description="The team that the skirmish roster starts with.")
    rotation: Bounded = Field(default=0, description="90 gives a building a quarter turn.")
    difficulty_scaling: Flag = Field(
        True, description="False keeps this troop from being copied, withdrawn or counted."
    )

    @field_validator("start", "end")
    @classmethod
    def _for_walls_only(cls, point: Point | None, info: ValidationInfo) -> Point | None:
        return point if point and _is_wall(info.data.get("type"), info) else None

    @model_validator(mode="after")
    def _has_a_place(self, info: ValidationInfo) -> Self:
        if (self.x is None or self.z is None) and not self.is_wall_run:
            raise ValueError("needs x and z" + (", or start and end" if _is_wall(self.type, info) else ""))
        return self

    def unread_keys(self) -> dict[str, str]:
        ends = {} if self.is_wall_run else dict.fromkeys(("start", "end"), "this is not a run of wall")
        # A neutral troop guards its post whatever it is told.
        return ends | (super().unread_keys() if self.player_id > 0 or self.behavior else NO_WALL_WALK)

    @property
    def is_wall_run(self) -> bool:
        return bool(self.start and self.end)

    @property
    def position(self) -> tuple[float, float]:
        return (self.start.x, self.start.z) if self.is_wall_run and self.start else (self.x or 0.0, self.z or 0.0)


class Rising(Model):
    trigger: Annotated[
        str,
        Keyword(
            "rising trigger",
            ["initial/awaken/mission_start", "after_clear/on_clear", "next_wave/after_timeout/timed"],
            "It comes after the one before is cleared.",
        ),
    ] = Field(default="", description="What brings it on.")
    units: Annotated[
        dict[TroopId, Count], essential("has no troops; give a count for each type", lambda units: any(units.values()))
    ] = Field({}, description="How many of each type rise.")
    wave_delay: Seconds | None = Field(
        default=None, description="Seconds after the last guardian falls. Without it, the zone's."
    )
    wave_timeout: Seconds | None = Field(
        default=None, description="The longest that a timed rising waits. Without it, the zone's."
    )

    @field_validator("units", mode="wrap")
    @classmethod
    def _each_type_once(cls, raw: Any, read: Any, info: ValidationInfo) -> dict[str, int]:
        if isinstance(raw, dict):
            known = vocabulary(reading_of(info).rules)["troop"].canonical
            raw = {
                kind if word_of(kind) in known else snake_case(kind): count
                for kind, count in raw.items()
                if count is not None
            }
        units = {kind: count for kind, count in read(raw).items() if kind}
        if len(units) < sum(bool(vocabulary(reading_of(info).rules)["troop"].read(kind)) for kind in raw):
            raise ValueError("duplicate key: two spellings name the same troop")
        return units


_AWAKENING = Keyword(
    "awakening",
    ["unit_enters_radius/player_enters_radius", "mission_start/initial"],
    "The zone wakes when a troop enters it.",
    "unit_enters_radius",
)


class Zone(Place):
    """Where the undead sleep."""

    LOOKS = ("y", "team_id")

    id: Name = Field(default="", description="The name that objectives and events use.")
    radius: Length = Field(default=8, description="A troop within this wakes it.")
    leash_radius: Length | None = Field(
        default=None, description="How far the guardians pursue. Without it, the radius or 14."
    )
    owner_id: Id = Field(default=99, description="The guardians' owner, which should be no seat.")
    awaken_on: Annotated[tuple[Annotated[str, _AWAKENING], ...], ONE_OR_MANY] = Field(
        default=(), description="What wakes it."
    )
    waves: tuple[Rising, ...] = Field((), max_length=1000, description="Its risings. With none, the usual one.")
    wave_delay: Seconds = Field(
        default=1.5, description="Seconds between the last guardian's fall and the next rising."
    )
    wave_timeout: Seconds = Field(default=45, description="The longest that a timed rising waits.")
    clear_reward: Stock = Field(default=Stock.model_construct(), description="For whoever takes or razes the shrine.")
    difficulty_scaling: Flag = Field(True, description="False keeps this zone the same at every preset.")
    anchor_type: Word = Field(default="ruins", description="Looks only.")
    fog_density: Amount = Field(default=0.28, description="Looks only.")

    @field_validator("waves")
    @classmethod
    def _or_the_default(cls, waves: tuple[Rising, ...], info: ValidationInfo) -> tuple[Rising, ...]:
        usual = reading_of(info).rules.tuning.default_rising
        return waves or (Rising.model_construct(units={role.type: role.count for role in usual}),)

    @property
    def risings(self) -> tuple[Rising, ...]:
        return self.waves

    @property
    def leash(self) -> float:
        return max(self.radius, 14) if self.leash_radius is None else self.leash_radius


_WINS = Keyword(
    "victory type", ["elimination", "control_structures", "capture_structures", "survive_time", "undead_zones"]
)
_LOSSES = Keyword("defeat condition", ["no_units", "no_key_structures", "no_commander", "only_commander_remaining"])


class Victory(Model):
    """How a skirmish on this map is won and lost."""

    type: Annotated[str, _WINS] = "elimination"
    key_structures: Annotated[tuple[BuildingId, ...], ONE_OR_MANY] = Field(
        default=(), description="By default any camp: a barracks."
    )
    min_count: AtLeastOne = Field(default=1, description="How many of the key structures.")
    duration: Seconds = Field(default=0, description="How long to last, in seconds.")
    undead_objectives: tuple[UndeadObjective, ...] = Field(default=(), description="All must be met.")
    defeat_conditions: Annotated[tuple[Annotated[str, _LOSSES], ...], ONE_OR_MANY] = Field(
        default=(), description="Any one puts a seat out."
    )

    @field_validator("duration")
    @classmethod
    def _given_if_needed(cls, duration: float, info: ValidationInfo) -> float:
        if reading_of(info).strict and info.data.get("type") == "survive_time" and not duration:
            raise ValueError("is missing or 0; give the time in seconds")
        return duration

    def unread_keys(self) -> dict[str, str]:
        readers = {
            "duration": ("survive_time",),
            "min_count": ("control_structures", "capture_structures"),
            "undead_objectives": ("undead_zones",),
        }
        return {key: f"the type is {self.type!r}" for key, types in readers.items() if self.type not in types}


class MapFile(Extent):
    """A Muster map."""

    LOOKS = ("id", "theme", "camera", "rain", "thumbnail")
    NOT_MODELLED = ("wildlife", "rockfall_traps", "hill_rockfall_caches", "start_in_commander_mode")

    name: str = Field(default="", description="Shown in the menus.")
    description: str = Field(default="", description="Shown in the menus.")
    starting_resources: Stock = Field(Stock.model_construct(), description="Every seat's stock.")
    max_troops_per_player: Count = Field(500, description="The population cap, in living troops.")
    skirmish_hidden: Flag = Field(
        default=False, description="Keeps it off the skirmish list, as for a map that is only for missions."
    )
    biome: Biome | None = None
    spawns: tuple[Spawn, ...] = Field((), max_length=2 * MOST_TROOPS, description="Squads, each placed by itself.")
    structures: tuple[Spawn, ...] = Field((), max_length=MOST_TROOPS, description="Buildings and runs of wall.")
    terrain: tuple[Landform, ...] = Field(
        (),
        max_length=MOST_FEATURES,
        description="Hills, mountains, forests and flats. Later ones go over earlier ones.",
    )
    lakes: tuple[Lake, ...] = Field((), max_length=MOST_FEATURES, description="Water that no troop can cross.")
    rivers: tuple[River, ...] = Field((), max_length=MOST_FEATURES, description="Water along a line.")
    fords: Annotated[tuple[Ford, ...], Field(max_length=MOST_FEATURES), LATER] = ()
    rafts: Annotated[tuple[Raft, ...], Field(max_length=MOST_RAFTS), LATER] = ()
    bridges: tuple[Bridge, ...] = Field((), max_length=MOST_FEATURES)
    roads: tuple[Road, ...] = Field(
        (), max_length=MOST_FEATURES, description="They clear forest, so that heavy troops can pass."
    )
    forests: tuple[Forest, ...] = Field((), max_length=MOST_FEATURES)
    paint: Annotated[tuple[PaintRow, ...], Field(max_length=MOST_PAINT_ROWS), LATER] = Field(
        (), description="Tiles painted over hills, water and forests, and under bridges, fords and roads."
    )
    world_props: tuple[Prop, ...] = Field(
        (), max_length=MOST_TROOPS, description="Trees, boulders, ore and camp furniture."
    )
    firecamps: tuple[Firecamp, ...] = Field((), max_length=MOST_FEATURES)
    undead_zones: tuple[Zone, ...] = Field((), max_length=200)
    regions: Regions = Field(default=(), description="Named places, for any mission's events.")
    scouted_areas: Annotated[tuple[ScoutedArea, ...], Field(max_length=MOST_FEATURES), LATER] = ()
    victory: Victory = Victory.model_construct()
    rules: RuleChanges = Field(default=None, description="Changes to the rules, for every match on this map.")

    @field_validator("undead_zones")
    @classmethod
    def _name_zones(cls, zones: tuple[Zone, ...]) -> tuple[Zone, ...]:
        return tuple(
            zone if zone.id else zone.model_copy(update={"id": f"undead_zone_{number}"})
            for number, zone in enumerate(zones, 1)
        )

    @cached_property
    def things(self) -> tuple[Spawn, ...]:
        """Every troop and building, in file order. Last come the props that are buildings."""
        props = [
            Spawn.model_construct(type=prop.type, x=prop.x, z=prop.z)
            for prop in self.world_props
            if prop.type not in PROP_RADII and 0 <= tile_of(prop.x) < self.width and 0 <= tile_of(prop.z) < self.height
        ]
        return tuple(thing for thing in (*self.spawns, *self.structures, *props) if thing.type)

    @cached_property
    def crossings(self) -> tuple[Ford, ...]:
        """Its `fords`, then one for each raft."""
        lanes = (Ford.model_construct(position=raft.position, length=RAFT_LANE) for raft in self.rafts if raft.position)
        return *self.fords, *lanes

    @cached_property
    def seats(self) -> tuple[int, ...]:
        return tuple(sorted({thing.player_id for thing in self.things if thing.player_id > 0}))

    def authored_troops(self, rules: Ruleset) -> int:
        risen = sum(sum(rising.units.values()) for zone in self.undead_zones for rising in zone.risings)
        return risen + sum(thing.type in rules.troops for thing in self.things)

    def zone_index(self, zone_id: str) -> int | None:
        names = [zone.id.lower() for zone in self.undead_zones]
        return names.index(zone_id.lower()) if zone_id.lower() in names else None
