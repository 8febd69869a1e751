"""Keeps what a layer drew, for as long as nothing in it has changed but the camera's place."""

from game.render.layers.frame import Frame


class Still:
    """Draw into `frame`, and then `add_to` each real frame for which it `serves`."""

    def __init__(self, frame: Frame, key: object) -> None:
        self.frame = Frame(frame.view, frame.camera, frame.blend, frame.highlights, frame.allowance)
        self._key, self._origin = key, frame.camera.origin
        self._stand_ins = frame.allowance.stand_ins
        self._sharp: bool | None = None

    def serves(self, key: object) -> bool:
        return bool(self._sharp) and key == self._key

    def add_to(self, frame: Frame) -> tuple[int, int]:
        """Returns how far the picture has moved since, in pixels."""
        if self._sharp is None:
            self._sharp = frame.allowance.stand_ins == self._stand_ins
        right, down = (now - then for now, then in zip(frame.camera.origin, self._origin, strict=True))
        frame.flat.extend(self.frame.flat, right, down)
        frame.standing.extend(self.frame.standing, right, down)
        frame.airborne.extend(self.frame.airborne, right, down)
        frame.signs.extend(self.frame.signs, right, down)
        return right, down
