"""Reads the numbers that `sweep` is given."""

from argparse import ArgumentTypeError

from game.documents.errors import quoted

MOST_VALUES = 200
LARGEST, DECIMALS = 1e12, 9


def value_range(text: str) -> tuple[float, float]:
    ends = _numbers(text.split(":"))
    if len(ends) != 2 or ends[0] >= ends[1]:
        raise ArgumentTypeError(f"must be two numbers, the lower first, such as 0.5:3, but is {quoted(text)}")
    return ends[0], ends[1]


def value_list(text: str) -> tuple[float, ...]:
    values = tuple(sorted(set(_numbers(text.strip(", ").split(",")))))
    if not 2 <= len(values) <= MOST_VALUES:
        raise ArgumentTypeError(f"must be 2 to {MOST_VALUES} different numbers, such as 1,2,4, but is {quoted(text)}")
    return values


def win_rate(text: str) -> float:
    number, percent, rest = text.strip().partition("%")
    rates = [round(rate / (100 if percent else 1), DECIMALS) for rate in _numbers([number + rest])]
    if not rates or not 0.01 <= rates[0] <= 0.99:
        raise ArgumentTypeError(f"must be a win rate from 0.01 to 0.99, such as 0.6 or 60%, but is {quoted(text)}")
    return rates[0]


def _numbers(words: list[str]) -> list[float]:
    """None at all if any is not a number. One may be written like a trial, as `x1.5`."""
    try:
        numbers = [round(float(word.strip().lstrip("xX×")), DECIMALS) for word in words]
    except ValueError:
        return []
    return numbers if all(abs(number) <= LARGEST for number in numbers) else []
