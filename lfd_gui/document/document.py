"""What the user is working on, as one frozen value."""

from dataclasses import dataclass

import numpy as np

from lfd_gui.document.data.table import Table
from lfd_gui.model.errors import InputError
from lfd_gui.model.settings import Settings
from lfd_gui.model.support.arrays import Array, Indices, Mask


@dataclass(frozen=True)
class Labels:
    """The output values that count as +1 and −1. With no `negative`, every other value is −1."""

    positive: float
    negative: float | None = None


@dataclass(frozen=True, eq=False)
class Data:
    """A table and the part each column and row plays. `test` marks the rows that give E_out."""

    table: Table
    inputs: tuple[str, ...]
    outputs: tuple[str, ...]
    test: Mask
    labels: Labels | None = None
    title: str = "Untitled"
    credit: str = ""

    def __post_init__(self) -> None:
        used = self.inputs + self.outputs
        if not self.inputs or not self.outputs or len(set(used)) < len(used):
            raise InputError("Choose at least one input and one output, and no column as both.")
        for name in used:
            if self.table[name].kind == "text" and not (self.labels and name in self.outputs):
                raise InputError(f"Column “{name}” holds text, not numbers.")
        if self.labels and len(self.outputs) > 1:
            raise InputError("Classes take one output column.")
        if self.labels and self.labels.positive == self.labels.negative:
            raise InputError("The two classes must be different.")
        if self.test.shape != (len(self.table),):
            raise InputError("The test marks do not match the rows of the table.")

    @classmethod
    def of(
        cls,
        table: Table,
        inputs: tuple[str, ...],
        outputs: tuple[str, ...],
        labels: Labels | None = None,
        title: str = "Untitled",
        credit: str = "",
    ) -> "Data":
        """Data with no test rows."""
        return cls(table, inputs, outputs, np.zeros(len(table), bool), labels, title, credit)


@dataclass(frozen=True, eq=False)
class DraggedRows:
    """Rows in mid-drag and their present values by column name. The table still has the old ones,
    so that a frame of the drag copies none of it."""

    rows: Indices
    values: dict[str, Array]


@dataclass(frozen=True, eq=False)
class Document:
    data: Data
    settings: Settings
    held: DraggedRows | None = None

    def __post_init__(self) -> None:
        if self.settings.classes != (self.data.labels is not None):
            raise InputError("Classes need a positive label, and a curve takes none.")

    @classmethod
    def of(cls, data: Data) -> "Document":
        """Plain least squares on this data."""
        return cls(data, Settings(classes=data.labels is not None))
