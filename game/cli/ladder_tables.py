"""A ladder in the terminal."""

from collections.abc import Sequence
from pathlib import Path

from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from game.cli.tables import console, preset_name, print_changed_rules, table
from game.documents.errors import printable
from game.lab.ladder.against.answer import Answer, answer_of, in_words, judgement, points
from game.lab.ladder.against.changes import Comparison
from game.lab.ladder.findings import CAVEAT, findings
from game.lab.ladder.standings import DELIVERY, MEASURES, Climb, Ladder, Rung, Standings, shown
from game.lab.ladder.why.claims import Claim
from game.lab.ladder.why.inquest import Inquest
from game.lab.ladder.why.omissions import never_happened
from game.phrases import clock

_MOST_CAUSES, _MOST_OMISSIONS, _MOST_EDITS = 2, 6, 12


def print_ladder(ladder: Ladder, folder: Path | None) -> None:
    """`folder` is where its report was written, if it was."""
    out = console()
    out.print(Text(ladder.title, "bold"), _grid([ladder.total(bot) for bot in ladder.bots]), "", sep="\n")
    if answer := answer_of(ladder):
        _print_answer(answer, ladder.is_campaign)
    for scenario in ladder.scenarios:
        climbs = [ladder.standing(scenario, bot) for bot in ladder.bots]
        if ladder.is_campaign:
            out.print(Text(scenario.title, "bold"), _grid(climbs), "", sep="\n")
        print_changed_rules(scenario.rules)
        for standings in climbs:
            _print_standings(standings)
            _print_why(standings, folder)
    out.print(CAVEAT, style="dim")


def _print_answer(answer: Answer, is_campaign: bool) -> None:
    out = console()
    out.print(Text("Did the edit help?", "bold"), *map(printable, [answer.words, *answer.notes]), "", sep="\n")
    out.print(_changes(answer.comparison), "", sep="\n")
    for revision in (each for each in answer.revisions if each.edits or not is_campaign):
        if is_campaign:
            out.print(Text(revision.new.title, "bold"), in_words(revision.comparison), sep="\n")
        for label, scenario in (("New", revision.new), ("Old", revision.old)):
            files = ", ".join(printable(str(source.path)) for source in scenario.files)
            out.print(f"{label} ({scenario.fingerprint}): {files}", style="dim", soft_wrap=True)
        out.print(*(f"  {line}" for line in _first(_MOST_EDITS, [edit.words for edit in revision.edits])), "", sep="\n")


def _changes(comparison: Comparison) -> Table:
    made = table(["Bot", "Preset"], ["Old\nwins", "New\nwins", "Change in\npoints (95%)", "p", "Reading"])
    for change in comparison.changes:
        low, high = map(points, change.interval)
        made.add_row(
            change.bot,
            preset_name(change.preset),
            *(f"{wins}/{len(change.pairs)}" for wins in change.wins),
            f"{points(change.difference)} ({low} to {high})",
            f"{change.split.chance:.3f}" if change.split.chance >= 0.001 else "<0.001",
            judgement(comparison, change),
        )
    return made


def _print_why(standings: Standings, folder: Path | None) -> None:
    for rung in standings.rungs:
        if causes := Inquest(rung, standings.scenario.rules).causes:
            _print_claims(f"Why it lost on {rung.preset.name}", causes, _MOST_CAUSES, folder)
    if omissions := never_happened(standings):
        _print_claims("What never happened", omissions, _MOST_OMISSIONS, None, with_examples=False)


def _print_claims(
    title: str, claims: Sequence[Claim], most: int, folder: Path | None, *, with_examples: bool = True
) -> None:
    out = console()
    out.print(Text(title, "bold"))
    for claim in claims[:most]:
        example = f" See seed {claim.example.seed} at {clock(claim.seconds)}." * (with_examples and not folder)
        out.print(Padding(Text(printable(claim.words) + example), (0, 0, 0, 2), expand=False))
        if folder:
            out.print(f"    {printable(claim.command(folder))}", style="dim", soft_wrap=True)
    out.print(*[f"  And {len(claims) - most} more, which --json and --out list.\n"] * (len(claims) > most))


def _first(most: int, lines: list[str]) -> list[str]:
    return lines[:most] + [f"and {len(lines) - most:,} more"] * (len(lines) > most)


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
