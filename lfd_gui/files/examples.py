"""Data to start from: seeded generators, and real sets with their credit."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator

from lfd_gui.document.data import Data, Labels
from lfd_gui.document.document import Document
from lfd_gui.document.resources import resource
from lfd_gui.document.table import Column, Table
from lfd_gui.model.data.tasks import CURVE, MANY_CLASSES, TWO_CLASSES, Task
from lfd_gui.model.errors import MAX_ROWS, InputError
from lfd_gui.model.features import Linear, Polynomial, Sigmoid, Terms
from lfd_gui.model.features.basis import Basis
from lfd_gui.model.losses import Poisson, Squared
from lfd_gui.model.losses.loss import Loss
from lfd_gui.model.settings import Settings
from lfd_gui.model.solvers import Batch
from lfd_gui.model.support.arrays import Array
from lfd_gui.model.support.checks import check_count, check_size

Columns = dict[str, Array]

_LARGEST_LOG_RATE = 40  # numpy draws no counts much larger


def _line(random: Generator, size: int, noise: float) -> Columns:
    x = random.uniform(0, 2, size)
    return {"x": x, "y": 1.5 * x - 1 + random.normal(0, noise, size)}


def _sine(random: Generator, size: int, noise: float) -> Columns:
    x = random.uniform(-1, 1, size)
    return {"x": x, "y": np.sin(np.pi * x) + random.normal(0, noise, size)}


def _step(random: Generator, size: int, noise: float) -> Columns:
    x = random.uniform(-1, 1, size)
    return {"x": x, "y": np.sign(x) + random.normal(0, noise, size)}


def _outliers(random: Generator, size: int, noise: float) -> Columns:
    line = _line(random, size, noise)
    far_right = np.flatnonzero(line["x"] > 1.4)[: max(1, size // 10)]
    line["y"][far_right] -= random.uniform(2, 3, len(far_right))
    return line


def _counts(random: Generator, size: int, noise: float) -> Columns:
    """Counts scatter of themselves. Noise makes their rates scatter too."""
    x = random.uniform(0, 3, size)
    log_rates = np.minimum(x + random.normal(0, noise, size), _LARGEST_LOG_RATE)
    return {"x": x, "y": random.poisson(np.exp(log_rates)).astype(float)}


def _sparse(random: Generator, size: int, noise: float) -> Columns:
    """Twelve inputs, of which y depends on the first three."""
    x = random.normal(size=(12, size))
    y = 3 * x[0] + 1.5 * x[1] - 2 * x[2] + random.normal(0, noise, size)
    return {f"x{j}": column for j, column in enumerate(x, 1)} | {"y": y}


def _ball(random: Generator, size: int, noise: float) -> Columns:
    """Thrown at 6 m/s across and 10 m/s up."""
    time = random.uniform(0, 2, size)
    across, up = random.normal(0, noise, (2, size))
    return {"time": time, "distance": 6 * time + across, "height": 10 * time - 4.9 * time**2 + up}


def _plane(random: Generator, size: int, noise: float, side: Callable[..., Array]) -> Columns:
    """Noise is the share of labels flipped."""
    x1, x2 = random.uniform(-1, 1, (2, size))
    labels = np.where(side(x1, x2) > 0, 1.0, -1.0)
    labels[random.permutation(size)[: round(min(noise, 0.5) * size)]] *= -1
    return {"x1": x1, "x2": x2, "y": labels}


def _halfplane(random: Generator, size: int, noise: float) -> Columns:
    return _plane(random, size, noise, lambda x1, x2: x2 - 0.7 * x1 - 0.1)


def _circle(random: Generator, size: int, noise: float) -> Columns:
    return _plane(random, size, noise, lambda x1, x2: x1**2 + x2**2 - 0.6)


def _xor(random: Generator, size: int, noise: float) -> Columns:
    return _plane(random, size, noise, lambda x1, x2: x1 * x2)


def _far_cluster(random: Generator, size: int, noise: float) -> Columns:
    """Points that are far on the right side still pull least squares towards them."""
    plane = _halfplane(random, size, noise)
    far = np.flatnonzero(plane["y"] > 0)[: size // 5]
    plane["x1"][far] = random.normal(-3.5, 0.25, len(far))
    plane["x2"][far] = random.normal(4, 0.25, len(far))
    return plane


def _three_in_a_row(random: Generator, size: int, noise: float) -> Columns:
    """Noise is the spread of each class about its middle."""
    places = np.arange(size) % 3
    x1, x2 = 0.7 * (places - 1) + random.normal(0, noise, (2, size))
    return {"x1": x1, "x2": x2, "y": places + 1.0}


@dataclass(frozen=True)
class Generated:
    title: str
    make: Callable[[Generator, int, float], Columns]
    size: int
    noise: float
    basis: Basis = Linear()
    task: Task = CURVE
    loss: Loss = Squared()
    outputs: tuple[str, ...] = ("y",)


@dataclass(frozen=True)
class Shipped:
    title: str
    credit: str
    basis: Basis = Linear()
    task: Task = CURVE


_LABELS: dict[Task, Labels] = {
    TWO_CLASSES: Labels(1.0, -1.0),
    MANY_CLASSES: Labels.of([1.0, 2.0, 3.0]),
}
EXAMPLES: dict[str, Generated | Shipped] = {
    "line": Generated("Line", _line, 20, 0.2, Polynomial(1)),
    "sine": Generated("Sine", _sine, 20, 0.2, Polynomial(3)),
    "step": Generated("Step", _step, 40, 0.15, Sigmoid(7)),
    "outliers": Generated("Outliers", _outliers, 30, 0.15, Polynomial(1)),
    "counts": Generated("Counts", _counts, 40, 0.0, Polynomial(1), loss=Poisson()),
    "sparse": Generated("Few inputs that matter", _sparse, 20, 1.0),
    "ball": Generated(
        "Two outputs: a thrown ball", _ball, 20, 0.2, Polynomial(2), outputs=("distance", "height")
    ),
    "engel": Shipped("Engel’s food budgets", "E. Engel (1857); public domain"),
    "co2": Shipped(
        "Mauna Loa CO₂", "C. D. Keeling and T. P. Whorf, Scripps; public domain", Polynomial(2)
    ),
    "longley": Shipped("Longley’s employment", "J. W. Longley (1967); public domain"),
    "penguins": Shipped("Palmer penguins", "K. Gorman, Palmer Station LTER; CC0"),
    "separable": Generated("Separable", _halfplane, 40, 0.0, task=TWO_CLASSES),
    "noisy": Generated("Noisy", _halfplane, 60, 0.1, task=TWO_CLASSES),
    "circle": Generated("Circle", _circle, 100, 0.0, Terms("x1^2, x2^2"), task=TWO_CLASSES),
    "xor": Generated("XOR", _xor, 100, 0.0, task=TWO_CLASSES),
    "far-cluster": Generated("Far cluster", _far_cluster, 80, 0.0, task=TWO_CLASSES),
    "three": Generated("Three in a row", _three_in_a_row, 120, 0.25, task=MANY_CLASSES),
    "digits": Shipped(
        "Handwritten digits",
        "MNIST: Y. LeCun, C. Cortes, C. Burges; CC BY-SA 3.0",
        task=TWO_CLASSES,
    ),
}


def example(
    name: str, size: int | None = None, noise: float | None = None, seed: int = 0
) -> Document:
    """Size, noise and seed apply to the generators."""
    if name not in EXAMPLES:
        raise InputError(f"There is no example “{name}”. There are: {', '.join(EXAMPLES)}.")
    chosen = EXAMPLES[name]
    settings = Settings(basis=chosen.basis, task=chosen.task, seed=seed)
    if isinstance(chosen, Shipped):
        data = _digits() if name == "digits" else _shipped(name)
        return Document(replace(data, title=chosen.title, credit=chosen.credit), settings)
    size = chosen.size if size is None else size
    noise = chosen.noise if noise is None else noise
    check_count("The number of points", size, 1, MAX_ROWS)
    check_size("The noise", noise, low=0)
    settings = settings.but(loss=chosen.loss)
    columns = chosen.make(np.random.default_rng(seed), size, noise)
    table = Table(tuple(Column(name, values) for name, values in columns.items()))
    labels = _LABELS.get(chosen.task)
    inputs = tuple(name for name in table.names if name not in chosen.outputs)
    return Document(Data.of(table, inputs, chosen.outputs, labels, chosen.title), settings)


def opening_example() -> Document:
    return Document(example("line").data, Settings(basis=Polynomial(1), solver=Batch()))


def _shipped(name: str) -> Data:
    from lfd_gui.files.reading import ReadOptions, read_table

    reading = read_table(resource(f"examples/{name}.csv"), ReadOptions(encoding="utf-8"))
    return Data.of(reading.table, *reading.choose(None, None))


def _digits() -> Data:
    from lfd_gui.document.digits import shipped_digits

    table, test = shipped_digits()
    return Data(
        table, ("intensity", "symmetry"), ("digit",), test.astype(np.int8), Labels(1.0, 5.0)
    )
