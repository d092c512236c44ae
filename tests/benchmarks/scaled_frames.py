"""The whole frames of `frames.py` at QT_SCALE_FACTOR=2, as on most laptops.

Qt reads the scale once, so they need a process of their own. On a display, give it 2560×1600.
"""

import os

from tests.benchmarks.frames import CUBIC_BY_DESCENT, WORKS, Bench, playback
from tests.benchmarks.measure import Row


def rows():
    os.environ["QT_SCALE_FACTOR"] = "2"
    bench = Bench()
    for work, setting in (WORKS | {"Descent playback": (CUBIC_BY_DESCENT, playback)}).items():
        _, whole, bare = bench.measure("sine", 100, *setting)
        yield Row(f"{work} at scale 2, whole frame, 100 points", whole, "bare plot", bare, 1.5)
    bench.user.store.close()
