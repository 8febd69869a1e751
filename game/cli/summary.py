"""Prints where a match stands: the match report, or the same for a person."""

from rich.segment import Segments
from rich.table import Table
from rich.text import Text

from game.cli.tables import console, long_table, preset_name, print_changed_rules, table
from game.cli.terminal import print_json
from game.match import Match
from game.mission.ending_text import ending_text
from game.phrases import clock
from game.playtest.compare import force_title


def print_match(match: Match, as_json: bool, **more_keys: object) -> None:
    if as_json:
        print_json(match.report() | more_keys)
        return
    result = f"{(match.outcome or 'undecided').capitalize()} at {clock(match.seconds)}"
    if ending := ending_text(match.script):
        result += f": {ending}"
    heading = Text.assemble((match.scenario.title, "bold"), f", seed {match.launch.seed}\n{result}\n")
    print_changed_rules(match.scenario.rules)
    console().print(heading, _seats(match), "", _ledger(match), "", f"Digest {match.digest()}", sep="\n")


def _seats(match: Match) -> Table:
    made, state = (
        table(["Seat", "Side", "Played by", "Preset"], ["Team", "Troops", "Lost", "Stock", "Spent", ""]),
        match.world.state,
    )
    for slot, owner in enumerate(state.owners):
        if owner.is_seat:
            preset = match.presets.get(owner.id)
            made.add_row(
                str(owner.id),
                Text(match.names[slot]),
                "computer" if owner.control == "ai" else "stand-in" if match.stand_in else "human",
                preset_name(preset) if preset else "–",
                str(owner.team or "–"),
                str(match.world.troop_count(slot)),
                str(owner.troops_lost),
                str(state.stock[slot].sum()),
                str(state.spent[slot].sum()),
                "won" if owner.id in match.script.state.winners else "out" if owner.collapsed else "",
            )
    return made


def _ledger(match: Match) -> Table | Segments:
    rows = [
        (
            str(force.owner),
            force_title(match.scenario, force) + (f" at {force.zone}" if force.zone else ""),
            str(force.authored),
            str(force.asked),
            "–" if force.arrived is None else str(force.arrived),
            *(str(count or "") for count in (force.short_of_cap, force.short_of_ground, force.spared, force.clamped)),
        )
        for force in match.ledger
    ]
    return long_table(["Owner", "Force"], ["Authored", "Asked", "Arrived", "Cap", "Ground", "Spared", "Clamp"], rows)
