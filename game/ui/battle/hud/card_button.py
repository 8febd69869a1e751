"""One button of the command card."""

from collections.abc import Callable
from dataclasses import dataclass, field

from game.content.colours import Colour
from game.rules.types import BuildingType, TroopType
from game.ui import theme
from game.ui.widgets import Tooltip


@dataclass
class Button:
    label: str
    picture: str | TroopType | BuildingType
    """An icon's name, or the type to portray."""
    key: str | None
    press: Callable[[], object] = field(compare=False)
    """Buttons are equal if they look alike."""
    tooltip: Tooltip
    disabled: str | None = None
    selected: bool = False
    corner: str = ""
    colour: Colour = theme.PARCHMENT
    caption: str = ""
    """For under an icon, if the label is too long."""
    progress: float | None = None
