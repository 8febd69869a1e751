"""News of a trouble that storage has got over by itself, but which the player should still hear of."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager

log = logging.getLogger(__name__)
_listeners: list[Callable[[str], object]] = []


def tell_player(words: str) -> None:
    log.warning("%s", words)
    for listener in _listeners:
        listener(words)


@contextmanager
def hearing_notices(listener: Callable[[str], object]) -> Iterator[None]:
    _listeners.append(listener)
    try:
        yield
    finally:
        _listeners.remove(listener)
