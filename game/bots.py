"""The bots that can stand in for a person. How each plays is in the rules, under `tuning.ai.skills`."""

from typing import Literal, get_args

Bot = Literal["novice", "regular", "expert"]
BOTS: tuple[Bot, ...] = get_args(Bot)
REGULAR: Bot = "regular"
SUMMARIES: dict[Bot, str] = {
    "novice": "Slow to react, moves one crowd, and lets stock pile up.",
    "regular": "Forms a line, withdraws, and keeps its camp busy. Opponents play like this.",
    "expert": "Quick. It scouts, picks its ground, flanks and saves its veterans.",
}
