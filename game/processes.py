"""Helper processes. They are spawned, so that they start alike on every system and in a frozen build."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Any


class Helper:
    """Answers each message on its `pipe` with what `answer` returns. It ends when its parent does.

    It costs the parent three descriptors, of the 256 that macOS allows.
    """

    def __init__(self, answer: Callable[[Any], object], *, low_priority: bool = False) -> None:
        context = multiprocessing.get_context("spawn")
        self.pipe, far_end = context.Pipe()
        self._process = context.Process(target=_serve, args=(far_end, answer), daemon=True)
        with far_end, _ignoring_ctrl_c():
            self._process.start()
        if low_priority:
            _lower_priority(self._process)

    @property
    def alive(self) -> bool:
        return self._process.is_alive()

    def kill(self) -> None:
        self._process.kill()
        self._process.join()

    def stop(self) -> None:
        self.kill()
        self._process.close()
        self.pipe.close()


@contextmanager
def _ignoring_ctrl_c() -> Iterator[None]:
    """A new process inherits this, so Ctrl+C cannot catch it half started. Only the main thread may set it."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)


def _lower_priority(process: BaseProcess) -> None:
    """Done by the parent, so that the worker's imports already give way to the window."""
    if sys.platform == "win32":
        import ctypes

        below_normal = 0x4000
        ctypes.windll.kernel32.SetPriorityClass(ctypes.c_void_p(process.sentinel), below_normal)
    elif process.pid:
        with suppress(OSError):  # it has died already
            os.setpriority(os.PRIO_PROCESS, process.pid, os.getpriority(os.PRIO_PROCESS, 0) + 10)


def _serve(pipe: Connection, answer: Callable[[Any], object]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    with suppress(EOFError, OSError):  # the parent has gone
        while True:
            pipe.send(answer(pipe.recv()))


def _exit_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(0)
