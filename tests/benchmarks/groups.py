"""A curve for each group, and splines: frames of a drag, and a million rows with their errors."""

import numpy as np
import pandas as pd
import statsmodels.formula.api as smf

from lfd_gui.document.data import Data
from lfd_gui.document.document import Document
from lfd_gui.document.table import Column, Table
from lfd_gui.model import Spline, fit
from lfd_gui.model.settings import Settings
from tests.benchmarks.frames import BURST, Stopwatch, point_drag
from tests.benchmarks.measure import Row, best_time
from tests.benchmarks.stage import open_window

ROUNDS, FRAMES = 7, 60  # the two take turns, so that both meet the same state of the machine


def grouped(size, levels):
    random = np.random.default_rng(0)
    x, codes = random.uniform(-1, 1, size), random.integers(levels, size=size)
    return x, codes, np.sin(2 * x) + codes * x / 2 + random.normal(0, 0.3, size)


def drags():
    user = open_window()
    queues = [queue for queue in user.store.job_queues if queue.title in ("Fitting", "Drawing")]
    stopwatch = Stopwatch(user["canvas"], lambda: any(queue.running for queue in queues))
    x, codes, y = grouped(10_000, 3)
    table = Table((Column("x", x), Column("g", 1.0 * codes, "text", tuple("abc")), Column("y", y)))

    def measure(inputs, **settings):
        """The 95th percentile, until the new fit is painted."""
        user.load(Document(Data.of(table, inputs, ("y",)), Settings(**settings)))
        cause, end = point_drag(user)
        times = [frame for _ in range(FRAMES // BURST) for frame, _ in stopwatch.burst(cause)]
        assert user.store.document.dragged
        end()
        user.settle()
        return np.percentile(times, 95)

    for work, inputs, settings in (
        ("a line and a band for each of 3 groups", ("x", "g"), {"by": "g"}),
        ("a spline of 4 knots", ("x",), {"basis": Spline(4)}),
    ):
        rounds = [(measure(inputs, **settings), measure(("x",))) for _ in range(ROUNDS)]
        ours, peer = np.median(rounds, axis=0)
        yield Row(f"Point drag with {work}, 10,000 points", ours, "least squares", peer, at_most=2)
    user.store.close()


def rows():
    yield from drags()
    x, codes, y = grouped(10**6, 10)
    frame = pd.DataFrame({"x": x, "g": np.array(list("abcdefghij"))[codes], "y": y})

    def ours():
        model = fit(frame[["g", "x"]], frame.y, by="g")
        return model.weights, model.std_errors

    def theirs():
        peer = smf.ols("y ~ g * x", frame).fit()
        return peer.params, peer.bse

    np.testing.assert_allclose(ours(), theirs(), rtol=1e-7)
    work = "A slope for each of 10 levels, with standard errors, 1e6 rows"
    yield Row(work, best_time(ours, 2), "statsmodels’ formula", best_time(theirs, 2), at_least=1)
