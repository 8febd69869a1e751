"""Which of an owner's map troops a preset copies or withdraws. Each takes the troops' types in file order."""

from collections import defaultdict
from fractions import Fraction


def _by_type(types: list[str]) -> list[list[int]]:
    members = defaultdict(list)
    for index, kind in enumerate(types):
        members[kind].append(index)
    return list(members.values())


def troops_to_copy(types: list[str], extras: int) -> list[int]:
    """Each type gets its share by largest remainder, spread over its troops.

    The types are interleaved, so that a force cut short by the cap still has its mix.
    """
    groups = _by_type(types)
    shares = [extras * len(group) // len(types) for group in groups]
    by_remainder = sorted(range(len(groups)), key=lambda at: -(extras * len(groups[at]) % len(types)))
    for at in by_remainder[: extras - sum(shares)]:
        shares[at] += 1
    turns = [
        (Fraction(2 * copy + 1, 2 * share), at, group[copy * len(group) // share])
        for at, (group, share) in enumerate(zip(groups, shares, strict=True))
        for copy in range(share)
    ]
    return [index for _, _, index in sorted(turns)]


def troops_to_withdraw(types: list[str], wanted: int) -> list[int]:
    """From the most numerous type, recounting after each, and spread over its troops so that no post is emptied.

    It comes up short rather than take the last of a kind.
    """
    groups = _by_type(types)
    left = [len(group) for group in groups]
    for _ in range(wanted):
        largest = max(range(len(groups)), key=lambda at: (left[at], groups[at][-1]))
        left[largest] -= left[largest] > 1
    return [
        group[(2 * turn + 1) * len(group) // (2 * (len(group) - kept))]
        for group, kept in zip(groups, left, strict=True)
        for turn in range(len(group) - kept)
    ]
