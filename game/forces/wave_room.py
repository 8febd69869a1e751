"""How large a computer lets its army grow, so that its own recruits never take the room of its waves' extras."""

from collections.abc import Sequence

from game.forces.ledger import Force
from game.rules.tuning import Tuning


def army_limit(tuning: Tuning, cap: int, at_start: int, coming: Sequence[tuple[float | None, Force]]) -> int:
    """`coming` has each wave yet to land, with the second at which it is due if that is known."""
    timed = sorted(((due, force.asked) for due, force in coming if due is not None), key=lambda wave: wave[0])
    limits, first, together = [limit_beside(tuning, force, cap, at_start) for _, force in coming], 0, 0
    for due, asked in timed:
        together += asked
        while timed[first][0] < due - tuning.wave_overlap_seconds:
            together, first = together - timed[first][1], first + 1
        if at_start + together <= cap:
            limits.append(cap - together)
        elif asked < together <= cap:
            limits.append(at_start)
    return min(limits, default=cap)


def limit_beside(tuning: Tuning, wave: Force, cap: int, at_start: int) -> int:
    """Where the whole wave cannot fit, losses may still be replaced, as the forecast supposes."""
    if at_start + wave.asked <= cap:
        return cap - wave.asked
    if at_start + min(wave.authored, wave.asked) >= cap:
        return cap  # no extra could arrive in any case
    return at_start + tuning.recruits_beside_huge_wave * (wave.asked > cap)
