"""Layout by cutting rectangles."""

from collections.abc import Sequence
from dataclasses import dataclass

Point = tuple[float, float]


@dataclass(slots=True)
class Box:
    """A rectangle in logical units. The `cut_` methods shrink it; the others leave it alone."""

    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def centre(self) -> Point:
        return self.x + self.width / 2, self.y + self.height / 2

    def copy(self) -> "Box":
        return Box(self.x, self.y, self.width, self.height)

    def moved(self, across: float, down: float) -> "Box":
        return Box(self.x + across, self.y + down, self.width, self.height)

    def inset(self, across: float, down: float | None = None) -> "Box":
        down = across if down is None else down
        return Box(self.x + across, self.y + down, max(0, self.width - 2 * across), max(0, self.height - 2 * down))

    def centred(self, width: float | None = None, height: float | None = None) -> "Box":
        """A box about the same centre. A size left out stays as it is."""
        width = self.width if width is None else width
        height = self.height if height is None else height
        return Box(self.x + (self.width - width) / 2, self.y + (self.height - height) / 2, width, height)

    def fitted(self, width: float, height: float) -> "Box":
        """The largest centred box with these proportions."""
        factor = min(self.width / width, self.height / height)
        return self.centred(width * factor, height * factor)

    def cut_top(self, height: float, gap: float = 0) -> "Box":
        strip = Box(self.x, self.y, self.width, min(height, self.height))
        taken = min(height + gap, self.height)
        self.y += taken
        self.height -= taken
        return strip

    def cut_bottom(self, height: float, gap: float = 0) -> "Box":
        height = min(height, self.height)
        strip = Box(self.x, self.bottom - height, self.width, height)
        self.height = max(0, self.height - height - gap)
        return strip

    def cut_left(self, width: float, gap: float = 0) -> "Box":
        strip = Box(self.x, self.y, min(width, self.width), self.height)
        taken = min(width + gap, self.width)
        self.x += taken
        self.width -= taken
        return strip

    def cut_right(self, width: float, gap: float = 0) -> "Box":
        width = min(width, self.width)
        strip = Box(self.right - width, self.y, width, self.height)
        self.width = max(0, self.width - width - gap)
        return strip

    def columns(self, weights: int | Sequence[float], gap: float = 0) -> list["Box"]:
        """That many equal columns, or one for each weight."""
        rest = self.copy()
        return [rest.cut_left(width, gap) for width in _shares(self.width, weights, gap)]

    def rows(self, weights: int | Sequence[float], gap: float = 0) -> list["Box"]:
        rest = self.copy()
        return [rest.cut_top(height, gap) for height in _shares(self.height, weights, gap)]

    def grid(self, columns: int, rows: int, gap: float = 0) -> list["Box"]:
        """Equal cells in reading order."""
        return [cell for row in self.rows(rows, gap) for cell in row.columns(columns, gap)]


def _shares(length: float, weights: int | Sequence[float], gap: float) -> list[float]:
    parts = [1.0] * weights if isinstance(weights, int) else weights
    room, total = max(0, length - gap * (len(parts) - 1)), sum(parts)
    return [room * part / total for part in parts]
