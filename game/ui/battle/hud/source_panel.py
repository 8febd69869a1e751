"""A selected tree, boulder, ore or forest: what is left in it, and who works it."""

import numpy as np

from game.phrases import counted
from game.render.art.rings import draw_ring
from game.rules.stock import RESOURCES
from game.sim.nearby import within
from game.sim.units import units
from game.sim.view import View
from game.ui import theme
from game.ui.battle.command.commanding import Commands
from game.ui.battle.hud.harvest import SOURCE_NAMES, gatherers
from game.ui.battle.hud.panel_parts import draw_summary, open_panel
from game.ui.widgets import Box, Ui

_ONE_WOOD = units(8)


def draw_source(ui: Ui, strip: Box, commands: Commands, source: int) -> None:
    view, tuning = commands.view, commands.view.tuning
    resource, is_forest = RESOURCES[view.sources.resource[source]], source >= view.sources.props
    load, most = getattr(tuning.load, resource), getattr(tuning.loads_in_node, resource)
    frame, column, inside = open_panel(ui, strip, commands)
    ui.icon(frame.inset(9), resource)
    ui.text(inside.cut_top(22), "Forest" if is_forest else SOURCE_NAMES[resource], theme.SUBHEADING, theme.GOLD)
    if is_forest:
        words = "Its wood never runs out"
    elif (loads := view.loads_left(source)) is None:
        words = f"Out of sight. Untouched, it holds {most * load} {resource}"
    else:
        words = f"{loads * load} {resource} left"
        ui.progress(column.cut_top(8, gap=2), loads / most)
        ui.text(column, counted(loads, "load"), theme.CAPTION, theme.PARCHMENT, "centre")
    ui.text(inside.cut_top(20), words, theme.SMALL_STRONG)
    workers = counted(_workers(view, commands.stage.seat, source), "builder")
    ui.text(inside.cut_top(20, gap=1), f"{workers} of yours at work here", theme.SMALL)
    draw_summary(
        ui, inside, f"A builder takes {load} {resource} in {tuning.gather_seconds:g} s, and carries it to camp."
    )


def _workers(view: View, seat: int | None, source: int) -> int:
    """Each tile of a forest's edge is a source of its own, but to the eye its neighbours are the same place."""
    sources, worked = view.sources, view.troops.subject[gatherers(view, seat)]
    if source < sources.props:
        return int(np.count_nonzero(worked == source))
    worked = worked[worked >= sources.props]
    return int(within(sources.x[worked], sources.z[worked], sources.x[source], sources.z[source], _ONE_WOOD).sum())


def ring_source(ui: Ui, commands: Commands) -> None:
    """On the field, round the selected one."""
    if (source := commands.selection.source) is not None:
        camera, sources = commands.stage.camera, commands.view.sources
        place = camera.to_screen(float(sources.x[source]), float(sources.z[source]))
        draw_ring(ui.surface, theme.PARCHMENT, place, max(camera.zoom * 1.1, 8), 2)
