"""The numbers that Measure is offered to vary."""

from collections.abc import Iterator

from game.documents.errors import json_path
from game.editing.chart import Chart
from game.editing.choices import OWNER_KEYS, label_of, title_of
from game.editing.form_edits import shown_at
from game.editing.forms import kind_at
from game.editing.patches import number_of
from game.editing.seats import enemies_of_the_player
from game.editing.work import MAP, MISSION, Address

MOST_DIALS = 80
_NO_AMOUNTS = (*OWNER_KEYS, "x", "z", "owner_id", "team_id", "phase", "muster_format", "rotation", "seed", "priority")


def dials_of(chart: Chart, page: Address) -> dict[Address, str]:
    """With their names. The likeliest come first: those of the form on show, then the enemy's forces."""
    keys = kind_at(chart.work, page).keys(chart.work.at(page))
    here = sorted(keys, key=lambda name: name not in ("strength", "count"))
    dials: dict[Address, str] = {}
    for address in (*(page.to(name) for name in here if page.path), *_usual(chart)):
        key = kind_at(chart.work, address.parent).keys(chart.work.at(address.parent)).get(address.key)
        if key and key.kind.shape == "number" and key.name not in _NO_AMOUNTS and len(dials) < MOST_DIALS:
            written = number_of(shown_at(chart, address))
            if (value := key.default if written is None else written) and value > 0:
                holders = [
                    each for each in address.parent.outwards[-2::-1] if not isinstance(chart.work.at(each), list)
                ]
                names = ", ".join(title_of(chart, holder) for holder in holders) or title_of(
                    chart, Address(address.file)
                )
                dials[address] = f"{names}: {label_of(key.name).lower()} ({value:g})"
    return dials


def sweep_path(chart: Chart, address: Address) -> str:
    """As `muster sweep --vary` takes it."""
    return json_path(("map", *address.path) if address.file == "map" and chart.work.mission else address.path)


def _usual(chart: Chart) -> Iterator[Address]:
    work = chart.work
    for setup in (work.setups[enemy] for enemy in enemies_of_the_player(chart)):
        for name, key in (("waves", "strength"), ("starting_units", "count")):
            yield from (setup.to(name, at, key) for at in reversed(range(len(work.entries(setup.to(name))))))
        yield from (setup.to("wave_escalation"), setup.to("starting_resources", "gold"))
    for index in range(len(work.entries(events := MISSION.to("events")))):
        actions = events.to(index, "actions")
        yield from (actions.to(at, "strength") for at in range(len(work.entries(actions))))
    if work.mission:
        yield MISSION.to("player_setup", "starting_resources", "gold")
    yield from (MAP.to("starting_resources", "gold"), MAP.to("max_troops_per_player"))
