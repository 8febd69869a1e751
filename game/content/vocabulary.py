"""The words by which a file names the types of a ruleset."""

from collections.abc import Iterable
from functools import lru_cache

from game.content.prop_kinds import PROP_RADII
from game.documents.keywords import Keyword
from game.rules.ruleset import Ruleset
from game.rules.types import BuildingType, Nation, TroopType

_WILDLIFE = ("sheep", "wolf")


@lru_cache(maxsize=8)
def vocabulary(rules: Ruleset) -> dict[str, Keyword]:
    """By the name of each `Term`."""
    troops = _spellings(rules.troop_types)
    buildings = _spellings(kind for kind in rules.building_types if not kind.shrine)
    wildlife = [word for word in _WILDLIFE if word not in rules.troops]
    engines = _spellings(kind for kind in rules.troop_types if kind.body == "siege")
    props = [*PROP_RADII, *_spellings(kind for kind in rules.building_types if kind.prop)]
    speakers = ["/".join([kind.id, *kind.aliases]) for kind in rules.commanders] + [*rules.named_commanders]
    caveats = {name: kind.caveat for name, kind in (*rules.troops.items(), *rules.buildings.items()) if kind.caveat}
    return {
        "troop": Keyword("troop", troops, unsupported=wildlife, caveats=caveats),
        "building": Keyword("building", buildings, caveats=caveats),
        "troop or building": Keyword("troop or building", troops + buildings, unsupported=wildlife, caveats=caveats),
        "structure": Keyword("building", buildings + engines, caveats=caveats),
        "prop": Keyword("prop", props, "It is left out."),
        "nation": Keyword("nation", _spellings(rules.nation_types), "The default nation is used."),
        "commander": Keyword("commander", _spellings(rules.commanders), "The entry's type is used."),
        "speaker": Keyword("speaker", speakers, "No portrait is shown."),
        "archetype": Keyword("archetype", ["", *rules.tuning.wave_archetypes]),
    }


def _spellings(kinds: Iterable[TroopType | BuildingType | Nation]) -> list[str]:
    return ["/".join([kind.id, *kind.aliases, *getattr(kind, "stands_for", ())]) for kind in kinds]
