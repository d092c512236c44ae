"""The confusion table of many classes as rows of cells, with each class's recall and precision."""

from collections.abc import Sequence

from lfd_gui.results.judging import Judgement

Cell = str | float | None


def confusion_cells(
    found: Judgement, names: Sequence[str], corner: str
) -> tuple[list[str], list[list[Cell]]]:
    """The header and the rows."""
    assert found.table is not None
    rows: list[list[Cell]] = [
        [f"is {name}", *map(str, counts), rates.recall, rates.precision]
        for name, counts, rates in zip(names, found.table.tolist(), found.class_rates, strict=True)
    ]
    return [corner, *(f"called {name}" for name in names), "recall", "precision"], rows
