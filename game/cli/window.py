"""The commands that open the window."""

import random
from argparse import Namespace
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from game.cli.arguments import UsageError
from game.cli.terminal import BAD_CONTENT, SUCCESS, complain, report_problems, warn
from game.difficulty import NORMAL, Preset
from game.storage.errors import StorageError
from game.storage.log import start_log
from game.storage.settings import load_settings

if TYPE_CHECKING:
    from game.content.scenario import Source


def menu(options: Namespace) -> int:
    start_log()
    return show(options, override=options.rules and _sound_override(options.rules))


def play(options: Namespace) -> int:
    from game.cli.kit_playing import named_kit
    from game.cli.launching import chosen_launch, chosen_scenario, loaded_match
    from game.kits.kit import read_kit

    start_log()
    if kit := named_kit(options, "bot", "seed"):
        read_kit(kit)  # so that a fault is told in the terminal, and sets the exit code
        return show(options, kit=kit)
    watching = options.observe or options.bot is not None
    if options.load is not None:
        recording, warnings = loaded_match(options, stand_in=watching)
        match = recording.match
        if not match.launch.campaign:
            # So that Restart and Play again leave the seat in the same hands.
            match.launch = match.launch.model_copy(
                update={"stand_in": watching, "bot": options.bot or match.launch.bot}
            )
        return show(options, match=match, warnings=warnings, past=recording.past())
    scenario, _ = chosen_scenario(options)
    default = _remembered_default() if scenario.mission and not options.difficulty else NORMAL
    stand_in, seed = options.bot is not None, random.randrange(1, 10**6)
    launch = chosen_launch(scenario, options, stand_in=stand_in, bot=options.bot, difficulty=default, seed=seed)
    return show(options, scenario=scenario, launch=launch, override=scenario.override)


def edit(options: Namespace) -> int:
    from game.content.scenario import locate
    from game.editing.opening import open_work
    from game.editing.sheets import Unreadable

    start_log()
    path = None if options.file is None else locate(options.file, options.content)
    if path:
        with suppress(Unreadable):  # which is mended in the window; what cannot be is told in the terminal
            open_work(path)
    return show(options, editing=True, path=path)


def show(options: Namespace, **first_screen: Any) -> int:
    if options.json:
        raise UsageError("--json is for the commands that open no window")
    from game.ui.shell.desktop import NoDisplayError
    from game.ui.start import open_window

    try:
        open_window(options.content, **first_screen)
    except NoDisplayError as error:
        complain(str(error))
        return BAD_CONTENT
    return SUCCESS


def _sound_override(path: Path) -> "Source":
    """Read now, so that a slip is told in the terminal instead of making every file in the menus look broken."""
    from game.content.scenario import Source, with_override
    from game.rules.ruleset import bundled_rules

    override = Source.read(path)
    report_problems(with_override(bundled_rules(), override)[1])
    return override


def _remembered_default() -> Preset:
    from game.ui.controls.keys import ACTION_IDS

    try:
        settings, complaints = load_settings(ACTION_IDS)
    except StorageError as error:
        warn(str(error))
        return NORMAL
    for complaint in complaints:
        warn(complaint)
    return settings.difficulty
