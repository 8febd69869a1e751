"""News from the field: a short feed, pings on the minimap, and a log."""

from dataclasses import dataclass

import numpy as np

from game.content.colours import Colour
from game.match import Match
from game.mission.briefing import title_of_done
from game.phrases import name_from_id
from game.rules.hints import ABILITY_NAMES
from game.rules.stock import RESOURCES, amounts_in_words
from game.sim.events import Notice
from game.sim.state import GATHER, HAUL, IDLE, NOBODY
from game.ui import theme
from game.ui.viewport.stage import Stage
from game.ui.widgets import Box, Ui

SECONDS_SHOWN = 9
_MOST_SHOWN, _MOST_LOGGED = 4, 200
_ROW = 27


@dataclass
class Alert:
    text: str
    icon: str
    colour: Colour
    sound: str = ""
    minor: bool = False
    """Good news that needs no ping, and is not worth the last-alert key."""
    topic: str = ""
    """Newer news on a topic takes the place of older."""
    place: tuple[int, int] | None = None
    tick: int = 0
    age: float = 0


class Alerts:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self.log: list[Alert] = []
        self._shown: list[Alert] = []
        self._last_sources: dict[int, int] = {}
        """For each of the seat's gathering builders, by id, the source it was last sent to."""

    def update(self, notices: list[Notice], seconds: float) -> None:
        stage = self._stage
        for shown in self._shown:
            shown.age += seconds
        self._shown = [alert for alert in self._shown if alert.age < SECONDS_SHOWN]
        for notice in notices:
            if alert := _own_news(stage, notice) or _world_news(stage, notice):
                alert.tick, alert.place = stage.match.tick, None if notice.x == NOBODY else (notice.x, notice.z)
                self._raise(alert)
        self._tell_of_routs([notice for notice in notices if notice.kind == "routed" and notice.owner == stage.seat])
        self._watch_gatherers()

    def _tell_of_routs(self, routs: list[Notice]) -> None:
        """One alert counts them all. While it shows, more routs only change its words."""
        if not routs:
            return
        stage, troops, last = self._stage, self._stage.view.troops, routs[-1]
        count = int(troops.running[troops.owner == stage.seat].sum())
        words = f"{count} of your squads are running" if count > 1 else "One of your squads is running"
        if shown := next((alert for alert in self._shown if alert.topic == "routs"), None):
            shown.text, shown.place = words, (last.x, last.z)
        else:
            place, tick = (last.x, last.z), stage.match.tick
            self._raise(Alert(words, "routing", theme.WARNING, "alert", topic="routs", place=place, tick=tick))

    def _watch_gatherers(self) -> None:
        """Tells of a builder that stops because its source is spent, and has found no other."""
        match, view = self._stage.match, self._stage.view
        troops, sources, loads = view.troops, view.sources, view.props_standing
        own = troops.owner == self._stage.seat
        for row in np.flatnonzero(own & (troops.order == IDLE) & (view.stats.builds[troops.kind])).tolist():
            source = self._last_sources.get(int(troops.id[row]))
            if source is not None and not sources.remains(source, loads):
                words = f"Builders have run out of {RESOURCES[sources.resource[source]]}"
                place = int(troops.x[row]), int(troops.z[row])
                self._raise(Alert(words, "idle_builder", theme.WARNING, place=place, tick=match.tick))
        working = own & ((troops.order == GATHER) | (troops.order == HAUL)) & (troops.subject >= 0)
        self._last_sources = dict(zip(troops.id[working].tolist(), troops.subject[working].tolist(), strict=True))

    def _raise(self, alert: Alert) -> None:
        if alert.sound:
            self._stage.app.sound.play(alert.sound)
        if not alert.minor:
            self.log = [*self.log[1 - _MOST_LOGGED :], alert]
            if alert.place:
                self._stage.minimap.ping(*alert.place, alert.colour)
        alert.topic = alert.topic or alert.text
        self._shown = [*(shown for shown in self._shown if shown.topic != alert.topic), alert]
        if len(self._shown) > _MOST_SHOWN:
            self._shown.remove(max(self._shown[:-1], key=lambda shown: shown.minor))

    @property
    def last_place(self) -> tuple[int, int] | None:
        return next((alert.place for alert in reversed(self.log) if alert.place), None)

    def draw(self, ui: Ui, column: Box) -> None:
        """Stacks upwards from the foot of the column, newest lowest."""
        for number, alert in enumerate(reversed(self._shown)):
            if column.height < _ROW:
                return
            badge = ui.host.keys.label("last_alert") if alert.place and alert.place is self.last_place else ""
            width = ui.text_width(alert.text, theme.SMALL_STRONG) + 44 + (ui.text_width(badge) + 16) * bool(badge)
            box = column.cut_bottom(_ROW, gap=3).cut_left(width)
            ui.shape(box, theme.tinted(alert.colour, 5, 0.16)._replace(border=theme.mix(alert.colour, theme.INK, 0.45)))
            if alert.place and ui.control(box, alert.text, id=f"alert/{number}", focusable=False).clicked:
                self._stage.look_at(*alert.place)
            inside = box.inset(7, 0)
            ui.icon(inside.cut_left(17, gap=7), alert.icon, alert.colour)
            if badge:
                ui.key_badge(inside, badge)
            ui.text(inside, alert.text, theme.SMALL_STRONG)


def _own_news(stage: Stage, notice: Notice) -> Alert | None:
    """What only the seat in view is told."""
    if stage.seat is None or stage.seat != notice.owner:
        return None
    match notice.kind:
        case "attacked":
            in_view = stage.app.surface.get_rect().collidepoint(stage.camera.to_screen(notice.x, notice.z))
            return Alert("You are under attack", "alert", theme.BAD, "" if in_view else "alert")
        case "commander_hurt":
            return Alert("Your commander is badly hurt", "health", theme.BAD, "alarm")
        case "razed" | "captured":
            return Alert(f"Your {_building(stage, notice)} was {notice.kind}", "alert", theme.BAD, "alert")
        case "recruited":
            return Alert(
                f"{stage.view.rules.troops[notice.what].name} ready", "recruit", theme.GOOD, "recruit", minor=True
            )
        case "built":
            return Alert(
                f"{stage.view.rules.buildings[notice.what].name} finished", "build", theme.GOOD, "built", minor=True
            )
        case "site_blocked":
            name = stage.view.rules.buildings[notice.what].name
            return Alert(f"{name} refunded: the site is not free", "build", theme.GOLD, "coins")
        case "upgraded":
            return Alert(f"Upgrade ready: {stage.view.tuning.upgrades[notice.what].name}", "check", theme.GOOD, "built")
        case "reward":
            return Alert(f"Reward: {amounts_in_words(notice.amounts)}", "gold", theme.GOLD, "coins")
    return None


def _world_news(stage: Stage, notice: Notice) -> Alert | None:
    owners, viewer = stage.view.owners, stage.viewer
    ours = stage.seat is not None and notice.by == stage.seat
    friendly = viewer is not None and owners[notice.owner].side == viewer
    match notice.kind:
        case "captured":
            captor = "You" if ours else stage.match.names[notice.by]
            colour = theme.GOOD if ours else theme.WARNING
            return Alert(f"{captor} captured a {_building(stage, notice)}", "flag", colour, "capture")
        case "commander_fell":
            return Alert(
                f"{stage.view.rules.troops[notice.what].name} has fallen",
                "skull",
                theme.BAD if friendly else theme.GOLD,
            )
        case "ability":
            own = notice.owner == stage.seat
            words = (
                f"{'You called' if own else stage.match.names[notice.owner] + ' called'}: {ABILITY_NAMES[notice.what]}"
            )
            colour = theme.GOLD if friendly else theme.WARNING
            return Alert(words, f"ability_{notice.what}", colour, "horn", minor=friendly)
        case "collapsed":
            colour = theme.BAD if friendly else theme.GOLD
            return Alert(f"{stage.match.names[notice.owner]} collapsed", "skull", colour, "collapse")
        case "wave_warning" | "wave_landed" | "wave_broken":
            return _wave_news(stage.match, notice)
        case "rising":
            return Alert(f"The dead rise at {name_from_id(notice.what)}", "skull", theme.WARNING, "rumble")
        case "zone_cleared" | "zone_purified":
            ending = notice.kind.removeprefix("zone_")
            return Alert(f"{name_from_id(notice.what)} is {ending}", "shrine", theme.GOOD, "capture")
        case "stage_done" | "optional_done" | "lesson_step_done":
            return Alert(f"Done: {title_of_done(stage.match.script, notice)}", "check", theme.GOOD, "built")
    return None


def _wave_news(match: Match, notice: Notice) -> Alert | None:
    phase = match.script.state.waves[notice.subject].phase
    if phase == NOBODY:
        arrived = notice.kind == "wave_landed"
        return Alert("Your ally's reinforcements are here", "wave", theme.GOOD, "horn") if arrived else None
    name = f"Assault {phase + 1}"
    if notice.kind == "wave_broken":
        return Alert(f"{name} is broken", "check", theme.GOOD, "capture", minor=True, topic=name)
    if notice.kind == "wave_warning":
        return Alert(f"{name} is coming", "wave", theme.WARNING, "alert", topic=name)
    return Alert(f"{name} has begun", "wave", theme.BAD, "horn", topic=name)


def _building(stage: Stage, notice: Notice) -> str:
    return stage.view.rules.buildings[notice.what].name.lower()
