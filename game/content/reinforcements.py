"""The troops of a wave, or of an event's spawn."""

from typing import Annotated, Self

from pydantic import Field, ValidationInfo, model_validator

from game.content.fields import MOST_ENTRIES, Amount, TroopId, reading_of
from game.content.troops import OfANation
from game.documents.keywords import Term
from game.documents.model import Flag, Model
from game.rules.stock import Count


class Role(OfANation):
    type: TroopId
    count: Count = Field(default=1, description="Squads, before strength and the preset.")
    elite: Flag = Field(default=False, description="It has more health.")
    title: str = Field(default="", description="A name for these troops.")
    difficulty_scaling: Flag = Field(default=True, description="False keeps this role the same at every preset.")


class Reinforcements(Model):
    composition: tuple[Role, ...] = Field((), max_length=MOST_ENTRIES, description="So many squads of each type.")
    archetype: Annotated[str, Term("archetype")] = Field(
        default="", description="A ready-made mix, which is added to the composition."
    )
    strength: Amount = Field(default=1, description="Multiplies every count.")
    label: str = Field(default="", description="Its name, as the player reads it.")
    difficulty_scaling: Flag = Field(True, description="False keeps these troops the same at every preset.")
    _archetype_roles: tuple[Role, ...] = ()

    @model_validator(mode="after")
    def _has_troops(self, info: ValidationInfo) -> Self:
        usual = reading_of(info).rules.tuning.wave_archetypes.get(self.archetype, ())
        self._archetype_roles = tuple(Role.model_construct(**dict(role)) for role in usual)
        if reading_of(info).strict and not any(role.count for role in self.roles):
            raise ValueError("has no troops; give it a composition or an archetype")
        return self

    @property
    def roles(self) -> tuple[Role, ...]:
        return tuple(role for role in self.composition if role.type) + self._archetype_roles
