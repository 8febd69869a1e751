"""Files that are within every limit, and as awkward as they can be: how long each takes, and how much memory."""

import json
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import redirect_stderr, redirect_stdout
from io import StringIO
from pathlib import Path
from typing import Any

from tests.benchmark.measuring import Figure, in_new_process, peak_megabytes

MOST_SECONDS, MOST_MEGABYTES = 5, 500
SIDE, VAST = 2048, 1_000_000
MIDDLE = SIDE // 2

Content = dict[str, Any]
Files = tuple[Content, Content | None]
"""A map, and a mission on it if there is one."""


def _point(x: int, z: int) -> Content:
    return {"x": x, "z": z}


def _block(count: int, middle: int = MIDDLE, apart: int = 1) -> list[Content]:
    side = int(count**0.5) + 1
    return [
        _point(middle + (n % side - side // 2) * apart, middle + (n // side - side // 2) * apart) for n in range(count)
    ]


def _duel(side: int, troops: list[Content] | None = None, **features: Any) -> Content:
    camps = {1: 10, 2: side - 11}
    return {
        "grid": {"width": side, "height": side},
        "max_troops_per_player": 30_000,
        "structures": [{"type": "barracks", "player_id": seat, **_point(at, at)} for seat, at in camps.items()]
        + features.pop("structures", []),
        "spawns": [{"type": "spearman", "player_id": seat, **_point(at + 5, at)} for seat, at in camps.items()] * 6
        + [{"type": "archer", "player_id": 2, **point} for point in troops or []],
        **features,
    }


def _mission(waves: list[Content] | None = None, groups: list[Content] | None = None, **more: Any) -> Content:
    enemy = {"waves": waves or [], "starting_units": groups or []}
    return {"map_path": "map.json", "player_setup": {}, "ai_setups": [enemy], **more}


def _wave(entry: Content, count: int = 4, timing: int = 1) -> Content:
    return {"timing": timing, "entry_point": entry, "composition": [{"type": "swordsman", "count": count}]}


def _switchbacks(apart: int, shut: bool = False) -> list[str]:
    rows = ["." * SIDE] * SIDE
    for turn, z in enumerate(range(30, SIDE - 30, apart)):
        rows[z] = ("#" * (SIDE - 4) + "....")[:: 1 if turn % 2 else -1]
    return [*rows[:25], "#" * SIDE, *rows[26:]] if shut else rows


def _lake(troops: list[Content] | None = None, **features: Any) -> Content:
    return _duel(SIDE, troops, lakes=[{**_point(MIDDLE, MIDDLE), "radius": 950}], **features)


def _vast_features() -> Content:
    line = {"start": [-VAST, 30], "end": [VAST, 40], "width": VAST}
    disc = {**_point(32, 32), "radius": VAST}
    return _duel(
        64,
        terrain=[{"type": "hill", **disc, "entrances": [{**_point(VAST, 0), "radius": VAST}]}],
        rivers=[line],
        bridges=[line, {"start": [-VAST, -VAST], "end": [VAST, VAST], "width": VAST}],
        roads=[line],
        forests=[disc],
        world_props=[{"type": kind, **_point(30, 30), "scale": VAST} for kind in ("tent", "oak_tree", "plant")],
        undead_zones=[{**disc, "leash_radius": VAST}],
        structures=[{"type": "wall_segment", "start": [-VAST, 2], "end": [VAST, 2], "player_id": 1}],
    )


def _risings() -> Content:
    waves = [{"units": {"skeleton_swordsman": 1}}] * 95
    return _duel(512, undead_zones=[{**point, "waves": waves} for point in _block(200, 256, 20)])


def _talkative() -> Content:
    events = [{"trigger": {"type": "timer", "time": 1}, "actions": [{"type": "show_message", "text": "Hark"}] * 20}]
    lines = [{"speaker": "roman_veteran_consul", "text": "Hold", "trigger": {"type": "mission_start"}}]
    return _mission(events=events * 2000, commander_messages=lines * 2000)


_FAR_CORNER = _point(SIDE - 20, SIDE - 20)
CASES: dict[str, Callable[[], Files]] = {
    "an empty field": lambda: (_duel(SIDE), None),
    "a wave in a maze": lambda: (_duel(SIDE, tiles=_switchbacks(12)), _mission([_wave(_FAR_CORNER)])),
    "a wave in a tight maze": lambda: (_duel(SIDE, tiles=_switchbacks(3)), _mission([_wave(_FAR_CORNER, 200)])),
    "a wave in a shut maze": lambda: (_duel(SIDE, tiles=_switchbacks(12, True)), _mission([_wave(_FAR_CORNER)])),
    "5,000 troops in a lake": lambda: (_lake(_block(5000, apart=3)), None),
    "groups and waves in a lake": lambda: (
        _lake(undead_zones=[{**point, "radius": 900} for point in _block(200, apart=9)]),
        _mission(
            [_wave(point, 2, 1 + at) for at, point in enumerate(_block(500, apart=7))],
            [{"type": "archer", "count": 2, "position": point} for point in _block(1000, apart=5)],
        ),
    ),
    "features a million tiles wide": lambda: (_vast_features(), None),
    "2,000 bridges": lambda: (
        _duel(256, bridges=[{"start": [0, n % 256], "end": [VAST, n], "width": 8} for n in range(2000)]),
        None,
    ),
    "half a million bridge tiles": lambda: (_duel(1024, tiles=["=~" * 512, "~=" * 512] * 512), None),
    "19,000 risings": lambda: (_risings(), None),
    "2,000 waves": lambda: (
        _duel(512),
        _mission([_wave(point, 2, 1 + at // 20) for at, point in enumerate(_block(2000, 256, 5))]),
    ),
    "42,000 messages": lambda: (_duel(64), _talkative()),
}


def write(files: Files, folder: Path) -> Path:
    """Returns the file to play."""
    for name, content in zip(("map.json", "mission.json"), files, strict=True):
        if content:
            (folder / name).write_text(json.dumps(content))
    return folder / ("mission.json" if files[1] else "map.json")


def _command(*arguments: str) -> None:
    from game.cli.program import main

    with redirect_stdout(StringIO()), redirect_stderr(StringIO()) as errors:
        assert main(list(arguments)) == 0, errors.getvalue()


def _play(path: Path) -> None:
    """Loads the battle, and plays two seconds of it with the playtest overlay on and no sound."""
    import pygame

    from game import Launch, Match, load_scenario
    from game.ui.app import App
    from game.ui.shell.screen import Screen
    from tests.benchmark.frames import SIZE, open_battle

    scenario = load_scenario(path)
    app = open_battle(Match.start(scenario, Launch.of(scenario, seed=1)), App(Screen(), size=SIZE)).app
    app.step(events=[pygame.Event(pygame.KEYDOWN, key=pygame.K_F3, mod=0, unicode="", scancode=pygame.KSCAN_F3)])
    for _ in range(20):
        app.step(0.1)
    app.close()


USES: dict[str, Callable[[Path], None]] = {
    "check": lambda path: _command("check", str(path)),
    "forces --png": lambda path: _command("forces", str(path), "--png", str(path.with_suffix(".png"))),
    "simulate": lambda path: _command("simulate", str(path), "--seconds", "30"),
    "play": _play,
}


def _cost(use: str, path: Path) -> tuple[float, float]:
    USES[use](path)
    return time.process_time(), peak_megabytes()


def awkward_files() -> Iterator[Figure]:
    for name, build in CASES.items():
        with tempfile.TemporaryDirectory() as folder:
            path = write(build(), Path(folder))
            costs = {use: in_new_process(_cost, use, path) for use in USES}
        longest, largest = map(max, zip(*costs.values(), strict=True))
        times = ", ".join(f"`{use}` {seconds:.1f} s" for use, (seconds, _) in costs.items())
        target = f"{MOST_SECONDS} s and {MOST_MEGABYTES} MB"
        met = longest <= MOST_SECONDS and largest <= MOST_MEGABYTES
        yield Figure(name.capitalize(), f"{times}; {largest:.0f} MB", target, met)
