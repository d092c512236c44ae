"""The whole model as JSON or as numpy arrays, in the well-conditioned form that draws the curve."""

import io
from typing import Any

import msgspec
import numpy as np

from lfd_gui.files.export.exported_fit import ExportedFit, by_output
from lfd_gui.files.formats import version_1, version_2, version_3
from lfd_gui.files.formats.migrations import MODEL
from lfd_gui.files.formats.model_file import ClassList
from lfd_gui.files.formats.stored_columns import stored_formulas, stored_type
from lfd_gui.files.formats.stored_settings import stored
from lfd_gui.files.formats.versions import encode
from lfd_gui.model.errors import InputError
from lfd_gui.model.features.encoding import Levels
from lfd_gui.model.inference.intervals import why_no_intervals
from lfd_gui.model.inference.likelihood import (
    dispersion,
    freedom,
    inverse_factors,
    t_95,
)
from lfd_gui.model.numerics.stable_basis import NewtonProducts, Shifted, StableBasis, WithIndicators
from lfd_gui.model.numerics.stable_fit import stable_fit
from lfd_gui.model.numerics.stable_hypothesis import StableHypothesis, stable_form
from lfd_gui.model.support.arrays import Array


def as_json(exported: ExportedFit) -> bytes:
    contents = _contents(exported) | {"predictor": predictor_of(exported)}
    if intervals := _intervals(exported):
        contents["intervals"] = intervals
    return msgspec.json.format(encode(contents)) + b"\n"


def as_npz(exported: ExportedFit) -> bytes:
    """The same fields side by side, each as an array that loads without pickle."""
    contents = _contents(exported)
    classes = exported.classes
    predictor = msgspec.to_builtins(predictor_of(exported))
    contents |= predictor.pop("constants", {}) | predictor
    for name in (
        "settings",
        "basis",
        "kernel",
        "levels",
        "input_formats",
        "products",
        "computed",
        "raw_inputs",
    ):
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
    classes = exported.classes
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
        "classes": classes.values if isinstance(classes, ClassList) else classes,
        "rows": exported.fit.sample.rows,
        "settings": stored(settings),
        "notes": exported.notes,
    }
    if exported.warnings:
        contents["warnings"] = exported.warnings
    if levels:
        contents["levels"] = levels
    if products := products_of(exported):
        contents["products"] = products
    if formulas := data.table.formulas(data.inputs):
        contents["computed"] = stored_formulas(formulas)
        contents["raw_inputs"] = list(
            map(stored_type, data.table.types(data.table.raw(data.inputs)))
        )
    if exported.weightless:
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
    if sums := exported.expansion:
        return {
            "x": sums.vectors.T.tolist(),
            "coefficients": sums.coefficients.T.tolist(),
            "b": sums.b.tolist(),
            "shift": sums.shift.tolist(),
            "spread": sums.spread.tolist(),
        }
    if local := exported.local:
        x, y = local.sample.x.T.tolist(), local.sample.y.T.tolist()
        return {"tau": local.tau, "spread": local.spread.tolist(), "x": x, "y": y}
    h = exported.hypothesis
    if not np.isfinite([stable_form(h)[1], h.theta]).all():
        raise InputError(f"The weights at {exported.which} are too large to write down.")
    stable = numeric_basis(exported)
    arrays = {"working_weights": np.array(_combination(*stable_form(h)).working_weights)}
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
    return {} if exported.weightless else _combination(*stable_form(exported.hypothesis)).levels


def products_of(exported: ExportedFit) -> tuple[version_3.Product, ...]:
    """What the terms that are crossed with categories add, on the rows that have their levels."""
    return () if exported.weightless else _combination(*stable_form(exported.hypothesis)).products


def _combination(stable: StableBasis, w: Array) -> version_3.Combination:
    """Weights (p, k) of the whole ψ, as those of its numeric part for each set of levels."""
    w = np.pad(w, ((stable.size - len(w), 0), (0, 0)))  # for an unused ψ₀
    if not isinstance(stable, WithIndicators):
        return version_3.Combination(w.T.tolist(), {}, ())
    features = stable.features
    count = w.shape[1]
    shared = np.zeros((stable.numeric.size, count))
    shared[0] = w[0] - stable.offsets @ w[1:]
    categories = features.encoding.columns.categories
    adds = {each.name: {level: [0.0] * count for level in each.levels} for each in categories}
    crossed: dict[Levels, Array] = {(): shared}
    for (j, levels), weights in zip(features.products, w[1:], strict=True):
        if not j and len(levels) == 1:
            [(category, index)] = levels
            adds[category.name][category.levels[index]] = weights.tolist()
        else:
            crossed.setdefault(levels, np.zeros_like(shared))[j] = weights
    products = tuple(
        version_3.Product({each.name: each.levels[i] for each, i in levels}, own.T.tolist())
        for levels, own in crossed.items()
        if levels
    )
    return version_3.Combination(shared.T.tolist(), adds, products)


def _intervals(exported: ExportedFit) -> version_3.Intervals | None:
    if exported.weightless or why_no_intervals(exported.linear):
        return None
    h = exported.hypothesis
    fit = stable_fit(exported.linear)
    roots = inverse_factors(fit)[: 1 if fit.settings.loss.gaussian else None]
    if not isinstance(h, StableHypothesis):
        roots = fit.problem.design.T_inverse @ roots
    s = dispersion(exported.exact, exported.exact.solution)
    if not np.isfinite(roots).all():
        return None
    sums = tuple(_combination(stable_form(h)[0], root) for root in roots)
    return version_3.Intervals(t_95(freedom(fit)), s.tolist(), sums)


def predictor_of(exported: ExportedFit) -> version_2.Predictor | version_3.KernelForm:
    """A form of version 1 where there is one, and otherwise the form that holds any basis."""
    numbers = numbers_of(exported)
    if sums := exported.expansion:
        return version_3.KernelForm(msgspec.to_builtins(sums.kernel), **numbers)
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
