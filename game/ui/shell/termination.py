"""Hears the system ask the game to end, as it does at log-out or when the terminal closes."""

import signal

_SIGNALS = [number for number in signal.Signals if number.name in ("SIGTERM", "SIGHUP")]


class Termination:
    """A signal can land in the middle of a tick, so it only sets `requested`, for the main loop to act on."""

    def __init__(self) -> None:
        self.requested = False
        # One that is ignored, as under nohup, stays so.
        heeded = [number for number in _SIGNALS if signal.getsignal(number) != signal.SIG_IGN]
        self._handlers_before = {number: signal.signal(number, self._request) for number in heeded}

    def _request(self, *_: object) -> None:
        self.requested = True

    def stop_listening(self) -> None:
        while self._handlers_before:
            signal.signal(*self._handlers_before.popitem())
