"""What the script tells the player is what happened."""

from game.mission.ending_text import ending_text
from game.mission.objective_text import ways_to_lose
from tests.support.battles import CONSUL, HANNIBAL, mission, mission_scenario, point, ruled
from tests.support.files import spawn

MINES = [spawn("barracks", 8, 8), spawn("barracks", 40, 8)]


def test_a_stage_counts_only_the_building_that_it_marks():
    stages = [{"type": "capture_structures", "target": point(x, 9)} for x in (8, 40)]
    battle = mission([*MINES, spawn("archer", 40, 13, 1)], stages=stages)
    battle.until(lambda: battle.holder_of(1) == 1, 20)
    assert battle.run(1).script.state.stages_done == [1]


def test_a_stage_can_name_whose_commander_is_to_fall():
    stages = [{"type": "eliminate_commanders", "owner_id": owner} for owner in (2, 3)]
    commanders = [spawn("archer", 2, 2, 1), spawn(HANNIBAL, 45, 5, 2), spawn(HANNIBAL, 45, 45, 3)]
    battle = mission(commanders, ai_setups=[{}, {}], stages=stages)
    battle.run(1).kill(battle.ids(3))
    assert battle.run(1).script.state.stages_done == [1]


def test_the_victory_line_names_the_objective_that_was_met_last():
    wins = [{"type": "survive_duration", "duration": time, "description": f"{time} s"} for time in (3, 5, 2)]
    battle = mission([spawn("archer", 2, 2, 1)], victory_conditions=wins, victory_mode="all").run(6)
    assert ending_text(battle.script) == "5 s"


def test_every_way_to_lose_is_listed_and_is_the_one_given_at_the_end():
    limit = [{"type": "time_limit", "duration": 600}]
    army = [spawn(CONSUL, 2, 2, 1), spawn("archer", 4, 4, 1)]
    battle = mission(army, map_keys=ruled(commander_lost_collapses=True), defeat_conditions=limit)
    listed = ways_to_lose(battle.match.scenario)
    assert listed == ["The time allowed, 10:00, has run out.", "Your commander has fallen."]
    battle.kill(battle.ids(1, CONSUL), by=2)
    assert ending_text(battle.run(1).script) == listed[1]
    leaderless = mission_scenario([spawn("archer", 4, 4, 1)], defeat_conditions=limit)
    assert ways_to_lose(leaderless)[1:] == ["You have neither troop nor building left."]
    battle = mission(army, map_keys=ruled(commander_lost_collapses=False), defeat_conditions=limit)
    assert ways_to_lose(battle.match.scenario) == ways_to_lose(leaderless)
    battle.kill(battle.ids(1, CONSUL), by=2)
    assert battle.run(2).match.outcome is None
    battle.kill(battle.ids(1), by=2)
    assert ending_text(battle.run(1).script) == ways_to_lose(leaderless)[1]


def test_a_defeat_that_an_event_brings_is_among_the_ways_to_lose():
    endings = [
        {"type": "defeat", "text": "The bridge burns."},
        {"type": "defeat"},
        {"type": "victory", "text": "Relief."},
    ]
    events = [{"trigger": {"type": "timer", "time": 90}, "actions": [ending]} for ending in endings]
    army = [spawn("archer", 4, 4, 1)]
    told, untold = ways_to_lose(mission_scenario(army, events=events))[len(ways_to_lose(mission_scenario(army))) :]
    assert (told, untold) == ("The bridge burns.", "The day is lost when the clock reaches 1:30.")


def test_a_defeat_that_comes_after_a_victory_in_one_event_is_no_way_to_lose():
    actions = [{"type": "victory", "text": "Relief."}, {"type": "defeat", "text": "Too late."}]
    army, events = [spawn("archer", 4, 4, 1)], [{"trigger": {"type": "timer", "time": 90}, "actions": actions}]
    assert ways_to_lose(mission_scenario(army, events=events)) == ways_to_lose(mission_scenario(army))
