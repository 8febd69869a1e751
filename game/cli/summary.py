"""Prints where a match stands: the match report, or the same for a person."""

from rich.table import Table
from rich.text import Text

from game.cli.tables import console, preset_name, table
from game.cli.terminal import print_json
from game.content.wording import clock
from game.match import Match
from game.playtest.compare import force_title


def print_match(match: Match, as_json: bool, **more_keys: object) -> None:
    if as_json:
        print_json(match.report() | more_keys)
        return
    script = match.script.state
    result = f"{(match.outcome or 'undecided').capitalize()} at {clock(match.seconds)}"
    if script.ending:
        result += f": {script.ending}"
    heading = Text.assemble((match.scenario.title, "bold"), f", seed {match.launch.seed}\n{result}\n")
    console().print(heading, _seats(match), "", _ledger(match), "", f"Digest {match.digest()}", sep="\n")


def _seats(match: Match) -> Table:
    made, state = (
        table(["Seat", "Played by", "Preset"], ["Team", "Troops", "Lost", "Stock", "Spent", ""]),
        match.world.state,
    )
    for slot, owner in enumerate(state.owners):
        if owner.is_seat:
            preset = match.presets.get(owner.id)
            made.add_row(
                str(owner.id),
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


def _ledger(match: Match) -> Table:
    made = table(["Owner", "Force"], ["Authored", "Asked", "Arrived", "Cap", "Ground", "Spared", "Clamp"])
    for force in match.ledger:
        made.add_row(
            str(force.owner),
            force_title(match.scenario, force) + (f" at {force.zone}" if force.zone else ""),
            str(force.authored),
            str(force.asked),
            "–" if force.arrived is None else str(force.arrived),
            *(str(count or "") for count in (force.short_of_cap, force.short_of_ground, force.spared, force.clamped)),
        )
    return made
