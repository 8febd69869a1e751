"""Army strength over time: a typical match in full, over the others."""

from math import ceil

from game.lab.ladder.page.marks import BOTTOM, LEFT, RIGHT, WIDTH, Chart, Curve, Dot, Line, Text, round_step
from game.lab.ladder.why.claims import capitalised
from game.lab.ladder.why.inquest import Inquest, deciding_turn
from game.phrases import clock, counted

_MOST_FAINT = 10
_ROOF, _SIGN_WIDTH, _SIGN_HEIGHT, _SIGN_ROWS = 34, 24, 13, 2


def strength_chart(inquest: Inquest) -> Chart:
    typical = inquest.typical
    others = [match for match in inquest.matches if match is not typical][:_MOST_FAINT]
    end = max(typical.account.strength[-1][0], 1)
    # The time axis is the typical match's, so that one long match cannot squeeze it into a corner.
    lines = [[sample for sample in match.account.strength if sample[0] <= end] for match in (*others, typical)]
    most = max(max(sample[1:]) for line in lines for sample in line)
    step = round_step(most / 4)
    chart = Chart(
        f"Army strength over time, seed {typical.seed}", step, max(ceil(most / step), 1), "{:,}".format, _ROOF
    )

    def x(seconds: float) -> float:
        return LEFT + (WIDTH - LEFT - RIGHT - 8) * seconds / end

    unit = 60 if end > 150 else 1
    for seconds in range(0, end + 1, round_step(end / unit / 7) * unit):
        chart.marks.append(Text(x(seconds), BOTTOM + 18, clock(seconds), "tick"))
    taken = [-float(WIDTH)] * _SIGN_ROWS
    for arrival in typical.account.arrivals:
        at, side = x(arrival.seconds), "own" if arrival.friendly else "enemy"
        chart.marks.append(Line(at, _ROOF - 4, at, BOTTOM, f"arrival {side}"))
        if (row := next((row for row, last in enumerate(taken) if at - last >= _SIGN_WIDTH), None)) is not None:
            taken[row] = at
            hint = f"{capitalised(arrival.title)}: {counted(arrival.troops, 'troop')} at {clock(arrival.seconds)}"
            sign = "+" * arrival.friendly + arrival.sign
            chart.marks.append(Text(at, _ROOF - 8 - row * _SIGN_HEIGHT, sign, f"sign {side}", hint))
    for line in lines:
        for column, side in ((2, "enemy"), (1, "own")):
            points = [(x(sample[0]), chart.y(sample[column])) for sample in line]
            chart.marks.append(Curve(points, f"army {side}" + " other" * (line is not lines[-1])))
    if turn := deciding_turn(typical):
        at = x(turn.seconds)
        chart.marks.append(Line(at, _ROOF, at, BOTTOM, "turn"))
        chart.marks.append(Dot(at, _ROOF, 3, "turn", turn.story))
        side = "before" if at > WIDTH / 2 else "after"
        chart.marks.append(Text(at + (-7 if side == "before" else 7), BOTTOM - 6, "It turned", f"value turn {side}"))
    return chart
