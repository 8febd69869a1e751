"""Turns a failure to read stored bytes into a message for the player."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from pydantic import ValidationError

from game.documents.errors import json_path, printable
from game.storage.errors import StorageError

log = logging.getLogger(__name__)


@contextmanager
def reading(label: str) -> Iterator[None]:
    """Whatever goes wrong while making sense of stored bytes is damage to them. The cause stays chained."""
    try:
        yield
    except StorageError:
        raise
    except Exception as error:
        raise StorageError(f"{label} is damaged: {printable(_cause(error))[:300]}. It is kept as it is.") from error


@contextmanager
def playing(label: str) -> Iterator[None]:
    """When a stored match that passed every check fails in play, the file may not be to blame."""
    try:
        yield
    except StorageError:
        raise
    except Exception as error:
        log.exception("%s failed in play", label)
        raise StorageError(
            f"{label} cannot be played: {printable(_cause(error))[:300]}. "
            "Either it is damaged or this is a fault in Muster. It is kept as it is."
        ) from error


def require(holds: object, fault: str) -> None:
    """For use inside `reading`."""
    if not holds:
        raise ValueError(fault)


def _cause(error: Exception) -> str:
    if isinstance(error, ValidationError):
        first = error.errors()[0]
        return f"{json_path(first['loc']) or error.title}: {first['msg'].lower()}"
    if isinstance(error, KeyError):
        return f"{error} is missing or unknown"
    return str(error).partition("\n")[0].rstrip(".") or type(error).__name__
