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
        self.columns = []
        for box in room.inset(_GAP).columns(panes, _GAP):
            heading, graph = box.cut_top(_HEADING), box.cut_bottom(graph_height)
            self.columns.append(Column(heading, box, graph))
        first = self.columns[0].field
        self.viewport = round(first.width * scale), round(first.height * scale)
        self.fields = [
            pygame.Rect((round(column.field.x * scale), round(column.field.y * scale)), self.viewport)
            for column in self.columns
        ]
        """In pixels, and all of one size, since they share a camera."""

    def pane_at(self, pointer: tuple[int, int]) -> int | None:
        return next((index for index, field in enumerate(self.fields) if field.collidepoint(pointer)), None)
