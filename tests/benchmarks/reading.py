"""Reading a million clean rows, against numpy.loadtxt told the format in advance."""

import tempfile
from functools import partial
from pathlib import Path

import numpy as np

from lfd_gui.files.reading import read_table
from tests.benchmarks.measure import Row, best_time

ROWS = 1_000_000
STYLES = (
    ("CSV, 17 digits", "%.17g,%.17g\n", ","),
    ("CSV, 4 decimals", "%.4f,%.4f\n", ","),
    ("aligned text", "%12.6f %12.6f\n", None),
)


def rows():
    values = np.random.default_rng(0).normal(size=(ROWS, 2)).ravel().tolist()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "points.txt"
        for style, line, delimiter in STYLES:
            path.write_text(line * ROWS % tuple(values))
            ours = partial(read_table, path)
            peer = partial(np.loadtxt, path, delimiter=delimiter)
            # Taking turns exposes both to the same disturbances.
            redraws = [(best_time(ours, 1), best_time(peer, 1)) for _ in range(5)]
            our_time, peer_time = np.min(redraws, axis=0).tolist()
            work = f"Read a million rows of {style}"
            yield Row(work, our_time, "numpy.loadtxt", peer_time, at_most=1.5)
