"""Turns the player's wishes into orders, and answers each at once with a marker and a sound, or with why not."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from game.render.layers.frame import Line
from game.rules.types import BuildingType
from game.sim.movement.formations import line_places
from game.sim.orders import Order, OrderKind
from game.sim.state import GATHER, HAUL
from game.sim.view import Banner, View
from game.storage.recording import Recording
from game.terrain.grid import TILE
from game.ui import theme
from game.ui.battle.command.placing import Place, Placement
from game.ui.battle.command.selection import Selection
from game.ui.battle.command.targets import Intent, Target, aimed_intent, obvious_intent
from game.ui.viewport.stage import Stage

_SOUNDS = {"buy": "coins", "sell": "coins", "refill": "coins", "upgrade": "coins"}
_MARCHES = ("move", "attack_move", "guard", "patrol")


class Commands:
    def __init__(self, stage: Stage, recording: Recording) -> None:
        self.stage, self.recording = stage, recording
        self.match = stage.match
        self.selection = Selection(stage)
        self.slot = self.match.human or 0
        self.aiming: OrderKind | None = None
        """The order that the next click gives."""
        self.placement: Placement | None = None
        self.build_menu = False
        self.card_page = 0
        self._chaining = False
        self._changes_seen = 0

    @property
    def view(self) -> View:
        return self.stage.view

    @property
    def owner(self) -> Banner:
        return self.view.owners[self.slot]

    @property
    def playing(self) -> bool:
        """Whether the player has a seat to command."""
        return self.match.human is not None and not self.match.stand_in and not self.owner.collapsed

    @property
    def busy(self) -> bool:
        """Whether the next click is spoken for."""
        return bool(self.aiming or self.placement)

    @property
    def can_lay_a_line(self) -> bool:
        marching = not self.placement and self.aiming in (None, *_MARCHES)
        return self.playing and marching and bool(len(self.selection.own_rows))

    def update(self) -> None:
        selection = self.selection
        selection.forget_the_lost()
        chose_again, self._changes_seen = self._changes_seen != selection.changes, selection.changes
        self.card_page *= not chose_again
        if chose_again or not self.playing or not (selection.troops or selection.buildings):
            self.aiming, self.placement, self.build_menu = None, None, False
        if self._chaining and not self.stage.app.input.shift:
            self.aiming, self.placement, self._chaining = None, None, False
        script = self.match.script.state
        if script.lesson is not None and "selected" not in script.lesson_facts and len(selection.own_rows):
            self.recording.submit(Order("signal", self.owner.id, what="selected"))

    def aim(self, kind: OrderKind) -> None:
        self.aiming, self.placement, self._changes_seen = kind, None, self.selection.changes

    def start_placing(self, building: BuildingType) -> None:
        self.aiming, self.placement, self._changes_seen = None, Placement(building), self.selection.changes

    def open_build_menu(self) -> None:
        self.aiming, self.build_menu, self._changes_seen = None, True, self.selection.changes

    def cancel(self) -> bool:
        """Steps back out of aiming, placing or the build menu. Returns whether there was a step to take."""
        if self.busy:
            self.aiming = self.placement = None
        elif self.build_menu:
            self.build_menu = False
        else:
            return False
        return True

    def order(self, kind: OrderKind, **details: Any) -> Order:
        """An order to the selection, queued if Shift is down."""
        return Order(kind, self.owner.id, self.selection.troops, queued=self.stage.app.input.shift, **details)

    def why_not(self, kind: OrderKind, **details: Any) -> str | None:
        return self.match.why_not(self.order(kind, **details))

    def give(self, order: Order) -> bool:
        if reason := self.recording.submit(order):
            self.refuse(reason)
            return False
        self.stage.app.sound.play(_SOUNDS.get(order.kind, "order"))
        return True

    def give_each(self, orders: Sequence[Order]) -> bool:
        """Answers once for them all, with the first refusal if there is one. Returns whether any was carried out."""
        reasons = [self.recording.submit(order) for order in orders]
        if None in reasons:
            self.stage.app.sound.play("order")
        if reason := next(filter(None, reasons), None):
            self.refuse(reason)
        return None in reasons

    def aim_towers(self, foe: int | None) -> bool:
        """With None they choose for themselves."""
        quarry = () if foe is None else (foe,)
        return self.give_each([Order("aim", self.owner.id, quarry, target=tower) for tower in self.selection.towers])

    def refuse(self, reason: str) -> None:
        self.stage.app.sound.play("refusal")
        self.stage.app.toast(reason.rstrip(".") + ".", theme.WARNING)

    def halt(self, kind: OrderKind) -> None:
        """Stop or hold."""
        rows, troops = self.selection.own_rows, self.view.troops
        self.aiming = None
        if self.give(self.order(kind)):
            self.stage.picture.mark(kind, int(np.median(troops.x[rows])), int(np.median(troops.z[rows])))

    def intent(self, target: Target) -> Intent | None:
        """What a click on the target would order: the aimed order if there is one, else the obvious one."""
        if not self.playing:
            return None
        if self.aiming:
            return aimed_intent(self.view, self.owner.side, self.aiming, target)
        return obvious_intent(self.view, self.selection, self.owner.side, target)

    def command(self, target: Target) -> None:
        intent = self.intent(target)
        if intent is None:
            if self.aiming:
                self.refuse("Point at an enemy squad" if self.aiming == "aim" else "Point at a building")
            elif self.match.stand_in:
                self.refuse("The stand-in has your seat")
            elif self.playing and self.selection.troops:
                self.refuse("Those troops are not yours")
            elif self.playing and self.selection.towers:
                self.refuse("Right-click an enemy squad for a tower to shoot")
            return
        given = self._carry_out(intent)
        self.stage.picture.mark(intent.kind if given else "refused", intent.x, intent.z)
        if given:
            self._bring_the_rest(intent)
            self._finish()

    def _carry_out(self, intent: Intent) -> bool:
        order = self.order(intent.kind, x=intent.x, z=intent.z, target=intent.target)
        if intent.kind == "aim":
            return self.aim_towers(intent.target)
        if intent.kind == "rally":
            return self.give_each(
                [replace(order, target=row) for row in self.selection.working(self.view.stats.recruits)]
            )
        return self.give(order)

    def line(self, start: Place, end: Place) -> Line | None:
        """Where `lay_line` would put each squad. Fogged ground counts as open, lest this show what is there."""
        rows = self.selection.own_rows
        if not len(rows := rows[self.view.troops.running[rows] == 0]):
            return None
        dx, dz, facing = line_places(self.view, rows, start, end)
        x, z = (start[0] + end[0]) // 2 + dx.astype(int), (start[1] + end[1]) // 2 + dz.astype(int)
        view, (width, height) = self.view, self.stage.picture.map_size
        if view.sees(x.clip(0, width * TILE - 1), z.clip(0, height * TILE - 1)).all():
            x, z = view.ways.line(view.troops.id[rows], start, end, self.aiming == "attack_move")
        return Line(self.aiming or "move", start, end, view.troops.kind[rows], x, z, facing)

    def lay_line(self, start: Place, end: Place) -> None:
        kind = self.aiming or "move"
        given = self.give(self.order(kind, x=start[0], z=start[1], to_x=end[0], to_z=end[1]))
        self.stage.picture.mark(kind if given else "refused", (start[0] + end[0]) // 2, (start[1] + end[1]) // 2)
        if given:
            self._finish()

    def place(self, pointer: Place) -> None:
        """Lays out the building, or as much of a run of wall as can be."""
        if (placement := self.placement) is None:
            return
        places, placement.anchor = placement.places(pointer), None
        orders = [self.order("build", x=x, z=z, what=placement.building.id, turned=placement.turned) for x, z in places]
        laid, reason, return_to_work = 0, None, self._returns_to_work()
        for order in orders:
            if why := self.match.why_not(order):
                reason = reason or why
            else:
                laid += self.give(replace(order, queued=order.queued or laid > 0))
        if reason:
            self.refuse(f"Laid {laid} of {len(orders)} pieces. {reason}" if laid else reason)
        self.stage.picture.mark("build" if laid else "refused", *places[-1])
        if laid:
            for order in return_to_work:
                self.recording.submit(order)
            self._finish()

    def _returns_to_work(self) -> list[Order]:
        """Orders that send the selected gatherers back to their sources, once they have built."""
        rows, troops, sources = self.selection.own_rows, self.view.troops, self.view.sources
        rows = rows[np.isin(troops.order[rows], (GATHER, HAUL)) & (not self.stage.app.input.shift)]
        return [
            Order("gather", self.owner.id, (troop,), int(sources.x[source]), int(sources.z[source]), queued=True)
            for troop, source in zip(troops.id[rows].tolist(), troops.subject[rows].tolist(), strict=True)
        ]

    def _bring_the_rest(self, intent: Intent) -> None:
        """Those who cannot carry out a right-click's order walk along, as healers do with an attack."""
        rows, troops = self.selection.own_rows, self.view.troops
        if intent.kind in ("attack", "raze"):
            rest = rows[~self.view.stats.armed[troops.kind[rows]]]
        elif intent.kind in ("gather", "repair") and not self.aiming:
            rest = rows[~self.view.stats.builds[troops.kind[rows]]]
        else:
            return
        if len(rest):
            following = self.order("attack_move" if intent.kind in ("attack", "raze") else "move")
            self.recording.submit(replace(following, troops=tuple(troops.id[rest].tolist()), x=intent.x, z=intent.z))

    def _finish(self) -> None:
        """With Shift down the order stays in hand, until Shift is let go."""
        self._chaining = self.busy and self.stage.app.input.shift
        self.build_menu = False
        if not self._chaining:
            self.aiming = self.placement = None
