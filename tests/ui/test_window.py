import sys
import threading

import pytest
from PySide6.QtCore import QEvent, QLocale, QPoint
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSlider,
    QApplication,
    QComboBox,
    QLineEdit,
    QSplitter,
    QTableView,
)

from lfd_gui.files.examples import example
from lfd_gui.model.support.progress import report
from lfd_gui.results.wording import coordinate
from lfd_gui.ui.app import report_unexpected
from lfd_gui.ui.plot import Axis, figure
from lfd_gui.ui.style.notation import Notation
from lfd_gui.ui.style.theme import Theme
from lfd_gui.ui.window.window import Window
from tests.ui.data import document_of
from tests.ui.user import LEFT, NO_BUTTON, User, send


def test_the_notation_switch_reaches_every_part(user):
    user.type("alpha-box", "9")
    user.menu("notation-lfd")
    assert user["weights"].header[1] == "wᵏ"
    assert user["contours"].axes[0].title == "w₀"
    assert user["cost-curve"].axes[1].title == "½N·Eᵢₙ"
    assert "η = 9" in user.status
    assert user["remedy"].text().startswith("Use η")
    assert "η" in user["alpha-slider"].toolTip()


def test_notation_leaves_words_alone():
    text = r"The minimum of J over m points, 1/2m, \mu and \theta_0"
    assert Notation("lfd")(text) == r"The minimum of E over N points, 1/2N, \mu and w_0"


@pytest.mark.parametrize(
    "axis, low, high, texts",
    [
        (Axis(), 0, 1, ["0", "0.5", "1"]),
        (Axis(), 1e6, 1e6 + 1, ["1000000", "1000000.5", "1000001"]),
        (Axis(), -1e-20, 1e-20, ["−1e−20", "0", "1e−20"]),
        (Axis(kind="log"), -5, 5, ["10⁻⁵", "1", "10⁵"]),
        (Axis(kind="date"), 16400, 17200, ["2016"]),
    ],
)
def test_ticks_are_readable_at_any_range(axis, low, high, texts):
    assert [text for _, text in axis.ticks(low, high, 2)] == texts


def test_the_cursor_shows_dates():
    assert coordinate(16436.5, 0.01, "date") == "2015-01-01 12:00"


def test_a_german_locale_changes_no_number(user):
    QLocale.setDefault(QLocale("de_DE"))
    try:
        user.type("lambda-box", "1.500")
        assert (user.store.document.settings.ridge, user["lambda-box"].text()) == (1.5, "1.5")
    finally:
        QLocale.setDefault(QLocale.c())


def test_column_names_stay_text(user):
    user.load(document_of({"<b>θ&m": [0, 1, 2], "y": [1, 0, 3]}))
    user.menu("notation-lfd")
    assert user["canvas"].axes[0].title == "<b>θ&m"
    assert "&lt;b&gt;θ&amp;m" in user["equation"].toolTip()


def test_style_and_layout_are_remembered(user):
    user.press("Ctrl+D")
    user.press("F5")
    user["split-down"].moveSplitter(250, 1)
    share = user["split-down"].sizes()[0] / user["split-down"].height()
    user.window.close()
    again = Window()
    again.show()
    User(again).settle()
    down = again.findChild(QSplitter, "split-down")
    assert (again.store.theme.dark, again.store.theme.presentation) == (True, True)
    assert down.sizes()[0] / down.height() == pytest.approx(share, abs=0.05)
    again.close()
    again.deleteLater()


def test_every_control_has_a_name_and_a_tooltip(user):
    user.click("more")
    kinds = QAbstractButton, QAbstractSlider, QComboBox, QLineEdit, QTableView
    for tab in ("descent", "working", "generalization"):
        user.open_tab(tab)
        controls = [w for kind in kinds for w in user.window.findChildren(kind) if w.isVisible()]
        ours = [w for w in controls if not w.inherits("QScrollBar")]
        assert [w for w in ours if not (w.accessibleName() and w.toolTip())] == []


def test_the_keys_are_listed(user):
    user.press("F1")
    page = user["help-page"]
    assert all(key in page.toPlainText() for key in ("Space", "Ctrl+Z", "Right-click"))
    page.window().close()


def test_long_work_shows_progress_and_can_be_cancelled(user, qtbot):
    stopped, finished = threading.Event(), []

    def endless():
        try:
            while not stopped.wait(0.005):
                report(0.25)
        finally:
            stopped.set()

    user.store.job_queue("Counting").submit(endless, finished.append)
    qtbot.waitUntil(lambda: user.sees("cancel"))
    assert user["progress"].text() == "Counting: 25%"
    user.click("cancel")
    assert (stopped.is_set(), finished, user.status) == (True, [], "Counting was cancelled.")


def test_an_unexpected_error_shows_a_message_and_keeps_the_work(user, monkeypatch, capsys):
    user.click_at(1, 1.5)
    work = user.store.document
    with monkeypatch.context() as patch:
        patch.setattr(sys, "excepthook", lambda *error: report_unexpected(user.window, *error))
        patch.setattr(figure, "paint", lambda *_: int(None))
        user["canvas"].grab()
    assert "unexpected" in user.status
    assert "TypeError" in capsys.readouterr().err
    assert user.store.document is work


def test_1500_frames_lose_no_reference_to_none(user):
    """PySide6 6.12.0 dropped one at each `setText`, and aborted when they ran out."""
    user.choose("solver", "Direct")
    canvas = user["canvas"]
    start = canvas.position_of(user.points.x[0, 0], user.points.y[0, 0])
    before = sys.getrefcount(None)
    send(canvas.viewport(), QEvent.Type.MouseButtonPress, start, LEFT, LEFT)
    for frame in range(1500):
        send(
            canvas.viewport(),
            QEvent.Type.MouseMove,
            start + QPoint(9, frame % 40),
            NO_BUTTON,
            LEFT,
        )
        if frame % 25 == 0:
            QApplication.processEvents()
    assert user.store.document.dragged
    assert sys.getrefcount(None) > before - 1000


@pytest.mark.parametrize("presentation", [False, True])
def test_three_columns_of_weights_fit_without_scrolling(user, presentation):
    user.store.restyle(Theme(presentation=presentation), Notation())
    user.load(example("penguins"))
    user.choose("solver", "Batch descent")
    user.choose("scaling", "Standard")
    weights = user["weights"]
    assert weights.columnCount() == 4
    assert weights.horizontalHeader().length() <= weights.viewport().width()
    assert float(weights.item(3, 2).text()) == pytest.approx(weights.rows[3][2], rel=1e-4)


def test_the_older_pane_gives_way_when_the_canvas_would_be_too_narrow(user):
    user.press("F5")
    user.click("table")
    user.click("features")
    assert (user.sees("table-view"), user.sees("features-view")) == (False, True)
    assert user["canvas"].width() > 300
