"""The tools, and what each has been set to."""

from dataclasses import dataclass, field
from typing import Literal

from game.content.fields import HUMAN
from game.editing.painting import PAINTS

Use = Literal["select", "brush", "fill", "line", "circle", "click"]
"""How it is handled. A `circle` is dragged out from its middle."""


@dataclass(frozen=True)
class Tool:
    name: str
    icon: str
    key: str
    use: Use
    does: str
    """For its tooltip and the status line."""
    owned: bool = False
    for_missions: bool = False


_ALONG = "Drag along its course, or click its bends and double-click to end."
_OUTWARDS = "Click, or drag out its size."

SELECT = Tool("Select", "select", "v", "select", "Click or box things, and drag them. Shift adds to the selection.")
GROUND = BRUSH, FILL, RIVER, ROAD, BRIDGE, FORD, HILL, MOUNTAIN, FOREST, LAKE, WALL, PROP = (
    Tool("Brush", "brush", "b", "brush", "Drag to paint tiles. + and − size the brush."),
    Tool("Fill", "fill", "g", "fill", "Click to paint all the like ground that joins a tile."),
    Tool("River", "river", "r", "line", _ALONG),
    Tool("Road", "road", "o", "line", _ALONG),
    Tool("Bridge", "bridge", "d", "line", "Drag from bank to bank. It squares itself to the river."),
    Tool("Ford", "ford", "j", "click", "Click a river, to let troops wade there."),
    Tool("Hill", "hill", "h", "circle", f"{_OUTWARDS} The round handle at its foot is its ramp."),
    Tool("Rock", "high_ground", "x", "circle", f"A mountain, which no troop can cross. {_OUTWARDS}"),
    Tool("Forest", "forest", "f", "circle", f"Closed to heavy troops. {_OUTWARDS}"),
    Tool("Lake", "lake", "l", "circle", _OUTWARDS),
    Tool("Wall", "wall", "i", "line", "Drag a run, or click its corners and double-click to end.", True),
    Tool("Prop", "tent", "y", "click", "Click to place a tree, a boulder, ore or camp furniture."),
)
FORCES = CAMP, TROOPS, BUILDING, UNDEAD = (
    Tool("Camp", "home", "c", "click", "Click to give a seat a barracks, a commander, troops and resources.", True),
    Tool("Troops", "army", "t", "click", "Click to place them. + and − change how many squads.", True),
    Tool("Building", "build", "u", "click", "Click to place it. Q and E then turn it.", True),
    Tool("Undead", "skull", "z", "circle", f"A zone whose dead rise when a troop enters. {_OUTWARDS}"),
)
SCRIPT = WAVE, AMBUSH, REGION = (
    Tool("Wave", "wave", "w", "click", "Click where it enters, then drag it along the timeline.", True, True),
    Tool("Ambush", "flanked", "a", "circle", "Click or drag out where the player springs it.", True, True),
    Tool("Region", "region", "n", "circle", f"A named place for events to watch. {_OUTWARDS}"),
)
SHELVES = {"Ground": GROUND, "Forces": FORCES, "Mission": SCRIPT}
TOOLS = (SELECT, *GROUND, *FORCES, *SCRIPT)
SIZES = {BRUSH: (1, 40), RIVER: (1, 20), ROAD: (1, 12), BRIDGE: (8, 30), TROOPS: (1, 24)}
"""The least and the most: a width in tiles, or a number of squads."""


@dataclass
class Options:
    owner: int = HUMAN
    paint: str = "Water"
    types: dict[Tool, str] = field(default_factory=dict)
    """Of troop, building or prop. Until one is chosen, the first."""
    sizes: dict[Tool, int] = field(default_factory=lambda: {BRUSH: 5, RIVER: 4, ROAD: 3, BRIDGE: 8, TROOPS: 1})
    in_mission: bool = True
    """Whether a mission's troops and buildings go in its own file, rather than its map's."""

    @property
    def character(self) -> str:
        return PAINTS[self.paint]

    def resize(self, tool: Tool, size: float) -> None:
        least, most = SIZES[tool]
        self.sizes[tool] = min(max(round(size), least), most)
