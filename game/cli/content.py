"""`check`, `list` and `schema`."""

from argparse import Namespace
from dataclasses import asdict
from itertools import groupby
from typing import Any

from game.cli.terminal import BAD_CONTENT, SUCCESS, print_json, report_problems, warn
from game.content.library import FOLDERS, Entry, scan_library
from game.documents.errors import Problem, printable
from game.phrases import counted
from game.playtest.schema import all_schemas, schema_of


def check(options: Namespace) -> int:
    from game.cli.launching import chosen_override
    from game.playtest.check import check_paths

    files = 0
    problems: list[Problem] = []
    for checked in check_paths(options.paths, options.content, chosen_override(options)):
        report_problems(checked.problems)
        files += 1
        problems += checked.problems
    errors, warnings = ([problem for problem in problems if problem.fatal == fatal] for fatal in (True, False))
    passed = not errors and not (options.strict and warnings)
    if options.json:
        listed = {"errors": [asdict(each) for each in errors], "warnings": [asdict(each) for each in warnings]}
        print_json({"ok": passed, "files": files, **listed})
    else:
        found = f"{counted(len(errors), 'error')}, {counted(len(warnings), 'warning')}" if problems else "all in order"
        print(f"Checked {counted(files, 'file')}: {found}.")
    return SUCCESS if passed else BAD_CONTENT


def schema(options: Namespace) -> int:
    print_json(schema_of(options.kind) if options.kind else all_schemas())
    return SUCCESS


def list_content(options: Namespace) -> int:
    library = scan_library(options.content)
    for entry in library.entries:
        if entry.error:
            warn(str(entry.error).partition("\n")[0])
    if options.json:
        print_json({name: [*map(_described, library.of_kind(kind))] for name, kind in FOLDERS.items()})
        return SUCCESS
    from rich.text import Text

    from game.cli.tables import console, table

    for name, kind in FOLDERS.items():
        for origin, entries in groupby(library.of_kind(kind), _origin):
            made = table(["Id", "Title", "Size"])
            made.columns[0].no_wrap = True
            for entry in entries:
                made.add_row(printable(entry.path.stem), entry.title, _size(entry))
            console().print(Text(f"{name.capitalize()} {origin}", "bold"), soft_wrap=True)
            console().print(made, "")
    return SUCCESS


def _origin(entry: Entry) -> str:
    return "bundled with the game" if entry.bundled else f"in {printable(str(entry.path.parent))}"


def _size(entry: Entry) -> str:
    if entry.scenario:
        return f"{entry.scenario.map.width}×{entry.scenario.map.height}, {counted(len(entry.scenario.seats), 'seat')}"
    return counted(len(entry.campaign.chapters), "mission") if entry.campaign else "broken"


def _described(entry: Entry) -> dict[str, Any]:
    return {
        "id": entry.id,
        "title": entry.title,
        "path": str(entry.path),
        "bundled": entry.bundled,
        "seats": list(entry.scenario.seats) if entry.scenario else None,
        "error": str(entry.error) if entry.error else None,
    }
