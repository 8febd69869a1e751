import json
import random
import subprocess
import sys

from game.content.scenario import Source, scenario_from
from game.difficulty import NORMAL, PRESETS
from game.forces.seating import plan_seats
from game.ui.browsing.roster import Roster
from tests.support.menus import field
from tests.support.rules import CARTHAGE, ROME

MAPS = [scenario_from(Source(f"{seats}.json", json.dumps(field(seats)))) for seats in (2, 3, 8)]


def test_any_sequence_of_edits_keeps_each_seats_preset_and_distinct_colours():
    dice = random.Random(23)
    roster, chosen = Roster(), {}
    for _ in range(600):
        scenario = dice.choice(MAPS)
        place = dice.randrange(len(scenario.seats))
        match dice.randrange(5):
            case 0:
                roster.choices[place].preset = chosen[place + 1] = dice.choice(PRESETS)
            case 1:
                roster.set_control(scenario, place, dice.choice(["human", "ai", "ai", "closed"]))
            case 2:
                roster.set_team(scenario, place, dice.randrange(3))
            case 3:
                roster.step_colour(scenario, place, dice.choice([-1, 1]))
            case 4:
                nation = dice.choice([ROME, CARTHAGE])
                roster.set_nation(place, nation, scenario.rules.default_commander(nation))
        seats = plan_seats(scenario, roster.launch(scenario, observe=dice.random() < 0.5))
        assert all(seat.preset is (chosen.get(seat.id, NORMAL) if seat.control == "ai" else None) for seat in seats)
        assert sum(seat.control == "human" for seat in seats) <= 1
        assert len({seat.colour for seat in seats}) == len(seats)


def test_seats_closed_or_taken_on_one_map_leave_another_playable():
    roster, small, large = Roster(), MAPS[0], MAPS[2]
    roster.set_control(large, 7, "human")
    roster.set_control(large, 1, "closed")
    assert [seat.control for seat in roster.launch(small).seats] == ["human", "ai"]
    assert [seat.control for seat in roster.launch(large).seats] == ["ai", "closed", *["ai"] * 5, "human"]


def test_the_model_needs_no_pygame():
    code = "import sys, game.ui.browsing.roster; sys.exit('pygame' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
