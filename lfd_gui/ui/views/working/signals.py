"""For many classes: one point's signals, and the softmax that makes probabilities of them."""

from dataclasses import replace

import numpy as np

from lfd_gui.document.labels import class_names
from lfd_gui.document.points import points_at, split
from lfd_gui.model.data.tasks import MANY_CLASSES, winners
from lfd_gui.model.errors import InputError
from lfd_gui.model.support.arrays import Array
from lfd_gui.results.result import ShownWeights
from lfd_gui.results.wording import input_titles
from lfd_gui.ui.views.working.page import Snapshot
from lfd_gui.ui.views.working.sheet import Matrix, Sheet, Span

_SIGNAL = r"z_k = \theta_k^{\mathsf{T}} \varphi(x)"


def signals(snapshot: Snapshot) -> Sheet:
    document = snapshot.result.document
    settings = document.settings
    h = ShownWeights.of(snapshot.result, snapshot.shown_record).meant
    if snapshot.result.fit and snapshot.result.fit.expansion:
        raise InputError("With a kernel, each signal is a sum over the support vectors, with no θ.")
    if not h or settings.task.kind != MANY_CLASSES:
        raise InputError("With three or more classes, each has a signal of its own.")
    data = document.data
    in_use = split(data).rows
    chosen = np.intersect1d(snapshot.selection, in_use)
    rows = document.dragged.rows if document.dragged else (chosen if len(chosen) else in_use)[:1]
    point = points_at(data, rows, document.dragged)[:1]
    names = class_names(data)
    z = h.signal(point.x)
    called = int(winners(z)[0])
    classes = Span(len(names), [called])
    labels = h.features.labels(input_titles(data))
    terms = Span(len(labels), name=labels.__getitem__)

    def by_class(name: str, title: str, values: Array, note: str) -> Matrix:
        return replace(Matrix.of(name, title, values.T, "text", note), rows=classes)

    weights = Matrix.of("θᵀ", r"\theta^{\mathsf{T}}", h.theta.T, "optimum")
    parts: list[Matrix | str] = [
        replace(weights, rows=replace(classes, name=names.__getitem__), columns=terms),
        "·",
        Matrix.of("φ(x)", r"\varphi(x)", h.features(point.x).T),
        "=",
        by_class("z", "z", z, "signal"),
    ]
    rule = _SIGNAL
    if settings.gives_probabilities:
        link = settings.loss.link
        share = r"\sigma(z_{})" if link else "e^{{z_{} - \\max z}}"
        shares = link.probability(z) if link else np.exp(z - z.max())
        parts += ["⇒", by_class("share", share.format("k"), shares, "share")]
        parts += ["⇒", Matrix.of("sum", r"\Sigma", float(shares.sum()))]
        parts += ["⇒", by_class("p", "p", settings.expected(z), "probability")]
        rule += rf", \quad p_k = {share.format('k')} / \Sigma_j \, {share.format('j')}"
    sentence = (
        f"This is the point in row {point.rows[0] + 1:,}. Its largest signal is highlighted, and "
        "decides its class. Select another point to see its numbers."
    )
    return Sheet(parts, rule, sentence)
