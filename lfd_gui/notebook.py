"""`lfd_gui.load` and `lfd_gui.show`, for notebooks and scripts."""

import os
import sys
import tempfile
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from lfd_gui.cli import desktop
from lfd_gui.document.labels import class_names, values_as_written
from lfd_gui.files.formats import document_file
from lfd_gui.files.formats.model_file import LoadedModel, read_model
from lfd_gui.files.reading.frames import document_of
from lfd_gui.model.data.frame_inputs import Naming
from lfd_gui.model.errors import InputError
from lfd_gui.model.features.computed import RawInputs
from lfd_gui.model.fitting import with_numerics
from lfd_gui.model.named_fit import NamedFit
from lfd_gui.results.result import fit_document

Columns = str | Sequence[str] | None
_OPEN_WINDOW = "import sys; from lfd_gui.ui.app import launch_with; launch_with(sys.argv[1])"


def load(path: str | os.PathLike[str]) -> NamedFit | LoadedModel:
    """Read an `.lfd` document and fit it, or read a model that was exported as JSON."""
    file = Path(path).expanduser()
    if not document_file.is_document(file):
        return LoadedModel(read_model(file))
    document = document_file.load(file)
    fit = fit_document(document)
    data = document.data
    classes = class_names(data) if data.labels else None
    values = np.array(values_as_written(data)) if data.labels and data.labels.more else None
    naming = Naming(data.inputs, data.outputs, fit.sample.outputs == 1, values, classes)
    table = data.table
    raw = RawInputs(
        table.types(table.raw(data.inputs)), table.formulas(data.inputs), fit.sample.columns
    )
    return NamedFit(fit, naming, partial(with_numerics, fit, last_digits=True), raw.inputs_from)


def show(data: Any, y: Any = None, *, x: Columns = None) -> None:
    """Open the window on a copy of the data, and return at once.

    `show(frame, x="area", y="price")` names columns, with the defaults of `lfd-gui fit`.
    `show(x, y)` takes the inputs and the outputs apart, as arrays, series or frames.
    """
    document = document_of(data, x, y)
    if obstacle := desktop.obstacle():
        raise InputError(obstacle)
    path = Path(tempfile.mkdtemp(prefix="lfd-gui-")) / f"data{document_file.SUFFIX}"
    document_file.save(document, path)
    desktop.start_apart([sys.executable, "-c", _OPEN_WINDOW, str(path)])
