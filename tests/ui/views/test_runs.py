"""Kept runs, typed weights, and the makings of a step."""

import csv
from types import SimpleNamespace

import numpy as np
import pytest
from numpy.testing import assert_allclose
from PIL import Image

from lfd_gui.files.formats import document_file
from lfd_gui.model import Adam, Batch, Coordinate, Momentum, Nesterov, Newton, Stochastic
from lfd_gui.results.result import quick_result
from lfd_gui.ui.files import film
from lfd_gui.ui.plot import Line, Text
from lfd_gui.ui.views.working.update import update
from tests.ui.data import five_points
from tests.ui.desk import export

X = np.vander(np.arange(5.0), 2, increasing=True)
Y = np.array([1.0, 3, 2, 5, 4])
RATES = {"α = 0.01": 0.01, "α = 0.03": 0.03, "α = 0.05": 0.05}


def by_hand(alpha, steps, y=Y, theta=(0, 0)):
    path = [np.array(theta, float)]
    for _ in range(steps):
        path.append(path[-1] - alpha * X.T @ (X @ path[-1] - y))
    return np.array(path)


def three_rates(user, **solver):
    user.load(five_points(solver=Batch(**solver)))
    user.type("alpha-box", "0.01, 0.03, 0.05")


def path_of(user, label):
    line = user.marks("contours")[label]
    return np.column_stack([line.x, line.y])


def test_a_list_of_rates_plays_together_and_follows_a_point(user):
    three_rates(user)
    for _ in range(3):
        user.click("step")
    for label, alpha in RATES.items():
        path = by_hand(alpha, 3)
        assert_allclose(path_of(user, label), path)
        costs = np.sum((path @ X.T - Y) ** 2, axis=1) / 2
        assert_allclose(user.marks("cost-curve")[label].y, costs)
    assert len({user.marks("contours")[label].colour for label in RATES}) == 3
    user.drag((2, 2), (2, 3), (2, 4))
    x, y = user.points.x[:, 0], user.points.y[:, 0]
    assert y[2] > 3.9
    assert_allclose(path_of(user, "α = 0.01")[1], 0.01 * np.array([y.sum(), x @ y]))


def test_another_list_replaces_the_last_and_too_long_a_one_is_refused(user):
    three_rates(user)
    user.type("alpha-box", "0,02; 0,04")
    assert [kept.settings.solver.alpha for kept in user.store.document.kept] == [0.02, 0.04]
    for text, reason in ("1, 2, 3, 4, 5, 6, 7", "At most 6"), ("0.1, -1", "α"), ("1,000", "number"):
        user.type("alpha-box", text)
        assert reason in user.status and len(user.store.document.kept) == 2


def test_keep_return_remove_and_undo(user):
    user.load(five_points(solver=Batch(alpha=0.01)))
    assert not user.sees("kept-runs")
    user.click("keep-run")
    user.click("keep-run")
    assert "kept already" in user.status
    user.choose("solver", "Newton")
    user.click("keep-run")
    user.press("End")
    batch = user.store.result.comparison.others[0].run
    assert user.marks("cost-curve")["batch"].x[-1] == batch.steps[-1] > 100
    user.click("kept-run-0")
    assert user.store.document.settings.solver == Batch(alpha=0.01)
    user.click("forget-run-1")
    assert "Newton" not in user.marks("cost-curve")
    user.press("Ctrl+Z")
    assert "Newton" in user.marks("cost-curve")
    user.click("forget-runs")
    assert not user.sees("kept-runs")


def test_a_run_in_other_units_is_left_off_the_contours(user):
    user.load(five_points(solver=Batch()))
    user.click("keep-run")
    user.choose("scaling", "Standard")
    assert {"scaling none", "scaling standard"} <= set(user.marks("cost-curve"))
    assert set(user.marks("contours")) == {"scaling standard"}


def test_runs_keep_time_by_passes_or_by_step(user):
    user.load(five_points(solver=Stochastic()))
    user.click("keep-run")
    user.choose("solver", "Batch descent")
    user.click("step")
    assert len(path_of(user, "SGD")) == 6
    user.choose("run-clock", "by step")
    assert len(path_of(user, "SGD")) == 2


def test_a_racer_can_be_removed(user):
    user.load(five_points(solver=Momentum()))
    user.click("race")
    assert set(user.marks("contours")) == {"Momentum", "batch", "Adam", "Newton"}
    user.click("forget-run-1")
    assert set(user.marks("contours")) == {"Momentum", "batch", "Newton"}
    assert not user["race"].isChecked()


def test_a_drag_carries_the_runs_that_share_the_start_and_a_click_does_not(user):
    three_rates(user)
    user.drag((0, 0), (0.3, 0.3), (0.5, 0.2), plot="contours")
    document = user.store.document
    start = document.settings.solver.start
    assert_allclose(start, (0.5, 0.2), atol=0.03)
    assert {kept.settings.solver.start for kept in document.kept} == {start}
    user.click_at(1, 0.2, plot="contours")
    assert user.store.document.kept == document.kept
    user.press("Ctrl+Z")
    user.press("Ctrl+Z")
    assert user.store.document.settings.solver.start == "zero"


def test_kept_runs_are_saved_and_exported(user, tmp_path):
    three_rates(user, steps=4)
    document_file.save(user.store.document, tmp_path / "runs.lfd")
    assert document_file.load(tmp_path / "runs.lfd").kept == user.store.document.kept
    export(user, "Descent path as CSV", tmp_path / "path.csv")
    with (tmp_path / "path.csv").open(encoding="utf-8-sig") as stream:
        rows = list(csv.DictReader(stream))
    for label, alpha in RATES.items():
        slopes = [float(row["weight of x"]) for row in rows if row["run"] == label]
        assert_allclose(slopes, by_hand(alpha, 4)[:, 1])


def test_the_film_lasts_as_long_as_the_longest_run(user, qtbot, tmp_path):
    user.load(five_points(solver=Batch(steps=3)))
    user.click("keep-run")
    user.store.set(solver=Batch(steps=1))
    user.settle()
    film.film(user["cost-curve"], user.store, tmp_path / "runs.gif")
    qtbot.waitUntil(lambda: "runs.gif" in user.status, timeout=30_000)
    with Image.open(tmp_path / "runs.gif") as gif:
        assert gif.n_frames == 4


@pytest.mark.parametrize("kind", [Batch, Momentum, Nesterov, Adam, Newton, Coordinate])
def test_the_arrows_lead_to_the_next_step(user, kind):
    rate = {"alpha": 0.5} if kind is Adam else {}  # or its move would be magnified
    user.load(five_points(solver=kind(start=(0, -1), **rate)))
    record = 1 if kind in (Momentum, Nesterov) else 0
    user.store.player.seek(record)
    user.settle()
    marks, path = user["contours"].marks["live"], user.store.result.run.path[:, :, 0]
    lines = [m for m in marks if isinstance(m, Line) and m.colour == "text" and not m.label]
    shafts = [np.array([m.x, m.y]).T for m in lines if len(m.x) == 2]
    assert_allclose([shafts[0][0], shafts[-1][1]], path[record : record + 2], atol=0.06)
    if kind is Momentum:
        assert "βv" in [m.text for m in marks if isinstance(m, Text)]
    if kind is Newton:  # the squared cost is its own local quadratic
        ring = path_of(user, "local quadratic")
        costs = np.sum((ring @ X.T - Y) ** 2, axis=1) / 2
        assert_allclose(costs, user.store.result.run.costs[0])


def test_a_short_move_is_magnified_and_says_so(user):
    user.load(five_points(solver=Batch(alpha=0.0002)))
    user.click("step")
    marks = user["contours"].marks["live"]
    (name,) = (mark.text for mark in marks if isinstance(mark, Text))
    shaft = next(mark for mark in marks if mark.colour == "text")
    move = np.diff(by_hand(0.0002, 2), axis=0)[1]
    assert_allclose(np.diff([shaft.x, shaft.y])[:, 0], int(name.removeprefix("−α∇J × ")) * move)


@pytest.mark.parametrize("kind", [Momentum, Nesterov, Adam, Newton, Coordinate])
def test_the_working_adds_up_to_the_next_step(kind):
    result = quick_result(five_points(solver=kind(steps=5)))
    record = min(2, len(result.run) - 2)
    sheet = update(SimpleNamespace(result=result, record=record))
    assert_allclose(sheet.matrices[-1].whole(), result.run.path[record + 1])
    assert ("α =" in sheet.sentence) == (kind not in (Newton, Coordinate))


def test_typed_weights_show_their_cost_and_gradient(user):
    user.load(five_points())
    user.click("type-weights")
    user.type("typed-weights", "-1, 2")
    residuals = X @ [-1, 2] - Y
    shown = user["cost-and-gradient"].text()
    assert f"J = {residuals @ residuals / 2:g}\n" in shown
    assert "∇J = ({:g}, {:g})".format(*X.T @ residuals) in shown
    for text, reason in ("1, 2, 3", "2 weights, not 3"), ("one, two", "not a list"):
        user.type("typed-weights", text)
        assert reason in user.status and user.store.document.settings.solver.start == (-1, 2)
