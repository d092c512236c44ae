"""Which weights an export holds, and making it from what the window shows."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtWidgets import QWidget

from lfd_gui.document.export import FORMATS, ExportedFit
from lfd_gui.document.export.tables import whole_table
from lfd_gui.document.result import fit_document
from lfd_gui.model.settings import LocallyWeighted, Perceptron, Pocket
from lfd_gui.ui.files import dialogs, output
from lfd_gui.ui.state.store import Store

WITHOUT_WEIGHTS = {"data": "the data", "path": "the path of the run"}


class Weights(NamedTuple):
    """`title` is for a list, and `phrase` for a sentence."""

    record: int | None
    title: str
    phrase: str


def weights_on_offer(store: Store) -> list[Weights]:
    """The first is the one whose equation the window shows."""
    solver, run = store.document.settings.solver, store.result.run
    if isinstance(solver, LocallyWeighted):
        return [Weights(None, "Locally weighted", "the locally weighted model")]
    name = "regression optimum" if isinstance(solver, Perceptron | Pocket) else "optimum"
    best = Weights(None, f"The {name}", f"the {name}")
    if not run or store.result.document is not store.document:
        return [best]
    record = min(store.player.record, len(run) - 1)
    current = store.notation(f"θᵏ at step {run.steps[record]:,}")
    steps = [Weights(record, current, current)]
    if isinstance(solver, Pocket) and run.pocket is not None:
        kept = int(run.pocket[record])
        pocket = f"pocket, from step {run.steps[kept]:,}"
        steps.insert(0, Weights(kept, f"The {pocket}", f"the {pocket}"))
    return [*steps, best] if store.player.started else [best, *steps]


def copy_weights(store: Store) -> None:
    copy_export(store, "clipboard", weights_on_offer(store)[0])


def copy_export(store: Store, key: str, weights: Weights) -> None:
    content = _content(store, key, weights)
    output.copy_text(store, lambda: content().decode(), _phrase(key, weights))


def save_export(window: QWidget, store: Store, key: str, weights: Weights) -> None:
    content, form = _content(store, key, weights), FORMATS[key]
    part = key if key in (*WITHOUT_WEIGHTS, "predictions") else form.title.split()[0].lower()
    title = f"{store.document.data.title} {part}"
    if path := dialogs.file_to_write(window, store, form.title, title, form.suffix):
        write = output.write_csv if form.suffix == ".csv" else output.write_file
        write(store, path, content, _phrase(key, weights))


def _content(store: Store, key: str, weights: Weights) -> Callable[[], bytes]:
    """Of the document as it is now, even if its fit has yet to arrive."""
    document, result = store.document, store.result
    if key == "data":
        return lambda: whole_table(document)
    fit = result.fit if result.document is document else None
    render = FORMATS[key].render
    return lambda: render(ExportedFit(document, fit or fit_document(document), weights.record))


def _phrase(key: str, weights: Weights) -> str:
    if key == "predictions":
        return f"the predictions of {weights.phrase}"
    return WITHOUT_WEIGHTS.get(key, weights.phrase)
