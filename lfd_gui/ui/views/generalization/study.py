"""What the studies share: each turns a document into a request, and draws the answer."""

from collections.abc import Sequence
from typing import Generic, TypeVar

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from lfd_gui.document.document import Document
from lfd_gui.model.settings import Settings
from lfd_gui.results.notices import Notice
from lfd_gui.ui.grid import Grid
from lfd_gui.ui.plot import Plot
from lfd_gui.ui.state.background import Request
from lfd_gui.ui.state.store import Store
from lfd_gui.ui.widgets.controls import NumberBox
from lfd_gui.ui.widgets.layouts import Form, boxed, ems, row

Answer = TypeVar("Answer")


class Study(QWidget, Generic[Answer]):
    """The widget holds the plots and the table. The view puts `controls` in its own column."""

    changed = Signal()  # the user has asked something else
    title: str
    may_skip_descent = True

    def __init__(self, store: Store, plots: Sequence[Plot], table: Grid) -> None:
        super().__init__()
        self.store = store
        self.plots = plots
        self.table = table
        self.answer: Answer | None = None
        self.form = Form()
        self.controls = boxed(self.form)
        self.setLayout(row(*plots, table, spacing=2, shares=[1] * len(plots)))

    def request(self, document: Document, settings: Settings) -> Request[Answer]:
        """Suit the controls to the document and say what to compute, or raise InputError."""
        raise NotImplementedError

    def draw(self, answer: Answer) -> None:
        raise NotImplementedError

    def present(self, answer: Answer) -> None:
        self.answer = answer
        for plot in self.plots:
            plot.say("")
            plot.show()
        self.table.show()
        self.draw(answer)
        table = self.table
        scroll_bar = table.verticalScrollBar().sizeHint().width() if len(self.plots) == 1 else 0
        titles = [table.horizontalHeader().sectionSizeHint(c) for c in range(table.columnCount())]
        figures = (len(titles) - 1) * max([ems(self, 4.3), table.narrowest_column, *titles[1:]])
        table.setFixedWidth(min(table.names_width + figures, ems(self, 21)) + scroll_bar)

    def explain(self, sentence: str) -> None:
        """Put a sentence in the place of the figures."""
        self.answer = None
        first, *others = self.plots
        self.table.hide()
        for plot in others:
            plot.hide()
        first.blank(sentence)

    def number_box(self, text: str, name: str, tip: str, whole: bool = True) -> NumberBox:
        """A row of the form whose `value` is whatever the user last entered."""
        box = self.form.add(text, NumberBox(name, tip, whole))
        box.entered.connect(lambda value: box.show_value(int(value) if whole else value))
        box.entered.connect(self.changed)
        box.refused.connect(lambda sentence: self.store.tell(Notice(sentence, "error")))
        return box
