"""A sweep's result in sentences, for the terminal, the page and the menus."""

from game.difficulty import PRESETS, exact
from game.lab.sweep.search import Search

CAVEAT = "A bot played the player's seat. Bots are not people, whose breaking point may be far from this one."


def headline(search: Search) -> str:
    """Such as `regular wins half its matches at x1.62 (95%: 1.48 to 1.77), between Hard and Brutal`."""
    axis, answer = search.axis, search.answer
    if axis.is_fixed:
        return "No estimate: a tutorial is always played on Normal, so its curve is flat"
    if answer.estimate is None or answer.interval is None:
        return f"No estimate: {_why_none(search)}"
    plan, (low, high) = axis.plan, answer.interval
    at = f"with {axis.number.path} at" if axis.number else "at"
    place = f"on {axis.difficulty.name}" if axis.number else among_presets(answer.estimate)
    if answer.verdict == "step":
        one, other = (f"{point.wins} of {point.matches}" for point in map(search.point_at, answer.interval))
        sides = f"{one} {at} {axis.spelt(low)}, and {other} at {axis.spelt(high)}"
        return f"{plan.bot} wins {sides}: a sharp step, {place}"
    return f"{plan.bot} wins {_share(plan.target)} {at} {axis.spelt(answer.estimate)} (95%: {low} to {high}), {place}"


def remarks(search: Search) -> list[str]:
    """What a reader should know beside the headline."""
    axis, answer, confirmed, found = search.axis, search.answer, search.confirmed, []
    if answer.estimate is not None and confirmed.matches:
        won = f"On fresh seeds at {axis.spelt(answer.estimate)} it won {confirmed.wins} of {confirmed.matches}"
        expected = f"the {answer.expected_rate:.0%} expected there"
        if search.agrees:
            found.append(f"{won}, which is within chance of {expected}.")
        else:
            found.append(
                f"{won}, which disagrees with {expected}. The estimate is off, or at a step; play more matches."
            )
    if answer.rising is not None and axis.number:
        found.append(f"Raising {axis.number.path} makes it {'easier' if answer.rising else 'harder'}.")
    elif answer.rising:
        found.append("It wins more often as the enemy gets more, which is the wrong way round.")
    if undecided := search.total.undecided + confirmed.undecided:
        limit = f"{axis.plan.seconds:,.10g} seconds"
        found.append(f"Undecided after {limit}, and counted as not won: {_matches(undecided)}.")
    if search.failed:
        found.append(f"Failed, and not counted at all: {_matches(search.failed)}.")
    return found


def why_in_brief(search: Search) -> str:
    """Why there is no estimate, in a word or two."""
    if search.axis.is_fixed:
        return "a tutorial"
    if search.answer.verdict == "never_crosses":
        return f"wins {'over' if search.answer.above else 'under'} {_percent(search.axis.plan.target)} throughout"
    return search.answer.verdict.replace("_", " ")


def among_presets(material: float) -> str:
    """A preset stands at its multiplier of troops."""
    below = [preset for preset in PRESETS if preset.troops <= exact(material)]
    if not below:
        return f"below {PRESETS[0].name}"
    if below[-1].troops == exact(material):
        return f"at {below[-1].name}"
    if len(below) == len(PRESETS):
        return f"beyond {below[-1].name}"
    return f"between {below[-1].name} and {PRESETS[len(below)].name}"


def _why_none(search: Search) -> str:
    axis, answer, total = search.axis, search.answer, search.total
    plan, span = axis.plan, f"from {axis.spelt(axis.scale.low)} to {axis.spelt(axis.scale.high)}"
    won = f"{plan.bot} won {total.wins} of {total.matches}"
    if answer.stretch:
        where = " to ".join(dict.fromkeys(map(axis.spelt, answer.stretch)))
        more = "more" if answer.above else "less"
        return f"the curve is not monotone; {plan.bot} wins {more} often at {where} than on either side"
    if answer.verdict == "never_crosses":
        shape = "is flat and " if answer.rising is None else ""
        side = "above" if answer.above else "below"
        return f"the curve {shape}never crosses {_percent(plan.target)}, staying {side} it {span}; {won}"
    if answer.verdict == "flat":
        return f"the curve is flat {span}, as far as these matches show; {won}"
    advice = "play more" if answer.rising is None else "play more, or widen the range"
    return f"{_matches(total.matches)} cannot show whether the curve crosses {_percent(plan.target)} {span}; {advice}"


def _share(target: float) -> str:
    return "half its matches" if target == 0.5 else f"{_percent(target)} of its matches"


def _percent(share: float) -> str:
    return f"{share * 100:.10g}%"


def _matches(count: int) -> str:
    return f"{count:,} match{'es' * (count != 1)}"
