"""News from the field: a short feed, pings on the minimap, and a log."""

from game.rules.stock import RESOURCES
from game.sim.events import Notice
from game.sim.state import IDLE, NOBODY
from game.ui import theme
from game.ui.battle.hud.harvest import SOURCE_NAMES, gatherers
from game.ui.battle.hud.news import Alert, news_of
from game.ui.viewport.stage import Stage
from game.ui.widgets import Box, Ui

SECONDS_SHOWN = 9
_MOST_SHOWN, _MOST_LOGGED = 4, 200
_WATCH_TICKS = 5
_ROW = 24
_TEXT = theme.SMALL_STRONG._replace(size=13)


class Alerts:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self.log: list[Alert] = []
        self._shown: list[Alert] = []
        self.changes = 0
        """Counts the changes to what is shown."""
        self._last_sources: dict[int, int] = {}
        """For each of the seat's gathering builders, by id, the source it was last sent to."""
        self._worked: set[int] = set()
        """The sources that they have been at, until each runs out."""
        self._watched_at: int | None = None

    def update(self, notices: list[Notice], seconds: float) -> None:
        stage = self._stage
        for shown in self._shown:
            shown.age += seconds
        if len(fresh := [alert for alert in self._shown if alert.age < SECONDS_SHOWN]) < len(self._shown):
            self._shown, self.changes = fresh, self.changes + 1
        for notice in notices:
            if alert := news_of(stage, notice):
                self.tell(alert, None if notice.x == NOBODY else (notice.x, notice.z))
        self._tell_of_routs([notice for notice in notices if notice.kind == "routed" and notice.owner == stage.seat])
        if self._watched_at != stage.match.tick // _WATCH_TICKS and not stage.busy:
            self._watched_at = stage.match.tick // _WATCH_TICKS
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
            self.changes += 1
        else:
            self.tell(Alert(words, "routing", theme.WARNING, "alert", topic="routs"), (last.x, last.z))

    def _watch_gatherers(self) -> None:
        """Tells of a source that runs out, and of a builder who stops because he has found no other."""
        view = self._stage.view
        troops, sources, standing = view.troops, view.sources, view.props_standing
        for source in [source for source in self._worked if not sources.remains(source, standing)]:
            self._worked.remove(source)
            resource = RESOURCES[sources.resource[source]]
            # Trees fall all the time, and the next is seldom far.
            alert = Alert(
                f"{SOURCE_NAMES[resource]} used up", resource, theme.GOLD, minor=resource == "wood", topic=resource
            )
            self.tell(alert, (int(sources.x[source]), int(sources.z[source])))
        for troop, source in self._last_sources.items():
            if (
                not sources.remains(source, standing)
                and (row := view.row_of(troop)) != NOBODY
                and troops.order[row] == IDLE
            ):
                resource = RESOURCES[sources.resource[source]]
                alert = Alert(
                    f"Builders have run out of {resource}", "idle_builder", theme.WARNING, "alert", topic=resource
                )
                self.tell(alert, (int(troops.x[row]), int(troops.z[row])))
        working = gatherers(view, self._stage.seat)
        self._last_sources = dict(zip(troops.id[working].tolist(), troops.subject[working].tolist(), strict=True))
        self._worked.update(source for source in self._last_sources.values() if sources.remains(source, standing))

    def tell(self, alert: Alert, place: tuple[int, int] | None) -> None:
        alert.tick, alert.place, self.changes = self._stage.match.tick, place, self.changes + 1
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
        ui.keep("alerts", column, self._draw, self.changes)

    def _draw(self, ui: Ui, column: Box) -> None:
        for number, alert in enumerate(reversed(self._shown)):
            if column.height < _ROW:
                return
            key = ui.host.keys.label("last_alert") if alert.place and alert.place is self.last_place else ""
            button_width = 24 + (ui.text_width(key, theme.CAPTION) + 3) * bool(key) if alert.place else 0
            box = column.cut_bottom(_ROW, gap=3).cut_left(ui.text_width(alert.text, _TEXT) + 37 + button_width)
            skin = theme.tinted(alert.colour, 5, 0.16)._replace(border=theme.mix(alert.colour, theme.INK, 0.45))
            with ui.card(box, skin, padding=2) as inside:
                if alert.place:
                    button = inside.cut_right(button_width)
                    response = ui.control(button, alert.text, id=f"alert/{number}", tooltip="Click to go there.")
                    ui.face(button, theme.BUTTON._replace(radius=4, shadow=0), response)
                    ui.icon(button.cut_left(24).inset(4, 3), "eye")
                    ui.text(button.moved(-2, 0), key, theme.CAPTION, theme.GOLD)
                    if response.clicked:
                        self._stage.look_at(*alert.place)
                inside.cut_left(4)
                ui.icon(inside.cut_left(16, gap=6), alert.icon, alert.colour)
                ui.text(inside, alert.text, _TEXT)
