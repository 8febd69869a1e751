"""What each tool adds: new entries, each with the list that it joins. The first is the main one."""

from collections.abc import Sequence
from math import dist

from game.content.fields import HUMAN
from game.content.landforms import Spot
from game.documents.reading import Document
from game.editing.generating import kits
from game.editing.naming import free_id
from game.editing.seats import camps_of, enemies_of_the_player, nation_of, written_nation
from game.editing.starters import Setting, new_wave, roles
from game.editing.work import MAP, MISSION, Address, Work, within, written_spot
from game.terrain.shapes import unit_vector

Additions = list[tuple[Address, Document]]

USUAL_RADII = {"hill": 9, "mountain": 6, "forest": 6, "lake": 6, "zone": 8, "region": 6, "ambush": 6}
HILL_CROWN = 0.62
CAMP_MARGIN, CAMP_WOOD_RADIUS = 13, 4
AMBUSH_BEYOND = 7
"""How far outside its region an ambush springs, in tiles."""


def line(work: Work, key: str, course: Sequence[Spot], width: float) -> Additions:
    """A river, a road or a bridge."""
    start, *middle, end = (list(written_spot(work.frame, spot)) for spot in course)
    return [
        (
            MAP.to(key),
            {"start": start, **({"waypoints": middle} if middle else {}), "end": end, "width": work.length(width)},
        )
    ]


def ford(work: Work, spot: Spot) -> Additions:
    return [(MAP.to("fords"), {"position": list(written_spot(work.frame, spot)), "length": work.length(8)})]


def walls(setting: Setting, owner: int, course: Sequence[Spot]) -> Additions:
    """A run for each piece of the course, along its longer axis."""
    kind = next((kind for kind in setting.chart.rules.building_types if kind.wall), None)
    runs: Additions = []
    x, z = (2 * round(value / 2) for value in course[0])
    for spot in course[1:] if kind else ():
        end_x, end_z = (2 * round(value / 2) for value in spot)
        end = (end_x, z) if abs(end_x - x) >= abs(end_z - z) else (x, end_z)
        ends = {key: list(written_spot(setting.work.frame, at)) for key, at in (("start", (x, z)), ("end", end))}
        if kind and end != (x, z):
            runs.append((MAP.to("structures"), {"type": kind.id, **ends, **_owned(setting, owner)}))
        x, z = end
    return runs


def landform(work: Work, kind: str, spot: Spot, radius: float) -> Additions:
    """A hill has a ramp that faces the middle of the map."""
    entry = {**work.place(spot), "width": work.length(2 * radius), "depth": work.length(2 * radius)}
    if kind == "lake":
        return [(MAP.to("lakes"), entry)]
    if kind == "hill":
        east, south = _towards_the_middle(work, spot)
        way_up = written_spot(work.frame, (spot[0] + east * radius, spot[1] + south * radius))
        entry |= {"height": 1, "crown": HILL_CROWN, "entrances": [list(way_up)]}
    return [(MAP.to("terrain"), {"type": kind, **entry})]


def prop(work: Work, kind: str, spot: Spot) -> Additions:
    return [(MAP.to("world_props"), {"type": kind, **work.place(spot)})]


def zone(work: Work, spot: Spot, radius: float) -> Additions:
    entry = {"id": free_id(work, "zone_id", "barrow"), **work.place(spot), "radius": work.length(radius)}
    return [(MAP.to("undead_zones"), entry)]


def region(work: Work, spot: Spot, radius: float, name: str = "region") -> Additions:
    entry = {"id": free_id(work, "region", name), **work.place(spot), "radius": work.length(radius)}
    return [(work.root.to("regions"), entry)]


def force(setting: Setting, owner: int, kind: str, count: int, in_mission: bool) -> Additions:
    """Troops or a building. On the map, each squad is an entry of its own, and they stand in rows."""
    work, is_building = setting.work, kind in setting.chart.rules.buildings
    if in_mission and (setup := work.setups.get(owner)):
        if is_building:
            return [(setup.to("starting_buildings"), {"type": kind, "position": work.place(setting.spot)})]
        return [(setup.to("starting_units"), {"type": kind, "count": count, "position": work.place(setting.spot)})]
    (x, z), count = setting.spot, 1 if is_building else count
    files, owned = min(count, 4), _owned(setting, owner)
    spots = [within(work.frame, (x + 2 * (at % files) - (files - 1), z + 2 * (at // files))) for at in range(count)]
    return [
        (MAP.to("structures" if is_building else "spawns"), {"type": kind, **work.place(spot), **owned})
        for spot in spots
    ]


def camp(setting: Setting, owner: int) -> Additions:
    """All that a seat needs to play, as on a generated map, facing the middle."""
    work, rules, nation = setting.work, setting.chart.rules, nation_of(setting.chart, owner)
    middle = complex(*within(work.frame, setting.spot, CAMP_MARGIN))
    forwards = complex(*_towards_the_middle(work, setting.spot))

    def entries(key: str, kit: kits.Kit, **more: object) -> Additions:
        spots = [(kind, middle + place * forwards) for kind, place in kit]
        return [
            (MAP.to(key), {"type": kind, **work.place(within(work.frame, (round(at.real), round(at.imag)))), **more})
            for kind, at in spots
        ]

    led = any(holder == owner and rules.is_commander(figure.type) for holder, figure in setting.chart.forces)
    leader = () if led or owner <= 0 else ((rules.default_commander(nation), kits.COMMANDER_PLACE),)
    wood = middle + kits.CAMP_WOOD * forwards
    return [
        *entries("structures", kits.CAMP_BUILDINGS, player_id=owner, nation=nation),
        *entries("spawns", (*leader, *kits.CAMP_TROOPS), player_id=owner),
        *entries("world_props", kits.CAMP_PROPS),
        (
            MAP.to("forests"),
            {**work.place((round(wood.real), round(wood.imag))), "radius": work.length(CAMP_WOOD_RADIUS)},
        ),
    ]


def wave(setting: Setting, owner: int) -> Additions:
    setup = setting.work.setups.get(_attacker(setting, owner))
    return [(setup.to("waves"), new_wave(setting))] if setup else []


def ambush(setting: Setting, owner: int, radius: float) -> Additions:
    """A region, and an event that brings troops out beyond it when the player walks in."""
    if (attacker := _attacker(setting, owner)) not in setting.work.setups:
        return []
    work, (x, z) = setting.work, setting.spot
    ((regions, trap),) = region(work, setting.spot, radius, "ambush")
    home = camps_of(setting.chart).get(HUMAN, (x - 1, z))
    east, south = unit_vector(x - home[0], z - home[1])
    lairs = [
        (x + turn * south * (radius + AMBUSH_BEYOND), z - turn * east * (radius + AMBUSH_BEYOND)) for turn in (1, -1)
    ]
    lair = min(lairs, key=lambda spot: round(dist(spot, setting.open_near(within(work.frame, spot, 1)))))
    event = {
        "id": free_id(work, "event", trap["id"]),
        "trigger": {"type": "region_entered", "region": trap["id"]},
        "actions": [
            {
                "type": "spawn",
                "owner": attacker,
                "at": setting.standing(lair),
                "composition": roles(setting.chart.rules),
            },
            {"type": "show_message", "text": "Ambush! They were waiting for us."},
        ],
    }
    return [(MISSION.to("events"), event), (regions, trap)]


def _attacker(setting: Setting, owner: int) -> int:
    """The chosen computer, or else the first enemy; 0 if there is none."""
    is_computer = owner != HUMAN and owner in setting.work.setups
    return owner if is_computer else next(iter(enemies_of_the_player(setting.chart)), 0)


def _owned(setting: Setting, owner: int) -> Document:
    settled = owner <= 0 or written_nation(setting.chart, owner)
    return {"player_id": owner} | ({} if settled else {"nation": nation_of(setting.chart, owner)})


def _towards_the_middle(work: Work, spot: Spot) -> Spot:
    """Due east, west, north or south."""
    east, south = (work.frame.width - 1) / 2 - spot[0], (work.frame.height - 1) / 2 - spot[1]
    return unit_vector(east, 0) if abs(east) >= abs(south) else unit_vector(0, south)
