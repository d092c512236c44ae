"""Reading a million clean rows, against numpy.loadtxt told the format in advance."""

import tempfile
from functools import partial
from pathlib import Path

import numpy as np

from lfd_gui.document.reading import read_table
from tests.benchmarks.measure import Row, best_time

ROWS = 1_000_000


def rows():
    values = np.random.default_rng(0).normal(size=(ROWS, 2)).ravel().tolist()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "points.csv"
        for precision, line in (("17 digits", "%.17g,%.17g\n"), ("4 decimals", "%.4f,%.4f\n")):
            path.write_text("x,y\n" + line * ROWS % tuple(values))
            ours = partial(read_table, path)
            peer = partial(np.loadtxt, path, delimiter=",", skiprows=1)
            # Taking turns exposes both to the same disturbances.
            turns = [(best_time(ours, 1), best_time(peer, 1)) for _ in range(5)]
            our_time, peer_time = np.min(turns, axis=0).tolist()
            work = f"Read a million rows of CSV, {precision}"
            yield Row(work, our_time, "numpy.loadtxt", peer_time, at_most=1.5)
