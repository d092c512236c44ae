"""The whole model as JSON or as numpy arrays, in the well-conditioned form that draws the curve."""

import io
from typing import Any

import msgspec
import numpy as np

from lfd_gui.files.export.exported_fit import ExportedFit, by_output
from lfd_gui.files.formats import version_1, version_2, version_3
from lfd_gui.files.formats.migrations import MODEL
from lfd_gui.files.formats.stored_settings import stored
from lfd_gui.files.formats.versions import encode
from lfd_gui.model.errors import InputError
from lfd_gui.model.features.hypothesis import Hypothesis
from lfd_gui.model.numerics.stable_basis import NewtonProducts, Shifted, WithIndicators
from lfd_gui.model.numerics.stable_hypothesis import stable_form
from lfd_gui.model.support.arrays import Array


def as_json(exported: ExportedFit) -> bytes:
    contents = _contents(exported) | {"predictor": predictor_of(exported)}
    return msgspec.json.format(encode(contents)) + b"\n"


def as_npz(exported: ExportedFit) -> bytes:
    """The same fields side by side, each as an array that loads without pickle."""
    contents = _contents(exported)
    classes = exported.classes
    predictor = msgspec.to_builtins(predictor_of(exported))
    contents |= predictor.pop("constants", {}) | predictor
    for name in ("settings", "basis", "levels", "input_formats"):
        if name in contents:
            contents[name] = encode(contents[name]).decode()
    contents["classes"] = classes and classes.names
    contents["notes"] = np.array(exported.notes, dtype=str)
    stream = io.BytesIO()
    arrays = {name: value for name, value in contents.items() if value is not None}
    np.savez(stream, allow_pickle=False, **arrays)
    return stream.getvalue()


def _contents(exported: ExportedFit) -> dict[str, Any]:
    data = exported.document.data
    settings = exported.document.settings
    levels = levels_of(exported)
    contents: dict[str, Any] = {
        "format": MODEL.format,
        "version": MODEL.version,
        "title": data.title,
        "credit": data.credit,
        "which": exported.which,
        "step": exported.step,
        "inputs": data.inputs,
        "input_kinds": [data.table[name].kind for name in data.inputs],
        "input_formats": [
            msgspec.convert(data.table[name].format, version_3.Format, from_attributes=True)
            for name in data.inputs
        ],
        "outputs": data.outputs,
        "classes": exported.classes,
        "rows": exported.fit.sample.rows,
        "settings": stored(settings),
        "notes": exported.notes,
    }
    if exported.warnings:
        contents["warnings"] = exported.warnings
    if levels:
        contents["levels"] = levels
    if exported.local:
        return contents | {"terms": None, "weights": None}
    h = exported.hypothesis
    scaling = exported.linear.scaling
    return contents | {
        "terms": exported.terms,
        "weights": by_output(h.theta),
        "scaled_weights": by_output(h.scaled),
        "term_shifts": scaling.shift,
        "term_spreads": scaling.spread,
    }


def numbers_of(exported: ExportedFit) -> dict[str, Any]:
    """The numbers that the signal is computed from, as lists, under their names in a file."""
    if local := exported.local:
        x, y = local.sample.x.T.tolist(), local.sample.y.T.tolist()
        return {"tau": local.tau, "spread": local.spread.tolist(), "x": x, "y": y}
    h = exported.hypothesis
    if not np.isfinite([stable_form(h)[1], h.theta]).all():
        raise InputError(f"The weights at {exported.which} are too large to write down.")
    stable = numeric_basis(exported)
    arrays = {"working_weights": _working_weights(h)[: stable.size].T}
    if isinstance(stable, NewtonProducts):
        arrays |= {"nodes": stable.nodes, "scales": stable.scales}
    else:
        arrays |= {**stable.features.constants, "offsets": stable.offsets}
    return {name: values.tolist() for name, values in arrays.items()}


def numeric_basis(exported: ExportedFit) -> NewtonProducts | Shifted:
    """The part of ψ that the numeric inputs make."""
    stable = stable_form(exported.hypothesis)[0]
    return stable.numeric if isinstance(stable, WithIndicators) else stable


def levels_of(exported: ExportedFit) -> version_2.Levels:
    """What each level of each category adds to the signal of the numeric inputs."""
    if exported.local or not isinstance(
        stable := stable_form(exported.hypothesis)[0], WithIndicators
    ):
        return {}
    weights = _working_weights(exported.hypothesis)[stable.numeric.size :]
    encoding = stable.features.encoding
    levels = {}
    for category in encoding.columns.categories:
        own = [place for place, (each, _) in enumerate(encoding.levels) if each is category]
        terms = np.eye(len(category.levels))[:, [encoding.levels[place][1] for place in own]]
        effects = (terms - stable.offsets[own]) @ weights[own]
        levels[category.name] = dict(zip(category.levels, effects.tolist(), strict=True))
    return levels


def _working_weights(h: Hypothesis) -> Array:
    """A row for each ψ, even for an unused ψ₀. Those of categories come last."""
    stable, w = stable_form(h)
    w = np.pad(w, ((stable.size - len(w), 0), (0, 0)))
    return w[np.argsort(stable.order)] if isinstance(stable, WithIndicators) else w


def predictor_of(exported: ExportedFit) -> version_2.Predictor:
    """A form of version 1 where there is one, and otherwise the form that holds any basis."""
    numbers = numbers_of(exported)
    if exported.local:
        return version_1.LocalForm(**numbers)
    stable = numeric_basis(exported)
    if isinstance(stable, NewtonProducts):
        return version_1.PolynomialForm(**numbers)
    basis = msgspec.to_builtins(stable.features.basis.numbered())
    match basis["kind"]:
        case "sigmoid":
            return version_1.SigmoidForm(**numbers)
        case "gaussian":
            return version_1.GaussianForm(**numbers)
        case "terms":
            return version_1.TermsForm(text=basis["text"], **numbers)
    weights = numbers.pop("working_weights")
    offsets = numbers.pop("offsets")
    return version_2.BasisForm(weights, basis, numbers, offsets)
