"""Checks files and folders: every fault that stops one loading, then the lint."""

import os
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from game.content.campaigns import Campaign
from game.content.launch import Launch
from game.content.library import Entry, content_files, load_entry
from game.content.scenario import Scenario, Source, locate, with_override
from game.documents.errors import ContentError, Problem
from game.forces.plan import plan_forces
from game.playtest.compare import Comparison
from game.playtest.lint import lint
from game.rules.ruleset import bundled_rules


@dataclass(frozen=True)
class Checked:
    path: Path
    problems: tuple[Problem, ...]
    """Those not already given for an earlier file."""


def check_paths(
    names: Iterable[str], content_dirs: tuple[Path, ...] = (), override: Source | None = None
) -> Iterator[Checked]:
    """Each name is a file, a folder or a bundled id."""
    files: dict[str, Path] = {}
    for name in map(os.path.expanduser, names):
        try:
            found = _files_in(Path(name)) if os.path.isdir(name) else [locate(name, content_dirs)]
        except ContentError as error:
            yield Checked(Path(name), error.problems)
            continue
        if not found:
            yield Checked(Path(name), (Problem(name, "", "holds no maps, missions or campaigns"),))
        files |= {os.path.realpath(file): file for file in found}
    entries = [load_entry(file, override) for file in files.values()]
    mission_maps, seen = _maps_used_by(entries), set()
    for entry in entries:
        fresh = []
        for problem in _problems(entry, mission_maps):
            # A map's faults are found again through each mission that uses it.
            same = replace(problem, file=os.path.realpath(problem.file))
            if same not in seen:
                seen.add(same)
                fresh.append(problem)
        yield Checked(entry.path, tuple(fresh))


def _files_in(folder: Path) -> list[Path]:
    """At any depth, but for hidden folders."""
    files = []
    for place, inner, _ in os.walk(folder):
        inner[:] = sorted(name for name in inner if not name.startswith("."))
        files += content_files(Path(place))
    return files


def _maps_used_by(entries: Iterable[Entry]) -> set[str]:
    return {entry.scenario.sources[-1].reference for entry in entries if entry.scenario and entry.scenario.mission}


def _problems(entry: Entry, mission_maps: set[str]) -> list[Problem]:
    if entry.error:
        return list(entry.error.problems)
    if entry.campaign:
        return [*entry.campaign.warnings, *_unavailable_missions(entry.campaign, entry.path)]
    if entry.scenario is None:
        return _rule_problems(entry.path)
    return warnings_of(entry.scenario, mission_maps)


def warnings_of(
    scenario: Scenario, mission_maps: Collection[str] = (), comparison: Comparison | None = None
) -> list[Problem]:
    """All that `check` says of a scenario that loads. A `comparison` of its presets saves making one."""
    return [*scenario.warnings, *_linted(scenario, mission_maps, comparison)]


def _rule_problems(path: Path) -> list[Problem]:
    try:
        return with_override(bundled_rules(), Source.read(path))[1]
    except ContentError as error:
        return list(error.problems)


def _linted(scenario: Scenario, mission_maps: Collection[str], comparison: Comparison | None) -> list[Problem]:
    skirmish = not scenario.map.skirmish_hidden and scenario.reference not in mission_maps
    unplayable = plan_forces(scenario, Launch.of(scenario)).unplayable
    if not unplayable:
        return lint(scenario, skirmish=skirmish, comparison=comparison)
    path = scenario.sources[0].path
    neighbours = content_files(path.parent) + content_files(path.parent.parent / "missions")
    if not skirmish or scenario.reference in _maps_used_by(map(load_entry, neighbours)):
        return []
    cause = f"cannot be played as a skirmish. {unplayable} If it is only for missions, set skirmish_hidden."
    return [Problem(str(path), "", cause, fatal=False)]


def _unavailable_missions(campaign: Campaign, path: Path) -> Iterator[Problem]:
    for chapter in campaign.chapters:
        try:
            campaign.load_mission(chapter)
        except ContentError as error:
            reason = str(error).partition("\n")[0]
            cause = f"{chapter.mission_id!r} is unavailable: {reason}. Add or mend the file, or drop the entry."
            yield Problem(str(path), "missions", cause, fatal=False)
