"""A ladder as one HTML page that needs no other file."""

from game.content.launch import Launch
from game.content.scenario import Scenario
from game.difficulty import effect_label
from game.forces.seating import plan_seats
from game.lab.ladder.findings import CAVEAT, findings
from game.lab.ladder.records import replay_link
from game.lab.ladder.standings import DELIVERY, MEASURES, Ladder
from game.lab.ladder.svg_charts import measure_chart, shown, win_rate_chart
from game.lab.pages.rendering import render_page
from game.phrases import listed
from game.rules.hints import describe_changes


def _sides(scenario: Scenario) -> str:
    own, *others = (seat.name for seat in plan_seats(scenario, Launch.of(scenario)))
    return f"The stand-in played {own}" + (f", on a field with {listed(others)}." if others else ".")


def as_page(ladder: Ladder) -> str:
    return render_page(
        "ladder.html",
        ladder=ladder,
        totals=[ladder.total(bot) for bot in ladder.bots],
        caveat=CAVEAT,
        measures=MEASURES,
        delivery=DELIVERY,
        describe_changes=describe_changes,
        effect_label=effect_label,
        findings=findings,
        measure_chart=measure_chart,
        replay_link=replay_link,
        shown=shown,
        sides=_sides,
        win_rate_chart=win_rate_chart,
    )
