"""The losses against the margin, with the points on the one that the model goes by."""

from typing import NamedTuple

import numpy as np

from lfd_gui.document.data import RowSet
from lfd_gui.document.points import current
from lfd_gui.model.data.tasks import TWO_CLASSES
from lfd_gui.model.errors import InputError
from lfd_gui.model.explain.margins import margin_losses
from lfd_gui.model.methods.linear_fit import MarginLoss
from lfd_gui.model.support.arrays import Array
from lfd_gui.model.support.number_text import number
from lfd_gui.results.result import ShownWeights
from lfd_gui.results.wording import counted
from lfd_gui.ui.plot import Axis, Dots, Line, Mark, Plot
from lfd_gui.ui.plot.scatter import dot_size, styled_points
from lfd_gui.ui.state.store import Store, Topic
from lfd_gui.ui.style.theme import Role
from lfd_gui.ui.views.working.cards import Card, Cards
from lfd_gui.ui.views.working.page import Page, Snapshot
from lfd_gui.ui.widgets.layouts import row

_COLOURS: dict[str, Role] = {
    "0/1": "text",
    "squared": "other",
    "perceptron": "rival",
    "logistic": "optimum",
}
_LEFT, _RIGHT, _TOP = -2.0, 4.0, 2.4  # a point beyond these is drawn at the edge
_MOST_DRAWN = 1_000


class Margins(NamedTuple):
    card: Card
    marks: list[Mark]


class MarginsPage(Page[Margins]):
    follows = Topic.RESULT | Topic.STEP

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        tip = "What each loss charges for a point. The legend has its mean over the points."
        self._plot = Plot(store, "working-margins-plot", tip)
        self._cards = Cards(store, "working-margins", "What the model’s own loss makes of them")
        self._framed = False
        self.setLayout(row(self._plot, self._cards, shares=(2, 1)))

    def work_out(self, snapshot: Snapshot) -> Margins:
        document = snapshot.result.document
        h = ShownWeights.of(snapshot.result, snapshot.shown_record).meant
        fit = snapshot.result.fit
        if not fit or document.settings.task != TWO_CLASSES:
            raise InputError("A margin is a label ±1 times a signal, so it needs two classes.")
        points = current(document, RowSet.TRAIN)
        linear = snapshot.result.linear
        in_use = linear.margin_loss if linear else MarginLoss.of(fit.settings.loss)
        losses = margin_losses(in_use)
        margins = (points.y * (h.signal if h else fit.h)(points.x))[:, 0]
        marks = [_curve(loss, margins, name == in_use.name) for name, loss in losses.items()]
        drawn = slice(None, None, 1 + len(margins) // _MOST_DRAWN)
        x = margins[drawn].clip(_LEFT, _RIGHT)
        y = np.minimum(in_use.value(x), _TOP)
        beyond = (x != margins[drawn]) | (y == _TOP)
        labels = points.y[drawn]
        size = dot_size(len(x)) - 1
        dots = styled_points(
            document.data, x[~beyond], y[~beyond], labels[~beyond], RowSet.TRAIN, size
        )
        marks += [Dots(d.x, d.y, d.colour, d.size, d.shape, alpha=d.alpha) for d in dots]
        if beyond.any():
            marks.append(Dots(x[beyond], y[beyond], "muted", 10, hollow=True, label="further out"))
        return Margins(_card(in_use, losses["squared"], margins), marks)

    def present(self, answer: Margins) -> None:
        self._cards.show_cards([answer.card])
        margin = Axis(self.store.notation("margin y·θᵀφ(x)"))
        self._plot.name_parts("Loss of one point", margin, Axis())
        self._plot.draw(answer.marks)
        if not self._framed:
            self._framed = True
            self._frame()
            self._plot.reframed.connect(self._frame)

    def _frame(self) -> None:
        self._plot.show_range((_LEFT - 0.1, _RIGHT + 0.1), (-0.2, _TOP + 0.15))


def _curve(loss: MarginLoss, margins: Array, in_use: bool) -> Mark:
    # Two places at 0 make the step of the 0/1 loss upright.
    x = np.concatenate([np.linspace(-12, 0, 121), np.linspace(1e-9, 12, 121)])
    label = f"{loss.name} {number(float(loss.value(margins).mean()))}"
    colour = _COLOURS.get(loss.name, "step")
    return Line(x, loss.value(x), colour, 2.5 if in_use else 1.3, label=label)


def _card(in_use: MarginLoss, squared: MarginLoss, margins: Array) -> Card:
    wrong = f"{np.count_nonzero(~(margins > 0)):,} of {len(margins):,}"
    sentence = in_use.remark.format(
        past=counted(int(np.sum(margins > 1)), "point"),
        squared=number(float(squared.value(margins).max())),
    )
    return Card("On the wrong side of 0", wrong, sentence, _COLOURS.get(in_use.name, "step"))
