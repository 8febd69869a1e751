"""How far each tile is from the nearest thing of one kind."""

from itertools import pairwise

import numpy as np

from game.editing.generating.frame import Frame
from game.editing.generating.plane import Course, walk
from game.terrain.shapes import window_over


class Room:
    """It counts only up to `horizon`, so that taking ground costs the same on a map of any size."""

    def __init__(self, frame: Frame, horizon: float) -> None:
        self._frame, self._horizon = frame, horizon
        self._gaps = np.full((frame.height, frame.width), horizon, float)

    def take(self, course: Course, radius: float) -> None:
        """All within `radius` of a course or a single point, in every copy."""
        for copy in self._frame.copies:
            points = [copy.of(point) + self._frame.middle for point in course]
            for start, end in pairwise(points * 2 if len(points) == 1 else points):
                self._take_piece(start, end, radius)

    def _take_piece(self, start: complex, end: complex, radius: float) -> None:
        reach, ends = radius + self._horizon, np.array([(start.real, start.imag), (end.real, end.imag)])
        window = rows, columns = window_over(self._gaps.shape, ends.min(axis=0) - reach, ends.max(axis=0) + reach)
        x = np.arange(columns.start, columns.stop) - start.real
        z = np.arange(rows.start, rows.stop)[:, None] - start.imag
        dx, dz = (end - start).real, (end - start).imag
        along = ((x * dx + z * dz) / max(dx * dx + dz * dz, 1e-9)).clip(0, 1)
        x, z = x - along * dx, z - along * dz
        np.minimum(self._gaps[window], (np.sqrt(x * x + z * z) - radius).round(6), out=self._gaps[window])

    def at(self, point: complex) -> float:
        """Off the map, it is that of the nearest tile."""
        place = point + self._frame.middle
        x, z = min(max(place.real, 0), self._frame.width - 1), min(max(place.imag, 0), self._frame.height - 1)
        return float(self._gaps.item(int(z + 0.5001), int(x + 0.5001)))

    def along(self, course: Course) -> float:
        return min(map(self.at, walk(course, 2)))
