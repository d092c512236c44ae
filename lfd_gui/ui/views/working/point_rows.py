"""Matrices that have a row, or a column, for each training point."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from lfd_gui.document.labels import signal_names
from lfd_gui.document.points import Points, split, training_points
from lfd_gui.model.methods.linear_fit import LinearFit
from lfd_gui.model.support.arrays import Array, Indices
from lfd_gui.results.wording import column_title, input_titles
from lfd_gui.ui.views.working.page import Snapshot
from lfd_gui.ui.views.working.sheet import Matrix, Span

_MOST_MARKED = 1_000
Values = Callable[[Points], Array]


class PointRows:
    """All the training points, or just those at the positions `used`. The selected are marked."""

    def __init__(self, snapshot: Snapshot, used: Indices | None = None) -> None:
        self._document = snapshot.result.document
        self._used = used
        self._targets = self._document.settings.targets
        self._train = split(self._document.data).train
        marked = self._train.find(snapshot.selection[:_MOST_MARKED])
        if used is None:
            self.span = Span(len(self._train), marked.tolist())
        else:
            self.span = Span(len(used), np.flatnonzero(np.isin(used, marked)).tolist())
        self._outputs = [column_title(name) for name in signal_names(self._document.data)]

    def design(self, title: str, terms: list[str], values: Values) -> Matrix:
        """A matrix with a row for each point, numbered as in the table."""
        rows = replace(self.span, name=lambda i: f"{self._train.rows[self._positions(i)] + 1:,}")
        columns = Span(len(terms), name=terms.__getitem__)
        return Matrix("X", title, rows, columns, self._cells(values))

    def targets(self, title: str) -> Matrix:
        columns = Span(len(self._outputs), name=self._outputs.__getitem__)
        return Matrix("y", title, self.span, columns, self._cells(lambda at: self._targets(at.y)))

    def terms(self, title: str, fit: LinearFit) -> Matrix:
        """X, as the solver sees it."""
        labels = fit.features.labels(input_titles(self._document.data))
        return self.design(title, labels, lambda at: fit.scaled_terms(at.x))

    def orthonormal(self, columns: int, values: Values) -> Matrix:
        return Matrix("Q", "Q", self.span, Span(columns), self._cells(values))

    def per_output(self, name: str, title: str, values: Values, note: str) -> Matrix:
        columns = Span(len(self._outputs))
        return Matrix(name, title, self.span, columns, self._cells(values), "text", note)

    def given(self, name: str, title: str, values: Array, note: str) -> Matrix:
        return replace(Matrix.of(name, title, values, "text", note), rows=self.span)

    def sideways(self, name: str, title: str, height: int, values: Values) -> Matrix:
        def cells(i: Indices, j: Indices) -> Array:
            return values(self._points(j))[i]

        return Matrix(name, title, Span(height), self.span, cells)

    def _cells(self, values: Values) -> Callable[[Indices, Indices], Array]:
        return lambda i, j: values(self._points(i))[:, j]

    def _points(self, places: Indices) -> Points:
        return training_points(self._document, np.asarray(self._positions(places)))

    def _positions(self, places: Indices | int) -> Indices | int:
        return places if self._used is None else self._used[places]
