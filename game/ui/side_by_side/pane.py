"""One preset's match, and its picture."""

from collections.abc import Iterator
from copy import deepcopy
from dataclasses import replace

import numpy as np
import pygame

from game.difficulty import Preset
from game.match import Match
from game.render.art.svg import opaque_surface
from game.render.battlefield import BattlefieldView, Highlights
from game.render.camera import Camera
from game.render.field_art import FieldArt
from game.render.minimap import Minimap
from game.sim.events import Events
from game.sim.orders import Order
from game.sim.units import TICKS_PER_SECOND
from game.storage.recording import Recording
from game.storage.stored_match import Past
from game.terrain.ground import Ground
from game.terrain.shaping import build_ground
from game.ui.parts.labels import gap_causes
from game.ui.parts.moments import Moment, arrival_of, has_arrived_in_play
from game.ui.side_by_side.armies import Armies
from game.ui.side_by_side.lineup import Lineup
from game.ui.viewport.following import under_attack
from game.ui.viewport.playtest_marks import draw_extras


class Pane:
    def __init__(self, lineup: Lineup, preset: Preset, ground: Ground, art: FieldArt) -> None:
        self.preset = preset
        self.match = Match.start(lineup.scenario, lineup.launch(preset), ground)
        self._recording = Recording(self.match)
        _lend_seat(self._recording, "on")
        self.picture = BattlefieldView(self.match, art)
        self.minimap = Minimap(self.picture)
        self.armies = Armies(self.match)
        self.surface = pygame.Surface((0, 0))
        """The field as it was last painted."""
        self._arrivals: dict[int, Moment] = {}
        self.shortfall = ""
        """Why fewer or more troops have come than the preset asked for; empty if none have."""
        self.fighting = np.zeros((2, 0), int)
        """The x and the z of each troop that has just been struck."""
        self._take_stock()

    @property
    def arrivals(self) -> list[Moment]:
        """Waves, reinforcements and risings, in the order that they came."""
        return list(self._arrivals.values())

    def step(self) -> Events:
        events = self._recording.step()
        self.picture.note(events)
        self.armies.note()
        if self.match.tick % TICKS_PER_SECOND == 0 or self.match.outcome:
            self._take_stock()
        return events

    def _take_stock(self) -> None:
        view, ledger = self.match.view(None), self.match.ledger
        self.fighting = np.array([view.troops.x, view.troops.z])[:, under_attack(view)]
        for row, force in enumerate(ledger):
            if row not in self._arrivals and has_arrived_in_play(force):
                self._arrivals[row] = arrival_of(self.match, force)
        self.shortfall = gap_causes([force for force in ledger if force.arrived is not None])

    def paint(self, camera: Camera, blend: float, patient: bool) -> None:
        if self.surface.size != camera.viewport:
            self.surface = opaque_surface(camera.viewport)
        self.picture.draw(
            self.surface, camera, 1 if self.match.outcome else blend, None, Highlights(words=False), patient
        )
        draw_extras(self.surface, camera, self.match, self.picture.troop_places())

    def for_the_player(self, slot: int) -> tuple[Match, Past | None]:
        """A copy of the match with that seat handed over, and its recording so far. The pane's own is left alone."""
        match = self.match
        copy = Match.restore(match.scenario, match.launch, match.view(None).ground, match.snapshot())
        if match.human is None:
            copy.hand_to_player(slot)  # which is no order, so a replay cannot span it
            return copy, None
        past = self._recording.past()
        recording = Recording(copy, replace(past, chronicle=deepcopy(past.chronicle)))
        _lend_seat(recording, "off")
        return copy, recording.past()


def panes_of(lineup: Lineup) -> Iterator[Pane]:
    """One at a time, for a loading screen. They share the ground and its pictures."""
    ground = build_ground(lineup.scenario)
    art = FieldArt(ground, lineup.scenario.map.biome, len(lineup.presets))
    return (Pane(lineup, preset, ground, art) for preset in lineup.presets)


def _lend_seat(recording: Recording, what: str) -> None:
    """By the order that Ctrl+T gives, so that attempts, progress and the replay treat the two alike."""
    match = recording.match
    if match.human is not None:
        recording.submit(Order("stand_in", match.records[match.human].id, what=what))
