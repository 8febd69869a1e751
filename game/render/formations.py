"""Who stands where in each kind of squad. Places are in hundredths of a tile from its centre, facing right."""

import math
from dataclasses import dataclass


@dataclass(frozen=True)
class Member:
    drawing: str
    x: int
    y: int
    scale: float = 1.0
    shadow_width: int = 52


@dataclass(frozen=True)
class Formation:
    """Members are listed from the last to fall to the first."""

    symbol: str
    members: tuple[Member, ...]
    nation: str | None = None  # Set for commanders, who wear their own gear whoever they serve.

    def survivors(self, strength: int) -> tuple[Member, ...]:
        """Those still standing with `strength` quarters of health."""
        count = len(self.members)
        return self.members[: count if strength >= 4 else max(1, math.floor(count * strength / 4 + 0.5))]


FIVE = ((4, 2), (-27, 30), (32, -28), (42, 27), (-40, -24))
RANKS = ((4, 2), (-22, 32), (30, -28), (46, 22), (-22, -30), (-48, 2))
THREE = ((20, 6), (-26, 24), (-16, -24))
RIDERS = ((20, 2), (-14, 32), (-18, -30))


def _foot(drawing: str, symbol: str, places: tuple[tuple[int, int], ...] = FIVE) -> Formation:
    return Formation(symbol, tuple(Member(drawing, x, y, 0.94) for x, y in places))


def _cavalry(drawing: str) -> Formation:
    return Formation("horse", tuple(Member(drawing, x, y, 0.9, 104) for x, y in RIDERS))


def _engine(drawing: str) -> Formation:
    crew = Member("crew", -52, 30, 0.88), Member("crew", -56, -14, 0.88)
    return Formation("siege", (Member(drawing, 10, 10, 1.05, 135), *crew))


def _commander(drawing: str, nation: str) -> Formation:
    return Formation("commander", (Member(drawing, 14, 14, 1.3, 62), Member("standard_bearer", -32, -14)), nation)


FORMATIONS: dict[str, Formation] = {
    "archer": _foot("archer", "bow"),
    "swordsman": _foot("swordsman", "sword"),
    "spearman": _foot("spearman", "spear"),
    "healer": _foot("healer", "healer", THREE),
    "builder": _foot("builder", "worker", THREE),
    "civilian": _foot("civilian", "worker", THREE),
    "horse_swordsman": _cavalry("horse_swordsman"),
    "horse_archer": _cavalry("horse_archer"),
    "horse_spearman": _cavalry("horse_spearman"),
    "catapult": _engine("catapult"),
    "ballista": _engine("ballista"),
    "elephant": Formation("elephant", (Member("elephant", -4, 12, 1.1, 150),)),
    "skeleton_swordsman": _foot("skeleton_swordsman", "undead", RANKS),
    "skeleton_archer": _foot("skeleton_archer", "undead"),
    "grave_priest": _foot("grave_priest", "undead", THREE),
    **{
        drawing: _commander(drawing, "roman_republic")
        for drawing in ("roman_veteran_consul", "roman_legion_organizer", "roman_field_commander")
    },
    **{
        drawing: _commander(drawing, "carthage")
        for drawing in ("carthage_sword_commander", "carthage_spear_commander", "carthage_bow_commander")
    },
}
