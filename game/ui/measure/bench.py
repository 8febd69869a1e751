"""What Measure keeps while its screen is closed."""

from game.bots import BOTS
from game.ui.measure.measurement import Measurement
from game.ui.measure.question import SEEDS, USUAL_PACE, Kind, Question, Subject


class Bench:
    """It holds the latest ladder and the latest sweep, of which one at most is running."""

    def __init__(self) -> None:
        self.kind: Kind = "ladder"
        self.questions: dict[Kind, Question] = {
            "ladder": Question("ladder", SEEDS["ladder"][0], BOTS),
            "sweep": Question("sweep", SEEDS["sweep"][1]),
        }
        self.measurements: dict[Kind, Measurement] = {}

    @property
    def running(self) -> Measurement | None:
        return next((each for each in self.measurements.values() if each.running), None)

    def shown(self, subject: Subject) -> Measurement | None:
        found = self.measurements.get(self.kind)
        return found if found and found.subject.is_same(subject) else None

    def pace(self, subject: Subject) -> float:
        """Seconds of waiting for each match: as measured on this subject, or else a guess."""
        alike = [each for each in self.measurements.values() if each.subject.is_same(subject)]
        return max(alike, key=lambda each: each.played).pace if alike else USUAL_PACE

    def start(self, subject: Subject) -> None:
        if running := self.running:
            running.stop()
        if earlier := self.measurements.get(self.kind):
            earlier.close()
        self.measurements[self.kind] = Measurement(subject, self.questions[self.kind])

    def close(self) -> None:
        while self.measurements:
            self.measurements.popitem()[1].close()
