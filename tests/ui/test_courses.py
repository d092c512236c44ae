"""One choice sets a course's conventions."""

import numpy as np
import pytest

from lfd_gui.model import Batch

OWN = "Own conventions"


def conventions(user):
    settings = user.store.document.settings
    return settings.cost, settings.penalize_intercept, settings.scale, user.store.notation.course


@pytest.mark.parametrize(
    ("title", "expected", "said"),
    [
        ("Ng’s exercises", ("half-mean", False, "sample", "cs229"), "variance over m − 1"),
        ("Learning From Data", ("mean", True, "standard", "lfd"), "penalised intercept"),
    ],
)
def test_a_course_sets_its_conventions_and_shows_them(user, title, expected, said):
    assert user["course"].currentText() == "CS229" and not user.sees("course-summary")
    user.choose("course", title)
    assert said in user.status and said in user["course-summary"].text()
    user.choose("scaling", "Standard")
    assert conventions(user) == expected and user["course"].currentText() == title
    user.choose("course", "CS229")
    assert conventions(user) == ("half-sum", False, "standard", "cs229")


def test_new_work_follows_the_course_and_a_change_by_hand_leaves_it(user):
    user.choose("course", "Ng’s exercises")
    user.click("mode-classes")
    assert conventions(user)[0] == "half-mean"
    user.click("more")
    user.choose("intercept", "Penalised")
    assert user["course"].currentText() == OWN
    user.press("Ctrl+Z")
    assert user["course"].currentText() == "Ng’s exercises"


def test_a_rate_meant_for_another_course_is_recognised(user):
    limit, m = user.store.result.run.stable_alpha, len(user.points.x)
    user.store.set(solver=Batch(alpha=2 * m * limit))
    user.settle()
    assert "stable" not in user.status and not user.sees("other-remedy")
    user.store.set(solver=Batch(alpha=m * limit / 2))
    user.settle()
    assert "½ mean cost of Ng’s exercises" in user.status
    user.click("other-remedy")
    result = user.store.result
    assert result.run.status == "converged" and np.isclose(result.run.rates[0], m * limit / 2)


def test_e_in_of_classes_means_only_their_mistakes(user):
    user.click("mode-classes")
    user.choose("course", "Learning From Data")
    user.choose("solver", "Batch descent")
    assert user["cost-curve"].title.startswith("E = ")
