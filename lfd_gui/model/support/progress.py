"""How long work reports progress and gets cancelled, without knowing who is watching."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

Watcher = Callable[[float], None]
_watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)


class Cancelled(Exception):
    """Raised by a watcher to abandon the work that is reporting to it."""


def report(fraction: float) -> None:
    """Say how much of the work is done. Long loops call this at least every 50 ms or so."""
    if watcher := _watcher.get():
        watcher(fraction)


@contextmanager
def watching(watcher: Watcher | None) -> Iterator[None]:
    token = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(token)


@contextmanager
def stage(index: int, count: int) -> Iterator[None]:
    """Treat the enclosed work as part `index` of `count` equal parts."""
    report(index / count)
    outer = _watcher.get()
    with watching(outer and (lambda fraction: outer((index + fraction) / count))):
        yield


def chunks(count: int, size: int) -> Iterator[slice]:
    """Slices that cover range(count), reporting progress before each."""
    for start in range(0, count, size):
        report(start / count)
        yield slice(start, min(start + size, count))
