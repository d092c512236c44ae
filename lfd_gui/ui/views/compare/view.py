"""Keeping the table of models up to date, for as long as it can be seen."""

from lfd_gui.document.document import Document
from lfd_gui.results.compare_table import notes
from lfd_gui.results.scored_models import ScoredModels, score_models, unscored
from lfd_gui.ui.state.background import READABLE, Background, Request, State
from lfd_gui.ui.state.store import Store, Topic
from lfd_gui.ui.state.view import DataView
from lfd_gui.ui.views.compare.table import ModelTable
from lfd_gui.ui.widgets.controls import Chooser, button
from lfd_gui.ui.widgets.layouts import column, row
from lfd_gui.ui.widgets.texts import Readout, describe

Answer = tuple[Document, ScoredModels]
_FOLDS = {5: "5 folds", 10: "10 folds", 0: "Leave-one-out"}


class CompareView(DataView):
    follows = Topic.WORKSPACE | Topic.DOCUMENT
    skips_frames = True

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self._table = ModelTable(store)
        self._notes = describe(Readout(lines=2), "compare-notes", "")
        self._folds = Chooser("compare-folds", "How to cross-validate every model", _FOLDS)
        self._answer: Answer | None = None
        self._background = Background(
            self, store, "Comparing", self._request, self._show, self._explain, READABLE
        )
        tip = "Start the cancelled comparison again"
        self._run = button("Run again", "compare-run", tip, self._background.ask_again)
        self._run.hide()
        self._background.changed.connect(self._offer_to_run_again)
        self._folds.chosen.connect(lambda _: self._background.ask())
        self.setLayout(column(self._table, row(self._notes, self._run, self._folds), margin=6))

    @property
    def idle(self) -> bool:
        return self._background.idle

    def refresh(self, topic: Topic) -> None:
        if topic & Topic.STYLE and self._answer:
            self._show(self._answer)
        self._background.ask()

    def _request(self) -> Request[Answer]:
        document = self.store.document
        folds = self._folds.value or None
        cache = self.store.cache
        return Request((document, folds), lambda: (document, score_models(document, folds, cache)))

    def _show(self, answer: Answer) -> None:
        self._answer = answer
        self._table.present(*answer)
        self._notes.show_text(notes(answer[1]), self.store.theme, "muted")

    def _explain(self, sentence: str) -> None:
        """The old figures would pass for the new, so only the models stay."""
        self._answer = None
        document = self.store.document
        self._table.present(document, unscored(document, self._folds.value or None))
        self._notes.show_text(sentence, self.store.theme, "muted")

    def _offer_to_run_again(self) -> None:
        self._run.setVisible(self._background.state is State.CANCELLED)
