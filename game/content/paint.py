"""Ground that is painted tile by tile over a map's features."""

from typing import Annotated

from pydantic import AfterValidator, Field

from game.documents.model import Model

MOST_SIDE = 2048
MOST_PAINT_ROWS = 2 * MOST_SIDE
TILE_CHARACTERS = ".:=^f~#,"
UNPAINTED = " "


def _known_tiles(written: str) -> str:
    if len(written) > MOST_SIDE:
        raise ValueError(f"is over the limit of {MOST_SIDE} tiles")
    if unknown := written.lower().lstrip(TILE_CHARACTERS + UNPAINTED):
        raise ValueError(f"unknown tile {unknown[0]!r}; use one of {TILE_CHARACTERS} or a space")
    return written.lower()


class PaintRow(Model):
    """Tiles that run east from one place. It counts tiles from the map's corner, whatever `coord_system` says."""

    z: int = Field(ge=0, lt=MOST_SIDE, description="The row.")
    x: int = Field(0, ge=0, lt=MOST_SIDE, description="The column of its first tile.")
    tiles: Annotated[str, AfterValidator(_known_tiles)] = Field(
        description="As in the map's `tiles`. A space leaves a tile as it is."
    )
