"""What every view is: a widget that redraws from the store, and only while it can be seen."""

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from lfd_gui.ui.state.store import Store, Topic
from lfd_gui.ui.widgets.guard import guarded
from lfd_gui.ui.widgets.texts import renotate

EVERYTHING = ~Topic(0)


@guarded
class View(QWidget):
    follows = Topic.RESULT
    skips_frames = False  # whether it may skip frames of a drag

    def __init__(self, store: Store) -> None:
        super().__init__()
        self.store = store
        self._missed = EVERYTHING
        store.changed.connect(self._changed)

    def refresh(self, topic: Topic) -> None:
        """Redraw. `topic` holds all that has changed since the last call."""
        raise NotImplementedError

    @property
    def wanted_height(self) -> int:
        """What it has a use for. Its plots are given room without asking."""
        return 0

    @property
    def is_bare(self) -> bool:
        """Whether it has only a sentence to show, and so should give its room away."""
        return False

    def showEvent(self, event: QShowEvent) -> None:
        self._changed(Topic(0))

    def _changed(self, topic: Topic) -> None:
        self._missed |= topic
        if self.isVisible() and self._missed & (self.follows | Topic.STYLE):
            self.store.redraws.ask(self._catch_up) if self.skips_frames else self._catch_up()

    def _catch_up(self) -> None:
        missed = self._missed
        self._missed = Topic(0)
        if missed & Topic.STYLE:
            renotate(self, self.store.notation)
        self.refresh(missed)


class DataView(View):
    """A view of the table or of its fit. It rests while a typed surface takes their place."""

    def _catch_up(self) -> None:
        if not self.store.document.surface:
            super()._catch_up()
