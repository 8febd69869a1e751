"""The `Ruleset`, and how one is made from a document."""

import json
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property, lru_cache
from types import MappingProxyType
from typing import Any, TypeVar

from game.documents.model import Model
from game.documents.reading import Document
from game.paths import bundled_root
from game.rules.figures import fact
from game.rules.likeness import SECTIONS, lineage_of, with_likeness
from game.rules.tuning import Tuning, Upgrade
from game.rules.types import BuildingRow, BuildingType, Nation, NationRow, TroopRow, TroopType

Kind = TypeVar("Kind", TroopType, BuildingType, Nation)


class Rules(Model):
    """Changes to Muster's rules, merged over the bundled ones key by key."""

    troops: dict[str, TroopRow] = fact("troops", "up to 200, by id", "The kinds of squad.", max_length=200)
    buildings: dict[str, BuildingRow] = fact("buildings", "up to 100, by id", "The kinds of building.", max_length=100)
    nations: dict[str, NationRow] = fact("nations", "up to 30, by id", "The first is the default.", max_length=30)
    tuning: Tuning = fact("figures", "see each", "All that belongs to no one type.")


@dataclass(frozen=True, eq=False)
class Ruleset:
    """A table's order gives each type its `index`, by which the simulation knows it."""

    troops: Mapping[str, TroopType]
    buildings: Mapping[str, BuildingType]
    nations: Mapping[str, Nation]
    tuning: Tuning
    text: str = field(repr=False)
    """The whole document that it was made from, as JSON, with each `like` still to be followed."""

    @classmethod
    def of(cls, document: Document, rules: Rules | None = None) -> "Ruleset":
        """For a document that is known to be sound; `changes.changed_rules` is the way in for any other."""
        rules = rules or Rules.model_validate(with_likeness(document))

        def table(kind: type[Kind], section: str) -> Mapping[str, Kind]:
            rows = enumerate(getattr(rules, section).items())
            return MappingProxyType(
                {
                    name: kind.model_construct(
                        id=name, index=index, lineage=lineage_of(document[section], name), **dict(row)
                    )
                    for index, (name, row) in rows
                }
            )

        tables = table(TroopType, "troops"), table(BuildingType, "buildings"), table(Nation, "nations")
        return cls(*tables, rules.tuning, json.dumps(document))

    def __reduce__(self) -> tuple[Any, ...]:
        """It goes to a helper process, and comes back, as its text."""
        return _from_text, (self.text,)

    @cached_property
    def troop_types(self) -> tuple[TroopType, ...]:
        return tuple(self.troops.values())

    @cached_property
    def building_types(self) -> tuple[BuildingType, ...]:
        return tuple(self.buildings.values())

    @cached_property
    def nation_types(self) -> tuple[Nation, ...]:
        return tuple(self.nations.values())

    @cached_property
    def commanders(self) -> tuple[TroopType, ...]:
        return tuple(kind for kind in self.troop_types if kind.commander)

    @cached_property
    def camps(self) -> tuple[str, ...]:
        """The ids of the buildings that a seat is based at."""
        return tuple(kind.id for kind in self.building_types if kind.camp)

    @property
    def default_nation(self) -> Nation:
        return next(nation for nation in self.nation_types if not nation.undead)

    @property
    def undead_nation(self) -> Nation:
        return next(nation for nation in self.nation_types if nation.undead)

    @property
    def shrine(self) -> BuildingType:
        return next(kind for kind in self.building_types if kind.shrine)

    @property
    def wagon(self) -> TroopType:
        return next(kind for kind in self.troop_types if kind.wagon)

    def is_commander(self, type_id: str) -> bool:
        return type_id in self.troops and self.troops[type_id].commander

    def is_ordinary_troop(self, type_id: str) -> bool:
        """Whether a preset scales it."""
        return type_id in self.troops and not self.troops[type_id].commander

    def nation_of(self, kind: TroopType) -> Nation:
        return self.nations.get(kind.nation) or self.default_nation

    def commanders_of(self, nation: str) -> list[TroopType]:
        """Its own, then those of the nations that it is like, then any that serve all."""
        return [kind for name in (*self.nations[nation].lineage, "") for kind in self.commanders if kind.nation == name]

    def default_commander(self, nation: str) -> str:
        return (self.commanders_of(nation) or self.commanders)[0].id

    @cached_property
    def named_commanders(self) -> Mapping[str, TroopType]:
        """By each id in a `stands_for`, the commander that lists it."""
        return {name: kind for kind in self.commanders for name in kind.stands_for}

    def counterpart(self, commander: TroopType, nation: str) -> TroopType:
        """The nation's commander with the same aura, if it has one."""
        return next((kind for kind in self.commanders_of(nation) if kind.aura == commander.aura), commander)

    def fielded(self, type_id: str, nation: str) -> TroopType:
        """The type that a troop of this nation really is."""
        own = (self._replacements.get((type_id, name)) for name in self.nations[nation].lineage)
        return next(filter(None, own), self.troops[type_id])

    @cached_property
    def _replacements(self) -> Mapping[tuple[str, str], TroopType]:
        return {(kind.replaces, kind.nation): kind for kind in self.troop_types if kind.replaces}

    @cached_property
    def usual_recruits(self) -> tuple[TroopType, ...]:
        return tuple(kind for kind in self.troop_types if kind.recruited_at and not kind.rare)

    def recruits_of(self, building: str, nation: str, rare: Collection[str] = ()) -> list[TroopType]:
        """`rare` are the rare types that are on offer."""
        place, nations = self.buildings[building], ("", *self.nations[nation].lineage)
        return [
            kind
            for kind in (self.troop_types if self.nations[nation].economy else ())
            if kind.id in place.hires
            or (kind.recruited_at in place.lineage and kind.nation in nations and (not kind.rare or kind.id in rare))
        ]

    def upgrades_at(self, building: BuildingType) -> dict[str, Upgrade]:
        return {name: each for name, each in self.tuning.upgrades.items() if each.bought_at in building.lineage}

    @cached_property
    def changed(self) -> tuple[str, ...]:
        """The dotted path of each value that is not as bundled, sorted."""
        return tuple(sorted(self.differences))

    @cached_property
    def differences(self) -> Mapping[str, tuple[Any, Any]]:
        """By dotted path, the bundled value (None if there is none) and this one."""
        if self is (bundled := bundled_rules()):
            return {}
        paths = _leaves(json.loads(self.text), ())
        values = {".".join(path): (_value_at(bundled, path), _value_at(self, path)) for path in paths}
        return {path: pair for path, pair in values.items() if pair[1] is not None and pair[0] != pair[1]}


@cache
def bundled_rules() -> Ruleset:
    folder = bundled_root() / "assets" / "rules"
    return Ruleset.of({name: json.loads((folder / f"{name}.json").read_bytes()) for name in (*SECTIONS, "tuning")})


@lru_cache(4)
def _from_text(text: str) -> Ruleset:
    return bundled_rules() if text == bundled_rules().text else Ruleset.of(json.loads(text))


def _leaves(value: Any, path: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
    if not isinstance(value, dict):
        yield path
        return
    for key, inner in value.items():
        yield from _leaves(inner, (*path, key))


def _value_at(found: Any, path: tuple[str, ...]) -> Any:
    """None for a key that the rules do not have."""
    for key in path:
        if isinstance(found, Model):
            found = getattr(found, key) if key in type(found).model_fields else None
        else:
            found = found.get(key) if isinstance(found, Mapping) else getattr(found, key, None)
    return found
