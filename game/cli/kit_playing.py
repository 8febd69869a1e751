"""`play` and `simulate`, when they are given a playtest's kit."""

import os
from argparse import Namespace
from pathlib import Path
from typing import Any

from rich.text import Text

from game.bots import REGULAR
from game.cli.arguments import UsageError
from game.cli.tables import console, preset_name, progress_bar, table
from game.cli.terminal import SUCCESS, print_json, tell
from game.difficulty import preset_or_trial
from game.kits.answers import OUTCOMES
from game.kits.dry_run import bot_tester, dry_run
from game.kits.fighting import outcome_of, replay_to_send
from game.kits.kit import read_kit
from game.kits.parcel import is_for_a_playtest
from game.kits.returns import Return, return_bytes, return_output
from game.phrases import clock
from game.storage.log import start_log

_SET_BY_A_KIT = ("difficulty", "seat", "team", "observe", "rules", "load")


def named_kit(options: Namespace, *also_refused: str) -> Path | None:
    """The SCENARIO, if it is a kit. An option that would change its battles is then a usage error."""
    if options.scenario is None or not is_for_a_playtest(path := Path(os.path.expanduser(options.scenario))):
        return None
    for name in (*_SET_BY_A_KIT, *also_refused):
        if (given := getattr(options, name)) is not False and given not in (None, []):
            raise UsageError(f"--{name} cannot be used with a kit, whose plan decides each battle")
    return path


def simulate_kit(path: Path, options: Namespace) -> int:
    kit = read_kit(path)
    tester = bot_tester(kit, options.bot or REGULAR, 1 if options.seed is None else options.seed)
    if output := options.record and return_output(options.record, tester):
        output.check()
    start_log()
    matches: list[dict[str, Any]] = []
    replays = []
    with progress_bar("battles") as bar:
        task = bar.add_task("", total=len(kit.settings))
        for battle, recording in dry_run(kit, tester, options.seconds):
            (packed, preset), match = battle.setting, recording.match
            about = {"tester": tester.id, "bot": tester.bot, "battle": battle.letter, "scenario": packed.name}
            result = {"preset": preset.id, "outcome": outcome_of(match), "seconds": match.seconds}
            matches.append(about | result | {"digest": match.digest()})
            replays.append(replay_to_send(recording) if output else b"")
            bar.advance(task)
    if output:
        output.write(return_bytes(Return(kit, tester, (None,) * len(replays), tuple(replays))))
        tell(f"Wrote {options.record}, which is marked as a bot's return")
    if options.json:
        print_json({"kit": kit.id, "tester": tester.id, "bot": tester.bot, "seed": tester.seed, "matches": matches})
    else:
        _print_matches(Text.assemble((kit.title, "bold"), f", the {tester.bot} bot on seed {tester.seed}\n"), matches)
    return SUCCESS


def _print_matches(heading: Text, matches: list[dict[str, Any]]) -> None:
    made = table(["Battle", "Scenario", "Preset", "Result"], ["Time"])
    for each in matches:
        preset = preset_name(preset_or_trial(each["preset"]))
        made.add_row(each["battle"], Text(each["scenario"]), preset, OUTCOMES[each["outcome"]], clock(each["seconds"]))
    console().print(heading, made, sep="\n")
