"""Troops, buildings and nations. Code asks what a type does, and never what it is called."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from game.documents.model import Flag, Model, Name, Word, word_of
from game.rules.figures import MOST, fact, figure, tiles, trait
from game.rules.stock import RESOURCES

MELEE_RANGE = 4
FASTEST = 10
"""Tiles a second. Any faster, and a troop would cross a whole tile between two ticks."""
LONGEST_SIGHT = 60

ANY_CASE = BeforeValidator(lambda raw: word_of(raw) if isinstance(raw, str) else raw)
Body = Literal["foot", "cavalry", "siege", "elephant"]
TroopLooks = Literal[
    "archer", "spearman", "swordsman", "horse_archer", "horse_spearman", "horse_swordsman", "catapult", "ballista",
    "elephant", "healer", "builder", "civilian", "skeleton_swordsman", "skeleton_archer", "grave_priest",
    "legionary", "triarius", "numidian", "sacred_band", "ram", "wagon", "slinger", "velites", "siege_tower",
    "roman_veteran_consul", "roman_legion_organizer", "roman_field_commander",
    "carthage_sword_commander", "carthage_spear_commander", "carthage_bow_commander",
]  # fmt: skip
BuildingLooks = Literal[
    "barracks", "home", "farm", "marketplace", "temple", "defense_tower", "wall_segment", "wall_gate", "shrine",
    "forge", "mine", "wall_ladder", "cursed_gold_vein", "camp",
]  # fmt: skip
NationLooks = Literal["roman", "punic", "undead"]
ColourName = Literal[
    "blue", "red", "yellow", "teal", "purple", "orange", "sky", "pink", "green", "brown", "white", "black", "cyan",
    "gold", "jade", "grey", "gray",
]  # fmt: skip


class Cost(Model):
    gold: int = figure("gold", 0, MOST, "Gold.", 0)
    food: int = figure("food", 0, MOST, "Food.", 0)
    wood: int = figure("wood", 0, MOST, "Wood.", 0)
    stone: int = figure("stone", 0, MOST, "Stone.", 0)
    iron: int = figure("iron", 0, MOST, "Iron.", 0)

    @property
    def amounts(self) -> tuple[int, ...]:
        return tuple(getattr(self, name) for name in RESOURCES)

    @property
    def by_name(self) -> dict[str, int]:
        """Only what is not 0."""
        return {name: amount for name, amount in zip(RESOURCES, self.amounts, strict=True) if amount}


class Income(Model):
    gold: float = figure("gold a second", 0, 10_000, "Gold.", 0)
    food: float = figure("food a second", 0, 10_000, "Food.", 0)
    wood: float = figure("wood a second", 0, 10_000, "Wood.", 0)
    stone: float = figure("stone a second", 0, 10_000, "Stone.", 0)
    iron: float = figure("iron a second", 0, 10_000, "Iron.", 0)

    @property
    def rates(self) -> tuple[float, ...]:
        return tuple(getattr(self, name) for name in RESOURCES)


class Row(Model):
    """What every type has."""

    like: Word = fact("id", "another of the same kind", "Lends its figures, art and sound to this one.", "")
    name: Name = fact("text", "1 to 40 characters", "As the player reads it.", min_length=1, max_length=40)
    aliases: tuple[Word, ...] = fact("ids", "up to 20", "Other spellings of its id, for files.", (), max_length=20)
    caveat: Name = fact(
        "text", "up to 200 characters", "A warning, after its id, for any file that names it.", "", max_length=200
    )


class Known(Model):
    """What a type learns from its place in the ruleset."""

    id: str
    index: int
    lineage: tuple[str, ...] = Field(description="Its own id, then that of each type that it is like.")


class TroopRow(Row):
    """A kind of squad."""

    short_name: Name = fact(
        "text", "up to 12 characters", "For under a button, if its name is too long.", "", max_length=12
    )
    looks: Annotated[TroopLooks, ANY_CASE] = fact("picture", "one of those listed", "Its art.", "swordsman")
    body: Annotated[Body, ANY_CASE] = fact("body", "one of those listed", "What `counters` take it for.", "foot")
    weapon: Word = fact(
        "id", "a key of tuning.counters, or empty", "Picks its row of `counters`. Empty if unarmed.", ""
    )
    missile: Annotated[Literal["", "arrow", "bolt", "stone", "fire"], ANY_CASE] = fact(
        "missile", "one of those listed", "What it shoots. Arrows gain from height and suffer in melee.", ""
    )
    health: int = figure("health", 1, MOST, "Of the whole squad.")
    speed: float = figure("tiles a second", 0.1, FASTEST, "How fast it walks.")
    sight: float = tiles("How far it sees, and how far off it notices an enemy.", LONGEST_SIGHT)
    damage: int = figure("health", 0, MOST, "Of one blow, before counters.", 0)
    heal: int = figure(
        "health", 0, MOST, "Unarmed, it gives this to one friend; armed, to all its owner's in range.", 0
    )
    every: float = figure("seconds", 0.3, 36_000, "Between two blows or heals.", 1)
    range: float = tiles(f"Of a blow or a heal. Over {MELEE_RANGE}, it is a missile troop.", LONGEST_SIGHT, default=0)
    turning: float = figure("degrees a second", 10, 600, "How fast it turns to face another way.", 45)
    shield: float = figure("share", 0, 1, "Of the arrows that come from the front, how many it stops.", 0)
    cover: float = figure("share", 0, 1, "Of all missiles, from any side, how many it stops.", 0)
    charge: float = figure("multiplier", 1, 20, "Its first blow after a run.", 1)
    braces: Flag = trait("Standing still, it turns a charge from the front against the charger.")
    nerve: float = figure("multiplier", 0, 100, "How much it can bear before it runs; 0 if it has no morale.", 1)
    heavy: Flag = trait("Cannot enter forest.")
    builds: Flag = trait("Gathers, builds and repairs, and leaves fighting to others.")
    flees: Flag = trait("If unarmed, runs from enemies.")
    wagon: Flag = trait("Takes no orders, and can be escorted. A convoy is made of the first such type.")
    aura: Annotated[Literal["", "damage", "speed", "healing"], ANY_CASE] = fact(
        "aura", "one of those listed", "Having one makes it a commander.", ""
    )
    ability: Annotated[Literal["", "rally", "onslaught", "march"], ANY_CASE] = fact(
        "ability", "one of those listed", "What a commander can call for, within his aura.", ""
    )
    nation: Word = fact("id", "a nation, or empty for all", "Who may recruit it, or whom it commands.", "")
    recruited_at: Word = fact(
        "id", "a building, or empty", "Where it is recruited; also at any building like that.", ""
    )
    rare: Flag = trait("Is offered only in a scenario that names it, and only to the player.")
    replaces: Word = fact("id", "a troop, or empty", "Its nation fields it for that one, and reports it as such.", "")
    stands_for: dict[Word, Name] = fact(
        "names", "up to 20, by id", "Other commanders whom files may name, and who play as this one.", {}, max_length=20
    )
    seconds: float = figure("seconds", 0, 36_000, "To recruit it.", 0)
    cost: Cost = fact("stock", f"0 to {MOST:,} of each", "To recruit it.", Cost.model_construct())


class TroopType(TroopRow, Known):
    @property
    def commander(self) -> bool:
        return bool(self.aura)

    @property
    def ranged(self) -> bool:
        return self.range > MELEE_RANGE

    @property
    def healer(self) -> bool:
        return bool(self.heal) and not self.weapon


Side = Annotated[int, Field(ge=1, le=16)]


class Curse(Model):
    every: int = figure("seconds", 1, 36_000, "Between two payments.", 1)
    gold: int = figure("gold", 0, MOST, "What its owner gains each time.", 0)
    damage: int = figure("health", 0, MOST, "What each of its owner's troops in range loses each time.", 0)
    range: float = tiles("Of the harm.", LONGEST_SIGHT, default=0)


class BuildingRow(Row):
    """A kind of building. Builders can raise one that has a cost."""

    short_name: Name = fact(
        "text", "up to 12 characters", "For under a button, if its name is too long.", "", max_length=12
    )
    looks: Annotated[BuildingLooks, ANY_CASE] = fact(
        "picture", "one of those listed", "Its art, scaled to fit.", "home"
    )
    size: tuple[Side, Side] = fact("tiles", "1 to 16 each way", "Across and down.")
    health: int = figure("health", 10, MOST, "When whole.")
    sight: float = tiles("How far it sees.", LONGEST_SIGHT, default=8)
    seconds: float = figure("seconds", 0.5, 36_000, "For one builder to raise it.", 10)
    cost: Cost = fact("stock", f"0 to {MOST:,} of each", "To raise it.", Cost.model_construct())
    income: Income = fact(
        "stock a second",
        "0 to 10,000 of each",
        "What it earns. A camp that was built earns only if its owner has no other.",
        Income.model_construct(),
    )
    most_per_barracks: int = figure("buildings", 0, 1000, "How many earn for each earning camp; 0 for no limit.", 0)
    camp: Flag = trait("A seat's base: takes deliveries, draws waves, and is what conditions mean by default.")
    capturable: Flag = trait("Changes hands when it is held, and is attacked only on a direct order.")
    trades: Flag = trait("Lets its owner buy and sell.")
    hires: tuple[Word, ...] = fact("ids", "up to 20", "Troops that it recruits, for any nation.", (), max_length=20)
    curse: Curse = fact("figures", "see each", "Gold for its owner, at a cost in health.", Curse.model_construct())
    prop: Flag = trait("A map may list it among its `world_props`, as a neutral building.")
    wall: Flag = trait("Is laid in runs, and a gate may be set into it.")
    shrine: Flag = trait("Stands in each undead zone. The first such type is used.")
    walkable: Flag = trait("Troops can cross it.")
    passage: int = figure("tiles", 0, 16, "The width of its gateway, which is open to its owner's side.", 0)
    damage: int = figure("health", 0, MOST, "Of one shot. Having some makes it a tower.", 0)
    every: float = figure("seconds", 0.6, 36_000, "Between two shots.", 1)
    range: float = tiles("Of a shot.", LONGEST_SIGHT, default=0)


class BuildingType(BuildingRow, Known):
    @property
    def buildable(self) -> bool:
        return any(self.cost.amounts) and not self.shrine

    @property
    def cursed(self) -> bool:
        return bool(self.curse.gold or self.curse.damage)

    @property
    def barrier(self) -> bool:
        return self.wall or self.passage > 0


class NationRow(Row):
    """A people. It has the troops and commanders of any nation that it is like."""

    looks: Annotated[NationLooks, ANY_CASE] = fact("picture", "one of those listed", "Its gear and buildings.", "roman")
    colours: tuple[Annotated[ColourName, ANY_CASE], ...] = fact(
        "colours", "up to 12 names", "What its first seat wears, then its second, and so on.", (), max_length=12
    )
    undead: Flag = trait("Rises in undead zones, and is not offered on the roster. The first such nation is used.")
    economy: Flag = fact(
        "flag", "true or false", "Without one it neither earns, builds nor recruits, and is not on the roster.", True
    )


class Nation(NationRow, Known):
    @property
    def on_the_roster(self) -> bool:
        return self.economy and not self.undead
