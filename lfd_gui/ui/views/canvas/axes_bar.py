"""With several inputs or outputs: what goes on the axes, and where the other inputs stand."""

from typing import Any

from PySide6.QtCore import QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QSizePolicy, QWidget

from lfd_gui.document.points import split
from lfd_gui.model.support.number_text import number
from lfd_gui.results.notices import Notice
from lfd_gui.results.wording import column_title, input_titles
from lfd_gui.ui.state.store import Store
from lfd_gui.ui.views.canvas.projection import Projection, colourable, plot_kinds, standing_values
from lfd_gui.ui.widgets.controls import Chooser, NumberBox
from lfd_gui.ui.widgets.guard import guarded
from lfd_gui.ui.widgets.layouts import ems, row
from lfd_gui.ui.widgets.texts import label

_KINDS = {"fit": "Fit", "plane": "Plane", "predicted": "Predicted", "residuals": "Residuals"}
_FRAME_EMS, _WIDEST_EMS = 2.4, 12  # of a list: around its text, and in all
_VALUE_EMS = 5


@guarded
class AxesBar(QWidget):
    """One line of lists, or two where one would cut the columns’ names short."""

    def __init__(self, store: Store) -> None:
        super().__init__()
        self._store = store
        self.wanted_width = 0  # to stay on one line
        self._kind = Chooser("plot", "The fit along one input, over two, or its errors")
        self._across = Chooser("across", "The input on the horizontal axis")
        self._up = Chooser("up", "The input on the vertical axis")
        self._output = Chooser("output", "The output shown")
        self._other = Chooser("held-input", "The inputs that are not on an axis")
        tip = "Where this input stands while the fit is drawn. Empty it for the mean."
        self._value = NumberBox("held-value", tip, blank="mean")
        self._level = Chooser("held-level", "The level that the fit is drawn for")
        self._colour = Chooser("colour-by", "The category with a colour and a line for each level")
        self._against = label("against")
        self._with = label("with")
        self._halves = (
            row(self._kind, self._output, self._up, self._against, self._across),
            row(self._with, self._other, self._value, self._level, self._colour),
        )
        self._lines = row(*self._halves, margin=4)
        self.setLayout(self._lines)
        for chooser in self.findChildren(Chooser):
            chooser.setMinimumContentsLength(3)
            chooser.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self._kind.chosen.connect(lambda kind: store.show(plot=kind))
        self._across.chosen.connect(lambda index: store.show(across=index))
        self._up.chosen.connect(lambda index: store.show(up=index))
        self._output.chosen.connect(lambda index: store.show(output=index))
        self._other.chosen.connect(self.refresh)
        self._level.chosen.connect(self._hold)
        self._colour.chosen.connect(lambda name: store.show(colour_by=name))
        self._value.entered.connect(self._hold)
        self._value.refused.connect(lambda text: store.tell(Notice(text, "error")))

    def refresh(self) -> None:
        data = self._store.document.data
        view_state = self._store.view_state
        projection = Projection.of(self._store.document, view_state)
        inputs = data.inputs
        several = len(inputs) > 1 + bool(data.labels) or len(data.outputs) > 1
        numeric = data.numeric_inputs
        self.setVisible((several and (projection.editable or not data.labels)) or numeric != inputs)
        titles = dict(enumerate(input_titles(data)))
        on_axes = (projection.across, projection.up)
        indices = [inputs.index(name) if name in inputs else None for name in on_axes]
        standing = standing_values(data, view_state)
        others = {i: f"{titles[i]} =" for i in titles if i not in indices}
        others = {i: text for i, text in others.items() if inputs[i] != projection.colour_by}
        axes = {i: title for i, title in titles.items() if data.table[inputs[i]].kind != "text"}
        colours = {name: f"by {name}" for name in colourable(data)} | {"": "one colour"}
        can_colour = len(colours) > 1 and (projection.kind != "plane" or bool(data.labels))
        outputs = dict(enumerate(map(column_title, data.outputs)))
        shown: list[tuple[Chooser, dict[Any, str], object, bool]] = [
            (
                self._kind,
                {k: _KINDS[k] for k in plot_kinds(data)},
                projection.kind,
                not data.labels,
            ),
            (self._across, axes, indices[0], projection.editable),
            (self._colour, colours, projection.colour_by or "", can_colour),
            (self._up, axes, indices[1], projection.kind == "plane"),
            (self._output, outputs, projection.output, len(outputs) > 1),
            (self._other, others, self._other.value, projection.editable and bool(others)),
        ]
        for chooser, options, value, applies in shown:
            chooser.offer(options)
            chooser.show_value(value)
            chooser.setVisible(applies)
        self._against.setVisible(projection.editable)
        holding = not self._other.isHidden()
        category = split(data).train.columns.category_at(self._other.value) if others else None
        self._with.setVisible(holding)
        self._value.setVisible(holding and not category)
        self._level.setVisible(holding and bool(category))
        if category:
            self._level.offer(dict(zip(category.codes, category.levels, strict=True)))
            self._level.show_value(int(standing[category.place]))
        elif others:
            self._value.setPlaceholderText(number(standing[self._other.value]))
            self._value.show_value(dict(view_state.fixed).get(inputs[self._other.value]))

        self._share_width()

    def minimumSizeHint(self) -> QSize:
        """That of the wider half, since the other can go below it."""
        width = max(half.minimumSize().width() for half in self._halves)
        return QSize(width + 2 * self._lines.contentsMargins().left(), self.sizeHint().height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._share_width()

    def _share_width(self) -> None:
        wanted = [self._stretch(half) for half in self._halves]
        self.wanted_width = sum(wanted) if all(wanted) and not self.isHidden() else 0
        fits = sum(wanted) <= self.width() or not all(wanted)
        direction = QBoxLayout.Direction
        self._lines.setDirection(direction.LeftToRight if fits else direction.TopToBottom)
        for index, width in enumerate(wanted):
            self._lines.setStretch(index, width if fits else 0)

    def _stretch(self, half: QBoxLayout) -> int:
        """Let each list grow in proportion to its text. Gives the width that all need."""
        total = 0
        advance = self.fontMetrics().horizontalAdvance
        for index in range(half.count()):
            item = half.itemAt(index)
            if not (item and (widget := item.widget())) or widget.isHidden():
                continue
            width = widget.minimumSizeHint().width()
            if isinstance(widget, Chooser):
                width = advance(widget.currentText()) + ems(self, _FRAME_EMS)
            elif widget is self._value:
                width = ems(self, _VALUE_EMS)
            width = min(width, ems(self, _WIDEST_EMS))
            half.setStretch(index, 0 if widget in (self._against, self._with) else width)
            total += width + half.spacing()
        return total

    def _hold(self, value: float | None) -> None:
        name = self._store.document.data.inputs[self._other.value]
        self._store.show(fixed=self._store.view_state.fixing(name, value))
