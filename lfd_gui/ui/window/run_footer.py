"""The player and the cost, under a plot that has covered them."""

from lfd_gui.model.solvers.run import Corrections
from lfd_gui.model.support.number_text import number
from lfd_gui.results.wording import E_IN
from lfd_gui.ui.state.store import Store, Topic
from lfd_gui.ui.state.view import View
from lfd_gui.ui.style.notation import error_text
from lfd_gui.ui.views.descent.transport import Transport
from lfd_gui.ui.widgets.layouts import boxed, column, ems, reveal, row
from lfd_gui.ui.widgets.texts import Readout


class RunFooter(View):
    follows = Topic.RESULT | Topic.STEP | Topic.VIEW

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self._transport: Transport | None = None  # built when first seen, to spare the start-up
        self._cost = Readout("footer-cost")
        self._parts = row(self._cost)
        self._parts.setContentsMargins(10, 0, 0, 0)
        self._line = boxed(self._parts)
        self.setLayout(column(self._line))

    def refresh(self, topic: Topic) -> None:
        store = self.store
        if not self._transport:
            self._transport = Transport(store)
            self._parts.addWidget(self._transport, stretch=1)
        fit = store.result.linear
        reveal({self._line: bool(store.result.run or (fit and not fit.why_no_steps))})
        self._transport.refresh()
        self._cost.setFixedWidth(ems(self, 9))
        self._cost.show_text(_cost_text(store), store.theme, "step")


def _cost_text(store: Store) -> str:
    result = store.result
    settings = result.document.settings
    if not (run := result.run):
        return ""
    cost = run.costs[min(store.player.record, len(run) - 1)]
    if isinstance(run, Corrections):
        return f"{E_IN} = {error_text(cost, settings.task)}"
    symbol = store.notation("J") if result.surface else store.notation.cost(settings)
    return f"{symbol} = {number(cost)}"
