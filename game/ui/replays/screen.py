"""The list of replays."""

from functools import lru_cache
from pathlib import Path

import pygame

from game.render.preview import map_picture
from game.storage.errors import StorageError
from game.storage.header import LONGEST_NAME, Header
from game.storage.replays import ReplayFile, delete_replay, list_replays, name_replay, read_replay
from game.storage.stored_match import StoredMatch
from game.ui import theme
from game.ui.parts import catalogue
from game.ui.parts.catalogue import NAMING_ADVICE
from game.ui.parts.moments import time_of
from game.ui.replays.viewer import watch_replay
from game.ui.shell.dialogs import ConfirmDialog, TextDialog, telling_failure
from game.ui.shell.screen import Screen
from game.ui.widgets import Box, Ui

_OUTCOMES = {
    "victory": ("Victory", "laurel", theme.GOLD),
    "defeat": ("Defeat", "skull", theme.BAD),
    "ended": ("Observed to the end", "eye", theme.PARCHMENT),
    None: ("Left unfinished", "pause", theme.MUTED),
}
_LINGER_SECONDS = 0.15
"""A map is drawn once the selection has rested this long, so that the arrow keys never wait for one."""


class ReplaysScreen(Screen):
    gives_way_to_a_drop = True

    def __init__(self) -> None:
        self.replays: list[ReplayFile] = []
        self.selected = 0
        self.failure = ""
        self._map_of = lru_cache(12)(_map_of)
        self._mapped: Path | None = None
        self._lingered = 0.0

    @property
    def replay(self) -> ReplayFile | None:
        return self.replays[self.selected] if self.replays else None

    def entered(self) -> None:
        self.resumed()
        self.ui.focus("Replays")

    def resumed(self) -> None:
        chosen = self.replay.path if self.replay else None
        try:
            self.replays, self.failure = list_replays(), ""
        except StorageError as error:
            self.replays, self.failure = [], str(error)
        rows = (row for row, replay in enumerate(self.replays) if replay.path == chosen)
        self.selected = next(rows, max(min(self.selected, len(self.replays) - 1), 0))

    def animating(self) -> bool:
        return self.replay is not None and self.replay.path != self._mapped

    def update(self, seconds: float) -> None:
        self._lingered += seconds
        if self.replay and self._lingered > _LINGER_SECONDS:
            self._mapped = self.replay.path

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.KEYDOWN and event.key == pygame.K_DELETE and self.replay:
            self._ask_to_delete(self.replay)
        else:
            super().handle(event)

    def draw(self, ui: Ui) -> None:
        listing, detail, footer = catalogue.browser_page(ui, "Replays", "Watch any battle again, or take it over.")
        opened = self._draw_list(ui, listing)
        replay = self.replay
        if replay is None:
            catalogue.draw_notice(ui, detail, "info", "Every match is recorded", NAMING_ADVICE)
        elif replay.header is None:
            catalogue.draw_notice(ui, detail, "alert", "This replay cannot be watched", replay.problem, bad=True)
        else:
            self._draw_detail(ui, detail, replay, replay.header)
        self.back_button(ui, footer)
        missing = None if replay else "There is no replay yet."
        if ui.button(footer.cut_left(120), "Delete", icon="trash", disabled=missing) and replay:
            self._ask_to_delete(replay)
        obstacle = missing or (replay and replay.problem) or None
        watch_box = footer.cut_right(180, gap=10)
        if ui.button(footer.cut_right(140), "Name", icon="note", disabled=obstacle, tooltip=NAMING_ADVICE) and replay:
            self._ask_for_name(replay)
        if (ui.button(watch_box, "Watch", primary=True, icon="play", disabled=obstacle) or opened) and replay:
            watch_replay(self.app, replay.path, replay.title)

    def _draw_list(self, ui: Ui, box: Box) -> bool:
        """Returns whether a replay was opened."""
        if self.failure:
            catalogue.draw_notice(ui, box, "alert", "The replays cannot be read", self.failure, bad=True)
        elif not self.replays:
            catalogue.draw_notice(ui, box, "replay", "No replays yet", "Play or observe a match, and it appears here.")
        if not self.replays:
            return False
        picked = ui.list_box(
            box,
            "Replays",
            [replay.title for replay in self.replays],
            self.selected,
            row_height=catalogue.ROW_HEIGHT,
            draw_row=lambda row, index: _draw_row(ui, row, self.replays[index]),
        )
        if picked.row != self.selected:
            self.selected, self._lingered = picked.row, 0
        return picked.opened

    def _draw_detail(self, ui: Ui, box: Box, replay: ReplayFile, header: Header) -> None:
        facts = [
            ("Result", _OUTCOMES[header.outcome][0]),
            ("Kept", "Only while it is recent" if replay.passing else "For good"),
        ]
        notes = "\n".join(f"{time_of(note.tick)}  {note.text}" for note in header.notes)
        height = catalogue.facts_height(header, len(facts))
        height += ui.text_height(notes, box.width - 14, theme.SMALL) + 32 if notes else 0
        frame = box.cut_top(min(box.width * 0.75, max(box.height - height - 50, 150)), gap=10)
        ui.shape(frame, theme.WELL._replace(radius=3))
        wanted = ui.painting and replay.path == self._mapped
        if wanted and (picture := self._map_of(replay.path, ui.pixels(frame.inset(3)).size)):
            ui.image(frame, picture)
        ui.text(box.cut_top(32, gap=4), replay.title, theme.HEADING)
        with ui.scrolling(box, "Details", height, focusable=True) as content:
            catalogue.draw_facts(ui, content, header, facts)
            if notes:
                ui.section(content.cut_top(28), "Notes")
                ui.paragraph(content, notes, theme.SMALL, theme.PARCHMENT)

    def _ask_for_name(self, replay: ReplayFile) -> None:
        def name(text: str) -> None:
            with telling_failure(self, "The replay was not named"):
                name_replay(replay.path, text)
            self.resumed()

        suggestion = replay.title[:LONGEST_NAME]
        self.app.push(TextDialog("Name this replay", NAMING_ADVICE, name, suggestion, "Keep", max_length=LONGEST_NAME))

    def _ask_to_delete(self, replay: ReplayFile) -> None:
        def delete() -> None:
            with telling_failure(self, "The replay was not deleted"):
                delete_replay(replay.path)
            self.resumed()

        question = f"“{replay.title}” will be gone for good."
        self.app.push(ConfirmDialog("Delete this replay?", question, delete, "Delete", danger=True))


def _draw_row(ui: Ui, row: Box, replay: ReplayFile) -> None:
    _, icon, colour = _OUTCOMES[replay.header.outcome] if replay.header else ("", "alert", theme.BAD)
    medal = row.cut_left(44, gap=14).centred(height=44)
    ui.shape(medal, theme.tinted(colour, 99)._replace(border=theme.mix(colour, theme.INK, 0.45)))
    ui.icon(medal.inset(9), icon, colour)
    if replay.header and replay.header.name:
        ui.icon(Box(medal.right - 13, medal.bottom - 16, 18, 18), "star", theme.GOLD)
    catalogue.draw_row(ui, row, replay.title, replay.header, replay.problem)


def _map_of(path: Path, size: tuple[int, int]) -> pygame.Surface | None:
    """None for a damaged replay; watching it says what is wrong."""
    try:
        stored = StoredMatch(read_replay(path))
    except StorageError:
        return None
    return map_picture(stored.ground, stored.scenario.map.biome, size)
