"""What a new entry starts as. Each is valid, and does something at once."""

from collections.abc import Callable
from dataclasses import dataclass
from math import dist
from typing import Any

import numpy as np

from game.content import actions, features
from game.content.convoy import Convoy
from game.content.events import Event
from game.content.fields import HUMAN, Point
from game.content.landforms import Landform, Spot
from game.content.maps import MOST_SEATS, Rising, Spawn, Zone
from game.content.messages import CommanderMessage
from game.content.missions import AiSetup, Group
from game.content.regions import Region
from game.content.reinforcements import Reinforcements, Role
from game.content.triggers import Timer
from game.content.waves import Wave
from game.documents.keywords import OneOf
from game.documents.model import Model
from game.documents.reading import Document
from game.editing.chart import Chart
from game.editing.choices import choices_for
from game.editing.forms import Key, Kind, keys_of, kind_at
from game.editing.naming import NAMED_BY, free_id, ids_for
from game.editing.patches import value_at, with_value, without
from game.editing.seats import camps_of, enemies_of_the_player, nation_of
from game.editing.work import MAP, MISSION, Address, Work, within
from game.rules.ruleset import Rules, Ruleset
from game.terrain.ground import Ground, Surface
from game.terrain.shapes import surrounded, window_over

FIRST_WAVE, BETWEEN_WAVES = 60, 90
ENEMY_TEAM = 2
OPEN_TILE = "."
OPEN_GROUND_WITHIN = 16


def _as_it_is(spot: Spot) -> Spot:
    return spot


@dataclass(frozen=True)
class Setting:
    """What a new thing is made to suit."""

    chart: Chart
    spot: Spot
    open_near: Callable[[Spot], Spot] = _as_it_is
    """The nearest place where any troop can stand."""

    @property
    def work(self) -> Work:
        return self.chart.work

    @property
    def enemy(self) -> int:
        return next(iter(enemies_of_the_player(self.chart)), HUMAN)

    def place(self, east: float = 0, south: float = 0) -> Document:
        return self.standing((self.spot[0] + east, self.spot[1] + south))

    def standing(self, spot: Spot) -> Document:
        x, z = within(self.work.frame, spot, margin=1)
        return self.work.place(self.open_near((round(x), round(z))))


def open_ground_near(ground: Ground, spot: Spot) -> Spot:
    """The nearest tile on which, and round which, any troop can stand; or the place itself if there is none near."""
    low, high = ([value + way * OPEN_GROUND_WITHIN for value in spot] for way in (-1, 1))
    rows, columns = window = window_over(ground.surface.shape, low, high)
    is_open = (ground.surface[window] < Surface.SLOPE.value) & ~ground.forest[window]
    z, x = np.nonzero(surrounded(is_open, beyond_the_edge=True))
    if not len(x):
        return spot
    nearest = ((x + columns.start - spot[0]) ** 2 + (z + rows.start - spot[1]) ** 2).argmin()
    return int(x[nearest] + columns.start), int(z[nearest] + rows.start)


def line_troops(rules: Ruleset) -> tuple[str, str]:
    """Light foot for melee, and light foot with missiles, that any nation has."""
    foot = [kind for kind in rules.usual_recruits if kind.weapon and not (kind.nation or kind.builds or kind.heavy)]
    melee, ranged = (
        next((kind for kind in foot if kind.ranged == wish), rules.troop_types[0]) for wish in (False, True)
    )
    return melee.id, ranged.id


def roles(rules: Ruleset, size: int = 0) -> list[Document]:
    melee, ranged = line_troops(rules)
    return [{"type": melee, "count": 4 + 2 * size}, {"type": ranged, "count": 2 + size}]


def new_wave(setting: Setting) -> Document:
    """Later and larger than any so far."""
    work = setting.work
    waves = [
        address.to("waves", at)
        for address in work.setups.values()
        for at in range(len(work.entries(address.to("waves"))))
    ]
    timing = max((int(work.number(wave.to("timing"))) + BETWEEN_WAVES for wave in waves), default=FIRST_WAVE)
    return {
        "timing": timing,
        "entry_point": setting.place(),
        "composition": roles(setting.chart.rules, min(len(waves), 3)),
    }


def new_opponent(setting: Setting, owner: int) -> Document:
    """One that has nothing on the map gets a few troops, well away from everyone else."""
    chart, work = setting.chart, setting.work
    team = next((int(work.number(work.setups[enemy].to("team_id"))) for enemy in enemies_of_the_player(chart)), 0)
    team = team or ENEMY_TEAM + (work.number(MISSION.to("player_setup", "team_id")) == ENEMY_TEAM)
    nation = nation_of(chart, owner if owner in (camps := camps_of(chart)) else HUMAN + 1)
    setup: Document = {"nation": nation, "team_id": team, "difficulty": "normal"}
    if owner not in camps:
        setup["starting_units"] = _groups(setting, _loneliest(setting, list(camps.values())))
    return setup


def new_mission(setting: Setting) -> Document:
    """On the map as it stands: its first seat is the player's, and the others oppose him unless they are his team."""
    chart, rules, camps = setting.chart, setting.chart.rules, camps_of(setting.chart)
    teams = {
        owner: value_at(figure.raw, ("team_id",))
        for owner, figure in reversed(chart.forces)
        if value_at(figure.raw, ("team_id",))
    }
    home = camps.get(HUMAN) or (chart.frame.width * 0.2, chart.frame.height / 2)
    player: Document = {"nation": nation_of(chart, HUMAN), "team_id": 1}
    troops = [] if HUMAN in camps else _groups(setting, home)
    if not any(owner == HUMAN and rules.is_commander(figure.type) for owner, figure in chart.forces):
        troops.append(
            {"type": rules.default_commander(player["nation"]), "position": setting.standing((home[0], home[1] + 4))}
        )
    others, taken = [], [home, *camps.values()]
    for owner in range(HUMAN + 1, max([HUMAN + 1, *(seat for seat in camps if seat <= MOST_SEATS)]) + 1):
        is_ally = HUMAN in teams and teams.get(owner) == teams[HUMAN]
        others.append(
            {"nation": nation_of(chart, owner), "team_id": 1 if is_ally else ENEMY_TEAM, "difficulty": "normal"}
        )
        if owner not in camps:
            taken.append(_loneliest(setting, taken))
            others[-1]["starting_units"] = _groups(setting, taken[-1])
    return {
        "muster_format": 1,
        "title": "New mission",
        "summary": "",
        "map_path": "../maps/untitled.json",
        "player_setup": player | ({"starting_units": troops} if troops else {}),
        "ai_setups": others,
        "victory_conditions": [{"type": "destroy_all_enemies"}],
        "defeat_conditions": [{"type": "lose_commander"}],
    }


def _groups(setting: Setting, spot: Spot) -> list[Document]:
    places = setting.standing(spot), setting.standing((spot[0], spot[1] - 4))
    return [role | {"position": place} for role, place in zip(roles(setting.chart.rules), places, strict=True)]


def _loneliest(setting: Setting, taken: list[Spot]) -> Spot:
    frame, shares = setting.work.frame, (0.8, 0.5, 0.2)
    spots = [(frame.width * across, frame.height * down) for down in (0.5, 0.2, 0.8) for across in shares]
    return max(spots, key=lambda spot: min((dist(spot, other) for other in taken), default=0))


_MORE: dict[type[Model], Callable[[Setting], Document]] = {
    Wave: new_wave,
    AiSetup: lambda at: new_opponent(at, len(at.work.setups) + 1),
    actions.Spawn: lambda at: {"owner": at.enemy, "at": at.place(), "composition": roles(at.chart.rules)},
    Reinforcements: lambda at: {"composition": roles(at.chart.rules)},
    Role: lambda at: {"type": line_troops(at.chart.rules)[0], "count": 3},
    Group: lambda at: {"type": line_troops(at.chart.rules)[0], "count": 3, "position": at.place()},
    Spawn: lambda at: {"type": line_troops(at.chart.rules)[0], **at.place()},
    Rising: lambda at: {"units": {role.type: role.count for role in at.chart.rules.tuning.default_rising}},
    Zone: lambda at: {"id": free_id(at.work, "zone_id", "barrow"), **at.place(), "radius": at.work.length(8)},
    Region: lambda at: {"id": free_id(at.work, "region", "region"), **at.place(), "radius": at.work.length(6)},
    Landform: lambda at: {"type": "hill", **at.place(), "radius": at.work.length(8), "height": 1},
    features.Line: lambda at: {"start": at.place(-8), "end": at.place(8)},
    features.Bridge: lambda at: {"start": at.place(-5), "end": at.place(5)},
    features.Ford: lambda at: {"position": at.work.place(at.spot)},
    Convoy: lambda at: {"wagons": ["First wagon", "Second wagon"], "route": [at.place(-15), at.place(15)]},
    Event: lambda at: {
        "id": free_id(at.work, "event", "event"),
        "trigger": {"type": "timer", "time": 30},
        "actions": [{"type": "show_message", "text": "Something stirs."}],
    },
    Timer: lambda _: {"time": 30},
    actions.ShowMessage: lambda _: {"text": "Something stirs."},
    actions.Command: lambda at: {"owner": at.enemy, "behavior": "attack", "target": at.place()},
    actions.SetPosture: lambda at: {"owner": at.enemy},
    actions.Transfer: lambda at: {"from": at.enemy, "to": HUMAN},
    CommanderMessage: lambda _: {"text": "Hold the line.", "trigger": {"type": "mission_start"}},
}
"""For models whose needed keys alone would not be valid, or would do nothing. The first that fits is used."""
_USUAL = {"duration": 300, "resources": {"gold": 200}, "tiles": OPEN_TILE}


def starter(setting: Setting, key: Key) -> Any:
    kind = key.kind
    if key.name in _USUAL:
        return _USUAL[key.name]
    if choices := choices_for(setting.chart, key):
        return next((choice.value for choice in choices if choice.value != ""), "")
    if kind.shape == "object":
        first = next(iter(kind.reader.models)) if isinstance(kind.reader, OneOf) else None
        return completed(setting, kind, {"type": first} if first else {})
    if kind.shape == "list" and kind.inner:
        return [starter(setting, Key("", kind.inner))]
    plain = {
        "point": setting.place(),
        "flag": True,
        "number": min(max(1, kind.least), kind.most),
        "table": {},
        "json": [],
    }
    return plain.get(kind.shape, "New")


def completed(setting: Setting, kind: Kind, raw: Document) -> Document:
    """With whatever it lacks."""
    model = kind.model(raw)
    if model is None or model is Rules:
        return raw
    more = next((make(setting) for base, make in _MORE.items() if issubclass(model, base)), {})
    if issubclass(model, Point) and "x" not in more:
        more = setting.place() | more
    needed = {name: key for name, key in keys_of(model).items() if key.needed and name not in more}
    for name in (*needed, *more):
        if value_at(raw, (name,)) is None:
            raw = with_value(raw, (name,), more[name] if name in more else starter(setting, needed[name]))
    return raw


def with_new_entry(setting: Setting, address: Address) -> tuple[Work, Address]:
    """At the end of the list there."""
    work, inner = setting.work, kind_at(setting.work, address).inner
    if address == MAP.to("tiles"):  # which sets the map's size, so its first row comes with all the others
        rows = [OPEN_TILE * work.frame.width] * work.frame.height
        return work.put(address, work.at(address) or rows[1:]).append(address, rows[0])
    assert inner
    return work.append(address, starter(setting, Key("", inner)))


def with_type(setting: Setting, address: Address, word: str) -> Work:
    """For an object whose `type` picks its model. Keys that only the old type read are dropped."""
    work = setting.work
    kind, raw = kind_at(work, address), work.at(address)
    old, raw = kind.keys(raw), with_value(raw, ("type",), word)
    for name in old.keys() - kind.keys(raw).keys():
        raw = without(raw, (name,))
    for name, key in kind.keys(raw).items():
        if key.needed and name in ("region", "zone_id") and not ids_for(work, name):
            lists = [each for each in NAMED_BY[name] if each.file in work.sheets]
            work, _ = with_new_entry(setting, lists[-1])
            setting = Setting(Chart(work, setting.chart.rules, setting.chart), setting.spot, setting.open_near)
    return work.put(address, completed(setting, kind, raw))
