"""Every shipped lesson, played through the real widgets, with each claim of its text checked."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QRect

from lfd_gui.lessons import load_lesson, shipped_titles
from lfd_gui.lessons.facts import value_of
from lfd_gui.model import fit
from lfd_gui.model.methods.perceptron import Perceptron
from lfd_gui.ui.lessons.view_words import situation
from tests.ui.views.test_digits import FIVE, draw

approx = pytest.approx


class Student:
    """A play below yields before each step’s part: there it reads, acts, and reads the answer."""

    def __init__(self, user, qtbot):
        self.user, self._qtbot = user, qtbot

    def __getattr__(self, name):
        return getattr(self.user, name)

    def __getitem__(self, fact):
        return value_of(fact, situation(self.window, self.store))

    @property
    def text(self):
        return self.user["lesson-then" if self.sees("lesson-then") else "lesson-say"].text()

    @property
    def xy(self):
        return self.points.x[:, 0], self.points.y[:, 0]

    def wait(self, condition):
        self._qtbot.waitUntil(condition, timeout=10_000)

    def study(self):
        view = self.user["generalization-view"]
        self.wait(lambda: view.idle and self.store.idle)
        return view.study.answer

    def figures(self):
        figures = self.study().figures
        return [figures[name][0] for name in ("bias", "variance", "e_out")]

    def play_to_the_end(self):
        self.click("play")
        self.store.player.advance(1e9)
        self.settle()

    def place_line(self, intercept, slope):
        for handle in (0, 1):
            line = situation(self.window, self.store).line
            x = line.x[handle]
            self.drag((x, line.y[handle]), (x, intercept + slope * x))

    def drag_an_outlier(self):
        x, y = self.xy
        self.drag((x[x.argmax()], y[x.argmax()]), (x.max(), -0.5))


def least_squares(s):
    x, y = s.xy
    assert f"is {np.var(y):.3g}." in s.text
    yield
    s.place_line(-1, 1.5)
    best = np.mean((np.polyval(np.polyfit(x, y, 1), x) - y) ** 2)
    assert f"blue line’s is {best:.3g}," in s.text and s["line_e_in"] > best
    yield
    slope = s["theta1"]
    s.drag_an_outlier()
    assert s["theta1"] < slope - 0.1
    yield
    s.click_at(1, 2)
    assert "X†y = (1.17, 0.5)" in s.text
    yield
    s.slide("degree", 3)
    shortest = np.linalg.pinv(np.vander([0, 1, 2], 4, increasing=True)) @ [1, 2, 2]
    assert s.store.result.optimum.theta[:, 0] == approx(shortest) and s["e_in"] < 1e-20
    assert "decide 4 weights" in s.text


def gradient_descent(s):
    optimum = "θ = ({1:.3g}, {0:.3g})".format(*np.polyfit(*s.xy, 1)).replace("-", "−")
    yield
    for _ in range(3):
        s.click("step")
    strides = np.linalg.norm(np.diff(s.store.result.run.path[:, :, 0], axis=0), axis=1)
    assert (np.diff(strides) < 0).all()
    yield
    s.play_to_the_end()
    costs = s.store.result.run.costs
    assert optimum in s.text and costs[len(costs) // 5] < 0.02 * costs[0]
    yield
    s.click_at(-1.5, 0.5, plot="contours")
    s.play_to_the_end()
    assert optimum in s.text
    yield
    s.slide("alpha", 0.03, 0.042)
    assert s["status"] == "converged"
    s.slide("alpha", 0.06)
    X = np.vander(s.xy[0], 2)
    assert f"2/L = {2 / np.linalg.eigvalsh(X.T @ X).max():.3g}," in s.text
    yield
    s.type("alpha-box", "0.002")
    steps = s["steps"]
    s.type("alpha-box", "0.001")
    assert s["steps"] == approx(2 * steps, rel=0.02) and f"{s['steps']:,} steps" in s.text


def stochastic_descent(s):
    x, y = s.xy
    yield
    for _ in range(5):
        s.press("Right")
    theta = np.zeros(2)
    for phi, target in zip(np.vander(x[:5], 2, increasing=True), y, strict=False):
        theta -= 0.3 * (theta @ phi - target) * phi
    assert [s["theta0"], s["theta1"]] == approx(theta) and "in use" in s.marks()
    yield
    s.play_to_the_end()
    assert s["e_in"] > 2 * s.store.result.scores.e_in
    assert f"optimum’s {s.store.result.scores.e_in:.3f}" in s.text
    yield
    s.type("alpha-box", "")
    s.play_to_the_end()
    assert s.store.result.run.rates[-1] < s.store.result.run.rates[0] / 3
    yield
    s.click("race")
    result = s.store.result
    runs = {other.label: run for other, run in result.comparison.drawn}
    best = result.linear.optimal_cost
    for run in (result.run, runs["mini-batch"]):
        assert run.costs[run.steps < run.steps_per_pass][-1] < 1.2 * best
    assert runs["batch"].distance < min(result.run.distance, runs["mini-batch"].distance)


def optimisers(s):
    X = np.vander(s.xy[0], 2, increasing=True)
    shallow, steep = np.linalg.eigvalsh(X.T @ X)
    assert f"{steep / shallow:.3g} times" in s.text
    yield
    s.play_to_the_end()
    plain = s["steps"]
    slopes = s.store.result.run.path[:8, 1, 0]
    assert plain > 300 and (np.diff(np.sign(np.diff(slopes))) != 0).all()
    yield
    assert f"limit: {2 / steep:.3g}." in s.text
    s.type("alpha-box", "0.005, 0.019, 0.022")
    slow, zigzag = (run for _, run in s.store.result.comparison.drawn)
    assert s["status"] == "diverged" and len(slow) > 3 * len(zigzag)
    yield
    s.user["contours"].setFocus()
    for _ in range(4):
        s.press("Right")
    across, along = (
        np.linalg.eigh(X.T @ X)[1].T[::-1] @ s.store.result.run.parts["push"][:6, :, 0].T
    )
    assert np.ptp(np.sign(across)) == 2 and np.ptp(np.sign(along)) == 0
    yield
    s.click("keep-run")
    s.choose("solver", "Momentum")
    steps = s["steps"]
    assert steps < 0.6 * plain and (np.diff(s.store.result.run.costs) > 0).any()
    s.type("beta-box", "0.8")
    assert s["steps"] < steps
    yield
    s.user["contours"].setFocus()
    s.press("Right")
    assert [s["theta1"], s["theta0"]] == approx(np.polyfit(*s.xy, 1))


def feature_scaling(s):
    slope, intercept = np.polyfit(*s.xy, 1)
    yield
    s.press("End")
    assert f"optimum’s is {intercept:.0f}" in s.text and s["theta0"] < 1
    assert s["condition"] == approx(np.linalg.cond(np.vander(s.xy[0], 2)) ** 2)
    yield
    s.choose("scaling", "Min–max")
    assert s["status"] == "converged" and 10 < s["condition"] < 100
    yield
    s.choose("scaling", "Standard")
    assert "condition number is 1:" in s.text
    yield
    assert f"about {100 * slope:.0f} of every" in s.text
    s.choose("scaling", "Standard")
    assert [s["theta0"], s["theta1"]] == approx([intercept, slope])


def basis_functions(s):
    yield
    s.slide("degree", 2, 3)
    assert "X has 4 columns" in s.text
    yield
    s.click("basis-functions")
    _, linear, square, cube = s.store.result.optimum.theta[:, 0]
    assert linear > 2 and cube < -2 and abs(square) < 0.5
    yield
    polynomial = s["e_in"]
    s.choose("basis", "Sigmoid")
    weights = s.store.result.optimum.theta[1:, 0]
    assert weights.min() < -1 and weights.max() > 2
    yield
    assert f"had {polynomial:.3g}" in s.text
    s.slide("width", 0.03)
    sizes = np.abs(s.store.result.optimum.theta[1:, 0])
    assert sizes[3] > 5 * np.delete(sizes, 3).max()


def ridge(s):
    e_in, e_out = s["e_in"], s["e_out"]
    yield
    s.slide("degree", 9)
    assert s["e_in"] < e_in and s["e_out"] > 50 * e_out and s["largest_weight"] > 100
    e_in = s["e_in"]
    yield
    s.slide("lambda", 1e-3)
    assert e_in < s["e_in"] < 1.5 * e_in and s["largest_weight"] < 10
    yield
    s.slide("lambda", 200)
    assert np.abs(s.store.result.optimum.theta[1:]).max() < 0.1 and s["e_out"] > 0.4
    yield
    assert s.study().sweep.parameter.name == "degree"
    s.click("validation-adopt")
    assert s["degree"] < 9


def lasso(s):
    assert s["e_out"] > 5 * s["e_in"] and s["zero_weights"] == 0
    before = s.store.result.optimum.theta[1:4]
    yield
    s.slide("lambda", 15)
    assert s["zero_weights"] == 0 and (abs(s.store.result.optimum.theta[1:4]) < abs(before)).all()
    yield
    s.slide("lasso", 5)
    assert s.store.result.optimum.theta[1:4].all()
    yield
    assert s.store.result.optimum.theta[1:3].all()
    s.slide("lasso", 23)
    assert np.count_nonzero(s.store.result.optimum.theta[1:3]) == 1
    yield
    weights = s.study().weights[:, :, 0]
    lasts = (weights != 0).sum(axis=0)
    assert lasts[:3].min() >= lasts[3:].max()
    s.click_at(2, 0, plot="lasso-path-plot")


def outliers(s):
    yield
    s.drag_an_outlier()
    yield
    slope = s["theta1"]
    s.menu("model-huber")
    assert slope < 1.2 and s["theta1"] == approx(1.5, abs=0.1)
    assert np.sum(s.marks()["weight"].grow ** 2 < 0.2) == 3
    yield
    s.type("delta-box", "3")
    assert s["theta1"] == approx(slope)
    yield
    s.menu("model-absolute")
    x, y = s.xy
    slope, far = s["theta1"], np.argmin(y - 1.5 * x)
    s.drag((x[far], y[far]), (x[far], y[far] - 0.3))
    assert s.xy[1][far] < y[far] and s["theta1"] == approx(slope) == approx(1.5, abs=0.1)


def local_regression(s):
    line = s["e_out"]
    yield
    s.click("method-lwr")
    assert s["e_out"] < line / 2
    yield
    for x, slope in ((0.3, 1), (0.55, -1)):
        s.hover(x, 0)
        assert np.sign(np.diff(s.marks()["local line"].y)) == slope
    yield
    e_in, e_out = s["e_in"], s["e_out"]
    s.slide("tau", 0.015)
    assert s["e_in"] < e_in and s["e_out"] > e_out
    assert 2 <= np.mean(np.sum(np.abs(s.xy[0] - s.xy[0][:, None]) < 3 * 0.015, axis=1)) <= 3.5
    yield
    s.slide("tau", 5)
    assert s["e_out"] == approx(line, rel=0.01)
    yield
    for x in (-0.9, -0.6, -0.3):
        s.click_at(x, 1.2)
    assert "to 43 points" in s.text


def likelihood(s):
    x, y = s.xy
    residuals = np.polyval(np.polyfit(x, y, 1), x) - y
    sigma = residuals.std()
    yield
    s.click("show-noise")
    assert f"= {sigma:.3g}." in s.text
    yield
    s.place_line(-0.9, 1.4)
    best = np.log(np.exp(-(residuals**2) / (2 * sigma**2)) / (sigma * (2 * np.pi) ** 0.5)).sum()
    assert f"has {best:.3g}," in s.text and s["line_log_likelihood"] < best
    yield
    s.click("show-band")
    band = s.marks()["95% band"]
    low, high = np.split(band.y, 2)
    assert band.x[(high[::-1] - low).argmin()] == approx(x.mean(), abs=0.02)
    assert (np.abs(residuals) > np.interp(x, band.x[: len(low)], high[::-1] - low) / 2).mean() > 0.3
    yield
    s.drag_an_outlier()
    assert s["log_likelihood"] < best


def many_inputs(s):
    (depth, mass), species = s.xy, s.store.document.data.table["species"]
    gentoo = species.values[s.points.rows] == species.levels.index("Gentoo")
    assert s["theta1"] < 0
    yield
    s.drag((12.8, 6500), (14, 5000), (16.5, 4200))
    assert gentoo[s.points.find(s.store.selection)].mean() > 0.95
    assert all(np.polyfit(depth[part], mass[part], 1)[0] > 0 for part in (gentoo, ~gentoo))
    yield
    s.choose("plot", "Plane")
    two_inputs = s["r2"]
    assert s["theta1"] > 0
    yield
    s.choose("plot", "Predicted")
    assert 0 < s["r2"] - two_inputs < 0.005
    yield
    e_in, e_out = s["e_in"], s["e_out"]
    s.slide("degree", 3)
    assert "make 20 weights" in s.text and s["e_in"] < e_in and s["e_out"] > 1.3 * e_out


def pocket(s):
    x, y = s.points.x, s.points.y
    assert "misclassifies 20% here" in s.text
    assert (s.store.result.optimum(x) * y > 0)[x[:, 0] < -2].all()
    assert fit(x, y, classes=True, solver=Perceptron()).status == "converged"
    yield
    s.drag((-4.3, 4.9), (-3, 3), (-2, 2))
    s.press("Del")
    yield
    s.play_to_the_end()
    assert s["e_in"] == 0 and (np.diff(s.store.result.run.costs) > 0).any()
    yield
    s.play_to_the_end()
    run, regression = s.store.result.run, s.store.result.scores.e_in
    assert run.separable is False and s["e_in"] > 2 * run.costs.min()
    yield
    s.choose("solver", "Pocket")
    s.play_to_the_end()
    assert s["e_in"] == s.store.result.run.costs.min() < regression
    assert f"Regression had {regression:.1%}" in s.text


def logistic_regression(s):
    x, y = s.xy
    assert x[y > 0].mean() > x[y < 0].mean() and x[y > 0].min() < x[y < 0].max()
    yield
    s.click("method-logistic")
    assert 0 < s.marks()["fit"].y.min() < s.marks()["fit"].y.max() < 1
    yield
    before, weight = s.store.result.scores.confusion_in, s["theta1"]
    assert round((y < 0).sum() / (y > 0).sum()) == 2
    assert before.false_negative > before.true_positive
    s.type("threshold-box", "0.3")
    after = s.store.result.scores.confusion_in
    assert after.true_positive > after.false_negative and s["theta1"] == weight
    assert after.false_positive > before.false_positive
    yield
    assert "gets 20% wrong" in s.text and s.sees("working-margins-plot")
    s.click("method-logistic")
    assert s["e_in"] == 0
    yield
    s.play_to_the_end()
    lengths = np.linalg.norm(s.store.result.run.path, axis=(1, 2))
    assert (np.diff(lengths) > 0).all() and s["e_in"] == 0 and s["steps"] == 2000
    yield
    s.click("remedy")
    assert s.store.result.fit.status is None and s["largest_weight"] < 10


def transforms(s):
    assert s["e_in"] > 0.4
    yield
    s.type("terms", "x1^2, x2^2")
    yield
    s.click("features")
    assert s.sees("feature-animate")
    yield
    assert s["e_in"] > 0.3
    s.type("terms", "x1*x2")
    assert ((s.points.x.prod(axis=1) > 0) == (s.xy[1] > 0)).all()
    yield
    e_out = s["e_out"]
    s.slide("degree", 9)
    assert s["e_out"] > 1.5 * e_out


def digits(s):
    (ink, symmetry), one = s.points.x.T, s.xy[1] > 0
    assert ink[one].mean() < ink[~one].mean() and symmetry[one].mean() > symmetry[~one].mean()
    yield
    wrong = s.marks()["misclassified"]
    s.click_at(wrong.x[0], wrong.y[0])
    yield
    count = s["points"]
    draw(s.user, FIVE)
    assert "yours" in s.marks() and s["points"] == count
    yield
    assert s["e_out"] > 0.3
    s.click("digit-inputs-pixels")
    assert "257 in all" in s.text and s["e_in"] < s["e_out"] < 0.05
    yield

    def shades():
        return s.user["pixel-weights"].marks["live"][0].values[::-1]

    assert s["inputs"] == 256
    assert np.abs(shades()[:, [0, -1]]).mean() > 2 * np.abs(shades()[:, 4:12]).mean()
    s.slide("lambda", 200)
    assert np.abs(shades()[:, [0, -1]]).mean() < np.abs(shades()[:, 4:12]).mean() / 2
    assert shades()[3:7, 9:12].mean() > 0.2 and shades()[3:7, 4:7].mean() < -0.2


def bias_variance(s):
    assert s.figures() == approx([0.5, 0.25, 0.75], abs=0.03)
    yield
    s.slide("degree", 1)
    assert s.figures()[:2] == approx([0.2, 1.7], rel=0.1)
    yield
    for strength in ("0.3", "1"):
        s.type("lambda-box", strength)
        bias, variance, e_out = s.figures()
        assert 0.2 < bias < 0.4 and variance < 0.45 and e_out < 0.7
    yield
    s.type("bias-points", "5")
    assert s.figures()[:2] == approx([0.2, 0.2], abs=0.03)
    yield
    bias, variance, _ = s.figures()
    assert variance < bias / 5
    s.slide("degree", 3)
    assert max(s.figures()[:2]) < 0.02
    s.type("bias-points", "5")
    assert s.figures()[1] > 0.5


def diagnostics(s):
    def distances():
        assert (s["theta0"], s["theta1"], s["r2"]) == approx((3, 0.5, 0.667), abs=0.003)
        _, leverage, residual = s.user["leverage-plot"].placed
        with np.errstate(all="ignore"):
            return residual**2 / 2 * leverage / (1 - leverage)

    yield
    s.open_tab("diagnostics")
    assert distances().max() < 0.5
    yield
    distances()
    s.slide("degree", 2)
    assert s["e_in"] < 1e-5
    yield
    worst, placed = distances().argmax(), s.user["leverage-plot"].placed
    assert distances()[worst] > 1
    s.click_at(placed.x[worst], placed.y[worst], plot="leverage-plot")
    s.press("Del")
    assert s["r2"] > 0.9999
    yield
    distances()
    assert s.user["leverage-plot"].placed.x.max() == approx(1)
    s.drag((19, 12.5), (19, 6))


def is_done(user):
    return user["lesson-ask"].text().startswith("✓")


def check_it_points(student, name):
    user, window = student.user, student.window
    student.wait(lambda: user.sees(name) and user.sees("lesson-ring"))
    target, ring = user[name], user["lesson-ring"]

    def place():
        return QRect(target.mapTo(window, QPoint()), target.size())

    student.wait(lambda: ring.geometry().contains(place() & window.rect()))
    assert ring.target is target and window.rect().contains(place())


@pytest.mark.parametrize("name", shipped_titles())
def test_a_lesson_can_be_played_and_tells_the_truth(user, qtbot, name):
    student, steps, own = Student(user, qtbot), load_lesson(name).steps, user.store.workspace
    user.menu(f"take-{name}")
    play = globals()[name.replace("-", "_")](student)
    next(play)
    for number, step in enumerate(steps, 1):
        assert user["lesson-title"].text().endswith(f"{number} of {len(steps)}")
        check_it_points(student, step.point)
        assert not is_done(user) and " –" not in student.text
        assert (next(play, "over") == "over") == (number == len(steps))
        student.wait(lambda: is_done(user))
        assert " –" not in student.text and not user.sees("lesson-ring")
        assert user.window.size().toTuple() == (1280, 720) and user["lesson-bar"].height() < 90
        user.click("lesson-next")
    assert user.store.workspace is own and not user.sees("lesson-bar")
