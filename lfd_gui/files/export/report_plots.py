"""The plots of a report: the fit, and then its residuals or its ROC curves."""

from itertools import cycle

import numpy as np

from lfd_gui.document.data import RowSet
from lfd_gui.document.labels import class_names
from lfd_gui.document.points import Points, split
from lfd_gui.files.export.chart import Scale, Series, chart
from lfd_gui.files.export.exported_fit import ExportedFit
from lfd_gui.model.data.columns import Category
from lfd_gui.model.data.tasks import class_places
from lfd_gui.model.errors import InputError
from lfd_gui.model.explain.contours import class_boundaries
from lfd_gui.model.inference.influence import (
    influence,
    normal_quantiles,
    residual_at_distance,
    residuals,
)
from lfd_gui.model.support.arrays import Array
from lfd_gui.results.judging import SETS, Judgement
from lfd_gui.results.prediction import optimum_intervals

# The window's own colours, for the same things.
_DATA, _FIT, _MUTED = "#3d4854", "#0072b2", "#66717e"
_SET_COLOURS = {RowSet.TRAIN: _FIT, RowSet.VALIDATION: "#0c9aa8", RowSet.TEST: "#c98a00"}
_LEVEL_COLOURS = ("#00906a", "#b04a90", "#6b55c4", _MUTED, "#c98a00", "#0c9aa8", "#7a6a3a", _FIT)
_MOST_DOTS = 3_000
_CURVE_POINTS = 200
_PLANE_SIDE = 60
_LARGE, _SMALL = (780, 400), (256, 236)  # width and height


def fit_plots(exported: ExportedFit, output: int) -> list[str]:
    data = exported.document.data
    numeric = [data.inputs.index(name) for name in data.numeric_inputs]
    if data.labels and len(numeric) > 1:
        return [_boundary(exported, *numeric[:2])]
    if data.labels and data.labels.more:
        return [_class_curves(exported, numeric[0])] if numeric else []
    plots = [_curves(exported, numeric[0], output)] if numeric else []
    return plots + (
        [_against_predictions(exported, output)] if len(numeric) != 1 and not data.labels else []
    )


def residual_plots(exported: ExportedFit, output: int) -> list[str]:
    fit = exported.fit
    h = exported.h(fit.sample.x)
    fitted = fit.settings.expected(h)[:, output]
    misses = residuals(fit.settings, h, fit.sample.y)[:, output]
    found = (
        None if exported.weightless or exported.record is not None else influence(exported.optimum)
    )
    sizes = found.standardised[:, output] if found else misses
    size_title = "standardised residual" if found else "residual"
    # The rows that stand out are the point of these plots, so thinning spares them.
    shown = np.arange(0, len(misses), 1 + len(misses) // _MOST_DOTS)
    for each in (np.abs(misses), *([found.leverage[:, output]] if found else [])):
        shown = np.union1d(shown, np.argsort(each)[-100:])

    def plot(caption: str, titles: tuple[str, str], x: Array, y: Array, *guides: Series) -> str:
        dots = Series("dots", x[shown], y[shown], _DATA)
        return chart(
            caption, Scale.over(titles[0], x), Scale.over(titles[1], y), [*guides, dots], *_SMALL
        )

    ends = np.array([-9.0, 9.0])
    zero = Series("line", np.array([fitted.min(), fitted.max()]), [0, 0], _FIT)
    normal = Series("line", ends, ends * (1 if found else np.std(misses)), _FIT)
    plots = [
        plot("Residuals against fitted values.", ("fitted", "residual"), fitted, misses, zero),
        plot(
            "Normal Q–Q plot.",
            ("normal quantile", size_title),
            normal_quantiles(sizes),
            sizes,
            normal,
        ),
    ]
    if found:
        leverage = found.leverage[:, output]
        x = np.geomspace(leverage.max() / 100, 1, 100)
        y = residual_at_distance(0.5, x, exported.linear.rank)
        cook = Series("dashes", np.r_[x, x[::-1]], np.r_[y, -y[::-1]], _MUTED, "Cook’s D = 0.5")
        plots.append(
            plot("Leverage.", ("leverage", size_title), leverage, np.nan_to_num(sizes), cook)
        )
    return plots


def roc_plot(found: dict[RowSet, Judgement], caption: str) -> str:
    series = [Series("dashes", [0, 1], [0, 1], _MUTED)]
    for part, each in found.items():
        if each.curve:
            stride = 1 + len(each.curve[0]) // _MOST_DOTS
            x, y = (np.append(rate[::stride], 1) for rate in each.curve)
            series.append(Series("line", x, y, _SET_COLOURS[part], SETS[part]))
    axes = Scale.over("false positive rate", [0, 1]), Scale.over("recall", [0, 1])
    return chart(caption, *axes, series, 380, 340)


def _curves(exported: ExportedFit, place: int, output: int) -> str:
    """h along one input, with its band, for each level of the category that has the colours."""
    data = exported.document.data
    settings = exported.fit.settings
    as_probability = settings.threshold_signal is not None
    category = _coloured(exported)
    dots = []
    for part, points in _points(exported):
        y = points.y[:, output]
        dots += _dots(
            part, points, points.x[:, place], (y + 1) / 2 if as_probability else y, category
        )
    title = data.outputs[output]
    if data.labels:
        title = f"P({title} is {class_names(data)[0]})" if as_probability else f"{title}, as ±1"
    across = _scale(exported, place, np.concatenate([each.x for each in dots]))
    xs = np.linspace(across.low, across.high, _CURVE_POINTS)
    bands, lines = [], []
    for level, colour, queries in _queries(exported, category, {place: xs}):
        lines.append(
            Series("line", xs, settings.expected(exported.h(queries))[:, output], colour, level)
        )
        if edges := _band(exported, queries):
            low, high = (edge[:, output] for edge in edges)
            known = np.isfinite(low + high)
            x = xs[known]
            bands.append(
                Series("area", np.r_[x, x[::-1]], np.r_[low[known], high[known][::-1]], colour)
            )
    up = Scale.over(title, np.concatenate([each.y for each in dots]))
    knots = [] if exported.weightless else exported.linear.features.knots(place)
    rules = [Series("dashes", [knot, knot], [up.low, up.high], _MUTED, "knots") for knot in knots]
    caption = "The fit" + (", with the 95% band for the mean" if bands else "")
    caption += _standing(exported, category, [place])
    return chart(caption, across, up, [*rules, *bands, *dots, *lines], *_LARGE)


def _class_curves(exported: ExportedFit, place: int) -> str:
    """The probability or the signal of each of many classes, along one input."""
    settings = exported.fit.settings
    across = _scale(exported, place, exported.fit.sample.x[:, place])
    xs = np.linspace(across.low, across.high, _CURVE_POINTS)
    [(_, _, queries)] = _queries(exported, None, {place: xs})
    heights = settings.expected(exported.h(queries))
    each = zip(exported.signal_names, heights.T, cycle(_LEVEL_COLOURS))
    lines = [Series("line", xs, height, colour, name) for name, height, colour in each]
    up = Scale.over("probability" if settings.gives_probabilities else "signal", heights.ravel())
    return chart("Each class" + _standing(exported, None, [place]), across, up, lines, *_LARGE)


def _boundary(exported: ExportedFit, first: int, second: int) -> str:
    category = _coloured(exported)
    series = []
    names = class_names(exported.document.data)
    for part, points in _points(exported):
        for place, (name, colour) in enumerate(zip(names, cycle(_LEVEL_COLOURS))):
            x = points.x[class_places(points.y) == place]
            is_training = part is RowSet.TRAIN
            label = name if is_training else f"{name}, held out"
            series.append(
                Series("dots" if is_training else "rings", x[:, first], x[:, second], colour, label)
            )
    across = _scale(exported, first, np.concatenate([each.x for each in series]))
    up = _scale(exported, second, np.concatenate([each.y for each in series]))
    xs, ys = (np.linspace(scale.low, scale.high, _PLANE_SIDE) for scale in (across, up))
    grid = {first: np.tile(xs, len(ys)), second: ys.repeat(len(xs))}
    colours = cycle(_LEVEL_COLOURS[::-1])  # the first are those of the classes
    for (level, _, queries), colour in zip(
        _queries(exported, category, grid), colours, strict=False
    ):
        ends = class_boundaries(exported.h(queries), xs, ys)
        series.append(Series("segments", *ends, colour, level))
    caption = "The boundary" + _standing(exported, category, [first, second])
    return chart(caption, across, up, series, *_LARGE)


def _against_predictions(exported: ExportedFit, output: int) -> str:
    name = exported.document.data.outputs[output]
    category = _coloured(exported)
    dots = []
    for part, points in _points(exported):
        dots += _dots(part, points, exported.h(points.x)[:, output], points.y[:, output], category)
    across = Scale.over(f"predicted {name}", np.concatenate([each.x for each in dots]))
    up = Scale.over(name, np.concatenate([each.y for each in dots]))
    perfect = Series("line", across[1:3], across[1:3], _FIT, "a perfect fit")
    return chart("Actual against predicted values.", across, up, [*dots, perfect], *_LARGE)


def _points(exported: ExportedFit) -> list[tuple[RowSet, Points]]:
    parts = split(exported.document.data)
    return [(part, parts[part].thinned(_MOST_DOTS)) for part in SETS if len(parts[part])]


def _dots(
    part: RowSet, points: Points, x: Array, y: Array, category: Category | None
) -> list[Series]:
    if part is not RowSet.TRAIN:
        return [Series("rings", x, y, _SET_COLOURS[part], SETS[part])]
    if not category:
        return [Series("dots", x, y, _DATA)]
    levels = zip(category.levels, category.codes, _LEVEL_COLOURS, strict=False)
    codes = points.x[:, category.place]
    return [
        Series("dots", x[codes == code], y[codes == code], colour, level)
        for level, code, colour in levels
    ]


def _coloured(exported: ExportedFit) -> Category | None:
    """The category that the model is fitted by, or else the first, if it has few enough levels."""
    categories = exported.fit.sample.columns.categories
    few = [each for each in categories if len(each.levels) <= len(_LEVEL_COLOURS)]
    return min(few, key=lambda each: each.name != exported.fit.settings.by, default=None)


def _queries(
    exported: ExportedFit, category: Category | None, moving: dict[int, Array]
) -> list[tuple[str, str, Array]]:
    """For each line, its name, colour and inputs. The others stand at their means or baselines."""
    sample = exported.fit.sample
    queries = np.tile(sample.summary.mean, (len(next(iter(moving.values()))), 1))
    for each in sample.columns.categories:
        queries[:, each.place] = each.codes[0]
    for place, values in moving.items():
        queries[:, place] = values
    if not category:
        return [("fit", _FIT, queries)]
    levels = zip(category.levels, category.codes, _LEVEL_COLOURS, strict=False)
    return [(level, colour, category.at(code, queries)) for level, code, colour in levels]


def _standing(exported: ExportedFit, category: Category | None, on_axes: list[int]) -> str:
    """The end of a caption: where the inputs stand that the plot does not show."""
    sample = exported.fit.sample
    others = [each for each in sample.columns.categories if each is not category]
    phrases = [f"{each.name} = {each.levels[0]}" for each in others]
    if sample.inputs > len(sample.columns.categories) + len(on_axes):
        phrases.append("the means of the other inputs")
    thinned = (
        f" At most {_MOST_DOTS:,} points of a set are drawn." if sample.rows > _MOST_DOTS else ""
    )
    return (f", at {' and '.join(phrases)}." if phrases else ".") + thinned


def _scale(exported: ExportedFit, place: int, values: Array) -> Scale:
    data = exported.document.data
    return Scale.over(data.inputs[place], values, data.table[data.inputs[place]].kind)


def _band(exported: ExportedFit, queries: Array) -> tuple[Array, Array] | None:
    try:
        return optimum_intervals(exported.fit, queries).mean if exported.record is None else None
    except InputError:
        return None
