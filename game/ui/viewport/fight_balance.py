"""Who is winning the fight that is on screen."""

from functools import partial
from typing import NamedTuple

import numpy as np

from game.render.camera import Camera
from game.sim.combat.forecast import forecast
from game.sim.nearby import within
from game.sim.state import FIGHTING
from game.sim.units import ticks, units
from game.sim.view import View
from game.ui import theme
from game.ui.parts.labels import legible
from game.ui.viewport.stage import Stage
from game.ui.widgets import Box, Ui
from game.ui.widgets.canvas import Align

FIGHT_RADIUS = units(15)
EDGE = 1.12
"""The odds at which the bar is seen to lean."""
LULL = ticks(3)
LOOKS_EVERY = ticks(1)
WIDTH, HEIGHT, STEPS = 420, 50, 50
_NAME_WIDTH = 145


class Party(NamedTuple):
    slot: int
    standing: int
    running: int


class Balance(NamedTuple):
    left: Party
    right: Party
    share: float
    """The left's, of the bar."""
    lead: int
    """From -3, when the right is all but sure to win, to 3."""


def weigh_fight(view: View, camera: Camera) -> Balance | None:
    """Of the two strongest sides round the wounded squad nearest the middle of the screen. The viewer's is left."""
    troops, (left, top, right, bottom) = view.troops, camera.bounds()
    hurt = (troops.hurt_at > view.tick - LULL).nonzero()[0]
    x, z = troops.x[hurt], troops.z[hurt]
    if not len(hurt := hurt[(x > left) & (x < right) & (z > top) & (z < bottom)]):
        return None
    heart = hurt[np.hypot(troops.x[hurt] - camera.x, troops.z[hurt] - camera.z).argmin()]
    hurt = hurt[within(troops.x[hurt], troops.z[hurt], troops.x[heart], troops.z[heart], FIGHT_RADIUS)]
    near = within(troops.x, troops.z, int(troops.x[hurt].mean()), int(troops.z[hurt].mean()), FIGHT_RADIUS)
    armed = view.stats.fighter[troops.kind] | (troops.action == FIGHTING) & view.stats.armed[troops.kind]
    rows = (near & armed).nonzero()[0]
    strength = np.bincount(troops.side[rows], view.stats.strength[troops.kind[rows]])
    if np.count_nonzero(strength) < 2:
        return None
    sides = sorted(strength.argsort()[-2:].tolist(), key=lambda side: (side != view.side, not side, side))
    armies = [rows[troops.side[rows] == side] for side in sides]
    standing = [army[troops.running[army] == 0] for army in armies]
    parties = [
        Party(int(np.bincount(troops.owner[army]).argmax()), len(firm), len(army) - len(firm))
        for army, firm in zip(armies, standing, strict=True)
    ]
    if not all(map(len, standing)):
        lead = 3 * (bool(len(standing[0])) - bool(len(standing[1])))
        return Balance(parties[0], parties[1], 0.5 + lead / 6, lead)
    fight = forecast(view, standing[0], standing[1], joined=True)
    lead = fight.lead + (fight.odds >= EDGE) - (fight.odds <= 1 / EDGE)
    return Balance(parties[0], parties[1], round(STEPS * fight.odds / (1 + fight.odds)) / STEPS, lead)


class FightBalance:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._looked: tuple[object, ...] = ()
        self._balance: Balance | None = None

    @property
    def shown(self) -> Balance | None:
        stage, camera = self._stage, self._stage.camera
        now = stage.match.tick if stage.pace.paused else stage.match.tick // LOOKS_EVERY
        look = now, stage.viewer, camera.zoom, camera.x * 4 // FIGHT_RADIUS, camera.z * 4 // FIGHT_RADIUS
        if look != self._looked and not stage.busy:
            self._looked, self._balance = look, weigh_fight(stage.view, camera)
        return self._balance

    def draw(self, ui: Ui, column: Box) -> None:
        """Cuts its room from the top of the column. It takes no clicks."""
        if balance := self.shown:
            box = column.cut_top(HEIGHT, gap=4).centred(min(column.width, WIDTH))
            ui.keep("balance", box, partial(self._draw, balance), (balance, self._stage.pace.paused))

    def _draw(self, balance: Balance, ui: Ui, box: Box) -> None:
        ui.shape(box, theme.flat(theme.INK, 8, 0.85))
        inside, names, owners = box.inset(9, 3), self._stage.match.names, self._stage.view.owners
        heading, bar = inside.cut_top(20), inside.cut_top(7, gap=1)
        if not balance.lead:
            ui.text(heading, "Evenly matched", theme.SMALL_STRONG, theme.GOLD, "centre")
        if self._stage.pace.paused:
            ui.text(inside, "Paused", theme.CAPTION, theme.GOLD, "centre")
        halves: tuple[tuple[Party, float, int, Align], ...] = (
            (balance.left, balance.share, balance.lead, "left"),
            (balance.right, 1 - balance.share, -balance.lead, "right"),
        )
        for party, share, lead, align in halves:
            cut, colour = Box.cut_left if align == "left" else Box.cut_right, owners[party.slot].colour
            verdict, name = ("", ": a slight edge", ": ahead", ": winning")[max(lead, 0)], names[party.slot]
            name_width = min(ui.text_width(name, theme.SMALL_STRONG) + 1, _NAME_WIDTH)
            label = cut(heading.copy(), name_width + ui.text_width(verdict, theme.SMALL_STRONG) + 1)
            ui.text(label.cut_left(name_width), name, theme.SMALL_STRONG, legible(colour), "right")
            ui.text(label, verdict, theme.SMALL_STRONG, theme.GOLD)
            ui.fill(cut(bar.copy(), bar.width * share), colour)
            ui.text(inside, _count(party), theme.CAPTION, theme.PARCHMENT, align)
        ui.fill(Box(bar.x + bar.width * balance.share - 1.5, bar.y - 2, 3, bar.height + 4), theme.PARCHMENT)


def _count(party: Party) -> str:
    return f"{party.standing} standing" + f", {party.running} running" * bool(party.running)
