"""How a match ended. Entering this screen stores the replay, the attempt and any campaign progress."""

from collections.abc import Callable
from functools import lru_cache

import pygame

from game.content.campaigns import load_campaign
from game.content.launch import Launch, fresh_seed
from game.content.scenario import path_of
from game.documents.errors import ContentError
from game.storage.attempts import Attempt, attempt_of, list_attempts, record_attempt
from game.storage.errors import StorageError
from game.storage.header import LONGEST_NAME
from game.storage.progress import best_presets, record_victory
from game.storage.recording import Recording
from game.storage.replays import name_replay
from game.storage.saves import note_battle_won
from game.ui import theme
from game.ui.parts.catalogue import NAMING_ADVICE
from game.ui.parts.moments import Moment, moments_of
from game.ui.parts.rematch import RematchDialog
from game.ui.parts.takeover import launch_as_played
from game.ui.result import banner, tally
from game.ui.result.account import Account
from game.ui.result.attempts import AttemptPicker
from game.ui.result.casualties import CasualtyTable
from game.ui.result.epilogue import Epilogue
from game.ui.result.graph import Graph
from game.ui.result.reload import ReloadDialog
from game.ui.shell.dialogs import ConfirmDialog, TextDialog, telling_failure
from game.ui.shell.screen import Screen
from game.ui.widgets import Box, Ui

_LEAST_GRAPH_HEIGHT = 262
_ON_THE_GRAPH = ("wave", "event", "rising", "note", "turning")
_CAMPAIGN, _FIGHTING, _FORCES = "The campaign", "The fighting", "The forces"


class ResultScreen(Screen):
    gives_way_to_a_battle = True

    def __init__(self, recording: Recording) -> None:
        self.recording, self.match = recording, recording.match
        self.banner = banner.Banner(self.match)
        self.table = tally.TallyTable(self.match)
        self.graph = Graph()
        moments = moments_of(self.match, recording.notes, recording.chronicle)
        self.moments = [moment for moment in moments if moment.kind in _ON_THE_GRAPH]
        self.account = Account(self.match, recording.chronicle)
        self.casualties = CasualtyTable(self.match, recording.chronicle)
        self.epilogue: Epilogue | None = None
        self.tabs = [_FIGHTING, _FORCES]
        self.tab = _FIGHTING if self.account.fights else _FORCES
        self.replay_name = ""
        self._earlier: list[Attempt] = []
        self._chores: list[Callable[[], object]] = [self._store_progress, recording.keep, self._store_attempt]
        if self.match.outcome != "defeat":
            self._chores.append(lambda: note_battle_won(self.match.launch))
        if self.match.scenario.draft:
            self._chores = [recording.keep] if recording.notes else []
        self._backdrop = lru_cache(1)(pygame.transform.smoothscale)

    def entered(self) -> None:
        self._glow = banner.afterglow(self.app.surface, self.banner.colour)
        self._do_chores()

    def _do_chores(self) -> None:
        """One that fails stops no other, and can be tried again."""
        failures = {}
        for chore in self._chores:
            try:
                chore()
            except StorageError as error:
                failures[chore] = str(error)
        self._chores = list(failures)
        self.attempts = AttemptPicker(self.match.scenario, attempt_of(self.recording), self._earlier)
        if failures:
            text = "\n\n".join(dict.fromkeys(failures.values()))
            self.app.push(ConfirmDialog("This result was not fully stored", text, self._do_chores, "Try again"))

    def _store_attempt(self) -> None:
        self._earlier = list_attempts(self.match.scenario)
        record_attempt(self.match.scenario, attempt_of(self.recording))

    def _store_progress(self) -> None:
        launch = self.match.launch
        if self.match.outcome != "victory" or launch.campaign is None:
            return
        record_victory(self.match)
        try:
            campaign = load_campaign(path_of(launch.campaign))
        except ContentError as error:
            self.app.toast(f"The campaign cannot be shown: {error}", theme.WARNING)
            return
        self.epilogue = Epilogue(campaign, self.match, best_presets(campaign))
        self.tabs, self.tab = [_CAMPAIGN, _FIGHTING, _FORCES], _CAMPAIGN

    def animating(self) -> bool:
        return self.tab == _FIGHTING and self.account.map.busy

    def paint(self, surface: pygame.Surface) -> None:
        surface.blit(self._backdrop(self._glow, surface.size))

    def draw(self, ui: Ui) -> None:
        page = ui.bounds.inset(24, 14)
        page = page.centred(min(page.width, 1400))
        self.banner.draw(ui, page.cut_top(banner.HEIGHT, gap=12))
        footer = page.cut_bottom(42, gap=12)
        tabs = page.cut_top(32, gap=8).cut_left(150 * len(self.tabs))
        self.tab = self.tabs[ui.tabs(tabs, self.tabs, self.tabs.index(self.tab))]
        if self.epilogue and self.tab == _CAMPAIGN:
            self.epilogue.draw(ui, page)
        elif self.tab == _FIGHTING:
            self._draw_fighting(ui, page)
        else:
            self._draw_forces(ui, page)
        self._draw_buttons(ui, footer)

    def _draw_fighting(self, ui: Ui, page: Box) -> None:
        casualties = page.cut_right(max(page.width * 0.32, 340), gap=10)
        if moment := self.account.draw(ui, ui.panel(page, padding=12)):
            self._watch(moment)
        self.casualties.draw(ui, ui.panel(casualties, padding=10))

    def _draw_forces(self, ui: Ui, page: Box) -> None:
        frame = tally.HEADER_HEIGHT + 17
        fitting = max(int((page.height - _LEAST_GRAPH_HEIGHT - frame) // tally.ROW_HEIGHT), 3)
        table = page.cut_top(frame + min(len(self.table.rows), fitting) * tally.ROW_HEIGHT, gap=10)
        self.table.draw(ui, ui.panel(table, padding=8))
        inside = ui.panel(page, padding=10)
        beside = inside.cut_right(222, gap=12)
        target = self.graph.draw(ui, inside, *self.attempts.curves(self.table.chosen_owner), self.moments)
        self.attempts.draw(ui, beside)
        if target is not None:
            self._watch(target)

    def _draw_buttons(self, ui: Ui, row: Box) -> None:
        if ui.button(row.cut_left(148, gap=8), "Watch replay", icon="replay"):
            self._watch(0)
        label, icon = ("Replay kept", "check") if self.replay_name else ("Keep replay", "save")
        if ui.button(row.cut_left(142, gap=8), label, icon=icon, tooltip=NAMING_ADVICE, id="Keep replay"):
            self._ask_for_name()
        if ui.button(row.cut_left(104), "Load", icon="load", tooltip="Go back to a save of this battle."):
            self.app.push(ReloadDialog(self.match, self.account.turning.deciding_fight))
        again, rematch, onward = row.cut_right(530).columns((14, 24, 14), gap=8)
        if ui.button(again, "Play again", icon="play", tooltip="The same presets, with a new seed."):
            self._play(launch_as_played(self.match).model_copy(update={"seed": fresh_seed()}))
        fixed = "A tutorial is always played on Normal." if self.match.scenario.tutorial else None
        if ui.button(rematch, "Same seed, other presets", icon="compare", disabled=fixed):
            self.app.push(RematchDialog(self.match.scenario, launch_as_played(self.match), self._play))
        if ui.button(onward, "Continue", primary=True):
            self.back()

    def back(self) -> None:
        """A campaign that was resumed from a save goes on at its war table, like any other."""
        self.app.pop()
        if campaign := self.match.launch.campaign:
            self.app.go.campaign(path_of(campaign))

    def _play(self, launch: Launch) -> None:
        self.app.go.battle(self.match.scenario, launch)

    def _watch(self, target: int | Moment) -> None:
        tick, place = (target.cue, target.place) if isinstance(target, Moment) else (target, None)
        with telling_failure(self, "There is no replay to watch"):
            path = self.recording.kept_at or self.recording.keep()
            self.app.go.replay(path, self.match.scenario.title, tick, place)

    def _ask_for_name(self) -> None:
        def keep(name: str) -> None:
            with telling_failure(self, "The replay was not kept"):
                name_replay(self.recording.kept_at or self.recording.keep(), name)
                self.replay_name = name
                self.app.toast(f"The replay is kept as “{name}”.", theme.GOOD)

        name = (self.replay_name or f"{self.match.scenario.title}: {self.banner.headline}")[:LONGEST_NAME]
        self.app.push(TextDialog("Keep this replay", NAMING_ADVICE, keep, name, "Keep", max_length=LONGEST_NAME))
