"""Who stands where in each kind of squad. Places are hundredths of a tile ahead of its centre, and aside."""

from dataclasses import dataclass
from typing import Literal

MOST_MEN = 8
Arm = Literal["swords", "spears", "missiles", "horse", "engine", "beast", "commander", "follower"]

TWO_RANKS = ((19, -17), (19, 17), (19, -51), (19, 51), (-19, 17), (-19, -17), (-19, 51), (-19, -51))
OPEN_ORDER = ((20, 8), (20, -34), (20, 50), (-20, -13), (-20, 29), (-20, -54))
THREE = ((22, 0), (-14, -32), (-14, 32))
ABREAST = ((10, 0), (-6, -44), (-6, 44))


@dataclass(frozen=True)
class Member:
    drawing: str
    ahead: int
    aside: int


@dataclass(frozen=True)
class Formation:
    """Members are listed from the last to fall to the first. `arm` shapes its block, and `symbol` is on its banner."""

    arm: Arm
    symbol: str
    members: tuple[Member, ...]
    nation: str | None = None  # Set for commanders, who wear their own gear whoever they serve.

    @property
    def thins(self) -> bool:
        """An engine or a commander stays whole until the end."""
        return len({member.drawing for member in self.members}) == 1


def _alike(drawing: str, arm: Arm, symbol: str, places: tuple[tuple[int, int], ...]) -> dict[str, Formation]:
    return {drawing: Formation(arm, symbol, tuple(Member(drawing, *place) for place in places))}


def _engine(drawing: str) -> dict[str, Formation]:
    members = Member(drawing, 8, 0), Member("crew", -48, -42), Member("crew", -48, 42)
    return {drawing: Formation("engine", drawing, members)}


def _commanders(nation: str, *drawings: str) -> dict[str, Formation]:
    bearer = Member("standard_bearer", -22, 34)
    return {each: Formation("commander", "commander", (Member(each, 10, -8), bearer), nation) for each in drawings}


FORMATIONS: dict[str, Formation] = {
    **_alike("archer", "missiles", "bow", OPEN_ORDER),
    **_alike("slinger", "missiles", "sling", OPEN_ORDER),
    **_alike("velites", "missiles", "javelin", OPEN_ORDER),
    **_alike("swordsman", "swords", "sword", TWO_RANKS),
    **_alike("spearman", "spears", "spear", TWO_RANKS),
    **_alike("legionary", "swords", "heavy_sword", TWO_RANKS),
    **_alike("triarius", "spears", "heavy_spear", TWO_RANKS),
    **_alike("healer", "follower", "healer", THREE),
    **_alike("builder", "follower", "worker", THREE),
    **_alike("civilian", "follower", "civilian", THREE),
    **_alike("horse_swordsman", "horse", "horse", ABREAST),
    **_alike("horse_archer", "horse", "horse_bow", ABREAST),
    **_alike("horse_spearman", "horse", "horse_spear", ABREAST),
    **_alike("numidian", "horse", "light_horse", ABREAST),
    **_alike("sacred_band", "horse", "heavy_horse", ABREAST),
    **_alike("elephant", "beast", "elephant", ((0, 0),)),
    **_alike("skeleton_swordsman", "swords", "sword", TWO_RANKS),
    **_alike("skeleton_archer", "missiles", "bow", OPEN_ORDER),
    **_alike("grave_priest", "missiles", "skull", THREE),
    **_engine("catapult"),
    **_engine("ballista"),
    **_engine("ram"),
    **_engine("siege_tower"),
    "wagon": Formation("engine", "wagon", (Member("wagon", 0, 0), Member("crew", 76, 42))),
    **_commanders("roman", "roman_veteran_consul", "roman_legion_organizer", "roman_field_commander"),
    **_commanders("punic", "carthage_sword_commander", "carthage_spear_commander", "carthage_bow_commander"),
}
