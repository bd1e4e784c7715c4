"""A sign of life during long work. It goes to a terminal's standard error, and nowhere else."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

PATIENCE = 1.0  # seconds of work before anything is shown
_doing: list[str] = []  # the tasks under way, outermost first


@contextmanager
def working(task: str) -> Iterator[None]:
    """Show "task... 3 s" while a block or a decorated function runs, then wipe the line."""
    isatty = getattr(sys.stderr, "isatty", None)
    has_threads = sys.platform != "emscripten"  # Python in a browser has none
    if not (has_threads and isatty and isatty()):
        yield
        return
    _doing.append(task)
    try:
        if len(_doing) > 1:
            yield
        else:
            with _clock():
                yield
    finally:
        _doing.pop()


@contextmanager
def _clock() -> Iterator[None]:
    """Keep time in a second thread, so that the math needs no printing of its own."""
    import threading

    start, finished = time.monotonic(), threading.Event()

    def show(line: str) -> None:
        print(f"\r{line:<50}\r", end="", file=sys.stderr, flush=True)

    def tick() -> None:
        if finished.wait(PATIENCE):
            return
        while not finished.is_set():
            show(f"{''.join(_doing[-1:])}... {time.monotonic() - start:.0f} s")
            finished.wait(0.25)
        show("")

    thread = threading.Thread(target=tick, daemon=True)
    thread.start()
    try:
        yield
    finally:
        finished.set()
        thread.join()
