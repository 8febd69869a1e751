"""From options to a scenario and a launch, or to a saved match."""

from argparse import Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from game.bots import REGULAR, Bot
from game.cli.arguments import UsageError
from game.cli.terminal import report_problems, warn
from game.content.campaigns import Campaign
from game.content.launch import Launch
from game.content.library import Entry, load_entry
from game.content.scenario import Scenario, Source, load_scenario, locate
from game.difficulty import NORMAL, Preset
from game.documents.errors import ContentError, refusal
from game.forces.seating import plan_seats, why_unplayable
from game.playtest.slips import all_warnings
from game.terrain.ground import Ground
from game.terrain.shaping import build_ground

if TYPE_CHECKING:
    from game.storage.recording import Recording


def chosen_override(options: Namespace) -> Source | None:
    return options.rules and Source.read(options.rules)


def chosen_scenario(options: Namespace) -> tuple[Scenario, Ground]:
    if options.scenario is None:
        raise UsageError("name a SCENARIO (`muster list` shows them), or a save with --load NAME")
    scenario = load_scenario(options.scenario, options.content, options.rules)
    ground = build_ground(scenario)
    report_problems(all_warnings(scenario, ground))
    return scenario, ground


def chosen_scenarios(options: Namespace) -> tuple[Entry, tuple[Scenario, ...]]:
    """For a command that takes a campaign too: the file that was named, and what it gives a bot to play."""
    entry = load_entry(locate(options.scenario, options.content), chosen_override(options))
    scenarios = scenarios_of(entry)
    for scenario in scenarios:
        report_problems(all_warnings(scenario, build_ground(scenario)))
        check_seats(scenario, options, observed=False)
    return entry, scenarios


def scenarios_of(entry: Entry) -> tuple[Scenario, ...]:
    if entry.error:
        raise entry.error
    if entry.kind == "rules":
        raise refusal(entry.path, "holds only rules; give it with --rules")
    return _missions_of(entry.campaign, entry.path) if entry.campaign else tuple(filter(None, [entry.scenario]))


def _missions_of(campaign: Campaign, path: Path) -> tuple[Scenario, ...]:
    missions = {}
    for chapter in campaign.chapters:
        try:
            mission = campaign.load_mission(chapter)
            missions[mission.reference] = mission
        except ContentError as error:
            warn(f"{chapter.mission_id} is left out: {error}")
    if not missions:
        raise refusal(path, "has no mission that can be played")
    return tuple(missions.values())


def chosen_launch(
    scenario: Scenario,
    options: Namespace,
    *,
    stand_in: bool,
    bot: Bot | None = None,
    difficulty: Preset = NORMAL,
    seed: int = 1,
) -> Launch:
    """`difficulty` and `seed` are for when the options give none."""
    check_seats(scenario, options, observed=options.observe)
    if scenario.tutorial and (options.seat or options.difficulty not in (None, NORMAL)):
        warn("a tutorial is always played on Normal")
    launch = Launch.of(
        scenario,
        options.difficulty or difficulty,
        seed=seed if options.seed is None else options.seed,
        presets=dict(options.seat),
        teams=dict(options.team),
        observe=options.observe,
        stand_in=stand_in,
        bot=bot or REGULAR,
    )
    seats = plan_seats(scenario, launch)
    if reason := why_unplayable(scenario, seats):
        raise refusal(scenario.sources[0].path, reason)
    for seat in seats:
        if seat.exempt and seat.id in dict(options.seat):
            warn(f"--seat {seat.id} changes nothing: that owner is a {seat.exempt}")
    return launch


def check_seats(scenario: Scenario, options: Namespace, *, observed: bool) -> None:
    if options.team and scenario.mission:
        raise UsageError("--team is for maps only; a mission sets its own teams")
    for flag, pairs in (("--seat", options.seat), ("--team", options.team)):
        for seat, _ in pairs:
            if seat not in scenario.seats:
                known = ", ".join(map(str, scenario.seats)) or "none"
                raise UsageError(f"{flag} {seat}: unknown owner; the seats of {scenario.id} are {known}")
    if options.seat and (scenario.mission or not observed) and scenario.seats[0] in dict(options.seat):
        raise UsageError(f"--seat {scenario.seats[0]}: that is the human's seat, which no preset reaches")


def loaded_match(options: Namespace, *, stand_in: bool) -> tuple["Recording", list[str]]:
    """The save named by --load, with its human's seat in the right hands; and its warnings."""
    from game.sim.orders import Order
    from game.storage.recording import Recording
    from game.storage.saves import load_match

    if options.scenario is not None:
        raise UsageError("give a SCENARIO or --load, not both: a save holds its own scenario")
    for name in ("difficulty", "seat", "team", "seed", "rules"):
        if getattr(options, name) not in (None, []):
            warn(f"--{name} is ignored: a save keeps its own")
    loaded = load_match(options.load)
    match, warnings, recording = loaded.match, loaded.warnings, Recording(loaded.match, loaded.past)
    for words in warnings:
        warn(words)
    if match.human is None and options.bot:
        warn("--bot is ignored: that save has no human's seat")
    if match.human is not None and (match.stand_in != stand_in or options.bot):
        who = options.bot or ("on" if stand_in else "off")
        recording.submit(Order("stand_in", match.view(None).owners[match.human].id, what=who))
    return recording, warnings
