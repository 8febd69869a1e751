"""`pack`: makes the kit for a blind playtest."""

import re
from argparse import Namespace
from itertools import combinations
from pathlib import Path
from typing import Any

from rich.text import Text

from game.cli.arguments import UsageError
from game.cli.build import write_download
from game.cli.tables import console, table
from game.cli.terminal import SUCCESS, print_json, report_problems, tell, warn
from game.content.scenario import Scenario, load_scenario
from game.documents.errors import ContentError, Problem, printable
from game.kits.kit import MOST_BATTLES, Kit, kit_bytes, kit_output
from game.kits.packing import make_kit
from game.kits.parcel import KIT_SUFFIX
from game.phrases import counted, listed
from game.playtest.slips import all_warnings
from game.terrain.shaping import build_ground

A_LONG_SITTING = 6


def pack(options: Namespace) -> int:
    kit = chosen_kit(options)
    path = options.out or Path(re.sub(r"[^\w-]+", "_", kit.scenarios[0].name) + KIT_SUFFIX)
    download = _zip_for(path) if options.with_game or options.build else None
    alone = None if path == download else kit_output(path)
    if alone:
        alone.check()
    if download:
        write_download(download, kit_bytes(kit), options.build)
    if alone:
        alone.write(kit_bytes(kit))
        tell(f"Wrote {path}")
    print_kit(kit, path, download, options.json)
    return SUCCESS


def _zip_for(kit: Path) -> Path:
    return kit if kit.suffix.lower() == ".zip" else kit.parent / f"{kit.stem}.zip"


def chosen_kit(options: Namespace) -> Kit:
    if (battles := len(options.scenarios) * len(options.presets)) > MOST_BATTLES:
        raise UsageError(f"that makes {battles} battles for each tester, and the limit is {MOST_BATTLES}")
    kit = make_kit(_sound_scenarios(options), options.presets)
    for one, other in combinations(kit.scenarios, 2):
        if (one.own, one.map, one.rules) == (other.own, other.map, other.rules):
            warn(f"{one.name} and {other.name} are the same scenario")
    if battles > A_LONG_SITTING:
        warn(f"each tester has {battles} battles to play, and few will finish so many; try fewer --presets")
    return kit


def _sound_scenarios(options: Namespace) -> list[Scenario]:
    """Raises `ContentError` with the faults of them all."""
    scenarios, faults = [], list[Problem]()
    for name in options.scenarios:
        try:
            scenarios.append(scenario := load_scenario(name, options.content, options.rules))
            report_problems(all_warnings(scenario, build_ground(scenario)))
        except ContentError as error:
            faults += error.problems
    if faults:
        raise ContentError(dict.fromkeys(faults))
    return scenarios


def print_kit(kit: Kit, path: Path, download: Path | None, as_json: bool) -> None:
    if as_json:
        print_json(_as_document(kit, path) | {"download": download and str(download)})
        return
    versions = table(["Scenario", "Title"], ["Changed rules"])
    for packed in kit.scenarios:
        versions.add_row(Text(packed.name), Text(packed.scenario.title), str(len(packed.scenario.rules.changed)))
    presets = listed([preset.name for preset in kit.presets])
    lines = [f"Each tester plays {counted(len(kit.settings), 'battle')}, on {presets}."]
    if kit.rows > 1:
        lines.append(
            f"Give your testers the numbers 1, 2, 3 and so on, to type when they begin. Each {kit.rows} of them then "
            "balance the order. A tester with no number gets an order by chance."
        )
    lines.append("A kit guards against bias, not against a curious tester with a zip tool.")
    heading = Text.assemble((printable(path.name), "bold"), f", kit {kit.id}\n")
    console().print(heading, versions, "", *map(Text, lines), sep="\n")


def _as_document(kit: Kit, path: Path) -> dict[str, Any]:
    return {
        "file": str(path),
        "kit": kit.id,
        "scenarios": [packed.name for packed in kit.scenarios],
        "presets": [preset.id for preset in kit.presets],
        "battles": len(kit.settings),
        "orders": kit.rows,
    }
