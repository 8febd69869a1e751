"""Try it and Measure, both on work that need not be saved."""

from game.content.launch import Launch
from game.content.scenario import Scenario
from game.documents.errors import ContentError
from game.editing.choices import label_of
from game.editing.dials import dials_of, sweep_path
from game.editing.form_edits import with_setting
from game.editing.patches import tidy
from game.editing.trying import scenario_of, skip_to_wave
from game.editing.work import Address
from game.forces.plan import plan_forces
from game.match import Match
from game.ui import theme
from game.ui.editor.desk import Desk
from game.ui.shell.routes import Tuning


def try_out(desk: Desk, wave: Address | None = None) -> None:
    """Always on one seed, so that two tries differ only by the edit between them."""
    if scenario := _playable(desk):
        launch = Launch.of(scenario, desk.preset.id)
        if wave is None:
            desk.app.go.battle(scenario, launch)
            return
        match = Match.start(scenario, launch)
        skip_to_wave(match, desk.chart.owner_of(wave), int(wave.path[-1]))
        desk.app.go.resumed_battle(match)


def measure(desk: Desk) -> None:
    if not (scenario := _playable(desk)):
        return
    dials = dials_of(desk.chart, desk.page)
    addresses = {sweep_path(desk.chart, address): address for address in dials}

    def apply(path: str, value: float) -> None:
        address = addresses[path]
        work = with_setting(desk.setting(), desk.work, address, tidy(value))
        desk.session.change(f"Apply the measured {label_of(address.key).lower()}", work, [address])
        desk.open(address.parent)
        desk.marked = address
        desk.app.toast(f"{label_of(address.key)} is now {value:g}.", theme.GOOD)

    desk.app.go.measure(
        scenario, tuning=Tuning({path: dials[at] for path, at in addresses.items()}, desk.preset, apply)
    )


def _playable(desk: Desk) -> Scenario | None:
    try:
        scenario = scenario_of(desk.work)
    except ContentError as error:
        desk.shows_problems = True
        first = next(problem for problem in error.problems if problem.fatal)
        desk.app.toast(f"Mend its errors first. {first.where}: {first.cause}", theme.BAD)
        return None
    if why := plan_forces(scenario, Launch.of(scenario)).unplayable:
        desk.app.toast(
            "It needs two sides. Give each a camp with the Camp tool." if len(scenario.seats) < 2 else why,
            theme.WARNING,
        )
        return None
    return scenario
