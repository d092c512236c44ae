"""Choosing a study, and running it only when somebody can see it and nothing is being dragged."""

from functools import partial
from typing import Any

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QLabel

from lfd_gui.ui.state.background import AT_REST, Background, Request, State
from lfd_gui.ui.state.store import Store, Topic
from lfd_gui.ui.state.view import DataView
from lfd_gui.ui.views.generalization.bias_variance import BiasVariance
from lfd_gui.ui.views.generalization.experiments import Experiments
from lfd_gui.ui.views.generalization.learning_curve import LearningCurveStudy
from lfd_gui.ui.views.generalization.study import Study
from lfd_gui.ui.views.generalization.validation_curve import ValidationCurve
from lfd_gui.ui.views.generalization.validation_map import ValidationMap
from lfd_gui.ui.views.generalization.weight_paths import weight_paths
from lfd_gui.ui.widgets.controls import Chooser, button, checkbox
from lfd_gui.ui.widgets.guard import guarded
from lfd_gui.ui.widgets.layouts import boxed, column, ems, row, scroller

_ROOMY_EMS = 72  # of the window's width


@guarded
class GeneralizationView(DataView):
    follows = Topic.WORKSPACE | Topic.DOCUMENT | Topic.VIEW

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.studies: dict[str, Study[Any]] = {
            "validation": ValidationCurve(store),
            "validation-map": ValidationMap(store),
            **weight_paths(store),
            "learning": LearningCurveStudy(store),
            "bias-variance": BiasVariance(store),
            "experiment": Experiments(store),
        }
        self._backgrounds = {study: self._background_of(study) for study in self.studies.values()}
        titles = {name: study.title for name, study in self.studies.items()}
        self._chooser = Chooser("study", "What to measure about the present model", titles)
        self._direct = checkbox(
            "Use the optimum",
            "study-direct",
            "Solve each fit directly. Untick to judge the weights where descent stops.",
            lambda _: self._background.ask(),
        )
        self._direct.setChecked(True)
        self._run = button(
            "Run again",
            "study-run",
            "Start the cancelled study again",
            lambda: self._background.ask_again(),
        )
        self._run.hide()
        self._chooser.chosen.connect(self._choose)
        self._lay_out()
        self._fit_to_type()
        self._choose()

    @property
    def study(self) -> Study[Any]:
        return self.studies[self._chooser.value]

    @property
    def idle(self) -> bool:
        return self._background.idle

    def refresh(self, topic: Topic) -> None:
        self._background.ask_after_pause()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_to_type()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            self._fit_to_type()

    @property
    def _background(self) -> Background[Any]:
        return self._backgrounds[self.study]

    def _background_of(self, study: Study[Any]) -> Background[Any]:
        """Each study has its own, so that its answer keeps while another is on show."""
        request = partial(self._request, study)
        background = Background(
            study, self.store, "The study", request, study.present, study.explain, AT_REST
        )
        background.changed.connect(self._offer_to_run_again)
        study.changed.connect(background.ask)
        return background

    def _lay_out(self) -> None:
        studies = self.studies.values()
        controls = (study.controls for study in studies)
        # With large type or a low tab, the controls scroll rather than stretch the window.
        self._scroller = scroller()
        self._scroller.setWidget(boxed(column(*controls, self._direct, None)))
        bar = self._scroller.verticalScrollBar()  # it comes and goes in the midst of a layout
        bar.rangeChanged.connect(self._fit_to_type, Qt.ConnectionType.QueuedConnection)
        self._side = boxed(column(self._chooser, self._scroller))
        results = column(*studies, self._run)
        results.setAlignment(self._run, Qt.AlignmentFlag.AlignHCenter)
        self.setLayout(row(self._side, results, margin=4))

    def _fit_to_type(self) -> None:
        roomy = self.window().width() > ems(self, _ROOMY_EMS)
        usual = ems(self, 14 if roomy else 11.5)
        self._side.setFixedWidth(max(usual, self._scroller.minimumSizeHint().width()))
        for caption in self._side.findChildren(QLabel):
            caption.setMinimumWidth(ems(self, 3.4))

    def _choose(self) -> None:
        for study in self.studies.values():
            study.setVisible(study is self.study)
            study.controls.setVisible(study is self.study)
        self._offer_to_run_again()

    def _request(self, study: Study[Any]) -> Request[Any]:
        document = self.store.document
        settings = document.settings
        direct = settings.without_descent() if study.may_skip_descent else settings
        self._direct.setVisible(direct != settings)
        request = study.request(document, direct if self._direct.isChecked() else settings)
        self._fit_to_type()  # the study may have brought out more controls
        if study.answer is not None and self._backgrounds[study].has_answered(request):
            study.present(study.answer)  # its marks follow settings that the question leaves out
        return request

    def _offer_to_run_again(self) -> None:
        self._run.setVisible(self._background.state is State.CANCELLED)
