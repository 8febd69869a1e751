"""Counts and ids as a player reads them."""

from collections.abc import Sequence


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def name_from_id(written: str) -> str:
    """`gates_of_rome` is `Gates of Rome`. Capitals that the author wrote are kept."""
    words = written.replace("_", " ").split()
    return " ".join(
        word if at and word in ("of", "the") else word[0].upper() + word[1:] for at, word in enumerate(words)
    )


def numeral(number: int) -> str:
    """`XIV`. One that would be long stays in digits."""
    units = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")
    return "X" * (number // 10) + units[number % 10] if 0 < number < 40 else str(number)


def listed(words: Sequence[str]) -> str:
    """`a, b and c`."""
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def clock(seconds: float) -> str:
    return f"{int(seconds) // 60}:{int(seconds) % 60:02}"
