"""Predictions for a file of inputs, which needs no y."""

from codecs import BOM_UTF8
from functools import partial

from PySide6.QtWidgets import QWidget

from lfd_gui.files.export import ExportedFit
from lfd_gui.files.export.tables import predictions_for
from lfd_gui.files.formats.writing import write_atomically
from lfd_gui.files.reading.opening import read_inputs
from lfd_gui.results.notices import Notice
from lfd_gui.results.result import fit_document
from lfd_gui.ui.files import dialogs, output
from lfd_gui.ui.files.exports import weights_on_offer
from lfd_gui.ui.state.store import Store


def predict_for_file(window: QWidget, store: Store) -> None:
    """Ask for a table, and then where to save it with the predictions of the weights on show."""
    if not (source := dialogs.file_to_open(window, "Inputs to predict for")):
        return
    document = store.document
    weights = weights_on_offer(store)[0]

    def predict() -> tuple[bytes, list[str]]:
        data = document.data
        table, notes = read_inputs(source, data.table.types(data.table.raw(data.inputs)))
        exported = ExportedFit(document, fit_document(document), weights.record)
        content, lacking = predictions_for(exported, table)
        return content, lacking + notes

    def save(made: tuple[bytes, list[str]]) -> None:
        content, notes = made
        title = f"{source.stem} predictions"
        if path := dialogs.file_to_write(window, store, "Predictions", title, ".csv"):
            text = f"Wrote the predictions of {weights.phrase} to “{path.name}”."
            notice = Notice(" ".join([text, *notes]), "warning" if notes else "info")
            write = partial(write_atomically, path, BOM_UTF8 + content)
            output.produce(store, write, lambda _: store.tell(notice))

    output.produce(store, predict, save)
