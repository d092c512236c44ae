"""What every benchmark shares. A benchmark module has a `rows()` that yields `Row`s."""

import time
from typing import NamedTuple


class Row(NamedTuple):
    """Our figure beside a peer's. Give `at_most` for ours/peer, or `at_least` for peer/ours."""

    work: str
    ours: float
    peer_name: str
    peer: float
    at_most: float | None = None
    at_least: float | None = None
    unit: str = "s"


def best_time(work, repeats=5):
    """The shortest of several runs, in seconds: the one least disturbed by the machine."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)
