"""Where everything lies: a column for each preset, between two bars."""

from typing import NamedTuple

import pygame

from game.ui.widgets import Box

_TOP_BAR, _LEGEND, _HEADING, _GAP = 44, 30, 74, 6
_GRAPH_SHARE, _LEAST_GRAPH, _MOST_GRAPH = 0.2, 136, 190


class Column(NamedTuple):
    heading: Box
    field: Box
    graph: Box

    @property
    def whole(self) -> Box:
        return Box(self.heading.x, self.heading.y, self.heading.width, self.graph.bottom - self.heading.y)


class Layout:
    """In logical units, except `fields`."""

    def __init__(self, window: tuple[int, int], scale: float, panes: int) -> None:
        room = Box(0, 0, window[0] / scale, window[1] / scale)
        graph_height = min(max(room.height * _GRAPH_SHARE, _LEAST_GRAPH), _MOST_GRAPH)
        self.top_bar, self.legend = room.cut_top(_TOP_BAR), room.cut_bottom(_LEGEND)
        self.columns: list[Column] = []
        self.fields: list[pygame.Rect] = []
        """In pixels, and all of one size, since they share a camera."""
        room = room.inset(_GAP)
        whole_pixels = (room.width - _GAP * (panes - 1)) / panes * scale // 1 / scale
        for box in room.columns(panes, _GAP):
            box = Box(round(box.x * scale) / scale, box.y, whole_pixels, box.height)
            heading, graph = box.cut_top(_HEADING), box.cut_bottom(graph_height)
            self.columns.append(Column(heading, box, graph))
            self.fields.append(pygame.Rect([round(side * scale) for side in (box.x, box.y, box.width, box.height)]))
        self.viewport = self.fields[0].size

    def pane_at(self, pointer: tuple[int, int]) -> int | None:
        return next((index for index, field in enumerate(self.fields) if field.collidepoint(pointer)), None)
