"""The strip of kept runs, which is there only while there are some."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon, QPixmap
from PySide6.QtWidgets import QSizePolicy, QToolButton, QWidget

from lfd_gui.document import keeping
from lfd_gui.document.document import MOST_KEPT, Kept
from lfd_gui.results.run_labels import run_labels
from lfd_gui.ui.state.store import Store
from lfd_gui.ui.style.theme import RUN_COLOURS, Role, Theme
from lfd_gui.ui.widgets.controls import TAB_ONLY, Chooser
from lfd_gui.ui.widgets.layouts import ems, reveal, row
from lfd_gui.ui.widgets.texts import describe

_CLOCKS = {False: "by step", True: "by passes"}
_CUT_SHORT = "It ends where its next step would make J undefined or infinite."


class _Entry(NamedTuple):
    label: str
    colour: Role
    remark: str


class KeptRuns(QWidget):
    def __init__(self, store: Store) -> None:
        super().__init__()
        self.setObjectName("kept-runs")
        self._store = store
        self._chips: list[_Chip] = []
        self._shown: object = None
        self.hide()

    @property
    def labels(self) -> set[str]:
        """Of the runs that the strip names, as the plots' legends have them."""
        result = self._store.result
        labels = {other.label for other in result.comparison.others}
        if any(
            kept.settings == result.document.settings for kept in keeping.entrants(result.document)
        ):
            labels.add(result.comparison.label)
        return set(map(self._store.notation, labels))

    def refresh(self) -> None:
        store = self._store
        kept = keeping.entrants(store.result.document)
        reveal({self: bool(kept)})
        if not kept:
            return
        if not self._chips:
            self._build()
        entries = self._entries(kept)
        if (entries, store.theme) != self._shown:
            self._shown = entries, store.theme
            for slot, chip in enumerate(self._chips):
                chip.setVisible(slot in entries)
                if slot in entries:
                    chip.show_entry(entries[slot], store.theme)
        clock = store.clock
        self._clock.setVisible(bool(clock and clock.has_choice))
        self._clock.show_value(bool(clock and clock.in_passes))

    def _build(self) -> None:
        store = self._store
        self._chips = [_Chip(store, slot) for slot in range(MOST_KEPT)]
        tip = "Whether the runs keep in time step for step, or by passes over the data"
        self._clock = Chooser("run-clock", tip, _CLOCKS)
        self._clock.chosen.connect(store.keep_time)
        forget_all = partial(store.edit, keeping.forget_all)
        clear = _flat_button("forget-runs", "Remove all the kept runs", forget_all)
        clear.setText("Remove all")
        layout = row(*self._chips, None, self._clock, clear)
        layout.setContentsMargins(4, 2, 4, 0)
        self.setLayout(layout)

    def _entries(self, kept: tuple[Kept, ...]) -> dict[int, _Entry]:
        """Each kept run's entry.

        By slot. The one that is the present run has the present run's colour.
        """
        result = self._store.result
        notation = self._store.notation
        present = result.document.settings
        others = {other.slot: other for other in result.comparison.others}
        labels = [result.comparison.label] * len(kept)
        if not result.comparison.label:  # there is no present run to tell them from
            labels = run_labels([each.settings for each in kept])
        entries = {}
        for each, label in zip(kept, labels, strict=True):
            colour = RUN_COLOURS[each.slot]
            remark = "Click to return to it."
            if each.settings == present:
                colour = "step"
                remark = "It is the present run."
            elif other := others.get(each.slot):
                label = other.label
                if other.trouble:
                    label = f"{label} (not drawn)"
                    colour = "border"
                    remark = f"{other.trouble} {remark}"
                elif other.run and other.run.meets_undefined:
                    label += " (cut short)"
                    remark = f"{notation(_CUT_SHORT)} {remark}"
                elif other.run and other.run.status == "diverged" and not result.hidden:
                    label += " (diverges)"
            entries[each.slot] = _Entry(notation(label), colour, remark)
        return entries


class _Chip(QWidget):
    """One run: its name returns to it, and its cross removes it."""

    def __init__(self, store: Store, slot: int) -> None:
        super().__init__()
        go_back = partial(store.edit, partial(keeping.return_to, slot=slot))
        forget = partial(store.edit, partial(keeping.forget, slot=slot))
        self._name = _flat_button(f"kept-run-{slot}", "Return to this run", go_back)
        self._name.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self._name.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        self._name.setMinimumWidth(30)  # long names give way before the window has to widen
        cross = _flat_button(f"forget-run-{slot}", "Remove this run", forget)
        cross.setText("×")
        cross.setFixedWidth(ems(self, 1.2))
        self.setLayout(row(self._name, cross, spacing=0))

    def show_entry(self, entry: _Entry, theme: Theme) -> None:
        swatch = QPixmap(14, 4)
        swatch.fill(theme.colour(entry.colour))
        self._name.setIcon(QIcon(swatch))
        self._name.setText(entry.label.replace("&", "&&"))
        describe(self._name, self._name.objectName(), f"{entry.label}. {entry.remark}")


def _flat_button(name: str, tip: str, pressed: Callable[[], object]) -> QToolButton:
    button = describe(QToolButton(autoRaise=True), name, tip)
    button.setFocusPolicy(TAB_ONLY)
    button.clicked.connect(lambda: pressed())
    return button
