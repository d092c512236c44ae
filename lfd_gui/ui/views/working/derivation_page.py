"""The Derivation page, with the choice of a way through least squares."""

from lfd_gui.ui.state.store import Store, Topic
from lfd_gui.ui.views.working.board import SheetPage
from lfd_gui.ui.views.working.derivation import derivation
from lfd_gui.ui.views.working.sheet import Sheet
from lfd_gui.ui.widgets.controls import Chooser, button
from lfd_gui.ui.widgets.layouts import boxed, ems, reveal, row

_ROUTES = {
    "inverse": "Pseudo-inverse",
    "elimination": "Elimination",
    "qr": "QR",
    "operations": "Operation counts",
}


class DerivationPage(SheetPage):
    def __init__(self, store: Store) -> None:
        super().__init__(store, "derivation", derivation, Topic.SELECTION | Topic.VIEW)
        self._last_step = 0
        self._route = Chooser("derivation-route", "How to solve the normal equations", _ROUTES)
        self._route.setMinimumContentsLength(max(map(len, _ROUTES.values())) - 3)
        self._route.chosen.connect(lambda route: store.show(route=route, elimination_step=0))
        self._back = button("‹", "elimination-back", "The step before", lambda: self._move(-1))
        self._next = button("›", "elimination-next", "The next step", lambda: self._move(1))
        self._controls = boxed(row(self._back, self._next, self._route, spacing=2))
        self._controls.setParent(self._board)
        self._board.controls = self._controls

    def present(self, answer: Sheet) -> None:
        self._last_step = answer.steps - 1
        self._route.show_value(self.store.view_state.route)
        self._back.setEnabled(self._step > 0)
        self._next.setEnabled(self._step < self._last_step)
        for control in (self._back, self._next):
            control.setFixedWidth(ems(self, 2))
            reveal({control: answer.steps > 1})
        reveal({self._controls: answer.steps > 0})
        super().present(answer)

    @property
    def _step(self) -> int:
        return min(self.store.view_state.elimination_step, self._last_step)

    def _move(self, steps: int) -> None:
        self.store.show(elimination_step=max(0, self._step + steps))
