from dataclasses import replace
from itertools import combinations
from math import log, pi

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QRectF, Qt
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from lfd_gui.document import edits
from lfd_gui.document.data import Data
from lfd_gui.document.document import Document
from lfd_gui.document.table import Column, Table
from lfd_gui.files.examples import example
from lfd_gui.model import (
    Batch,
    Discriminant,
    LocallyWeighted,
    Logistic,
    MiniBatch,
    Pocket,
    Polynomial,
    Stochastic,
)
from lfd_gui.model.data.tasks import TWO_CLASSES
from lfd_gui.model.settings import Settings
from lfd_gui.results.own_line import OwnLine
from lfd_gui.ui.plot.pictures import as_bytes
from lfd_gui.ui.style.notation import Notation
from lfd_gui.ui.style.theme import Theme

PAGES = "derivation", "update", "conditioning", "size", "surface", "likelihood"


def three_points(**settings):
    table = Table((Column("x", np.array([0.0, 1, 2])), Column("y", np.array([1.0, 3, 4]))))
    return Document(Data.of(table, ("x",), ("y",)), Settings(**settings))


def open_page(user, page, document):
    user.load(document)
    user.open_tab("working")
    user.click(f"working-page-{page}")
    return user[f"working-{page}"]


def shown(board):
    return {name: "; ".join(map(" ".join, box.texts)) for name, box in board.matrices.items()}


def pick(user, board, matrix, action):
    place = board.area_of(matrix).center().toPoint()
    reason = QContextMenuEvent.Reason.Mouse
    QApplication.sendEvent(board, QContextMenuEvent(reason, place, board.mapToGlobal(place)))
    menu = QApplication.activePopupWidget()
    (item,) = (each for each in menu.actions() if each.objectName() == f"{action}-action")
    menu.setActiveAction(item)
    QTest.keyClick(menu, Qt.Key.Key_Return)
    user.settle()
    return QApplication.clipboard().text()


def test_three_points_equal_a_hand_calculation(user):
    board = open_page(user, "derivation", three_points())
    assert shown(board) == {
        "X": "1 0; 1 1; 1 2",
        "y": "1; 3; 4",
        "XᵀX": "3 3; 3 5",
        "Xᵀy": "8; 11",
        "X†": "0.8333 0.3333 −0.1667; −0.5 0 0.5",
        "θ": "1.167; 1.5",
        "X†X": "1 0; 0 1",
    }
    copied = pick(user, board, "θ", "copy-matrix")
    assert list(map(float, copied.split())) == pytest.approx([7 / 6, 1.5], rel=1e-15)
    assert r"3 & 3 \\ 3 & 5 \end{bmatrix}" in pick(user, board, "XᵀX", "copy-matrix-latex")
    assert b"<path" in as_bytes(board, "svg")

    open_page(user, "derivation", three_points(ridge=1.0))
    by_hand = {"XᵀX + λI₀": "3 3; 3 6", "θ": "1.667; 1", "X†X": "1 0.3333; 0 0.6667"}
    assert by_hand.items() <= shown(board).items()
    assert "not I" in board.sentence


def test_the_derivation_opens_with_the_formulas_of_the_course(user):
    board = open_page(user, "derivation", three_points())
    cs229 = r"J(\theta) = \frac{1}{2} \sum_{i=1}^{m} (h_{\theta}(x^{(i)}) - y^{(i)})^{2}"
    assert cs229 in pick(user, board, "X", "copy-working-latex")
    user.choose("course", "Learning From Data")
    lfd = r"E_{\text{in}}(w) = \frac{1}{N} \sum_{n=1}^{N} (h(x_n) - y_n)^{2}"
    assert lfd in pick(user, board, "X", "copy-working-latex")


def test_elimination_qr_and_their_counts_equal_a_hand_calculation(user):
    board = open_page(user, "derivation", three_points())
    user.choose("derivation-route", "Elimination")
    assert {"c": "0; 1", "A′": "3 3; 0 2", "b′": "8; 3"}.items() <= shown(board).items()
    user.click("elimination-next")
    assert shown(board)["θ"] == "?; 1.5"
    user.click("elimination-next")
    assert shown(board)["θ"] == "1.167; 1.5" and not user["elimination-next"].isEnabled()
    user.click("elimination-back")
    assert board.sentence.startswith("Step 2 of 3.")
    user.choose("derivation-route", "QR")
    assert {"R": "1.732 1.732; 0 1.414", "θ": "1.167; 1.5"}.items() <= shown(board).items()
    assert shown(board)["Q"] == "0.5774 −0.7071; 0.5774 0; 0.5774 0.7071"
    user.choose("derivation-route", "Operation counts")
    counts = board.matrices["operations"].matrix.whole()[:, 0].tolist()
    user.press("Right")
    assert counts == [37, 39, 24, 24 * user.store.result.run.steps[-1]]


def test_every_route_has_something_to_say_of_awkward_fits(user):
    for document in (
        three_points(basis=Polynomial(0)),
        three_points(basis=Polynomial(5)),
        three_points(basis=Polynomial(5), ridge=1.0, scale="standard"),
    ):
        board = open_page(user, "derivation", document)
        for route in ("elimination", "qr", "operations"):
            user.store.show(route=route, elimination_step=99)
            user.settle()
            assert user.sees("derivation-route") and "Rounding" not in board.sentence
    user.store.set(lasso=1.0)
    user.settle()
    assert not user.sees("derivation-route")


def test_the_point_in_hand_is_brought_into_the_rows_shown(user, qtbot):
    board = open_page(user, "derivation", example("line", size=40))
    assert 25 not in board.matrices["X"].rows
    place = user.points.x[25, 0], user.points.y[25, 0]
    user.click_at(*place)
    assert 25 in board.matrices["X"].rows and 25 in board.matrices["X†"].columns
    assert board.matrices["y"].matrix.rows.marked == [25]
    user.drag(place, (1.0, 1.5), release=False)
    qtbot.waitUntil(lambda: abs(float(board.matrices["y"].matrix.whole()[25, 0]) - 1.5) < 0.03)


def test_updates_equal_a_hand_calculation_and_follow_the_player(user):
    board = open_page(user, "update", three_points(solver=Batch(alpha=0.1)))
    assert {"sum": "−8; −11", "α": "0.1", "θᵏ⁺¹": "0.8; 1.1"}.items() <= shown(board).items()
    user.press("Right")
    by_hand = {"h − y": "−0.2; −1.1; −1", "sum": "−2.3; −3.1", "θᵏ⁺¹": "1.03; 1.41"}
    assert by_hand.items() <= shown(board).items()

    open_page(user, "update", three_points(solver=Stochastic(alpha=0.5)))
    user.press("Right")
    by_hand = {"X": "1 1", "h − y": "−2.5", "θᵏ": "0.5; 0", "θᵏ⁺¹": "1.75; 1.25"}
    assert by_hand.items() <= shown(board).items()


def test_the_perceptron_adds_the_label_times_the_point(user):
    document = edits.with_settings(example("noisy"), solver=Pocket(steps=20))
    board = open_page(user, "update", document)
    user.press("Right")
    value = {name: box.matrix.whole() for name, box in board.matrices.items()}
    assert value["yᵢ"] * (value["θᵏ"].T @ value["φ(xᵢ)"]) <= 0
    np.testing.assert_allclose(value["θᵏ"] + value["yᵢ"] * value["φ(xᵢ)"], value["θᵏ⁺¹"])
    np.testing.assert_allclose(value["θᵏ⁺¹"], user.store.result.run.path[2])


def test_the_weighted_system_follows_the_query(user):
    board = open_page(user, "update", three_points(solver=LocallyWeighted(tau=1.0)))
    assert shown(board)["W"] == "0.6065; 1; 0.6065"
    user.hover(0.5, 2)
    value = {name: box.matrix.whole() for name, box in board.matrices.items()}
    weights = np.exp(-((np.arange(3) - user.store.query) ** 2) / 2)
    np.testing.assert_allclose(
        value["θ"][::-1, 0], np.polyfit([0, 1, 2], [1, 3, 4], 1, w=weights**0.5)
    )
    np.testing.assert_allclose(value["XᵀWX"] @ value["θ"], value["XᵀWy"])


def test_conditioning_and_size_of_three_points(user):
    cards = open_page(user, "conditioning", three_points())
    # The eigenvalues of XᵀX are 4 ± √10.
    assert [card.figure for card in cards.cards] == ["2 of 2", "8.55", "0.2792"]
    user.store.restyle(Theme(), Notation("lfd"))
    user.settle()
    assert cards.cards[2].title == "Largest stable η, 2/L"
    user.click("working-page-size")
    user.click_at(0.5, 3.5)
    assert [card.figure for card in user["working-size"].cards] == ["2 numbers", "9 numbers"]


def test_the_surface_turns_and_carries_the_step(user):
    shaded_contours = open_page(user, "surface", three_points(solver=Batch()))
    before = shaded_contours.grab().toImage()
    user.stroke(shaded_contours, [QPoint(100, 60), QPoint(160, 80)])
    assert shaded_contours.grab().toImage() != before
    user.click("surface-reset")
    assert shaded_contours.grab().toImage() == before
    user.press("Right")
    assert shaded_contours.surface.reached == 1
    user.choose("surface-across", "θ₁")
    assert user.store.view_state.weight_pair[0] == 1


def test_an_own_line_is_dragged_and_judged_against_the_optimum(user):
    table = open_page(user, "likelihood", three_points(solver=Batch()))
    for switch in ("show-noise", "show-band", "show-own-line"):
        user.click(switch)
    assert {"noise", "95% band", "your line", "squared residuals"} <= set(user.marks())
    user.drag((1.6, 8 / 3), (1.8, 3.9))
    line = user.store.view_state.handles
    assert len(user.points) == 3 and line.y == pytest.approx((8 / 3, 3.9), abs=0.03)
    own = np.sum((np.polyval(np.polyfit(line.x, line.y, 1), [0, 1, 2]) - [1, 3, 4]) ** 2)
    for column, squares in ((1, 1 / 6), (2, own)):
        likelihood = -1.5 * (log(2 * pi * squares / 3) + 1)
        by_hand = [squares, squares / 2, (squares / 3) ** 0.5, likelihood]
        assert [cells[column] for cells in table.rows] == pytest.approx(by_hand)
    errors = [cells[2] for cells in user["working-standard-errors"].rows]
    assert errors == pytest.approx([(5 / 36) ** 0.5, (1 / 12) ** 0.5])


def test_an_own_line_is_judged_on_points_in_mid_drag():
    held = edits.drag(three_points(), np.array([1]), {"y": np.array([6.0])})
    assert OwnLine(("x", "y"), (0, 1), (1, 2)).squared_error(held) == pytest.approx(0 + 16 + 1)


def test_every_page_shows_working_or_says_why_not(user):
    sine = example("sine", size=100)
    longley = example("longley")
    names = longley.data.inputs
    user.open_tab("working")
    for document in (
        edits.clear(sine),
        example("sine", size=1),
        edits.with_settings(sine, basis=Polynomial(0)),
        edits.with_settings(sine, solver=Batch(alpha=1e90)),
        edits.with_settings(sine, solver=MiniBatch(size=40, steps=9), ridge=1.0, scale="standard"),
        edits.with_settings(example("line"), solver=LocallyWeighted(tau=1e-6)),
        edits.with_settings(example("xor"), solver=Pocket(steps=9), intercept=False),
        edits.with_settings(example("separable"), loss=Logistic(), solver=Batch(steps=9)),
        edits.with_settings(example("noisy"), solver=Discriminant(), basis=Polynomial(0)),
        Document.of(replace(longley.data, inputs=names[:2], outputs=names[2:4])),
    ):
        user.load(document)
        user.store.show(tab="working", noise=True, band=True, own_line=True)
        for page in (*PAGES[:-1], "margins") if document.settings.task == TWO_CLASSES else PAGES:
            user.click(f"working-page-{page}")
            assert user.sees(f"working-{page}") or user["working-sentence"].text.endswith(".")
            assert user.window.size().toTuple() == (1280, 720)


def test_a_hidden_tab_computes_nothing_and_catches_up(user):
    board = open_page(user, "derivation", three_points())
    user.open_tab("descent")
    sheet = board.sheet
    user.click_at(0.5, 3.5)
    assert board.sheet is sheet
    user.open_tab("working")
    assert shown(board)["XᵀX"].startswith("4 ")


def test_a_tall_derivation_stacks_its_low_matrices_beside_the_tall_ones(user):
    user.open_tab("working")
    board = user["working-derivation"]
    user.window.enlarger.toggle(board)
    user.settle()
    areas = [board.area_of(name) for name in board.matrices]
    assert all(QRectF(board.rect()).contains(area) for area in areas)
    assert not any(one.intersects(other) for one, other in combinations(areas, 2))
    assert len({area.top() for area in areas}) == 2
    covered = sum(area.width() * area.height() for area in areas)
    assert covered > board.width() * board.height() / 3
