"""The Descent tab."""

from lfd_gui.ui.plot.weight_pair import PairChoosers, chosen_pair, weight_symbols
from lfd_gui.ui.state.store import Store, Topic
from lfd_gui.ui.state.view import View
from lfd_gui.ui.views.descent.contour_plot import ContourPlot
from lfd_gui.ui.views.descent.cost_plot import CostPlot
from lfd_gui.ui.views.descent.kept_runs import KeptRuns
from lfd_gui.ui.views.descent.transport import Transport
from lfd_gui.ui.widgets.controls import Chooser
from lfd_gui.ui.widgets.layouts import boxed, column, reveal, row
from lfd_gui.ui.widgets.texts import Readout, label


class DescentView(View):
    follows = Topic.RESULT | Topic.STEP | Topic.VIEW
    skips_frames = True

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self._cost = CostPlot(store)
        self._contours = ContourPlot(store)
        self._transport = Transport(store)
        self._kept = KeptRuns(store)
        self._pair = PairChoosers(
            store,
            Chooser("contour-across", "The weight on the horizontal axis of the contours"),
            Chooser("contour-up", "The weight on the vertical axis of the contours"),
        )
        self._pairing = boxed(
            column(None, self._pair.second, label("against"), self._pair.first, None, margin=4)
        )
        self._local: View | None = None
        plots = row(self._cost, self._contours, self._pairing, shares=(1, 1))
        self._no_steps = Readout("no-steps", lines=2)
        self._why = boxed(row(self._no_steps, margin=4))
        whole = column(plots, self._kept, row(self._transport, self._why), spacing=0)
        self._run = boxed(whole)
        self._parts = column(self._run)
        self.setLayout(self._parts)

    @property
    def is_bare(self) -> bool:
        return not any(
            part and part.isVisible() for part in (self._cost, self._contours, self._local)
        )

    def refresh(self, topic: Topic) -> None:
        result = self.store.result
        fit = result.linear
        local = bool(result.local)
        off_the_cost = bool(fit.why_not_descended if fit else result.fit)
        has_contours = not (off_the_cost or result.document.surface)
        why_no_steps = result.fit.why_no_steps if result.fit else ""
        reveal({self._run: not local, self._contours: has_contours, self._why: bool(why_no_steps)})
        reveal({self._cost: not why_no_steps, self._transport: bool(fit or not result.fit)})
        sentence = self.store.notation(why_no_steps.replace("\n", " "))
        self._no_steps.show_text(sentence, self.store.theme, "muted")
        self._reveal_local(local)
        if local:
            return
        self._transport.refresh()
        if topic != Topic.STEP:
            self._kept.refresh()
            for plot in (self._cost, self._contours):
                plot.name_nearby(self._kept.labels)
        self._cost.say(self.store.notation(_missing_run(self.store)))
        self._cost.refresh()
        self._contours.say("" if result.fit else _missing_run(self.store))
        pairs = bool(fit and fit.features.size > 2 and not off_the_cost)
        reveal({self._pairing: pairs})
        if not off_the_cost:
            self.store.redraws.ask(self._contours.refresh, painted_later=self._contours)
        if fit and pairs and topic != Topic.STEP:
            symbols = weight_symbols(fit, self.store.notation)
            self._pair.show_pair(symbols, chosen_pair(fit, self.store.view_state))

    def _reveal_local(self, local: bool) -> None:
        if local and not self._local:
            from lfd_gui.ui.views.descent.local_view import LocalView

            self._local = LocalView(self.store)
            self._parts.addWidget(self._local)
        if self._local:
            self._local.setVisible(local)


def _missing_run(store: Store) -> str:
    result = store.result
    if result.error and not (result.surface or result.document.rows):
        return "Add some points to see it learn."
    if result.error:
        return f"There is no {'run' if result.surface else 'fit'}; the status line says why."
    if result.run:
        return ""
    if store.interruption:
        return "The run was not worked out.\nPress Space to try again."
    return "Working out the run…"
