"""Runs over the contours of any cost: their paths, and the makings of the step on screen."""

from collections.abc import Callable
from functools import partial

import numpy as np

from lfd_gui.model.solvers.run import Run
from lfd_gui.model.support.arrays import Array, Indices
from lfd_gui.ui.plot.marks import Dash, Dots, Line, Mark, Text
from lfd_gui.ui.plot.viewport import Viewport
from lfd_gui.ui.state.store import Store
from lfd_gui.ui.style.naming import off_the_axes
from lfd_gui.ui.style.theme import RUN_COLOURS, Role

Places = Callable[[Run, Indices], Array]  # where some records of a run lie on the plot, (2, n)

_MOST_POINTS = 500
_EARLY_POINTS = 200
_DOTTED_STEPS = 40
_MAGNIFICATIONS = 5, 10, 20, 50, 100, 200, 500, 1000
# In pixels.
_HEAD = 7
_SHORTEST_ARROW = 5
_SHORTEST_NAMED = 12
_MAGNIFIED_LENGTH = 24
_GRADIENT_LENGTH = 38


def path_marks(store: Store, places: Places) -> list[Mark]:
    """The kept runs whose weights suit the axes, and the present one."""
    result = store.result
    clock = store.clock
    record = store.player.record
    if not (result.run and clock):
        return []
    path = partial(_path, places=places, ahead=not result.hidden)
    marks: list[Mark] = []
    for other, run in result.comparison.drawn:
        if other.same_axes:
            reached = clock.record_of(run, record)
            marks += path(run, reached, RUN_COLOURS[other.slot], store.notation(other.label))
    label = store.notation(result.comparison.label)
    present = path(result.run, min(record, len(result.run) - 1), "step", label)
    if result.run.status == "diverged":  # its zigzag would paint the others over
        *trail, head = present
        return [*trail, *marks, head]
    return marks + present


def _path(
    run: Run, record: int, colour: Role, label: str, places: Places, ahead: bool
) -> list[Mark]:
    """Solid as far as `record`, and faint beyond if it is drawn `ahead`."""
    drawn = np.zeros(len(run), bool)
    stride = (1 + len(run) // (_MOST_POINTS - _EARLY_POINTS)) | 1  # odd, to keep a zigzag
    drawn[:_EARLY_POINTS] = drawn[::stride] = drawn[[record, -1]] = True
    records = np.flatnonzero(drawn if ahead else drawn[: record + 1])
    x, y = places(run, records)
    reached = int(np.searchsorted(records, record))
    marks: list[Mark] = [
        Line(x[reached:], y[reached:], colour, 1, alpha=0.55 if label else 0.4),
        Line(x[: reached + 1], y[: reached + 1], colour, 1.8, label=label),
    ]
    if colour == "step":
        dotted = min(reached, _DOTTED_STEPS)
        marks.append(Dots(x[:dotted], y[:dotted], colour, 4.5))
    return [*marks, Dots(x[reached], y[reached], colour, 9 if colour == "step" else 7)]


@np.errstate(all="ignore")
def step_marks(store: Store, output: int, terms: list[int], area: Viewport) -> list[Mark]:
    """Once the player has started: the present step's moves, head to tail, over these weights."""
    run = store.result.run
    record = store.player.shown_record
    if not run or record is None or record >= len(run) - 1:
        return []
    step = store.result.step_at(record)
    marks: list[Mark] = []
    if (curve := step.quadratic(output, terms)) is not None:
        marks.append(Line(curve[0], curve[1], "text", 1.2, "dashed", label="local quadratic"))
    if len(terms) < 2:
        return marks
    start = tail = step.theta[terms, output]
    steps = step.moves()
    longest = max((np.hypot(*(move.by[terms, output] / area.pixel)) for move in steps), default=0)
    times = 1 if store.player.playing else _magnification(longest)
    for move in steps:
        by = times * move.by[terms, output]
        name = move.name if times == 1 else f"{move.name} × {times}"
        if store.result.surface:
            name = off_the_axes(name)
        marks += _arrow(tail, by, area, store.notation(name), "text")
        tail = tail + by
    # Where the step is all one move, the gradient shows how far from downhill that move is.
    if len(steps) == 1 and "gradient" in run.parts:
        downhill = -run.parts["gradient"][record][terms, output]
        if 0 < (pixels := np.hypot(*(downhill / area.pixel))) < np.inf:
            by = downhill * _GRADIENT_LENGTH / pixels
            marks += _arrow(start, by, area, store.notation("−∇J"), "muted", "dotted")
    return marks


def _magnification(pixels: float) -> int:
    """What makes a move too short to see readable; 1 if it needs nothing, or nothing would do."""
    if pixels >= _SHORTEST_NAMED:
        return 1
    return next((times for times in _MAGNIFICATIONS if times * pixels >= _MAGNIFIED_LENGTH), 1)


@np.errstate(all="ignore")
def _arrow(
    tail: Array, by: Array, area: Viewport, name: str, colour: Role, dash: Dash = "solid"
) -> list[Mark]:
    pixel = np.array(area.pixel)
    length = float(np.hypot(*(by / pixel)))
    if not _SHORTEST_ARROW <= length < np.inf:
        return []
    tip = tail + by
    back = -by / pixel / length * min(_HEAD, length / 2)
    aside = 0.45 * np.array([-back[1], back[0]])
    head = tip + np.array([back + aside, (0, 0), back - aside]) * pixel
    marks: list[Mark] = [
        Line([tail[0], tip[0]], [tail[1], tip[1]], colour, 1.4, dash),
        Line(head[:, 0], head[:, 1], colour, 1.4),
    ]
    if length >= _SHORTEST_NAMED:
        x, y = tail + by / 2 if dash == "solid" else tip
        marks.append(Text(x, y, name, colour, clearance=5))
    return marks
