"""Undo and redo. A step is a whole version of the work, which shares all that it did not change with the one before."""

from dataclasses import dataclass, replace

from game.editing.work import Address, Work


@dataclass(frozen=True)
class Step:
    label: str
    work: Work
    selected_before: tuple[Address, ...] = ()
    selected_after: tuple[Address, ...] = ()


class History:
    def __init__(self, work: Work) -> None:
        self._steps, self._at = [Step("", work)], 0
        self._held: list[Step] | None = None
        """During a gesture, the steps as they were when it began."""
        self._held_at = 0
        self.selection: tuple[Address, ...] = ()

    @property
    def work(self) -> Work:
        return self._steps[self._at].work

    @property
    def in_gesture(self) -> bool:
        return self._held is not None

    @property
    def base(self) -> Work:
        """What the next `commit` is an edit of: in a gesture, the work as it was when that began."""
        return self.work if self._held is None else self._held[self._held_at].work

    @property
    def undoable(self) -> str:
        """The label of the step that `undo` would take back, if any."""
        return self._steps[self._at].label

    @property
    def redoable(self) -> str:
        return self._steps[self._at + 1].label if self._at + 1 < len(self._steps) else ""

    def commit(self, label: str, work: Work, selection: tuple[Address, ...] | None = None) -> None:
        """In a gesture, each takes the place of the last. One that changes nothing is no step."""
        before = self.selection
        if self._held is not None:
            before, self._steps, self._at = self._selected_first, self._held, self._held_at
        self.selection = self.selection if selection is None else selection
        if work is not self.work:
            self._steps = [*self._steps[: self._at + 1], Step(label, work, before, self.selection)]
            self._at += 1

    def amend(self, work: Work) -> None:
        """Changes the present version without making a step."""
        self.end_gesture()
        self._steps[self._at] = replace(self._steps[self._at], work=work)

    def begin_gesture(self) -> None:
        self._held, self._held_at, self._selected_first = self._steps, self._at, self.selection

    def end_gesture(self) -> None:
        self._held = None

    def cancel_gesture(self) -> None:
        if self._held is not None:
            self.commit("", self.base, self._selected_first)
        self.end_gesture()

    def undo(self) -> None:
        self.end_gesture()
        if self._at:
            self.selection = self._steps[self._at].selected_before
            self._at -= 1

    def redo(self) -> None:
        self.end_gesture()
        if self.redoable:
            self._at += 1
            self.selection = self._steps[self._at].selected_after
