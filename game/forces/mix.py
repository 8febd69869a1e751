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
    """From the most numerous type, recounting after each. It comes up short rather than take the last of a kind."""
    groups = _by_type(types)
    withdrawn: list[int] = []
    while len(withdrawn) < wanted and len(largest := max(groups, key=lambda group: (len(group), group[-1]))) > 1:
        withdrawn.append(largest.pop())
    return withdrawn
