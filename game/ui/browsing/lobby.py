"""What the menus share and keep between visits, and the base of the screens that use it."""

from functools import cached_property, lru_cache
from pathlib import Path

import numpy as np
import pygame

from game.content.library import Entry
from game.content.scenario import Source
from game.render.art.svg import load_svg
from game.ui.browsing.content_list import ContentList, Scan
from game.ui.browsing.previews import Previews
from game.ui.browsing.roster import Roster
from game.ui.shell.background import A_MOMENT, Job
from game.ui.shell.screen import Screen

FOOTER_HEIGHT = 42
GAP = 12
MEASURE_HINT = "Bots play it many times, to show how hard each preset is."
READING = "Reading the files"
_ENGRAVING_SIZE = (880, 550)
_ENGRAVING_INK = (92, 68, 40)


class Lobby:
    def __init__(self, added: list[Path], override: Source | None = None) -> None:
        self.content = ContentList(added, override)
        self.roster = Roster()
        self.previews = Previews()
        self.backdrop = lru_cache(1)(self._backdrop)
        self.scanning: Job[Scan] | None = None

    def rescan(self) -> bool:
        """True if the list is up to date within a moment. If not, `scanning` goes on until `finish_scan` takes it."""
        if self.scanning is None:
            self.scanning = Job(self.content.scan)
            self.scanning.finished(A_MOMENT)
        return self.finish_scan()

    def finish_scan(self) -> bool:
        if (job := self.scanning) and job.finished():
            self.scanning = None
            self.content.stock(job.result())
        return self.scanning is None

    @cached_property
    def _engraving(self) -> pygame.Surface:
        """The war table's chart as light lines on black."""
        chart = load_svg("ui/war_table", _ENGRAVING_SIZE)
        lines = pygame.Surface(chart.size)
        lines.blit(pygame.transform.invert(pygame.transform.grayscale(chart)))
        lines.fill((48, 48, 48), special_flags=pygame.BLEND_RGB_SUB)
        lines.fill(_ENGRAVING_INK, special_flags=pygame.BLEND_RGB_MULT)
        # It fades out towards the top, where each page has its heading.
        fade = np.clip(np.linspace(-0.9, 5, lines.height), 0, 1)[None, :, None]
        pygame.surfarray.blit_array(lines, pygame.surfarray.array3d(lines) * fade)
        return lines.subsurface(lines.get_rect().scale_by(0.92))

    def _backdrop(self, leather: pygame.Surface) -> pygame.Surface:
        backdrop, engraving = leather.copy(), self._engraving
        factor = max(backdrop.width / engraving.width, backdrop.height / engraving.height)
        covering = pygame.transform.smoothscale_by(engraving, factor * 1.002)
        backdrop.blit(covering, covering.get_rect(center=backdrop.get_rect().center), None, pygame.BLEND_RGB_ADD)
        return backdrop


class MenuScreen(Screen):
    """Still and idle, except while files are being read or the previews has work to do."""

    gives_way_to_a_drop = True

    def __init__(self, lobby: Lobby) -> None:
        self.lobby = lobby

    def refresh(self) -> None:
        """Called whenever the files may have changed."""
        if not self.lobby.rescan():
            self.app.toast(f"{READING}…")

    def entered(self) -> None:
        self.refresh()

    def resumed(self) -> None:
        self.refresh()

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.WINDOWFOCUSGAINED:
            self.refresh()
        super().handle(event)

    def animating(self) -> bool:
        return self.lobby.previews.busy or self.lobby.scanning is not None

    def update(self, seconds: float) -> None:
        library = self.lobby.content.library
        if self.lobby.finish_scan() and self.lobby.content.library is not library:
            self.refresh()
        self.lobby.previews.work()

    def paint(self, surface: pygame.Surface) -> None:
        if not self.overlay:
            surface.blit(self.lobby.backdrop(self.app.painter.backdrop()))


def obstacle_of(entry: Entry | None) -> str | None:
    """Why an entry cannot be played, if it cannot."""
    if entry is None:
        return "There is nothing to play here."
    return "This file is broken." if entry.error else None
