"""The player's controls."""

from collections.abc import Callable

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPixmap
from PySide6.QtWidgets import QToolButton, QWidget

from lfd_gui.document import keeping
from lfd_gui.model.support.number_text import number
from lfd_gui.ui.state.store import Store
from lfd_gui.ui.style.keys import key_names
from lfd_gui.ui.widgets.controls import TAB_ONLY, Chooser, button, checkbox
from lfd_gui.ui.widgets.drag_watch import DragWatch
from lfd_gui.ui.widgets.layouts import ems, reveal, row
from lfd_gui.ui.widgets.slider import Track
from lfd_gui.ui.widgets.texts import Readout, describe

_SPEEDS = {0.25: "¼×", 0.5: "½×", 1.0: "1×", 2.0: "2×", 4.0: "4×", 8.0: "8×"}
# Triangles as (base, tip) and bars as their left edge, on a square of 16.
_ICONS: dict[str, tuple[list[tuple[int, int]], list[float]]] = {
    "restart": ([(9, 3), (15, 9)], [1]),
    "step-back": ([(10, 2)], [11.5]),
    "play": ([(4, 14)], []),
    "pause": ([], [4, 9.5]),
    "step": ([(6, 14)], [2]),
}


class Transport(QWidget):
    def __init__(self, store: Store) -> None:
        super().__init__()
        self._store = store
        player = store.player
        self._buttons = {
            "restart": _button(
                "restart", f"Back to the start ({key_names('Home')})", store.restart
            ),
            "step-back": _button("step-back", "One step back (←)", lambda: store.step(-1)),
            "play": _button("play", "Play or pause (Space)", store.toggle_play),
            "step": _button("step", "One step forward (→)", lambda: store.step(1)),
        }
        self._count = Readout()
        self._track = Track("scrub", "Drag to any step of the run")
        self._track.setMinimumWidth(40)
        self._speed = Chooser("speed", "Playback speed", _SPEEDS)
        self._speed.setMinimumContentsLength(2)
        self._speed.show_value(player.speed)
        tip = "Draw the cost on a logarithmic axis"
        self._log = checkbox("Log cost", "log-cost", tip, lambda on: store.show(log_cost=on))
        tip = "Draw other solvers beside this one; for the perceptron, the other start"
        self.race = checkbox("Race", "race", tip, self._set_race)
        tip = "Keep this run on the plots, to compare it with the next"
        self._keep = button("Keep run", "keep-run", tip, lambda: store.edit(keeping.keep))
        parts = self._count, self._track, self._speed, self._log, self.race, self._keep
        self.setLayout(row(*self._buttons.values(), *parts, margin=4))
        self._track.actionTriggered.connect(lambda: player.seek(self._track.sliderPosition()))
        self._speed.chosen.connect(lambda speed: setattr(player, "speed", speed))
        self._drawn: object = None

    def refresh(self) -> None:
        store = self._store
        player = self._store.player
        run = self._store.result.run
        if (player.playing, store.theme) != self._drawn:
            self._drawn = player.playing, store.theme
            self._count.setFixedWidth(ems(self, 10))
            for name, control in self._buttons.items():
                shape = "pause" if name == "play" and player.playing else name
                control.setIcon(_icon(shape, store.theme.colour("text")))
        self._count.show_text(_position(store), store.theme, "step")
        fit = store.result.linear
        has_steps = not (fit and fit.why_no_steps)
        reveal(dict.fromkeys((self._count, self._track, self._keep), has_steps))
        reveal({self._log: has_steps and not (fit and fit.why_not_descended)})
        self._track.setEnabled(run is not None)
        self._track.setRange(0, player.last or 0)
        self._track.setValue(player.record)
        self._log.setChecked(store.view_state.log_cost)
        self.race.setChecked(store.document.race)
        self._keep.setEnabled(store.document.settings.has_run)

    def _set_race(self, race: bool) -> None:
        self._store.edit(lambda document: keeping.with_race(document, race))
        self.race.setChecked(self._store.document.race)


def _position(store: Store) -> str:
    if not (clock := store.clock):
        return ""
    now = clock.time(store.player.record)
    end = clock.time(clock.last)
    place = f"{'pass' if clock.in_passes else 'k ='} {_count(now)}"
    end_is_unknown = store.result.hidden or (store.result.run and store.result.run.cut_short)
    return place if end_is_unknown else f"{place} of {_count(end)}"


def _count(value: float) -> str:
    """Only passes have fractions, and these matter only while the passes are few."""
    return number(value) if value < 1000 else f"{value:,.0f}"


def _button(name: str, tip: str, pressed: Callable[[], object]) -> QToolButton:
    control = describe(QToolButton(), name, tip)
    control.setFocusPolicy(TAB_ONLY)
    control.setAutoRepeat(name.startswith("step"))
    control.setMinimumWidth(44 if name == "play" else 30)
    control.clicked.connect(lambda: pressed())
    watch = DragWatch(control, lambda: control.setDown(False))  # or it would repeat for ever
    control.pressed.connect(watch.start)
    control.released.connect(watch.stop)
    return control


def _icon(name: str, colour: QColor) -> QIcon:
    picture = QPixmap(64, 64)
    picture.fill(Qt.GlobalColor.transparent)
    triangles, bars = _ICONS[name]
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(4, 4)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(colour)
        for base, tip in triangles:
            painter.drawPolygon([QPointF(base, 2.5), QPointF(tip, 8), QPointF(base, 13.5)])
        for left in bars:
            painter.drawRect(QRectF(left, 2.5, 2.5, 11))
    return QIcon(picture)
