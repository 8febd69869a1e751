"""A ladder as one HTML page that needs no other file."""

from collections.abc import Iterable, Sequence
from html import escape
from importlib import resources

from game.content.wording import clock
from game.difficulty import effect_label
from game.playtest.ladder.charts import measure_chart, shown, win_rate_chart
from game.playtest.ladder.findings import CAVEAT, findings
from game.playtest.ladder.records import replay_link
from game.playtest.ladder.standings import DELIVERY, MEASURES, Ladder, Rung, Split, Standings
from game.playtest.ladder.trials import Result
from game.version import __version__

MARKS = {"victory": "W", "defeat": "L", "undecided": "U", "failed": "!"}


def as_page(ladder: Ladder) -> str:
    style = resources.files("game.playtest.ladder").joinpath("report.css").read_text(encoding="utf-8")
    finished = len(ladder.results)
    count = (
        f"{finished} matches" if finished == ladder.planned else f"Stopped after {finished} of {ladder.planned} matches"
    )
    if ladder.is_campaign:
        parts = "".join(f"<h2>{escape(each.scenario.title)}</h2>{_scenario(each)}" for each in ladder.standings)
        body = _cards(ladder.totals) + _overview(ladder) + parts
    else:
        body = _scenario(ladder.standings[0])
    return f"""<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="muster-ladder" content="{escape(ladder.id)}">
<title>{escape(ladder.title)}: difficulty ladder</title>
<style>{style}</style>
</head>
<body>
<p class="eyebrow">Muster {__version__} · Difficulty ladder</p>
<h1>{escape(ladder.title)}</h1>
<p>{count}: seeds {ladder.seeds[0]} to {ladder.seeds[-1]} on each preset, for at most {clock(ladder.seconds)} each.</p>
<p class="note">{CAVEAT}</p>
{body}
</body>
</html>
"""


def _scenario(standings: Standings) -> str:
    rungs = standings.rungs
    items = "".join(
        f'<li class="{"good" if each.good else "doubt"}">{escape(each.words, quote=False)}</li>'
        for each in findings(standings)
    )
    dots = "Dots are matches, filled if won and joined by seed. Bars are means."
    panels = [
        _panel("What it shows", f"<ul>{items}</ul>" if items else "<p>It takes two presets to compare.</p>"),
        _panel("Win rate", win_rate_chart(rungs), "The band is the 95% interval (Wilson)."),
        *(_panel(name, measure_chart(rungs, measure), dots) for measure, name in MEASURES.items()),
    ]
    return (
        f'{_cards(rungs)}<div class="panels">{"".join(panels)}</div>{_means(rungs)}{_steps(standings)}{_seeds(rungs)}'
    )


def _panel(title: str, content: str, note: str = "", style: str = "") -> str:
    return f'<section class="panel {style}"><h3>{title}</h3>{content}<p class="note">{note}</p></section>\n'


def _table(head: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    heading = "".join(f"<th>{cell}</th>" for cell in head)
    body = "".join(f"<tr><th>{name}</th>{''.join(f'<td>{cell}</td>' for cell in cells)}</tr>" for name, *cells in rows)
    return f"<table>{f'<thead><tr>{heading}</tr></thead>' if head else ''}<tbody>{body}</tbody></table>"


def _name(rung: Rung) -> str:
    return f'<span class="{rung.preset.id}">{rung.preset.name}</span>'


def _rate(rung: Rung) -> str:
    return "–" if rung.win_rate is None else f"{rung.win_rate:.0%}"


def _cards(rungs: Sequence[Rung]) -> str:
    cards = []
    for rung in rungs:
        preset, (low, high) = rung.preset, rung.interval
        cards.append(
            f'<div class="card {preset.id}"><b>{preset.name}</b><p class="rate">{_rate(rung)}</p>'
            f'<p class="note">{rung.count("victory")} won, {rung.count("defeat")} lost, '
            f"{rung.count('undecided')} undecided<br>95% interval {low:.0%} to {high:.0%}<br>"
            f"Troops {effect_label(preset.troops)}, waves {effect_label(preset.waves)}</p></div>"
        )
    return f'<div class="cards">{"".join(cards)}</div>\n'


def _overview(ladder: Ladder) -> str:
    rows = [[escape(each.scenario.title), *map(_rate, each.rungs)] for each in ladder.standings]
    return _panel("Win rate by mission", _table(["Mission", *map(_name, ladder.totals)], rows), style="wide")


def _means(rungs: Sequence[Rung]) -> str:
    rows = [[_name(rung), *(shown(measure, rung.mean(measure)) for measure in MEASURES)] for rung in rungs]
    delivered = [[_name(rung), *(shown(name, rung.mean(name)) for name in DELIVERY)] for rung in rungs]
    note = "The mean for a match, of the forces that came before it ended."
    return _panel("Means", _table(["Preset", *MEASURES.values()], rows), style="wide") + _panel(
        "Enemy troops asked for, and arrived", _table(["Preset", *DELIVERY.values()], delivered), note, "wide"
    )


def _steps(standings: Standings) -> str:
    def cell(split: Split) -> str:
        return (
            f'<span class="{"clear" if split.clear else "faint"}">▲{split.up} ▼{split.down}{" *" * split.clear}</span>'
        )

    rows = [
        [f"{_name(step.easier)} → {_name(step.harder)}", *map(cell, step.splits.values())] for step in standings.steps
    ]
    note = (
        "Seeds in which each rose or fell on the harder preset. * marks a split beyond chance (sign test, p &lt; 0.05)."
    )
    return _panel("Seed by seed", _table(["Step", "Result", *MEASURES.values()], rows), note, "wide") if rows else ""


def _seeds(rungs: Sequence[Rung]) -> str:
    def chip(result: Result) -> str:
        outcome, link = result.measures.outcome if result.measures else "failed", replay_link(result)
        target = f' href="{escape(link)}"' if link else ""
        return f'<a class="seed {outcome}" title="{outcome}"{target}>{result.trial.launch.seed} {MARKS[outcome]}</a>'

    rows = [[_name(rung), "".join(map(chip, rung.results))] for rung in rungs]
    note = "Won, lost or undecided, by seed. Each links to its replay, for <code>muster replay FILE</code>."
    return _panel("Every match", _table([], rows), note, "wide seeds")
