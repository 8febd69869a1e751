"""Counts and ids as a player reads them."""

import re

from game.content.rules import TroopType


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def name_from_id(written: str) -> str:
    """`gates_of_rome` is `Gates of Rome`. Capitals that the author wrote are kept."""
    words = written.replace("_", " ").split()
    return " ".join(
        word if at and word in ("of", "the") else word[0].upper() + word[1:] for at, word in enumerate(words)
    )


def troop_noun(kind: TroopType, count: int) -> str:
    """`Swordsman` or `Swordsmen`, `Catapult` or `Catapults`. The rules name some types in the plural and some not."""
    if kind.commander or kind.name.endswith("ry"):
        return kind.name
    if count == 1:
        return re.sub("men$", "man", kind.name).removesuffix("s")
    return kind.name if kind.name.endswith(("men", "s")) else f"{kind.name}s"


def clock(seconds: float) -> str:
    return f"{int(seconds) // 60}:{int(seconds) % 60:02}"
