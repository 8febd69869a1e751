"""One turn of thought."""

from game.ai.mind import Mind
from game.mission.state import Script


def think(script: Script, mind: Mind) -> None:
    mind.next_thought += mind.think_ticks
