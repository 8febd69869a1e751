"""Saves, autosaves and the replay. None of them can stop the match by failing."""

import logging
from collections.abc import Callable, Iterable, Iterator

import pygame

from game.sim.units import ticks
from game.storage import saves
from game.storage.errors import StorageError
from game.storage.log import log_path
from game.storage.png import png_of
from game.storage.recording import Recording
from game.storage.stored_match import prepare_to_save
from game.ui import theme
from game.ui.viewport.stage import Stage

AUTOSAVE_TICKS = ticks(saves.AUTOSAVE_SECONDS)
AUTOSAVE_GAP_SECONDS = 30
"""By the clock on the wall, so that fast-forwarding does not use up every slot at once."""
THUMBNAIL_SIZE = (512, 288)
UNSAVED = "Progress since the last save will be lost. The replay is kept."

log = logging.getLogger(__name__)


class Saving:
    def __init__(self, stage: Stage, recording: Recording) -> None:
        self._stage, self._app, self._match, self._recording = stage, stage.app, stage.match, recording
        self._autosaved_at = self._match.tick, self._app.now
        self._autosaving: Iterator[None] = iter(())
        self._saved_at = recording.position
        prepare_to_save(self._match)

    @property
    def at_stake(self) -> str:
        """What leaving now would lose; empty if nothing has happened since the match was begun, loaded or saved."""
        return "" if self._match.scenario.draft or self._recording.position == self._saved_at else UNSAVED

    def save(self, names: Iterable[str], thumbnail: bytes) -> saves.Slot:
        """Under the first free name, or else the oldest. Raises `StorageError`."""
        self._note_camera()
        slot = saves.save_in_turn(self._match, names, thumbnail, self._recording.past())
        self._saved_at = self._recording.position
        return slot

    def _note_camera(self) -> None:
        camera = self._stage.camera
        self._match.camera = float(camera.x), float(camera.z), camera.zoom

    def save_for_later(self) -> bool:
        """If anything is at stake, saves under a new name, which no autosave will replace. False if that fails."""
        return not self.at_stake or self._attempt(
            "Not saved", lambda: self.save([saves.free_name(saves.suggested_name(self._match))], self.thumbnail())
        )

    def thumbnail(self) -> bytes:
        """The middle of the field as it is now shown, as a PNG."""
        return _as_thumbnail(self._middle_of_field(pygame.Surface(self._app.surface.size)))

    def _middle_of_field(self, field: pygame.Surface) -> pygame.Surface:
        clip = field.get_clip()
        field.set_clip(None)
        self._stage.paint(field)
        field.set_clip(clip)
        middle = pygame.Rect((0, 0), THUMBNAIL_SIZE).fit(field.get_rect().scale_by(0.8))
        # Smoothing a whole window would hold up the frame of an autosave.
        return pygame.transform.scale(field.subsurface(middle), (2 * THUMBNAIL_SIZE[0], 2 * THUMBNAIL_SIZE[1]))

    def quick_save(self) -> None:
        if self._attempt("Not saved", lambda: self.save([saves.QUICK], self.thumbnail())):
            self._app.toast("Quick save made.", theme.GOOD)

    def autosave_if_due(self) -> None:
        tick, moment = self._autosaved_at
        due = self._match.tick - tick >= AUTOSAVE_TICKS and self._app.now - moment >= AUTOSAVE_GAP_SECONDS
        # Watching, or trying a draft, must not push the player's own autosaves out.
        playing = self._match.human is not None and not self._match.stand_in and not self._match.scenario.draft
        if due and playing and not self._match.outcome:
            self._autosaved_at = self._match.tick, self._app.now
            self._autosaving = self._autosave()
        next(self._autosaving, None)

    def _autosave(self) -> Iterator[None]:
        """One step a frame, since together they make a visible hitch."""
        yield  # this frame has played a tick
        picture = self._middle_of_field(self._app.surface)  # which is painted again before it is shown
        yield
        thumbnail = _as_thumbnail(picture)
        yield
        if not self._match.outcome:
            self._attempt("No autosave", lambda: self.save(saves.AUTOSAVES, thumbnail))

    def keep_replay(self) -> None:
        self._attempt("The replay was not kept", self._recording.keep)

    def rescue(self) -> str:
        """Keeps whatever can be kept of a match that has met an error, and says where it is."""
        lines = []
        for what, keep in (
            ("Rescue save", lambda: f"“{self.save(saves.RESCUES, b'').name}”, under Load"),
            ("Replay", self._recording.keep),
        ):
            try:
                lines.append(f"{what}: {keep()}")
            except Exception as error:  # the state may be what is broken
                log.exception("%s failed", what)
                lines.append(f"{what}: could not be written ({error})")
        return "\n".join([*lines, f"Log: {log_path()}"])

    def _attempt(self, failure: str, store: Callable[[], object]) -> bool:
        try:
            store()
        except StorageError as error:
            log.warning("%s: %s", failure, error)
            self._app.toast(f"{failure}. {error}", theme.BAD)
            return False
        return True


def _as_thumbnail(picture: pygame.Surface) -> bytes:
    pixels = pygame.image.tobytes(pygame.transform.smoothscale(picture, THUMBNAIL_SIZE), "RGB")
    return png_of(pixels, THUMBNAIL_SIZE, level=1)
