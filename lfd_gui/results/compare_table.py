"""The scored models as the cells of a table, and the sentences under it."""

from lfd_gui.document.data import RowSet
from lfd_gui.document.document import Document
from lfd_gui.results.scored_models import ScoredModel, ScoredModels
from lfd_gui.results.wording import (
    E_IN,
    E_OUT,
    E_VAL,
    compared_title,
    counted,
    pin_letter,
    pin_title,
)

Cell = str | float | None

_MOST_LACKING = 4  # columns named


def cells(document: Document, scored: ScoredModels) -> tuple[list[str], list[list[Cell]]]:
    """The header and a row for each model. A set with no rows has no column."""
    folds = f"{scored.folds}-fold CV" if scored.folds else "LOO CV"
    errors = {"e_in": E_IN, "e_cv": folds}
    if scored.counts[RowSet.VALIDATION]:
        errors["e_val"] = E_VAL
    if scored.counts[RowSet.TEST]:
        errors["e_out"] = E_OUT
    task = document.settings.task
    judge = E_VAL if scored.by_validation_rows else "CV"
    has_aic = any(model.figures.aic is not None for model in scored.models)
    has_tests = any(model.nested for model in scored.models)
    header = [
        "model",
        "weights",
        *(f"{title} {task.error_unit}".strip() for title in errors.values()),
        *["AIC"] * has_aic,
        *["p, vs nested"] * has_tests,
        f"by {judge}",
    ]
    rows: list[list[Cell]] = []
    for place, model in enumerate(scored.models):
        values = [getattr(model.figures, name) for name in errors]
        shown = [None if value is None else task.shown(value) for value in values]
        shown += [model.figures.aic] * has_aic
        shown += [model.nested[1].p if model.nested else None] * has_tests
        verdict = "best" if place == scored.best else ""
        rows.append([_title(document, model), model.figures.weights, *shown, verdict])
    return header, rows


def notes(scored: ScoredModels) -> str:
    """Which rows the figures are on, and why any figure is missing."""
    sets = [RowSet.TRAIN, RowSet.VALIDATION, RowSet.TEST]
    words = {part: part.word for part in sets} | {RowSet.TRAIN: "training"}
    counts = [f"{scored.counts[p]:,} {words[p]}" for p in sets if scored.counts[p]]
    sentences = [
        f"{_letter(model)} against {_letter(scored.models[model.nested[0]])}: {model.nested[1]}."
        for model in scored.models
        if model.nested
    ]
    if counts:
        sentences.append(f"Every model is judged on the same rows: {', '.join(counts)}.")
    if scored.left_out:
        rows = counted(scored.left_out, "row")
        sentences.append(f"That leaves out {rows} that not all can use{_gaps(scored.lacking)}.")
    if len(scored.models) == 1:
        sentences.append("Change the model or its inputs to set another beside this one.")
    troubled: dict[str, list[str]] = {}
    for model in scored.models:
        if trouble := model.figures.trouble or model.figures.remark:
            troubled.setdefault(trouble, []).append(_letter(model))
    sentences += [f"{', '.join(names)}: {trouble}" for trouble, names in troubled.items()]
    if scored.why_no_test:
        sentences.append(scored.why_no_test)
    return " ".join(sentences)


def _letter(model: ScoredModel) -> str:
    return pin_letter(model.pin) if model.pin else "Now"


def _title(document: Document, model: ScoredModel) -> str:
    if model.pin:
        return pin_title(document, model.pin)
    return f"Now: {compared_title(document, model.inputs, model.settings)}"


def _gaps(columns: tuple[str, ...]) -> str:
    named = [f"“{name}”" for name in columns[:_MOST_LACKING]]
    if len(columns) > _MOST_LACKING:
        named.append("…")
    return f" (gaps in {', '.join(named)})" if named else ""
