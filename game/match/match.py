"""One match. Starting one and restoring one are separate, so a load can never run setup again."""

from dataclasses import replace
from functools import cached_property, partial
from typing import Any

import numpy as np

from game.ai.mind import Mind, new_mind
from game.ai.outlook import Outlook
from game.ai.thinking import think
from game.content.launch import Launch
from game.content.scenario import Scenario
from game.difficulty import Preset
from game.documents.errors import refusal
from game.forces.deploy import deploy
from game.forces.heraldry import side_names
from game.forces.ledger import Force
from game.forces.new_world import new_world
from game.forces.plan import plan_forces
from game.forces.seating import SeatPlan, baseline_of, plan_seats
from game.match.codec import Snapshot, decode, encode
from game.match.refusal_text import refusal_text
from game.match.report import report
from game.match.state import MEASURES, SAMPLE_TICKS, MatchState, types_of
from game.mission import lesson
from game.mission.director import run_script, start_script
from game.mission.events.firing import fire_now, why_not_fire
from game.mission.intel import Intel
from game.mission.state import Script
from game.sim.combat.condition import take_stock
from game.sim.events import Events
from game.sim.fog import update_fog
from game.sim.orders import Order
from game.sim.orders.door import rule_on
from game.sim.orders.order import Ruling
from game.sim.refusals import Refusal, Why
from game.sim.state import Owner
from game.sim.step import step
from game.sim.units import TICKS_PER_SECOND, ticks
from game.sim.view import View
from game.sim.world import World
from game.terrain.ground import Ground
from game.terrain.shaping import build_ground

_LEAVE_BUILDINGS_ALONE = frozenset({"move", "attack_move", "attack", "stance", "gather", "recruit", "buy", "sell"})
"""The commonest orders, after which a view need not be made afresh."""
_BUSY_TICK = 16
"""After so many orders in one tick, other seats think in the next, or the frame would wait for them all."""


class Match:
    """Make one with `start` or `restore`. Read anything in it; change it only through `submit` and `step`."""

    def __init__(self, scenario: Scenario, launch: Launch, world: World, state: MatchState) -> None:
        self.scenario, self.launch, self.world, self.state = scenario, launch, world, state
        self.script = Script(scenario, world, state.script)
        self.control_groups: dict[int, tuple[tuple[int, ...], tuple[int, ...]]] = {}
        """By digit, troop ids or buildings' rows. The screen edits them, and no rule reads them."""
        self.camera: tuple[float, float, float] | None = None
        """Where the player was looking when it was saved: x, z and zoom. Likewise."""
        self._views: dict[int | None, View] = {}

    @classmethod
    def start(cls, scenario: Scenario, launch: Launch | None = None, ground: Ground | None = None) -> "Match":
        """Raises `ContentError` if the launch cannot be played. Pass `ground` to reuse an earlier match's."""
        launch = launch or Launch.of(scenario)
        plan = plan_forces(scenario, launch)
        if plan.unplayable:
            raise refusal(scenario.sources[0].path, plan.unplayable)
        world = new_world(plan, ground or build_ground(scenario))
        deploy(world, plan)
        take_stock(world)
        update_fog(world)
        script = start_script(world, plan)
        history = np.zeros((0, len(world.state.owners), len(MEASURES)), np.int64)
        world.state.owners[script.human or 1].bot = launch.bot
        minds = [new_mind(View(world, seat.side), plan, slot, launch.seed) for slot, seat in enumerate(plan.seats, 1)]
        match = cls(
            scenario, launch, world, MatchState(world.state, script.state, minds, history, types_of(world.rules))
        )
        world.router.atlas.prepare()
        match.state.sample(world.stats)
        if launch.stand_in and match.human is not None:
            match.submit(Order("stand_in", world.state.owners[match.human].id, what="on"))
        return match

    @classmethod
    def restore(cls, scenario: Scenario, launch: Launch, ground: Ground, snapshot: Snapshot) -> "Match":
        state = decode(MatchState, snapshot)
        state.adopt(scenario.rules)
        world = World(scenario.rules, ground, state.sim)
        world.router.atlas.prepare()
        return cls(scenario, launch, world, state)

    @property
    def tick(self) -> int:
        return self.world.state.tick

    @property
    def seconds(self) -> float:
        return self.tick / TICKS_PER_SECOND

    @property
    def outcome(self) -> str | None:
        """None while undecided; else `victory` or `defeat` for the human, or `ended` when there is none."""
        return self.script.state.outcome

    @property
    def human(self) -> int | None:
        """The human's slot."""
        return self.script.human

    @property
    def stand_in(self) -> bool:
        """Whether the AI is playing the human's seat."""
        return self.human is not None and self.world.state.owners[self.human].automatic

    @property
    def stand_in_played(self) -> bool:
        """Whether it is playing that seat, or ever has."""
        return self.stand_in or (self.human is not None and self.mind(self.human).thoughts > 0)

    @property
    def ledger(self) -> list[Force]:
        return self.script.state.ledger

    @property
    def records(self) -> list[Owner]:
        """Each owner's losses and kills, by slot, for when the match is over."""
        return self.world.state.owners

    @property
    def baseline(self) -> Preset:
        return baseline_of(self.scenario, self.launch)

    @cached_property
    def names(self) -> list[str]:
        """What each owner is called, by slot."""
        return side_names(self.scenario, self.world.state.owners)

    @cached_property
    def seats(self) -> tuple[SeatPlan, ...]:
        """As planned, but in the colours that they wear on the field, which an older version may have chosen."""
        planned = zip(plan_seats(self.scenario, self.launch), self.world.state.owners[1:], strict=False)
        return tuple(replace(seat, colour=owner.colour) for seat, owner in planned)

    @cached_property
    def presets(self) -> dict[int, Preset]:
        """By owner id, for the seats that a preset reaches."""
        return {seat.id: seat.preset for seat in self.seats if seat.preset}

    def mind(self, slot: int) -> Mind:
        return self.state.minds[slot - 1]

    def view(self, side: int | None) -> View:
        """What a side may know now, or with None everything. Ask again after any step or order."""
        if side not in self._views:
            self._views[side] = View(self.world, side)
        return self._views[side]

    def why_not(self, order: Order) -> str | None:
        """What `submit` would return. Changes nothing."""
        ruling = self._rule_on(order)
        return refusal_text(ruling, self.world.rules) if isinstance(ruling, Refusal) else None

    def submit(self, order: Order) -> str | None:
        """Carries out an order at once, between ticks, or returns why it is refused. A refusal changes nothing."""
        if isinstance(ruling := self._rule_on(order), Refusal):
            return refusal_text(ruling, self.world.rules)
        ruling()
        if order.kind not in _LEAVE_BUILDINGS_ALONE:
            self._views.clear()
        for view in self._views.values() if order.troops else ():
            view.refresh_troops()
        lesson.note_order(self.script, order)
        if order.kind == "fire":
            fire_now(self.script, order.target)
        return None

    def _rule_on(self, order: Order) -> Ruling:
        if self.outcome:
            return Refusal(Why.MATCH_OVER)
        return (order.kind == "fire" and why_not_fire(self.script, order.target)) or rule_on(self.world, order)

    def hand_to_player(self, slot: int) -> None:
        """Gives the player the human's seat, or with no human, any. Call it before recording begins.

        The launch is left alone, so a seat that a computer began still shows the preset that it was raised on.
        """
        owner = self.world.state.owners[slot]
        owner.control, owner.automatic = "human", False
        self._views.clear()

    def step(self) -> Events:
        """Plays one tick, unless the match is decided."""
        world = self.world
        if self.outcome is None:
            step(world)
            self._views.clear()
            self._let_computers_play()
            run_script(self.script)
            self._views.clear()
            if world.state.tick % SAMPLE_TICKS == 0 or self.outcome:
                self.state.sample(world.stats)
        events, world.events = world.events, Events()
        return events

    def _let_computers_play(self) -> None:
        world, orders = self.world, 0
        for mind in self.state.minds:
            if not (owner := world.state.owners[mind.slot]).automatic:
                continue
            if world.events.fallen:
                mind.forget(self.view(owner.side).witnessed(Events(fallen=world.events.fallen)).fallen)
            if mind.next_thought <= world.state.tick and orders < _BUSY_TICK:
                outlook = Outlook(partial(self.view, owner.side), Intel(self.script, mind.slot), mind, self.submit)
                think(outlook)
                orders += outlook.orders_given

    def run(self, seconds: float) -> None:
        """Plays on for so much game time, or until the match is decided."""
        end = self.tick + ticks(seconds)
        while self.tick < end and self.outcome is None:
            self.step()

    def snapshot(self) -> Snapshot:
        return encode(self.state)

    def digest(self) -> str:
        return self.snapshot().digest

    def report(self) -> dict[str, Any]:
        return report(self.script, self.launch, self.digest())
