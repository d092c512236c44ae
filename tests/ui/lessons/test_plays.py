"""Every shipped lesson, finished by mouse in the ringed controls, with its claims checked.

A play yields before each step's part: there it reads, acts, and reads the answer.
"""

import numpy as np
import pytest

from lfd_gui.lessons import load_lesson, shipped_titles
from lfd_gui.model import Absolute, Batch, fit
from lfd_gui.model.methods.perceptron import Perceptron
from tests.ui.lessons.student import Student
from tests.ui.user import RIGHT
from tests.ui.views.test_digits import FIVE

approx = pytest.approx


def bias_and_variance(s):
    figures = s.study().figures
    return [figures[name][0] for name in ("bias", "variance", "e_out")]


def place_line(s, intercept, slope):
    for handle in (0, 1):
        line = s.situation.line
        x = line.x[handle]
        s.drag((x, line.y[handle]), (x, intercept + slope * x))


def drag_an_outlier(s):
    x, y = s.xy
    s.drag((x[x.argmax()], y[x.argmax()]), (x.max(), -0.5))


def least_squares(s):
    x, y = s.xy
    assert f"now {np.var(y):.4g}." in s.text
    yield
    place_line(s, -1, 1.5)
    best = np.mean((np.polyval(np.polyfit(x, y, 1), x) - y) ** 2)
    assert f"blue line’s is {best:.4g}," in s.text and s["line_e_in"] > best
    yield
    slope = s["theta1"]
    drag_an_outlier(s)
    assert s["theta1"] < slope - 0.1
    yield
    s.drag((1, 2))
    assert "X†y = (1.167, 0.5)" in s.text
    yield
    s.slide(3)
    shortest = np.linalg.pinv(np.vander([0, 1, 2], 4, increasing=True)) @ [1, 2, 2]
    assert s.result.optimum.theta[:, 0] == approx(shortest) and s["e_in"] < 1e-20
    assert "decide 4 weights" in s.text


def gradient_descent(s):
    optimum = "θ = ({1:.4g}, {0:.4g})".format(*np.polyfit(*s.xy, 1)).replace("-", "−")
    yield
    for _ in range(3):
        s.click()
    strides = np.linalg.norm(np.diff(s.result.run.path[:, :, 0], axis=0), axis=1)
    assert (np.diff(strides) < 0).all()
    yield
    s.play_to_the_end()
    costs = s.result.run.costs
    assert optimum in s.text and costs[len(costs) // 5] < 0.02 * costs[0]
    yield
    s.drag((-1.5, 0.5))
    assert s.result.run.path[-1, ::-1, 0] == approx(np.polyfit(*s.xy, 1), rel=1e-4)
    yield
    s.slide(0.03, 0.042)
    assert s["status"] == "converged"
    s.slide(0.06)
    X = np.vander(s.xy[0], 2)
    assert f"2/L = {2 / np.linalg.eigvalsh(X.T @ X).max():.4g}," in s.text
    yield
    s.slide(1e-5)
    assert s.is_warned("cut off")
    s.slide(0.002)
    work = s["steps"] * s["alpha"]
    s.slide(0.001)
    assert s["steps"] * s["alpha"] == approx(work, rel=0.02) and f"{s['steps']:,} steps" in s.text


def stochastic_descent(s):
    x, y = s.xy
    yield
    for _ in range(5):
        s.click()
    theta = np.zeros(2)
    for phi, target in zip(np.vander(x[:5], 2, increasing=True), y, strict=False):
        theta -= 0.2 * (theta @ phi - target) * phi
    assert [s["theta0"], s["theta1"]] == approx(theta) and "in use" in s.marks()
    yield
    s.play_to_the_end()
    assert s["e_in"] > 1.5 * s.result.scores.e_in
    assert f"optimum’s {s.result.scores.e_in:.4g}" in s.text
    yield
    s.slide(0.01)
    assert s.is_warned("before θ arrives")
    s.slide(0.06)
    yield
    s.play_to_the_end()
    assert s.result.run.rates[-1] < s.result.run.rates[0] / 3
    yield
    s.click()
    result = s.result
    runs = {other.label: run for other, run in result.comparison.drawn}
    best = result.linear.optimal_cost
    for run in (result.run, runs["mini-batch"]):
        assert run.costs[run.steps < run.steps_per_pass][-1] < 1.2 * best
    assert runs["batch"].distance < min(result.run.distance, runs["mini-batch"].distance)


def optimisers(s):
    X = np.vander(s.xy[0], 2, increasing=True)
    shallow, steep = np.linalg.eigvalsh(X.T @ X)
    assert f"{steep / shallow:.4g} times" in s.text
    yield
    s.play_to_the_end()
    plain = s["steps"]
    slopes = s.result.run.path[:8, 1, 0]
    assert plain > 300 and (np.diff(np.sign(np.diff(slopes))) != 0).all()
    yield
    s.slide(0.05)
    assert f"Past α = {2 / steep:.4g}," in s.text and s["finished"] == "true"
    for alpha in np.linspace(0.7, 1, 16) * 2 / steep:
        assert fit(*s.xy, solver=Batch(alpha=alpha)).run.steps[-1] >= 550 or alpha >= 2 / steep
    yield
    assert s.look_at("contours").height() > 400
    for _ in range(4):
        s.click()
    across, along = np.linalg.eigh(X.T @ X)[1].T[::-1] @ s.result.run.parts["push"][:6, :, 0].T
    assert np.ptp(np.sign(across)) == 2 and np.ptp(np.sign(along)) == 0
    yield
    s.slide(0.97)
    assert s.is_warned("heavy ball") and (np.diff(s.result.run.costs) > 0).any()
    s.slide(0.75)
    assert s["steps"] < 200 and f"plain descent took {plain}." in s.text
    yield
    s.click()
    assert [s["theta1"], s["theta0"]] == approx(np.polyfit(*s.xy, 1))


def feature_scaling(s):
    slope, intercept = np.polyfit(*s.xy, 1)
    yield
    s.play_to_the_end()
    assert f"optimum’s is {intercept:.4g}" in s.text and s["theta0"] < 1
    assert s["condition"] == approx(np.linalg.cond(np.vander(s.xy[0], 2)) ** 2)
    yield
    s.choose("Min–max")
    assert s["status"] == "converged" and 10 < s["condition"] < 100
    yield
    s.choose("Standard")
    assert "condition number is 1:" in s.text
    yield
    assert f"about {100 * slope:.0f} of every" in s.text
    s.choose("Standard")
    assert [s["theta0"], s["theta1"]] == approx([intercept, slope])


def basis_functions(s):
    yield
    s.slide(2, 3)
    assert "X has 4 columns" in s.text
    yield
    s.click()
    _, linear, square, cube = s.result.optimum.theta[:, 0]
    assert linear > 2 and cube < -2 and abs(square) < 0.5
    yield
    polynomial = s["e_in"]
    s.choose("Sigmoid")
    weights = s.result.optimum.theta[1:, 0]
    assert weights.min() < -1 and weights.max() > 2
    yield
    assert f"had {polynomial:.4g}" in s.text
    s.slide(0.03)
    sizes = np.abs(s.result.optimum.theta[1:, 0])
    assert sizes[3] > 5 * np.delete(sizes, 3).max()


def ridge(s):
    e_in, e_out = s["e_in"], s["e_out"]
    yield
    s.slide(9)
    assert s["e_in"] < e_in and s["e_out"] > 50 * e_out and s["largest_weight"] > 100
    e_in = s["e_in"]
    yield
    s.slide(100)
    assert s.is_warned("too stiff")
    s.slide(1e-3)
    assert e_in < s["e_in"] < 1.5 * e_in and s["largest_weight"] < 10
    yield
    s.slide(200)
    assert np.abs(s.result.optimum.theta[1:]).max() < 0.1 and s["e_out"] > 0.4
    yield
    assert s.study().sweep.parameter.name == "degree"
    s.click()
    assert s["degree"] < 9


def lasso(s):
    assert s["e_out"] > 5 * s["e_in"] and s["zero_weights"] == 0
    before = s.result.optimum.theta[1:4]
    yield
    s.slide(15)
    assert s["zero_weights"] == 0 and (abs(s.result.optimum.theta[1:4]) < abs(before)).all()
    yield
    s.slide(100)
    assert s.is_warned("a true input has gone") and not s.result.optimum.theta[1:4].all()
    s.slide(5)
    assert s.result.optimum.theta[1:4].all()
    yield
    assert s.result.optimum.theta[1:].all()
    s.slide(35, 100)
    assert s.is_warned("shrunk")
    s.slide(35)
    diamond = s.marks("contours")["constraint"]
    corners = [s.look_at("contours").position_of(x, 0).x() for x in (0, diamond.x.max())]
    assert s.result.optimum.theta[2] == 0 and np.ptp(corners) > 100
    yield
    weights = s.study().weights[:, :, 0]
    lasts = (weights != 0).sum(axis=0)
    assert lasts[:3].min() >= lasts[3:].max()
    s.drag((2, 0))


def outliers(s):
    yield
    drag_an_outlier(s)
    yield
    slope = s["theta1"]
    s.pick("Huber", "method-more")
    assert slope < 1.2 and s["theta1"] == approx(1.5, abs=0.1)
    assert np.sum(s.marks()["weight"].grow ** 2 < 0.2) == 3
    yield
    s.slide(4)
    assert s["theta1"] == approx(slope)
    cap = f"No point pulls harder than {s['delta']:g},"
    s.wait(lambda: cap in s.look_at("working-derivation").accessibleDescription())
    yield
    s.pick("Least absolute", "method-more")
    x, y = s.xy
    far = np.arange(len(x)) == np.argmin(y - 1.5 * x)
    moved = fit(x, y - far, loss=Absolute())
    assert s["theta1"] == approx(moved.weights[1]) == approx(1.5, abs=0.1)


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
    s.slide(0.015)
    assert s["e_in"] < e_in and s["e_out"] > e_out
    assert 2 <= np.mean(np.sum(np.abs(s.xy[0] - s.xy[0][:, None]) < 3 * 0.015, axis=1)) <= 3.5
    yield
    s.slide(5)
    assert s["e_out"] == approx(line, rel=0.01)
    yield
    for x in (-0.9, -0.6, -0.3):
        s.drag((x, 1.2))
    assert "to 43 points" in s.text


def likelihood(s):
    x, y = s.xy
    residuals = np.polyval(np.polyfit(x, y, 1), x) - y
    sigma = residuals.std()
    yield
    s.click()
    assert f"= {sigma:.4g}." in s.text
    yield
    place_line(s, -0.9, 1.4)
    best = np.log(np.exp(-(residuals**2) / (2 * sigma**2)) / (sigma * (2 * np.pi) ** 0.5)).sum()
    assert f"has {best:.4g}," in s.text and s["line_log_likelihood"] < best
    yield
    s.click()
    band = s.marks()["95% band"]
    low, high = np.split(band.y, 2)
    assert band.x[(high[::-1] - low).argmin()] == approx(x.mean(), abs=0.02)
    assert (np.abs(residuals) > np.interp(x, band.x[: len(low)], high[::-1] - low) / 2).mean() > 0.3
    yield
    drag_an_outlier(s)
    assert s["log_likelihood"] < best


def interactions(s):
    assert s["weights"] == 4
    yield
    s.choose("Separately for each species")
    (flipper, *_), mass = s.points.x.T, s.points.y[:, 0]
    adelie = s.points.x[:, 1] == s.points.columns.categories[0].codes[0]
    assert f"slope {np.polyfit(flipper[adelie], mass[adelie], 1)[0]:.4g} is" in s.text
    yield
    s.open_tab("diagnostics")
    *_, chinstrap, gentoo = s.look_at("weight-tests").rows
    assert [round(gentoo[1]), round(gentoo[4], 3), round(chinstrap[4], 1)] == [22, 0.002, 0.8]
    yield
    e_in, e_out = s["e_in"], s["e_out"]
    s.slide(3)
    assert s["e_in"] < e_in and s["e_out"] > 1.1 * e_out


def many_inputs(s):
    (depth, mass), species = s.xy, s.store.document.data.table["species"]
    gentoo = species.values[s.points.rows] == species.levels.index("Gentoo")
    assert s["theta1"] < 0
    yield
    s.drag((12.8, 6500), (14, 5000), (16.5, 4200))
    assert gentoo[s.points.find(s.store.selection)].mean() > 0.95
    assert all(np.polyfit(depth[part], mass[part], 1)[0] > 0 for part in (gentoo, ~gentoo))
    yield
    s.choose("Plane")
    two_inputs = s["r2"]
    assert s["theta1"] > 0
    yield
    s.choose("Predicted")
    assert 0 < s["r2"] - two_inputs < 0.005
    yield
    e_in, e_out = s["e_in"], s["e_out"]
    s.slide(3)
    assert "make 20 weights" in s.text and s["e_in"] < e_in and s["e_out"] > 1.3 * e_out


def several_outputs(s):
    time, outputs = s.points.x[:, 0], s.points.y
    yield
    s.choose("height")
    assert s.result.scores.r2[0] > 0.99 and s.result.scores.r2[1] < 0.3
    yield
    s.slide(2)
    before = s.result.optimum.theta
    assert before[::-1] == approx(np.polyfit(time, outputs, 2))
    assert before[2] == approx([0, -4.9], abs=0.1)
    yield
    top = outputs[:, 1].argmax()
    s.drag((time[top], outputs[top, 1]), (time[top], 1))
    after = s.result.optimum.theta
    assert after[:, 0] == approx(before[:, 0]) and after[2, 1] > before[2, 1] + 0.3
    yield
    s.drag((1, 6))


def double_descent(s):
    first_valley = s["e_val"]
    yield
    s.slide(12)
    assert s.is_warned("Stop at 9")
    s.slide(9)
    peak = s["e_val"]
    largest = s["largest_weight"]
    assert s["weights"] == s["points"] and s["e_in"] < 1e-15 and peak > 50 * first_valley
    yield
    s.slide(25)
    assert s["e_in"] < 1e-15 and first_valley < s["e_val"] < peak / 50
    assert s["largest_weight"] < largest / 10
    yield
    curve = s.study().sweep
    assert curve.values[curve.validation.argmax()] == 9 and curve.values[-1] >= 20
    s.slide(0.1)
    curve = s.study().sweep
    assert curve.validation[curve.values >= 5].max() < 0.2


def many_classes(s):
    yield
    s.open_tab("diagnostics")
    s.wait(lambda: not s.result.hidden)
    middle = s.points.x[s.points.y[:, 1] > 0]
    assert (len(middle), (s.result.optimum(middle).argmax(axis=1) == 1).sum()) == (40, 2)
    yield
    assert s.result.optimum(s.points.x).sum(axis=1) == approx(1)
    masked = s["e_in"]
    s.click("method-logistic")
    assert s["e_in"] < masked / 2
    yield
    s.play_to_the_end()
    assert s["e_in"] < 0.06 and s.result.optimum.theta.size == 9


def pocket(s):
    x, y = s.points.x, s.points.y
    assert "misclassifies 20% here" in s.text
    assert (s.result.optimum(x) * y > 0)[x[:, 0] < -2].all()
    assert fit(x, y, classes=True, solver=Perceptron()).status == "converged"
    yield
    s.drag((-4.3, 4.9), (-3, 3), (-2, 2))
    s.drag(tuple(x[x[:, 0].argmin()]), (-2, 2), (-1, 0.6))
    yield
    s.play_to_the_end()
    assert s["e_in"] == 0 and (np.diff(s.result.run.costs) > 0).any()
    yield
    s.play_to_the_end()
    run, regression = s.result.run, s.result.scores.e_in
    assert run.separable is False and s["e_in"] > 2 * run.costs.min()
    yield
    s.play_to_the_end()
    assert s["e_in"] == s.result.run.costs.min() < regression
    assert f"Regression has {regression:.2%}" in s.text


def logistic_regression(s):
    x, y = s.xy
    assert x[y > 0].mean() > x[y < 0].mean() and x[y > 0].min() < x[y < 0].max()
    ends = s.result.optimum(np.array([[x.min()], [x.max()]]))
    assert ends[0] < -1.2 and ends[1] > 1.2
    yield
    s.click("method-logistic")
    assert 0 < s.marks()["fit"].y.min() < s.marks()["fit"].y.max() < 1
    yield
    before, weight = s.result.scores.confusion_in, s["theta1"]
    y = s.xy[1]
    assert round((y < 0).sum() / (y > 0).sum()) == 2
    assert before.false_negative > before.true_positive
    s.slide(0.05)
    assert s.is_warned("most birds")
    s.slide(0.28)
    after = s.result.scores.confusion_in
    assert after.true_positive > after.false_negative and s["theta1"] == weight
    assert after.false_positive > before.false_positive
    yield
    squares = s["e_in"]
    s.click("method-logistic")
    margins = (s.points.y * s.result.optimum.signal(s.points.x))[:, 0]
    far = s.points.x[:, 0] < -2
    assert s["e_in"] < squares / 2 and margins[far].min() > 4 and np.mean(margins[~far] < 4) > 0.7
    yield
    s.play_to_the_end()
    lengths = np.linalg.norm(s.result.run.path, axis=(1, 2))
    assert (np.diff(lengths) > 0).all() and s["e_in"] == 0 and s["steps"] == 2000
    yield
    s.slide(0.1)
    assert s.result.fit.status is None and s["largest_weight"] < 10


def transforms(s):
    assert s["e_in"] > 0.4
    yield
    s.pick("x1^2, x2^2")
    yield
    s.click()
    assert s.sees("feature-animate")
    yield
    assert s["e_in"] > 0.3
    s.pick("x1, x2, x1*x2")
    assert s.is_warned("One term")
    s.pick("x1*x2")
    assert ((s.points.x.prod(axis=1) > 0) == (s.xy[1] > 0)).all()
    yield
    e_out = s["e_out"]
    s.slide(9)
    assert s["e_out"] > 1.5 * e_out


def margins(s):
    found, x = s.result.fit.margins, s.points.x
    assert s["margin"] > 0.06
    yield
    idle, y = found.margins.argmax(), s.xy[1]
    opposite = next(row for row in found.support if y[row] != y[idle])
    w = s.result.optimum.theta[1:, 0]
    s.drag(x[idle], 0.97 * x[idle])
    assert s["margin"] == approx(found.margin)
    s.drag(s.points.x[idle], x[opposite] + 0.04 * y[idle] * w * found.margin)
    yield
    margin, count = s["margin"], s["support_vectors"]
    s.slide(0.5)
    assert s["margin"] > 2 * margin and s["support_vectors"] > 2 * count
    yield
    s.slide(1e9)
    assert s.result.fit.status == "no-optimum"


def kernels(s):
    assert s["e_in"] > 0.3
    yield
    s.choose("Polynomial")
    assert s["e_in"] == 0
    yield
    e_in, e_out = s["e_in"], s["e_out"]
    s.slide(300)
    assert s["e_in"] < e_in and s["e_out"] > 1.5 * e_out
    yield
    e_out = s["e_out"]
    s.slide(0.8)
    assert s["e_out"] < e_out


def digits(s):
    (ink, symmetry), one = s.points.x.T, s.xy[1] > 0
    assert ink[one].mean() < ink[~one].mean() and symmetry[one].mean() > symmetry[~one].mean()
    yield
    wrong = s.marks()["misclassified"]
    s.drag((wrong.x[0], wrong.y[0]))
    yield
    count = s["points"]
    s.draw(FIVE)
    assert "yours" in s.marks() and s["points"] == count
    yield
    assert s["e_out"] > 0.3
    s.click("digit-inputs-pixels")
    assert "257 in all" in s.text and s["e_in"] < s["e_out"] < 0.05
    yield

    def shades():
        return s.look_at("pixel-weights").marks["live"][0].values[::-1]

    assert s["inputs"] == 256
    assert np.abs(shades()[:, [0, -1]]).mean() > 2 * np.abs(shades()[:, 4:12]).mean()
    e_in, e_out = s["e_in"], s["e_out"]
    s.slide(200)
    assert s["e_in"] > e_in and s["e_out"] < e_out
    assert np.abs(shades()[:, [0, -1]]).mean() < np.abs(shades()[:, 4:12]).mean() / 2
    assert shades()[3:7, 9:12].mean() > 0.2 and shades()[3:7, 4:7].mean() < -0.2


def bias_variance(s):
    assert bias_and_variance(s) == approx([0.5, 0.25, 0.75], abs=0.03)
    yield
    s.slide(1)
    assert bias_and_variance(s)[:2] == approx([0.2, 1.7], rel=0.1)
    yield
    for strength in (0.28, 1.5):
        s.slide(strength)
        bias, variance, e_out = bias_and_variance(s)
        assert 0.2 < bias < 0.45 and variance < 1.7 / 3 and e_out < 0.74
    yield
    assert bias_and_variance(s)[2] == approx(0.6, abs=0.03)
    s.slide(1)
    assert bias_and_variance(s)[:2] == approx([0.2, 0.2], abs=0.03)
    yield
    bias, variance, _ = bias_and_variance(s)
    assert variance < bias / 5
    s.slide(3)
    assert max(bias_and_variance(s)[:2]) < 0.02


def diagnostics(s):
    def distances():
        assert (s["theta0"], s["theta1"], s["r2"]) == approx((3, 0.5, 0.67), abs=0.005)
        _, leverage, residual = s.look_at("leverage-plot").placed
        with np.errstate(all="ignore"):
            return residual**2 / 2 * leverage / (1 - leverage)

    yield
    s.open_tab("diagnostics")
    assert distances().max() < 0.5
    yield
    distances()
    s.slide(2)
    assert s["e_in"] < 1e-5
    yield
    assert distances().argmax() == 2 and distances()[2] > 1
    s.drag((10, 7.46), button=RIGHT)
    assert s.is_warned("sound point")
    s.store.undo()
    s.drag((13, 12.74), button=RIGHT)
    assert s["r2"] > 0.9999
    yield
    distances()
    assert s.look_at("leverage-plot").placed.x.max() == approx(1)
    s.drag((19, 12.5), (19, 6))


@pytest.mark.parametrize("name", shipped_titles())
def test_a_lesson_can_be_finished_by_mouse_and_tells_the_truth(user, qtbot, name):
    student = Student(user, qtbot)
    steps = load_lesson(name).steps
    user.menu(f"take-{name}")
    play = globals()[name.replace("-", "_")](student)
    next(play)
    for number, step in enumerate(steps, 1):
        assert user["lesson-title"].text().endswith(f"{number} of {len(steps)}")
        if step.choices:
            user.click(f"lesson-choice-{len(step.choices)}")
        student.find_ring()
        assert student.ringed.objectName() == step.point
        assert user.sees("lesson-say") and " –" not in student.text
        assert (next(play, "over") == "over") == (number == len(steps))
        student.wait(lambda: student.done)
        assert " –" not in student.text and not user.sees("lesson-ring")
        assert user.window.size().toTuple() == (1280, 720) and user["lesson-bar"].height() < 110
        user.click("lesson-next")
    assert user.window.close(), "nothing that the lesson asked for is work to save"
