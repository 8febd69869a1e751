"""The controls at the foot of a pane's field: the way into its match, and a map of it."""

from collections.abc import Callable

from game.ui import theme
from game.ui.side_by_side.pane import Pane
from game.ui.side_by_side.split_stage import SplitStage
from game.ui.widgets import Box, Ui

_MAP_SHARE, _LEAST_MAP, _BUTTON_WIDTH = 0.2, 72, 116


def draw_foot(
    ui: Ui, field: Box, stage: SplitStage, pane: Pane, lit: bool, take_over: Callable[[Pane], object]
) -> None:
    """It is `lit` while a click on the pane would take it over."""
    fight_elsewhere, name = stage.fights_out_of_sight(pane), pane.preset.name

    def draw(ui: Ui, field: Box) -> None:
        foot = field.cut_bottom(max(field.height * _MAP_SHARE, _LEAST_MAP))
        _draw_map(ui, foot.cut_right(min(1.3 * foot.height, foot.width - _BUTTON_WIDTH - 8)), stage, pane)
        if pane.match.outcome:
            return
        buttons = foot.cut_left(_BUTTON_WIDTH)
        box, advice = buttons.cut_bottom(28, gap=4), f"Play on from this moment on {name}. The panes wait for you."
        if ui.button(box, "Take over", icon="flag", selected=lit, tooltip=advice, id=f"Take over {name}"):
            take_over(pane)
        box, advice = buttons.cut_bottom(28), "This match has a fight that is out of sight."
        if fight_elsewhere and ui.button(box, "Show fight", icon="attack", tooltip=advice, id=f"Show fight {name}"):
            stage.show_action([pane])

    ui.keep(f"foot/{name}", field.inset(6), draw, (lit, fight_elsewhere, pane.match.outcome))


def _draw_map(ui: Ui, room: Box, stage: SplitStage, pane: Pane) -> None:
    chart = room.fitted(*stage.camera.map_size)
    chart = chart.moved(room.right - chart.right, room.bottom - chart.bottom)
    ui.shape(chart.inset(-2), theme.HUD._replace(radius=2, border=theme.INK))
    if ui.control(chart, "Minimap", focusable=False).drag:
        stage.look_at(*pane.minimap.to_world(ui.host.input.pointer))
    area = ui.pixels(chart)
    ui.live(lambda surface: pane.minimap.draw(surface, area, stage.camera, may_wait=stage.busy))
