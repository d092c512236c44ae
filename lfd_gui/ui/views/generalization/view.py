"""Choosing a study, and running it only when somebody can see it and nothing is being dragged."""

from collections.abc import Hashable
from typing import Any

from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QApplication, QFrame, QLabel, QScrollArea

from lfd_gui.model.errors import InputError
from lfd_gui.model.settings import Descent, Direct, changed
from lfd_gui.ui.controls import Chooser, button, checkbox
from lfd_gui.ui.guard import guarded
from lfd_gui.ui.layouts import boxed, column, ems, row
from lfd_gui.ui.store import Store, Topic
from lfd_gui.ui.view import View
from lfd_gui.ui.views.generalization.bias_variance import BiasVariance
from lfd_gui.ui.views.generalization.experiments import Experiments
from lfd_gui.ui.views.generalization.learning_curve import LearningCurveStudy
from lfd_gui.ui.views.generalization.ridge_path import RidgePath
from lfd_gui.ui.views.generalization.study import Study
from lfd_gui.ui.views.generalization.validation_curve import ValidationCurve

_REST_MS, _STALE_MS = 150, 500
_COMPUTING = "Computing…"


@guarded
class GeneralizationView(View):
    follows = Topic.WORK | Topic.DOCUMENT | Topic.LOOK

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.studies: dict[str, Study[Any]] = {
            "validation": ValidationCurve(store),
            "ridge-path": RidgePath(store),
            "learning": LearningCurveStudy(store),
            "bias-variance": BiasVariance(store),
            "experiment": Experiments(store),
        }
        self._lane = store.lane("The study")  # the status line shows its progress, and cancels it
        self._settled: dict[Study[Any], Hashable] = {}  # the question each study last dealt with
        self._asked: tuple[Study[Any], Hashable] | None = None
        self._at_rest = QTimer(self, singleShot=True, interval=_REST_MS)
        self._at_rest.timeout.connect(self._ask_unless_dragging)
        # A quick study replaces the old figures in place; a slow one must not leave them up.
        self._stale = QTimer(self, singleShot=True, interval=_STALE_MS)
        self._stale.timeout.connect(lambda: self.study.explain(_COMPUTING))

        titles = {name: study.title for name, study in self.studies.items()}
        self._chooser = Chooser("study", "What to measure about the present model", titles)
        self._direct = checkbox(
            "Use the optimum",
            "study-direct",
            "Solve each fit directly. Untick to judge the weights where descent stops.",
            lambda _: self._ask(),
        )
        self._direct.setChecked(True)
        self._run = button(
            "Run again", "study-run", "Start the cancelled study again", self._run_again
        )
        self._run.hide()
        self._chooser.chosen.connect(self._choose)
        for study in self.studies.values():
            study.changed.connect(self._ask)
        self._lay_out()
        self._fit_to_type()
        self._choose()

    @property
    def study(self) -> Study[Any]:
        return self.studies[self._chooser.value]

    @property
    def idle(self) -> bool:
        return not self._at_rest.isActive() and self._asked is None

    def refresh(self, topic: Topic) -> None:
        if topic & (Topic.WORK | Topic.DOCUMENT) and _dragging(self.store):
            self._abandon()
        self._at_rest.start()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._ask_unless_dragging()

    def hideEvent(self, event: QHideEvent) -> None:
        self._at_rest.stop()
        self._abandon()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            self._fit_to_type()

    def _lay_out(self) -> None:
        studies = self.studies.values()
        controls = (study.controls for study in studies)
        # With large type or a low tab, the controls scroll rather than stretch the window.
        self._scroller = QScrollArea(widgetResizable=True)
        self._scroller.setFrameShape(QFrame.Shape.NoFrame)
        self._scroller.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._scroller.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._scroller.setWidget(boxed(column(*controls, self._direct, None)))
        self._side = boxed(column(self._chooser, self._scroller))
        results = column(*studies, self._run)
        results.setAlignment(self._run, Qt.AlignmentFlag.AlignHCenter)
        self.setLayout(row(self._side, results, margin=6))

    def _fit_to_type(self) -> None:
        self._side.setFixedWidth(ems(self, 14))
        for caption in self._side.findChildren(QLabel):
            caption.setMinimumWidth(ems(self, 3.8))

    def _choose(self) -> None:
        for study in self.studies.values():
            study.setVisible(study is self.study)
            study.controls.setVisible(study is self.study)
        self._ask()

    def _ask_unless_dragging(self) -> None:
        self._at_rest.start() if _dragging(self.store) else self._ask()

    def _run_again(self) -> None:
        self._settled.pop(self.study, None)
        self._ask()

    def _ask(self) -> None:
        study, document = self.study, self.store.document
        if not self.isVisible() or document.held:
            return
        self._at_rest.stop()
        settings = document.settings
        descends = study.may_skip_descent and isinstance(settings.solver, Descent)
        self._direct.setVisible(descends)
        if descends and self._direct.isChecked():
            settings = changed(settings, solver=Direct())
        try:
            question, work = study.request(document, settings)
        except InputError as error:
            self._abandon()
            self._settled.pop(study, None)
            study.explain(str(error))
            return
        if self._asked == (study, question):
            return
        if self._settled.get(study) == question and study.answer is not None:
            self._abandon()
            study.present(study.answer)
        elif self._settled.get(study) != question or not self._run.isVisible():
            self._abandon()
            if study.answer is None:
                study.explain(_COMPUTING)
            self._asked = study, question
            self._stale.start()
            self._lane.submit(work, self._answered, self._failed)

    def _answered(self, answer: object) -> None:
        self._settle().present(answer)

    def _failed(self, error: InputError) -> None:
        cancelled = self._lane.running is not None  # a job that failed by itself has ended
        self._settle().explain(str(error))
        self._run.setVisible(cancelled)

    def _settle(self) -> Study[Any]:
        if self._asked:
            self._settled[self.study] = self._asked[1]
        self._abandon()
        return self.study

    def _abandon(self) -> None:
        self._asked = None
        self._lane.drop()
        self._stale.stop()
        self._run.hide()


def _dragging(store: Store) -> bool:
    """A point, a brush or a slider: each edits the document while the button is down."""
    return bool(store.document.held or QApplication.mouseButtons() & Qt.MouseButton.LeftButton)
