"""A small map of the field with each fight on it, larger the more fell there."""

from functools import lru_cache
from math import dist, sqrt

import pygame

from game.chronicle.telling import fight_in_short, starting_places
from game.chronicle.turning import Turning
from game.match import Match
from game.render.preview import map_picture
from game.render.signposts.spacing import spaced
from game.terrain.grid import TILE
from game.ui import theme
from game.ui.parts.moments import time_of
from game.ui.parts.seats import owner_mark
from game.ui.shell.background import Job
from game.ui.widgets import Box, Tooltip, Ui

_PICTURE_SIDE = 512
_CAMP, _SMALLEST, _LARGEST = 20, 17, 30


class FightMap:
    def __init__(self, match: Match, turning: Turning) -> None:
        self._match, self._turning = match, turning
        self._job: Job[pygame.Surface] | None = None
        self._picture: pygame.Surface | None = None
        self._scaled = lru_cache(1)(pygame.transform.smoothscale)
        fights = turning.fights
        self._heaviest = sorted(
            range(len(fights)), key=lambda at: (fights[at] is not turning.fight, -fights[at].fallen)
        )

    @property
    def busy(self) -> bool:
        return self._picture is None

    def draw(self, ui: Ui, box: Box, chosen: int) -> int:
        """Returns the fight that is now chosen."""
        match, fights = self._match, self._turning.fights
        width, height = match.scenario.map.width * TILE, match.scenario.map.height * TILE
        frame = box.inset(2).fitted(width, height)
        ui.shape(frame.inset(-2), theme.WELL._replace(radius=3, border=theme.POPUP.border, border_width=2, shadow=5))
        self._draw_ground(ui, frame)

        def spot_at(x: int, z: int, side: float) -> Box:
            across = min(max(x / width * frame.width, side / 2), frame.width - side / 2)
            down = min(max(z / height * frame.height, side / 2), frame.height - side / 2)
            return Box(frame.x + across - side / 2, frame.y + down - side / 2, side, side)

        # A fight is never moved from its place, so one that a heavier would cover is left out.
        spots: dict[int, Box] = {}
        most = max((fight.fallen for fight in fights), default=1)
        for at in sorted(self._heaviest, key=lambda at: at != chosen):
            spot = spot_at(*fights[at].place, _SMALLEST + (_LARGEST - _SMALLEST) * sqrt(fights[at].fallen / most))
            if all(dist(spot.centre, other.centre) >= (spot.width + other.width) / 2 for other in spots.values()):
                spots[at] = spot
        camps = starting_places(match)
        wanted = [*spots.values(), *(spot_at(x, z, _CAMP) for x, z in camps.values())]
        discs = tuple((spot.centre[0] - frame.x, spot.centre[1] - frame.y, spot.width) for spot in wanted)
        for slot, (x, y) in zip(camps, spaced(discs, (frame.width, frame.height))[len(spots) :], strict=True):
            owner_mark(ui, spot := Box(frame.x + x - _CAMP / 2, frame.y + y - _CAMP / 2, _CAMP, _CAMP), match, slot)
            ui.hint(spot, f"{match.names[slot]} began here.")
        clicked = [at for at, spot in reversed(spots.items()) if self._draw_fight(ui, spot, at, at == chosen)]
        return next(iter(clicked), chosen)

    def _draw_ground(self, ui: Ui, frame: Box) -> None:
        if self._picture is None:
            ground, biome = self._match.view(None).ground, self._match.scenario.map.biome
            self._job = self._job or Job(lambda: map_picture(ground, biome, (_PICTURE_SIDE, _PICTURE_SIDE)))
            if not self._job.finished():
                return
            self._picture = self._job.result()
            self._picture.fill((190, 190, 190), special_flags=pygame.BLEND_RGB_MULT)
        if ui.painting:
            ui.image(frame, self._scaled(self._picture, ui.pixels(frame).size))

    def _draw_fight(self, ui: Ui, spot: Box, at: int, chosen: bool) -> bool:
        fight = self._turning.fights[at]
        hint = Tooltip(time_of(fight.joined), [fight_in_short(self._match, fight)])
        # Tab passes them over: the buttons beside the map step through the fights.
        response = ui.control(spot, "", id=f"fight/{at}", tooltip=hint, focusable=False)
        if chosen:
            ui.shape(spot.inset(-4), theme.outline((255, 255, 255), 99, 2))
        deciding = fight is self._turning.deciding_fight
        ui.face(spot, theme.PRIMARY._replace(radius=99) if deciding else theme.tinted(theme.BAD, 99, 0.3), response)
        ui.icon(spot.inset(spot.width * 0.18), "attack", theme.INK if deciding else theme.PARCHMENT)
        return response.clicked
