"""Who has what on the map, read from the documents."""

from game.content.fields import HUMAN
from game.content.landforms import Spot
from game.content.vocabulary import vocabulary
from game.documents.model import word_of
from game.editing.chart import Chart
from game.editing.patches import value_at


def camps_of(chart: Chart) -> dict[int, Spot]:
    """Each seat's first camp, or failing that the first thing that it has."""
    forces = sorted(chart.forces, key=lambda force: force[1].type in chart.rules.camps, reverse=True)
    return {owner: figure.centre for owner, figure in reversed(forces) if owner > 0}


def written_nation(chart: Chart, owner: int) -> str:
    """Empty if nothing settles it."""
    rules, nations = chart.rules, vocabulary(chart.rules)["nation"].canonical
    setup, own = chart.work.setups.get(owner), [figure for holder, figure in chart.forces if holder == owner]
    written = [setup and chart.work.at(setup.to("nation")), *(value_at(figure.raw, ("nation",)) for figure in own)]
    written += [rules.troops[figure.type].nation for figure in own if rules.is_commander(figure.type)]
    return next((nations[word] for word in map(word_of, written) if word and word in nations), "")


def nation_of(chart: Chart, owner: int) -> str:
    """New seats take the nations in turn."""
    roster = [nation.id for nation in chart.rules.nation_types if nation.on_the_roster]
    in_turn = roster[max(owner - 1, 0) % len(roster)] if roster else chart.rules.default_nation.id
    return written_nation(chart, owner) or in_turn


def enemies_of_the_player(chart: Chart) -> list[int]:
    teams = {owner: chart.work.number(setup.to("team_id")) for owner, setup in chart.work.setups.items()}
    return [owner for owner, team in teams.items() if owner != HUMAN and not 0 < team == teams[HUMAN]]
