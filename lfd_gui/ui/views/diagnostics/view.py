"""The tab itself: the weights above three plots of the rows, or beside the ROC curve."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from lfd_gui.document.data import RowSet
from lfd_gui.model.data.tasks import CURVE, MANY_CLASSES, TWO_CLASSES
from lfd_gui.model.errors import InputError
from lfd_gui.model.support.arrays import Array
from lfd_gui.results import diagnosis
from lfd_gui.results.diagnosis import TestedWeights
from lfd_gui.results.judging import Judgement, judged
from lfd_gui.results.result import Result, ShownWeights
from lfd_gui.ui.state.background import EVERY_FRAME, Background, Request
from lfd_gui.ui.state.store import Store, Topic
from lfd_gui.ui.state.view import DataView
from lfd_gui.ui.views.diagnostics.confusion import ConfusionPane
from lfd_gui.ui.views.diagnostics.residual_plots import ResidualPlots, RowPicture, row_pictures
from lfd_gui.ui.views.diagnostics.roc import RocPane
from lfd_gui.ui.views.diagnostics.weights_table import WeightsTable
from lfd_gui.ui.widgets.controls import Segments
from lfd_gui.ui.widgets.guard import guarded
from lfd_gui.ui.widgets.layouts import ACROSS, DOWN, boxed, column, ems, plot_room, reveal, row

_MARGIN = 4
_STRIP_EMS = 10
_PAGES = {
    "plots": ("Plots", "The residuals, their Q–Q plot and the leverage"),
    "tests": ("Tests", "Each weight with its standard error, its p and its interval"),
}


class Answer(NamedTuple):
    result: Result
    output: int
    weights: TestedWeights
    rows: list[RowPicture] | dict[RowSet, Judgement]
    h: Callable[[Array], Array] | None = None  # that was judged


@guarded
class DiagnosticsView(DataView):
    follows = Topic.DOCUMENT | Topic.RESULT | Topic.STEP | Topic.VIEW | Topic.SELECTION
    skips_frames = True

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self._weights = WeightsTable(store)
        self._plots = ResidualPlots(store)
        self._roc = RocPane(store)
        self._confusion = ConfusionPane(store)
        self._page = Segments("diagnostics-page", _PAGES, DOWN)
        self._page.chosen.connect(lambda page: store.show(diagnostics_page=page))
        self._pages = boxed(column(self._page, None))
        self._pages.hide()
        panes = self._weights, self._plots, self._roc, self._confusion
        self._parts = row(*panes, shares=(4, 8, 5, 5))
        self.setLayout(row(self._pages, self._parts, margin=_MARGIN, shares=(0, 1)))
        self._background = Background(
            self, store, "Diagnosing the fit", self._request, self._show, self._explain, EVERY_FRAME
        )

    @property
    def wanted_height(self) -> int:
        """Many weights take turns with the plots, rather than squeeze the canvas."""
        return self._height_for_both if self._weights.strip_height <= ems(self, _STRIP_EMS) else 0

    @property
    def _height_for_both(self) -> int:
        if self.store.document.settings.task != CURVE:
            return 0
        return self._weights.strip_height + plot_room(self).height() + 2 * _MARGIN

    def minimumSizeHint(self) -> QSize:
        """However low it is made, it can show one page at a time."""
        return QSize(super().minimumSizeHint().width(), ems(self, 6))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def refresh(self, topic: Topic) -> None:
        self._arrange()
        self._roc.follow_choices()
        if topic & Topic.STYLE:
            self._background.drop()
        self._background.ask()
        self._plots.ring_selection()

    def _arrange(self) -> None:
        """The weights and the plots of a curve take turns where there is no room for both."""
        kind = self.store.document.settings.task.kind
        paged = self.height() < self._height_for_both
        page = self.store.view_state.diagnostics_page
        self._page.show_value(page)
        covered = self._weights if page == "plots" else self._plots
        shown: dict[QWidget, bool] = {
            self._weights: True,
            self._plots: kind == CURVE,
            self._roc: kind == TWO_CLASSES,
            self._confusion: kind == MANY_CLASSES,
            self._pages: paged,
        }
        reveal(shown | ({covered: False} if paged else {}))
        self._parts.setDirection(DOWN if kind == CURVE else ACROSS)
        self._weights.stand(as_strip=kind == CURVE and not paged)

    def _request(self) -> Request[Answer]:
        result = self.store.result
        if not (fit := result.fit):
            raise InputError("No fit yet.")
        output = self.store.view_state.output % fit.sample.outputs
        classes = fit.settings.task != CURVE
        record = self.store.player.shown_record if classes else None
        against = self._roc.judge_by

        def work() -> Answer:
            weights = diagnosis.tested_weights(fit, exact=result.full)
            if not classes:
                rows = diagnosis.row_figures(result, output)
                rank = result.linear.rank if result.linear else 0
                return Answer(result, output, weights, row_pictures(rows, rank))
            h = ShownWeights.of(result, record).meant or fit.h
            return Answer(result, output, weights, judged(result.document, h, against), h)

        return Request((result, output, record, against), work)

    def _show(self, answer: Answer) -> None:
        before = self._weights.strip_height
        self._weights.show_weights(answer.result, answer.weights, answer.output)
        if self._weights.strip_height != before:
            self._arrange()
            self.updateGeometry()
        if isinstance(answer.rows, list):
            self._plots.show_rows(answer.result.document.data, answer.rows)
        elif answer.h and answer.result.document.settings.task.kind == MANY_CLASSES:
            self._confusion.show_tables(answer.rows, answer.result.document, answer.h)
        else:
            self._roc.show_ranking(answer.rows)

    def _explain(self, sentence: str) -> None:
        self._weights.explain("")
        self._plots.explain(sentence)
        self._roc.explain(sentence)
        self._confusion.explain(sentence)
