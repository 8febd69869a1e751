"""The words by which a file names the types of a ruleset."""

from collections.abc import Iterable
from functools import lru_cache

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
    return {
        "troop": Keyword("troop", troops, unsupported=wildlife),
        "building": Keyword("building", buildings),
        "troop or building": Keyword("troop or building", troops + buildings, unsupported=wildlife),
        "nation": Keyword("nation", _spellings(rules.nation_types), "The default nation is used."),
        "speaker": Keyword("speaker", _spellings(rules.commanders), "No portrait is shown."),
        "archetype": Keyword("archetype", ["", *rules.tuning.wave_archetypes]),
    }


def _spellings(kinds: Iterable[TroopType | BuildingType | Nation]) -> list[str]:
    return ["/".join([kind.id, *kind.aliases]) for kind in kinds]
