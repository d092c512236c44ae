"""A fitted document in the forms that leave the program. docs/formats.md describes each."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from lfd_gui.files.export import latex, model, report, script, tables
from lfd_gui.files.export.cells import csv_text
from lfd_gui.files.export.exported_fit import ExportedFit
from lfd_gui.files.export.latex_names import latex_text

__all__ = ["FORMATS", "ExportedFit", "Format", "csv_text", "latex_text"]


@dataclass(frozen=True)
class Format:
    """`render` raises InputError where the format cannot apply. Text is UTF-8."""

    title: str
    suffix: str
    render: Callable[[ExportedFit], bytes]
    is_text: bool = True


FORMATS = {
    "json": Format("Model as JSON", ".json", model.as_json),
    "csv": Format("Weights as CSV", ".csv", tables.weights),
    "npz": Format("Model as numpy arrays", ".npz", model.as_npz, is_text=False),
    "py": Format("Python script", ".py", script.as_script),
    "tex": Format("LaTeX equation", ".tex", latex.as_equation),
    "html": Format("Report as a web page", ".html", report.as_report),
    "data": Format("Data as CSV", ".csv", tables.data),
    "predictions": Format("Predictions as CSV", ".csv", tables.predictions),
    "path": Format("Descent path as CSV", ".csv", tables.path),
    "clipboard": Format(
        "Weights for a spreadsheet", ".tsv", partial(tables.weights, delimiter="\t")
    ),
}
