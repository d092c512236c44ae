"""The parts of a step's view that must wait for its fit, or for the student."""

from PySide6.QtWidgets import QWidget

from lfd_gui.lessons.attempt import Attempt
from lfd_gui.lessons.schema import ViewWords
from lfd_gui.ui.plot.enlarger import Enlarger
from lfd_gui.ui.state.store import Store


class Stage:
    """Each is done just once, so that the student is free to undo it."""

    def __init__(self, store: Store, enlarger: Enlarger, view: ViewWords) -> None:
        self._store = store
        self._enlarger = enlarger
        self._to_enlarge = view.enlarge
        self._to_wind = view.at_end
        self._to_reveal = view.hide_answer

    def follow(self, attempt: Attempt) -> None:
        store = self._store
        plot = self._enlarger.findChild(QWidget, self._to_enlarge) if self._to_enlarge else None
        if plot and plot.isVisible():
            self._to_enlarge = None
            self._enlarger.fill_beside_panel(plot)
        if self._to_wind and store.result.run and store.result.full and store.player.last:
            self._to_wind = False
            store.player.seek(store.player.last)
        if self._to_reveal and attempt.done:
            self._to_reveal = False
            store.show(hide_answer=False)
