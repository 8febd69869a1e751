"""A ladder in the terminal."""

from collections.abc import Sequence

from rich.table import Table
from rich.text import Text

from game.cli.tables import console, preset_name, print_changed_rules, table
from game.lab.ladder.findings import CAVEAT, findings
from game.lab.ladder.standings import DELIVERY, MEASURES, Climb, Ladder, Rung, Standings
from game.lab.ladder.svg_charts import shown


def print_ladder(ladder: Ladder) -> None:
    out = console()
    out.print(Text(ladder.title, "bold"), _grid([ladder.total(bot) for bot in ladder.bots]), "", sep="\n")
    for scenario in ladder.scenarios:
        climbs = [ladder.standing(scenario, bot) for bot in ladder.bots]
        if ladder.is_campaign:
            out.print(Text(scenario.title, "bold"), _grid(climbs), "", sep="\n")
        print_changed_rules(scenario.rules)
        for standings in climbs:
            _print_standings(standings)
    out.print(CAVEAT, style="dim")


def _grid(climbs: Sequence[Climb]) -> Table:
    made = table(["Won by"], [preset_name(rung.preset) for rung in climbs[0].rungs])
    for climb in climbs:
        made.add_row(climb.bot, *map(_cell, climb.rungs))
    return made


def _cell(rung: Rung) -> str:
    return "–" if rung.win_rate is None else f"{rung.win_rate:.0%} ({rung.count('victory')}/{len(rung.played)})"


def _print_standings(standings: Standings) -> None:
    listed = Table.grid(padding=(0, 1))
    for finding in findings(standings):
        listed.add_row(Text("+", "green") if finding.good else Text("!", "yellow"), finding.words)
    heading = Text(f"The {standings.bot} bot", "bold")
    console().print(heading, _results(standings), "", _deliveries(standings), "", listed, "", sep="\n")


def _results(standings: Standings) -> Table:
    counts = ["Won", "Lost", "Open", "Win rate (95%)"]
    made = table(["Preset"], [*counts, "Mean\ntime", "Troops\nlost", "Strength\ndestroyed", "Enemy\nunspent"])
    for rung in standings.rungs:
        low, high = rung.interval
        made.add_row(
            preset_name(rung.preset),
            *(str(rung.count(outcome)) for outcome in ("victory", "defeat", "undecided")),
            "–" if rung.win_rate is None else f"{rung.win_rate:.0%} ({low * 100:.0f}–{high:.0%})",
            *(shown(measure, rung.mean(measure)) for measure in MEASURES),
        )
    return made


def _deliveries(standings: Standings) -> Table:
    made = table(["Enemy troops"], [*DELIVERY.values()])
    for rung in standings.rungs:
        made.add_row(preset_name(rung.preset), *(shown(name, rung.mean(name)) for name in DELIVERY))
    return made
