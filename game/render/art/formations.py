"""Who stands where in each kind of squad. Places are in hundredths of a tile from its centre, facing right."""

from dataclasses import dataclass, replace

FULL_STRENGTH = 4
DISTANT_ZOOM = 16
"""At this zoom and below, five figures would blur together, so three larger ones stand in for them."""

FIVE = ((2, 0), (-32, 32), (36, -28), (40, 32), (-42, -26))
THREE = ((36, 8), (-10, 28), (-32, -20))
RIDERS = ((34, -4), (-6, 34), (-30, -28))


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

    def standing(self, zoom: int, strength: int = FULL_STRENGTH) -> tuple[Member, ...]:
        """Those drawn at this zoom with `strength` quarters of health."""
        members = self.members
        if zoom <= DISTANT_ZOOM and len(members) > len(THREE):
            members = tuple(replace(members[0], x=x, y=y, scale=1.2) for x, y in THREE)
        return members[: max(1, (len(members) * strength + FULL_STRENGTH // 2) // FULL_STRENGTH)]


def _foot(drawing: str, symbol: str, places: tuple[tuple[int, int], ...] = FIVE) -> Formation:
    return Formation(symbol, tuple(Member(drawing, x, y, 0.94) for x, y in places))


def _cavalry(drawing: str, symbol: str = "horse", scale: float = 0.9) -> Formation:
    return Formation(symbol, tuple(Member(drawing, x, y, scale, 104) for x, y in RIDERS))


def _engine(drawing: str) -> Formation:
    crew = Member("crew", -58, 28, 0.88), Member("crew", -18, -24, 0.88)
    return Formation("siege", (Member(drawing, 10, 10, 1.05, 135), *crew))


def _commander(drawing: str, nation: str) -> Formation:
    return Formation("commander", (Member(drawing, 14, 12, 1.3, 62), Member("standard_bearer", -38, -14)), nation)


FORMATIONS: dict[str, Formation] = {
    "archer": _foot("archer", "bow"),
    "swordsman": _foot("swordsman", "sword"),
    "spearman": _foot("spearman", "spear"),
    "legionary": _foot("legionary", "heavy_sword"),
    "triarius": _foot("triarius", "heavy_spear"),
    "healer": _foot("healer", "healer", THREE),
    "builder": _foot("builder", "worker", THREE),
    "civilian": _foot("civilian", "worker", THREE),
    "horse_swordsman": _cavalry("horse_swordsman"),
    "horse_archer": _cavalry("horse_archer"),
    "horse_spearman": _cavalry("horse_spearman"),
    "numidian": _cavalry("numidian", "light_horse", 0.84),
    "sacred_band": _cavalry("sacred_band", "heavy_horse", 0.94),
    "catapult": _engine("catapult"),
    "ballista": _engine("ballista"),
    "ram": Formation("ram", (Member("ram", 4, 12, 1.05, 150), Member("crew", -72, 26, 0.88))),
    "elephant": Formation("elephant", (Member("elephant", -4, 12, 1.1, 150),)),
    "skeleton_swordsman": _foot("skeleton_swordsman", "undead"),
    "skeleton_archer": _foot("skeleton_archer", "undead"),
    "grave_priest": _foot("grave_priest", "undead", THREE),
    **{
        drawing: _commander(drawing, "roman")
        for drawing in ("roman_veteran_consul", "roman_legion_organizer", "roman_field_commander")
    },
    **{
        drawing: _commander(drawing, "punic")
        for drawing in ("carthage_sword_commander", "carthage_spear_commander", "carthage_bow_commander")
    },
}
