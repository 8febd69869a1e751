"""Every drawing's kit. A pair is Rome's and then Carthage's, which the undead wear too."""

from collections.abc import Hashable
from dataclasses import replace
from typing import Protocol

from game.render.art.figures import arms, dress, engines
from game.render.art.figures import headgear as hats
from game.render.art.figures.beasts import Beast, Mounted
from game.render.art.figures.dress import cloak, pauldrons, robe, skirt, trunk
from game.render.art.figures.headgear import Gear, beard, cone, crest, helmet, plume
from game.render.art.figures.man import Man
from game.render.art.figures.paints import Paint as P
from game.render.art.figures.shapes import Piece, Posed, band
from game.render.art.figures.stable import elephant, horse
from game.render.art.figures.wagons import wagon


class Puppet(Hashable, Protocol):
    def posed(self, clip: str, step: int) -> Posed: ...


def _nations(roman: Man, hat: Gear, chest: Gear = (), shield: Piece | None = None) -> tuple[Man, Man]:
    """A Roman, and a bearded Carthaginian who differs from him by these."""
    return roman, replace(roman, hat=hat + beard(), chest=chest or roman.chest, shield=shield or roman.shield)


def _riding(beast: Beast, *riders: Man) -> tuple[Mounted, ...]:
    return tuple(Mounted(beast, rider) for rider in riders)


def _commander(weapon: arms.Weapon, hat: Gear, shield: Piece | None = None, chest: Gear = ()) -> tuple[Man]:
    cuirass = (chest or trunk(P.GOLD, belt=P.TEAM)) + pauldrons(P.GOLD) + cloak(length=54)
    return (Man(weapon, hat, cuirass, _OFFICERS_KILT, shield, P.WHITE, shins=P.GOLD, scale=1.15),)


_MAIL = trunk(P.MAIL)
_LINEN = trunk(P.LINEN, belt=P.TEAM)
_JERKIN = trunk(P.WOOL, dress.BREASTPLATE)
_TUNIC = trunk(P.TEAM)
_ARMOURED_KILT = skirt(P.TEAM, band(P.MAIL, -3, 9))
_HEM = band(P.TEAM, -12, -7)
_OFFICERS_KILT = skirt(P.WHITE, _HEM)
_PUNIC_CAP = hats.phrygian(P.LINEN, band(P.TEAM, 1.8, 4))
_TURBAN = hats.turban(band(P.TEAM, 3, 4.8))

_ARCHERS = _nations(
    Man(arms.BOW, hats.CAP, _TUNIC + dress.QUIVER, skirt(P.LINEN, _HEM)),
    _PUNIC_CAP,
)
_SWORDSMAN = Man(arms.GLADIUS, helmet(P.BRONZE) + crest(P.TEAM, 0.72), _MAIL, shield=arms.SCUTUM, sleeves=P.MAIL)
_SWORDSMEN = _SWORDSMAN, Man(arms.FALCATA, cone(P.IRON) + beard(), _LINEN, shield=arms.OVAL_SHIELD)
_SPEARMEN = _nations(
    Man(arms.SPEAR, helmet(P.BRONZE) + hats.feathers(P.TEAM), _JERKIN, shield=arms.ROUND_SHIELD),
    cone(P.IRON) + plume(P.TEAM, 14), _LINEN, arms.MOON_SHIELD,
)  # fmt: skip
_LEGIONARY = Man(
    arms.GLADIUS, helmet(P.IRON) + plume(P.TEAM, 21), _MAIL + pauldrons(P.IRON), _ARMOURED_KILT, arms.TOWER_SHIELD,
    shins=P.IRON, scale=1.05,
)  # fmt: skip
_TRIARIUS = Man(
    arms.PIKE, helmet(P.BRONZE) + crest(P.WHITE, 1.2, across=True), _MAIL + pauldrons(P.BRONZE) + cloak(length=32),
    _ARMOURED_KILT, arms.GREAT_SHIELD, shins=P.BRONZE, scale=1.05,
)  # fmt: skip
_HEALER = Man(
    arms.SERPENT_STAFF, hats.hood(P.WHITE), trunk(P.WHITE, dress.STRIPE, belt=P.TEAM),
    robe(P.WHITE, dress.STRIPE, band(P.TEAM, -35, -29)), cuffs=P.WHITE, robed=True,
)  # fmt: skip
_BUILDER = Man(arms.MALLET, hats.STRAW_HAT, _TUNIC, skirt(P.WOOL, _HEM, dress.APRON))
_SKELETON = Man(
    arms.RUSTY_SWORD, hats.RUSTY_CAP, dress.RIBS + dress.SCARF, dress.RAGS, arms.BROKEN_SHIELD, head=hats.SKULL,
    fleshless=True,
)  # fmt: skip
_GRAVE_PRIEST = replace(
    _SKELETON, weapon=arms.SOUL_STAFF, hat=hats.hood(P.SHROUD) + hats.CROWN, shield=None, robed=True, scale=1.06,
    chest=trunk(P.SHROUD, dress.STRIPE, belt=P.SHROUD)[:1] + dress.SCARF,
    waist=robe(P.SHROUD, dress.STRIPE, band(P.TEAM, -35, -30)),
)  # fmt: skip
_NUMIDIAN = Man(arms.JAVELIN, hats.HEADBAND, _TUNIC, skirt(P.LINEN, _HEM), arms.BUCKLER, P.SKIN)
_SACRED_RIDER = Man(
    arms.LANCE, helmet(P.GOLD) + crest(P.WHITE, 1.1) + beard(), trunk(P.GOLD) + pauldrons(P.GOLD) + cloak(length=30),
    skirt(P.WHITE), arms.MOON_SHIELD, P.WHITE, shins=P.GOLD,
)  # fmt: skip
_ELEPHANT = elephant()

LOOKS: dict[str, tuple[Puppet, ...]] = {
    "archer": _ARCHERS,
    "swordsman": _SWORDSMEN,
    "spearman": _SPEARMEN,
    "legionary": _nations(_LEGIONARY, _LEGIONARY.hat, trunk(P.LINEN) + pauldrons(P.IRON)),
    "triarius": _nations(_TRIARIUS, cone(P.BRONZE) + crest(P.WHITE, 1.2, across=True)),
    "slinger": _nations(Man(arms.SLING, hats.HEADBAND, _TUNIC + dress.POUCH, skirt(P.WOOL, _HEM)), hats.HEADBAND),
    "velites": _nations(Man(arms.JAVELIN, hats.BEAST_PELT, _TUNIC, skirt(P.LINEN, _HEM), arms.BUCKLER), _PUNIC_CAP),
    "healer": _nations(_HEALER, hats.PRIEST_HAT),
    "builder": _nations(_BUILDER, _TURBAN),
    "civilian": _nations(Man(arms.AMPHORA, (), _TUNIC, robe(P.WOOL, band(P.TEAM, -8, 9)), robed=True, scale=0.95), ()),
    "crew": _nations(Man(arms.BARE_HANDS, hats.CAP, _TUNIC, skirt(P.WOOL, _HEM)), _PUNIC_CAP),
    "standard_bearer": (
        Man(arms.EAGLE, hats.BEAST_PELT, _MAIL + cloak(length=30)),
        Man(arms.CRESCENT, cone(P.BRONZE) + beard(), _LINEN),
    ),
    "horse_swordsman": _riding(
        horse(P.BAY, P.BLACK, P.HAIR),
        *(replace(man, weapon=arms.LONG_SWORD, shield=arms.ROUND_SHIELD) for man in _SWORDSMEN),
    ),
    "horse_archer": _riding(
        horse(P.DUN, P.HAIR, P.LEATHER), *(replace(man, weapon=arms.SHORT_BOW) for man in _ARCHERS)
    ),
    "horse_spearman": _riding(
        horse(P.GREY, P.DAPPLE, P.GREY, P.BRONZE), *(replace(man, weapon=arms.LANCE, shield=None) for man in _SPEARMEN)
    ),
    "numidian": _riding(horse(P.DAPPLE, P.BLACK, P.BLACK, trim=None), _NUMIDIAN),
    "sacred_band": _riding(horse(P.GREY, P.WHITE, P.GREY, barding=P.LINEN), _SACRED_RIDER),
    "elephant": tuple(
        Mounted(_ELEPHANT, replace(man, weapon=arms.JAVELIN, shield=None), (-8, 0, 52), 0.85) for man in _SWORDSMEN
    ),
    "catapult": (engines.catapult(),),
    "ballista": (engines.ballista(),),
    "ram": (engines.ram(P.WOOD), engines.ram(P.WOOL)),
    "siege_tower": (engines.siege_tower(),),
    "wagon": (wagon(),),
    "skeleton_swordsman": (_SKELETON,),
    "skeleton_archer": (
        replace(
            _SKELETON, weapon=arms.BONE_BOW, hat=hats.hood(P.TEAM, 4), chest=dress.RIBS + dress.QUIVER, shield=None
        ),
    ),
    "grave_priest": (_GRAVE_PRIEST,),
    "mound": (engines.Mound(),),
    "roman_veteran_consul": _commander(
        arms.LONG_SWORD, helmet(P.GOLD) + crest(P.WHITE, 1.4, across=True), arms.TOWER_SHIELD
    ),
    "roman_legion_organizer": _commander(arms.SPEAR, hats.LAUREL, arms.OVAL_SHIELD),
    "roman_field_commander": _commander(arms.GILDED_BOW, helmet(P.GOLD) + crest(P.TEAM, 1.35)),
    "carthage_sword_commander": _commander(
        arms.FALCATA, hats.phrygian(P.GOLD) + plume(P.BLACK) + beard(P.BLACK), arms.GREAT_SHIELD
    ),
    "carthage_spear_commander": _commander(
        arms.LANCE, cone(P.IRON) + hats.CROWN + plume(P.TEAM) + beard(P.WHITE, 5), arms.GREAT_SHIELD
    ),
    "carthage_bow_commander": _commander(arms.GILDED_BOW, _TURBAN + beard(), chest=trunk(P.STRAW, dress.SPOTS)),
}
