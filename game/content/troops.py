"""What the entries that place troops have in common: a map's spawns, a mission's groups, and the roles of a wave."""

from typing import Annotated, Any

from pydantic import Field, ValidationInfo, model_validator

from game.content.fields import NationId, Standing, reading_of
from game.content.vocabulary import vocabulary
from game.documents.keywords import Term
from game.documents.model import LATER, Flag, Model, word_of

NO_WALL_WALK = {"on_wall": "walls have no walk in Muster; the troop holds its ground at the wall's foot"}


class OfANation(Model):
    """A named commander is read as the one of his nation whom he plays as."""

    type: str
    nation: Annotated[NationId, LATER] = Field("", description="Without it, its owner's.")
    commander_id: Annotated[str, Term("commander"), LATER] = Field("", description="Which commander this one is.")

    @model_validator(mode="before")
    @classmethod
    def _as_he_plays(cls, raw: Any, info: ValidationInfo) -> Any:
        if not isinstance(raw, dict):
            return raw
        rules, written = reading_of(info).rules, word_of(raw.get("type")) or ""
        if raw.get("commander_id") is None and written not in rules.named_commanders:
            return raw
        words = vocabulary(rules)
        commanders, named = words["commander"].canonical, word_of(raw.get("commander_id")) or ""
        if written in words["troop or building"].canonical and written not in commanders:
            return raw
        if (chosen := named if named in commanders else written) not in commanders:
            return raw
        kind, nation = rules.troops[commanders[chosen]], words["nation"].canonical.get(word_of(raw.get("nation")) or "")
        return raw | {
            "type": (rules.counterpart(kind, nation) if nation and chosen in rules.named_commanders else kind).id
        }


class Posted(OfANation, Standing):
    on_wall: Annotated[Flag, LATER] = Field(False, description="Walls have no walk, so it holds at the wall's foot.")

    def unread_keys(self) -> dict[str, str]:
        return super().unread_keys() | NO_WALL_WALK
