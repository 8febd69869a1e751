"""Every seat side by side, for someone who is only watching."""

from functools import partial

import numpy as np

from game.rules.stock import RESOURCES
from game.ui import theme
from game.ui.parts.labels import compact, legible, vivid
from game.ui.parts.preset_report import draw_preset
from game.ui.viewport.stage import Stage
from game.ui.widgets import Box, Tooltip, Ui

OBSERVER_HEIGHT = 168
_NARROWEST, _WIDEST, _GAP, _PADDING = 88, 168, 4, 6
_FIGURES = theme.CAPTION._replace(size=13, colour=theme.PARCHMENT)


def draw_observer(ui: Ui, room: Box, stage: Stage) -> Box:
    """Takes as much of the right of `room`, which is OBSERVER_HEIGHT high, as the seats need. Returns the rest."""
    view = stage.match.view(None)
    seats = [slot for slot, owner in enumerate(view.owners) if owner.is_seat]
    fitting = max(int((room.width - 2 * _PADDING + _GAP) // (_NARROWEST + _GAP)), 1)
    first = seats.index(stage.seat) // fitting * fitting if stage.seat in seats else 0
    shown = seats[first : first + fitting]
    width = max(len(shown), 2) * (_WIDEST + _GAP) + 2 * _PADDING
    rest = room.copy()
    inside = ui.panel(rest.cut_right(width, gap=8), theme.HUD, _PADDING)
    ui.keep("views", inside.cut_top(24, gap=4), partial(_draw_views, stage, seats), stage.seat)
    troops = view.troops
    strength = np.bincount(
        troops.owner, view.stats.strength[troops.kind] * troops.health / troops.max_health, seats[-1] + 1
    )
    for slot, card in zip(shown, inside.columns(len(shown), _GAP), strict=True):
        share = round(float(strength[slot] / max(strength[seats].max(), 1)), 2)
        amounts = [view.troop_count(slot), *view.stock(slot).tolist()]
        follows = share, amounts, view.owners[slot], stage.seat, stage.match.stand_in
        ui.keep(f"seat/{slot}", card, partial(_draw_seat, stage, slot, share, amounts), follows)
    return rest


def _draw_views(stage: Stage, seats: list[int], ui: Ui, row: Box) -> None:
    views = [None, *seats]
    if ui.button(row.cut_right(150, gap=4), "Next view", key="cycle_seat"):
        stage.seat = views[(views.index(stage.seat) + 1) % len(views)]
    if ui.button(row.cut_right(72, gap=6), "No fog", selected=stage.seat is None):
        stage.seat = None
    seen = "All seats" if stage.seat is None else f"View of {stage.match.names[stage.seat]}"
    ui.text(row.inset(4, 0), seen, theme.SMALL)


def _draw_seat(stage: Stage, slot: int, strength_share: float, amounts: list[int], ui: Ui, card: Box) -> None:
    match, view = stage.match, stage.match.view(None)
    owner, narrow = view.owners[slot], card.width < 120
    inside = card.inset(4 if narrow else 8, 3)
    name = match.names[slot]
    nation = "" if name.startswith(owner.nation.name) else owner.nation.name
    heading = inside.cut_top(26, gap=1)
    team = f"Team {owner.team}. " if owner.team else ""
    hint = Tooltip(f"{name}: {nation}" if nation else name, [f"{team}Click to see only what this seat sees."])
    response = ui.control(heading, name, id=f"seat/{owner.id}", tooltip=hint)
    if response.clicked:
        stage.seat = None if stage.seat == slot else slot
    skin = theme.tinted(owner.colour, 5, 0.3)
    ui.face(card, skin._replace(border=theme.GOLD, border_width=2) if stage.seat == slot else skin, response)
    if not narrow and ui.text_width(name + nation, theme.STRONG) + 8 < heading.width:
        ui.text(heading, nation, theme.SMALL, align="right")
    ui.text(heading, name, theme.SMALL_STRONG if narrow else theme.STRONG, legible(owner.colour))
    badge = inside.cut_top(22, gap=3)
    if preset := match.presets.get(owner.id):
        draw_preset(ui, badge, match, preset, [owner.id])
    else:
        role = "As authored" if slot != match.human else f"{owner.bot.title()} bot" if match.stand_in else "Player"
        ui.text(badge, role, theme.SMALL, align="centre")
    if owner.collapsed:
        ui.labelled(inside, "Fallen", "skull", theme.SMALL_STRONG, theme.MUTED)
        return
    bar = inside.cut_top(7, gap=3)
    ui.progress(bar, strength_share, vivid(owner.colour))
    ui.hint(bar.inset(0, -2), "The army's fighting strength, against the strongest seat's.")
    for icon, amount, cell in zip(("troops", *RESOURCES), amounts, inside.grid(2, 3), strict=True):
        ui.hint(cell, f"{icon.title()}: {amount:,}")
        ui.icon(cell.cut_left(12 if narrow else 17, gap=1 if narrow else 4), icon)
        ui.text(cell, compact(amount), _FIGURES._replace(size=12) if narrow else _FIGURES)
