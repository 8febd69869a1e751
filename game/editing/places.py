"""Where a problem is: in the documents, and on the map."""

import re

from game.content.landforms import Spot
from game.documents.errors import Problem, printable
from game.editing.chart import Chart
from game.editing.patches import parse_path, without_repeats
from game.editing.seats import camps_of
from game.editing.work import MAP, Address, Work

CAP = MAP.to("max_troops_per_player")


def address_of(problem: Problem, work: Work) -> Address:
    """One about no key in particular is at its file's root."""
    of_the_map = not work.mission or problem.file == printable(str(work.references["map"]))
    return Address("map" if of_the_map else "mission", parse_path(problem.where))


def remedy_of(problem: Problem, work: Work) -> Address:
    """The key to change, which for the cap is not where its bite shows."""
    return CAP if CAP.key in problem.cause else address_of(problem, work)


def spot_at(address: Address, chart: Chart) -> Spot | None:
    """Of the figure that holds it, or of the very place in that figure."""
    if (holder := chart.holder_of(address)) and (figure := chart.figure(holder)):
        return figure.spots.get(address.path[len(holder.path) :]) or figure.centre
    return None


def spot_of(problem: Problem, chart: Chart) -> Spot | None:
    if spot := spot_at(address := address_of(problem, chart.work), chart):
        return spot
    if named := re.search(r"\((-?\d+(?:\.\d+)?), (-?\d+(?:\.\d+)?)\)", problem.cause):
        return float(named[1]), float(named[2])
    owners = (owner for owner, setup in chart.work.setups.items() if setup in address.outwards)
    return camps_of(chart).get(owner) if (owner := next(owners, 0)) else None


def is_a_repeat(problem: Problem) -> bool:
    return problem.cause.startswith("duplicate key '")


def without_the_repeat(problem: Problem, work: Work) -> Work:
    holder = address_of(problem, work).parent
    if not isinstance(work.at(holder), dict):
        return work
    return work.with_document(holder.file, without_repeats(work.at(Address(holder.file)), holder.path))
