"""Saving or copying what the window shows: weights, tables of the fit and pictures."""

from collections.abc import Callable, Collection
from pathlib import Path
from typing import NamedTuple, cast

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from lfd_gui.files.export import FORMATS, ExportedFit
from lfd_gui.files.export.tables import surface_path, whole_table
from lfd_gui.model.support.symbols import capitalised
from lfd_gui.results.judging import label_columns
from lfd_gui.results.result import ShownWeights, fit_document, full_result, quick_result
from lfd_gui.ui.files import dialogs, output
from lfd_gui.ui.plot.pictures import WRITERS, Picture, as_bytes, as_image
from lfd_gui.ui.plot.restyled import Restyled
from lfd_gui.ui.state.store import Store

WITHOUT_WEIGHTS = {"data": "the data", "path": "the path of the run"}


class Offered(NamedTuple):
    """Weights that can be exported. `title` is for a list, and `phrase` for a sentence."""

    record: int | None
    title: str
    phrase: str


def weights_on_offer(store: Store) -> list[Offered]:
    """The first is the one whose equation the window shows."""
    result = store.whole_result
    name = result.fit.solution_name if result.fit else "optimum"
    if result.fit and not result.linear:
        return [Offered(None, capitalised(name), "the model")]
    best = Offered(None, f"The {name}", f"the {name}")
    if not result.run or result.run.cut_short or result.document is not store.document:
        return [best]
    steps = []
    for kind, record, _ in ShownWeights.of(result, store.player.record).each:
        if record is not None:
            step = f"step {result.run.steps[record]:,}"
            if kind == "pocket":
                steps.append(
                    Offered(record, f"The pocket, from {step}", f"the pocket, from {step}")
                )
            else:
                steps.append(Offered(record, *[store.notation(f"θᵏ at {step}")] * 2))
    return [*steps, best] if store.player.started else [best, *steps]


def copy_weights(store: Store) -> None:
    copy_export(store, "clipboard", weights_on_offer(store)[0])


def copy_export(store: Store, key: str, weights: Offered) -> None:
    content = _content(store, key, weights)
    output.copy_text(store, lambda: content().decode(), _phrase(key, weights))


def save_export(window: QWidget, store: Store, key: str, weights: Offered) -> None:
    content = _content(store, key, weights)
    form = FORMATS[key]
    part = key if key in (*WITHOUT_WEIGHTS, "predictions") else form.title.split()[0].lower()
    title = f"{store.document.title} {part}"
    if path := dialogs.file_to_write(window, store, form.title, title, form.suffix):
        write = output.write_csv if form.suffix == ".csv" else output.write_file
        write(store, path, content, _phrase(key, weights))


def _content(store: Store, key: str, weights: Offered) -> Callable[[], bytes]:
    """What makes the file from the present document, even if its fit has yet to arrive."""
    document = store.document
    result = store.whole_result
    if key == "data":
        return lambda: whole_table(document)
    if document.surface:
        return lambda: surface_path(full_result(quick_result(document)))
    fit = result.fit if result.document is document else None
    render = FORMATS[key].render
    judge_by = store.view_state.judge_by
    if not (document.data.labels and judge_by in label_columns(document.data)):
        judge_by = None
    return lambda: render(
        ExportedFit(document, fit or fit_document(document), weights.record, judge_by)
    )


def _phrase(key: str, weights: Offered) -> str:
    if key == "html":
        return f"the report on {weights.phrase}"
    if key == "predictions":
        return f"the predictions of {weights.phrase}"
    return WITHOUT_WEIGHTS.get(key, weights.phrase)


def copy_picture(picture: Picture) -> None:
    QGuiApplication.clipboard().setImage(as_image(picture))
    output.mention(picture.store, "Copied the picture.")


def save_picture(picture: Picture, kind: str) -> None:
    """As `kind`, unless the user types the suffix of another."""
    widget = cast(QWidget, picture.original if isinstance(picture, Restyled) else picture)
    store = picture.store
    if store.player.playing:
        store.player.play(False)  # or the run would play on behind the dialog
    kinds = {f".{each}": each for each in WRITERS}
    if path := choose_file(widget, store, f"{kind.upper()} picture", f".{kind}", kinds):
        content = as_bytes(picture, kinds[path.suffix.lower()])
        output.write_file(store, path, lambda: content, "the picture")


def choose_file(
    widget: QWidget, store: Store, kind: str, suffix: str, others: Collection[str] = ()
) -> Path | None:
    title = f"{store.document.title} {widget.objectName()}"
    return dialogs.file_to_write(widget.window(), store, kind, title, suffix, others)
