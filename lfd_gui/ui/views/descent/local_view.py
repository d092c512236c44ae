"""What the tab shows for locally weighted regression, which has no run to play."""

from lfd_gui.ui.state.store import Store, Topic
from lfd_gui.ui.state.view import DataView
from lfd_gui.ui.views.descent.local_theta import LocalTheta
from lfd_gui.ui.views.descent.tau_plot import TauPlot
from lfd_gui.ui.widgets.layouts import column, row
from lfd_gui.ui.widgets.texts import Readout

_NO_SINGLE_THETA = (
    "No single θ: each query has its own. Space sweeps the query; a click on the errors sets τ."
)


class LocalView(DataView):
    follows = Topic.RESULT | Topic.QUERY | Topic.VIEW
    skips_frames = True

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self._theta = LocalTheta(store)
        self._errors = TauPlot(store)
        self._sentence = Readout("no-single-theta")
        plots = row(self._theta, self._errors, shares=(5, 3))
        self.setLayout(column(plots, row(self._sentence, margin=4), spacing=0))

    def refresh(self, topic: Topic) -> None:
        self._sentence.show_text(self.store.notation(_NO_SINGLE_THETA), self.store.theme, "muted")
        self._theta.refresh()
        if topic != Topic.QUERY:
            self.store.redraws.ask(self._errors.refresh)
