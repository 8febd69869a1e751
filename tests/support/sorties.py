"""A small skirmish and a small mission that pass `check --strict`, for tests of the commands and the bench."""

from tests.support.files import spawn, write_map, write_mission


def army(owner, x, count=5, **keys):
    return [spawn("swordsman", x, 4 + 3 * place, owner, **keys) for place in range(count)]


def group(kind, count, x, z, **keys):
    return {"type": kind, "count": count, "position": {"x": x, "z": z}, **keys}


def wave(count=4, x=36, z=4, **keys):
    return {"timing": 5, "entry_point": {"x": x, "z": z}, "composition": [{"type": "archer", "count": count}], **keys}


def skirmish(folder, seats=2, **keys):
    spawns = [thing for seat in range(1, seats + 1) for thing in army(seat, 12 * seat - 6)]
    content = {"grid": {"width": 40, "height": 24}, "starting_resources": {"gold": 450}, "spawns": spawns}
    return write_map(folder, content | keys)


def sortie(folder, battlefield=None, enemy=None, **keys):
    """The player has 6 spearmen and a commander; the enemy has a group of 5 and a wave of 4."""
    raiders = {"difficulty": "normal", "starting_units": [group("swordsman", 5, 34, 16)], "waves": [wave()]}
    mission = {
        "player_setup": {"starting_units": [group("spearman", 6, 5, 12), group("roman_veteran_consul", 1, 2, 12)]},
        "ai_setups": [raiders | (enemy or {})],
    }
    content = {"grid": {"width": 40, "height": 24}, "starting_resources": {"gold": 450}, **(battlefield or {})}
    return write_mission(folder, content, **(mission | keys))


def doomed(folder, hammer=4, **keys):
    """Two spearmen fall to the second wave, of `hammer` swordsmen. A zone, an event and a third wave never stir."""
    blow = wave(x=9, z=12, timing=4, label="The hammer", composition=[{"type": "swordsman", "count": hammer}])
    relief = {"id": "relief", "trigger": {"type": "timer", "time": 900}, "actions": [{"type": "victory"}]}
    zone = {"id": "barrow", "x": 36, "z": 21, "radius": 2, "waves": [{"units": {"skeleton_swordsman": 1}}]}
    waves = [wave(1, 38, 1, timing=1), blow, wave(1, timing=900)]
    return sortie(
        folder,
        {"max_troops_per_player": 8, "undead_zones": [zone]},
        {"id": "raiders", "starting_units": [], "waves": waves},
        **{"player_setup": {"starting_units": [group("spearman", 2, 5, 12)]}, "events": [relief]} | keys,
    )
