"""Every command and option. Scripts are written against these names."""

import os
import re
from argparse import SUPPRESS, ArgumentParser, ArgumentTypeError, Namespace, RawDescriptionHelpFormatter
from collections.abc import Callable, Sequence
from pathlib import Path

from game.bots import BOTS, REGULAR, Bot
from game.cli.sweep_values import value_list, value_range, win_rate
from game.difficulty import PRESETS, SATURATION, Preset, effect_label, find_preset, find_trial
from game.documents.errors import quoted
from game.version import __version__

DEFAULT_SECONDS = 1800
DEFAULT_SEEDS = 20
DEFAULT_BUILD = Path("dist", "Muster")
MOST_SECONDS = 10**9
MOST_SEEDS = 10_000
MOST_JOBS = 256
MOST_SEED = 2**63 - 1


class UsageError(Exception):
    """Options that do not fit the scenario, or each other."""


def parse(argv: Sequence[str] | None) -> Namespace:
    options = _parser().parse_args(argv)
    options.content = (*options.content, *getattr(options, "more_content", ()))
    return options


def _parser() -> ArgumentParser:
    parser = ArgumentParser(
        "muster",
        description="A real-time strategy game with an honest difficulty system. With no command, opens the menu.",
        epilog=_preset_help(),
        formatter_class=RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"Muster {__version__}")
    _add_content(parser, "content")
    _add_rules(parser, None)
    parser.add_argument("--json", action="store_true", help=SUPPRESS)
    parser.set_defaults(run="window:menu")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for name, run, summary, add_options in (
        ("play", "window:play", "go straight into a battle", _play),
        ("edit", "window:edit", "open the map and mission editor", _edit),
        ("forces", "forces:forces", "set a match up and show what each preset fields", _forces),
        ("simulate", "simulate:simulate", "play a match with no window", _simulate),
        ("replay", "replay:replay", "watch or verify a replay", _replay),
        ("ladder", "ladder:ladder", "play every preset over many seeds and compare them", _ladder),
        ("sweep", "sweep:sweep", "find the value at which a bot wins half its matches", _sweep),
        ("pack", "pack:pack", "make a kit for a blind playtest", _pack),
        ("collect", "collect:collect", "verify a playtest's returns, and report on them", _collect),
        ("check", "content:check", "find the faults in maps, missions and campaigns", _check),
        ("list", "content:list_content", "list bundled and user content", _add_json),
        ("schema", "content:schema", "print JSON Schemas for maps, missions, campaigns and rules", _schema),
        ("build", "build:build", "make a folder that runs with no Python", _build),
    ):
        command = commands.add_parser(
            name,
            help=summary,
            description=f"{summary[0].upper()}{summary[1:]}.",
            formatter_class=RawDescriptionHelpFormatter,
            allow_abbrev=False,
        )
        command.set_defaults(run=run)
        add_options(command)
        _add_content(command, "more_content")
    return parser


def _preset_help() -> str:
    lines = [
        f"  {preset.name.lower():8}resources {effect_label(preset.resources):>5}, "
        f"starting troops {effect_label(preset.troops):>5}, waves and risings {effect_label(preset.waves):>5}"
        for preset in PRESETS
    ]
    return "\n".join(["presets:", *lines, "  x1.25   a trial: all three multipliers, or x1.5/1/1.25 for each in turn"])


def _play(command: ArgumentParser) -> None:
    _add_scenario_or_save(command)
    _add_launch(command, "a random one")
    _add_bot(command, "have a bot play your seat, until you take it back")


def _edit(command: ArgumentParser) -> None:
    command.add_argument(
        "file", nargs="?", metavar="FILE", help="a map or a mission, by path or id; with none, a choice"
    )


def _forces(command: ArgumentParser) -> None:
    _add_scenario(command)
    _add_launch(command)
    command.add_argument("--png", type=_path, metavar="FILE", help="draw the deployment")
    _add_json(command)


def _simulate(command: ArgumentParser) -> None:
    _add_scenario_or_save(command)
    _add_launch(command)
    _add_seconds(command)
    _add_bot(command, f"who plays the human's seat; default {REGULAR}")
    command.add_argument("--idle", action="store_true", help="give the human's seat no orders, not the stand-in's")
    command.add_argument("--save", metavar="NAME", help="save at the end")
    command.add_argument("--record", type=_path, metavar="FILE", help="write a replay, or from a kit a return")
    _add_json(command)


def _replay(command: ArgumentParser) -> None:
    command.add_argument("file", type=_path, metavar="FILE")
    how = command.add_mutually_exclusive_group()
    how.add_argument("--at", type=_game_time, default=None, metavar="M:SS", help="start watching at this game time")
    how.add_argument("--verify", action="store_true", help="re-run it with no window; exit 1 if it differs")
    _add_json(command)


def _ladder(command: ArgumentParser) -> None:
    command.add_argument("scenario", metavar="SCENARIO", help="a map, a mission or a campaign: a path or an id")
    seeds = _whole(1, MOST_SEEDS)
    command.add_argument("--seeds", type=seeds, default=DEFAULT_SEEDS, metavar="N", help="default %(default)s")
    command.add_argument("--seed", type=_whole(0, MOST_SEED), default=1, metavar="N", help="the first; default 1")
    _add_running(command)
    words = f"who plays: {', '.join(BOTS)}, a list of them, or all; default {REGULAR}"
    command.add_argument("--bot", type=_bots, default=(REGULAR,), metavar="B,B", help=words)
    command.add_argument("--presets", type=_presets, default=PRESETS, metavar="P,P", help="default: all four")
    command.add_argument("--against", metavar="OLD", help="play an older version too, and report what changed")
    command.add_argument(
        "--against-rules", type=_path, metavar="FILE", help="likewise, with these rules in place of --rules"
    )
    command.add_argument("--out", type=_path, metavar="DIR", help="write report.html, results.csv and the replays")
    _add_seconds(command)
    _add_seats(command)
    _add_rules(command)
    _add_json(command)


def _sweep(command: ArgumentParser) -> None:
    command.add_argument("scenario", metavar="SCENARIO", help="a map, a mission or a campaign: a path or an id")
    _add_bot(command, f"who plays the human's seat; default {REGULAR}")
    command.add_argument(
        "--vary", metavar="PATH", help="a number in the file, or under rules.; default: enemy material"
    )
    where = command.add_mutually_exclusive_group()
    where.add_argument("--range", type=value_range, metavar="A:B", help="search from A to B")
    where.add_argument("--values", type=value_list, default=(), metavar="A,B,C", help="search among these only")
    command.add_argument(
        "--target", type=win_rate, default=0.5, metavar="RATE", help="the win rate to find; default 0.5"
    )
    for flag, least, default, words in (
        ("--matches", 1, 48, "for the search"),
        ("--confirm", 0, 12, "at the estimate"),
    ):
        count = _whole(least, MOST_SEEDS)
        command.add_argument(flag, type=count, default=default, metavar="N", help=f"matches {words}; default {default}")
    command.add_argument("--difficulty", type=_preset, metavar="P", help="with --vary, the preset; default normal")
    command.add_argument("--write", type=_path, metavar="FILE", help="with --vary, write a copy that has the estimate")
    command.add_argument(
        "--out", type=_path, metavar="PLACE", help="write a page: NAME.html, or a folder's report.html"
    )
    command.add_argument("--seed", type=_whole(0, MOST_SEED), default=1, metavar="N", help="the first; default 1")
    _add_running(command)
    _add_seconds(command)
    _add_seats(command)
    _add_rules(command)
    _add_json(command)


def _pack(command: ArgumentParser) -> None:
    command.epilog = _preset_help()
    words = "a mission or a map: a path or an id; several make an A/B test"
    command.add_argument("scenarios", nargs="+", metavar="SCENARIO", help=words)
    command.add_argument("--presets", type=_presets, default=PRESETS, metavar="P,P", help="default: all four")
    command.add_argument("--out", type=_path, metavar="FILE", help="the kit; default: the first scenario's name.kit")
    command.add_argument("--with-game", action="store_true", help="also zip it with the game, to need no Python")
    command.add_argument("--build", type=_folder, metavar="DIR", help="likewise, with this build of the game")
    _add_rules(command)
    _add_json(command)


def _collect(command: ArgumentParser) -> None:
    command.add_argument("returns", nargs="+", type=_path, metavar="RETURNS", help="a folder of returns, or one return")
    command.add_argument("--out", type=_path, metavar="DIR", help="write report.html, results.csv and the replays")
    command.add_argument("--kit", type=_path, metavar="FILE", help="default: the kit that most returns are of")
    words = "how many each bot plays; default 5, or 0 until a person has played"
    command.add_argument("--seeds", type=_whole(0, MOST_SEEDS), metavar="N", help=words)
    _add_seconds(command)
    _add_running(command)
    _add_json(command)


def _check(command: ArgumentParser) -> None:
    command.add_argument("paths", nargs="+", metavar="PATH", help="a file, a folder or an id")
    command.add_argument("--strict", action="store_true", help="fail on warnings too")
    _add_rules(command)
    _add_json(command)


def _schema(command: ArgumentParser) -> None:
    command.add_argument("kind", nargs="?", choices=("map", "mission", "campaign", "rules"), help="print only this one")
    _add_json(command)


def _build(command: ArgumentParser) -> None:
    command.add_argument("--out", type=_path, default=DEFAULT_BUILD, metavar="DIR", help="default %(default)s")
    _add_json(command)


def _add_running(command: ArgumentParser) -> None:
    jobs = _whole(1, MOST_JOBS)
    command.add_argument("--jobs", type=jobs, default=os.cpu_count() or 1, metavar="N", help="default: one a core")
    command.add_argument("--no-cache", action="store_true", help="play every match, and keep no result")
    command.add_argument(
        "--cluster", type=_address, metavar="ADDRESS", help="play on the Dask cluster whose scheduler is there"
    )


def _add_bot(command: ArgumentParser, purpose: str) -> None:
    command.add_argument("--bot", type=str.lower, choices=BOTS, help=purpose)


def _add_scenario(command: ArgumentParser) -> None:
    command.add_argument("scenario", metavar="SCENARIO", help="a mission or a map: a path or an id")


def _add_scenario_or_save(command: ArgumentParser) -> None:
    command.add_argument("scenario", nargs="?", metavar="SCENARIO", help="a mission, a map or a playtest's kit")
    command.add_argument("--load", metavar="NAME", help="resume a save instead")


def _add_launch(command: ArgumentParser, default_seed: str = "1") -> None:
    command.add_argument(
        "--difficulty", type=_preset, metavar="P", help="a mission's baseline, or each computer's preset on a map"
    )
    _add_seats(command)
    command.add_argument("--observe", action="store_true", help="let computers play every seat")
    command.add_argument("--seed", type=_whole(0, MOST_SEED), metavar="N", help=f"default {default_seed}")
    _add_rules(command)


def _add_seats(command: ArgumentParser) -> None:
    command.epilog = _preset_help()
    for flag, form, read, words in (
        ("--seat", "N=P", lambda text: _preset(text).id, "owner N's own preset; repeatable"),
        ("--team", "N=T", _whole(0, SATURATION), "on a map, seat N's team, or 0 for none; repeatable"),
    ):
        command.add_argument(flag, type=_for_seat(form, read), action="append", default=[], metavar=form, help=words)


def _add_rules(parser: ArgumentParser, default: str | None = SUPPRESS) -> None:
    parser.add_argument(
        "--rules", type=_path, default=default, metavar="FILE", help="lay these rule changes over all others"
    )


def _add_seconds(command: ArgumentParser) -> None:
    command.add_argument(
        "--seconds", type=_seconds, default=DEFAULT_SECONDS, metavar="N", help="most game time; default %(default)s"
    )


def _add_json(command: ArgumentParser) -> None:
    command.add_argument("--json", action="store_true", default=SUPPRESS, help="print one JSON document")


def _add_content(parser: ArgumentParser, name: str) -> None:
    words = "add a folder holding maps/, missions/ and campaigns/; repeatable"
    parser.add_argument("--content", dest=name, type=_folder, action="append", default=[], metavar="DIR", help=words)


def _path(text: str) -> Path:
    return Path(os.path.expanduser(text))


def _folder(text: str) -> Path:
    if not os.path.isdir(folder := _path(text)):
        raise ArgumentTypeError(f"no such folder: {text!r}")
    return folder


def _address(text: str) -> str:
    found = re.fullmatch(r"(?:(tcp|tls)://)?([\w.-]+|\[[\da-f:.]+\]):(\d{1,5})/?", text.strip().lower(), re.ASCII)
    if not found or not 0 < int(found[3]) < 2**16:
        raise ArgumentTypeError(f"must be a scheduler's address, such as tcp://HOST:8786, but is {quoted(text)}")
    return f"{found[1] or 'tcp'}://{found[2]}:{found[3]}"


def _preset(text: str) -> Preset:
    try:
        if preset := find_preset(text) or find_trial(text):
            return preset
    except ValueError as error:
        raise ArgumentTypeError(str(error)) from None
    names = (" or ".join(dict.fromkeys([preset.name.lower(), preset.id])) for preset in PRESETS)
    raise ArgumentTypeError(f"unknown preset {quoted(text)}; choose from {', '.join(names)}, or a trial such as x1.25")


def _presets(text: str) -> tuple[Preset, ...]:
    named = [_preset(word) for word in text.strip(", ").split(",")]
    return tuple(sorted(dict.fromkeys(named), key=lambda preset: preset.weight))


def _bots(text: str) -> tuple[Bot, ...]:
    known: dict[str, tuple[Bot, ...]] = {**{bot: (bot,) for bot in BOTS}, "all": BOTS}
    words = [word.strip() for word in text.lower().strip(", ").split(",")]
    for word in words:
        if word not in known:
            raise ArgumentTypeError(f"unknown bot {quoted(word)}; choose from {', '.join(known)}")
    return tuple(dict.fromkeys(bot for word in words for bot in known[word]))


def _seconds(text: str) -> float:
    try:
        if 0 <= (seconds := float(text)) <= MOST_SECONDS:
            return seconds
    except ValueError:
        pass
    raise ArgumentTypeError(f"must be a number from 0 to {MOST_SECONDS:,}, but is {quoted(text)}")


def _game_time(text: str) -> int:
    """In seconds."""
    if not re.fullmatch(r"\d{1,9}(:[0-5]\d){0,2}", text.strip(), re.ASCII):
        raise ArgumentTypeError(f"must be a time such as 4:05, or a number of seconds, but is {quoted(text)}")
    return sum(int(part) * 60**place for place, part in enumerate(reversed(text.split(":"))))


def _whole(least: int, most: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        try:
            if least <= (number := int(text)) <= most:
                return number
        except ValueError:
            pass
        raise ArgumentTypeError(f"must be a whole number from {least} to {most:,}, but is {quoted(text)}")

    return read


def _for_seat(form: str, read_value: Callable[[str], object]) -> Callable[[str], tuple[int, object]]:
    def read(text: str) -> tuple[int, object]:
        seat, equals, value = text.partition("=")
        if not equals or not seat.strip().isdecimal():
            raise ArgumentTypeError(f"must be {form}, where N is a seat's number, but is {quoted(text)}")
        return int(seat), read_value(value)

    return read
