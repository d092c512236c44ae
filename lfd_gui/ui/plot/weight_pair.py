"""The two weights that the cost is drawn over, as contours and as a surface."""

from lfd_gui.model.methods.linear_fit import LinearFit
from lfd_gui.model.support.symbols import subscript
from lfd_gui.ui.state.store import Store
from lfd_gui.ui.state.view_state import ViewState
from lfd_gui.ui.style.notation import Notation
from lfd_gui.ui.widgets.controls import Chooser


def chosen_pair(fit: LinearFit, view_state: ViewState) -> list[int]:
    """Two different terms, if the model has two. Left to itself, two that a penalty acts on."""
    size = fit.features.size
    usual = (1, 2) if size > 2 and fit.penalty.spares_intercept else (0, 1)
    first, second = (index % size for index in view_state.weight_pair or usual)
    return [first, second if second != first else (first + 1) % size][:size]


def weight_symbols(fit: LinearFit, notation: Notation) -> list[str]:
    theta = notation("θ")
    first = fit.features.first
    return [theta + subscript(term + first) for term in range(fit.features.size)]


class PairChoosers:
    def __init__(self, store: Store, first: Chooser, second: Chooser) -> None:
        self.first = first
        self.second = second
        for chooser in (first, second):
            chooser.setMinimumContentsLength(2)
            chooser.chosen.connect(lambda: store.show(weight_pair=(first.value, second.value)))

    def show_pair(self, symbols: list[str], pair: list[int]) -> None:
        for chooser, term in zip((self.first, self.second), pair, strict=True):
            chooser.offer(dict(enumerate(symbols)))
            chooser.show_value(term)
