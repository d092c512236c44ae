"""Penalties and widths that were chosen for the size of the data follow when it changes."""

import numpy as np
import pytest

from tests.ui.data import document_of


@pytest.fixture
def user(user):
    random = np.random.default_rng(0)
    salary, bonus = random.uniform(2e4, 9e4, (2, 30))
    spent = 0.01 * salary + 0.004 * bonus + random.normal(0, 20, 30)
    user.load(document_of({"salary": salary, "bonus": bonus, "spent": spent}))
    return user


def slopes_left(user):
    return np.count_nonzero(user.store.result.optimum.theta[1:])


def test_the_lasso_starts_the_same_whether_scaling_comes_before_or_after(user):
    user.menu("model-lasso")
    raw = user.store.document.settings.lasso
    user.choose("scaling", "Standard")
    followed = user.store.document.settings.lasso
    assert followed < raw / 1000 and slopes_left(user) == 2
    user.menu("undo")
    assert user.store.document.settings.lasso == raw
    user.click("method-ols")
    user.choose("scaling", "Standard")
    user.menu("model-lasso")
    assert user.store.document.settings.lasso == followed


def test_it_follows_to_another_loss(user):
    user.menu("model-lasso")
    user.menu("model-absolute")
    assert user.store.document.settings.lasso and slopes_left(user)


def test_a_slid_value_keeps_its_share_and_a_typed_one_stays(user):
    user.menu("model-lasso")
    user.slide("lasso", user.store.document.settings.lasso / 5)
    theta = user.store.result.optimum.theta
    user.choose("scaling", "Standard")
    assert user.store.result.optimum.theta[1:] == pytest.approx(theta[1:], rel=0.02)
    user.type("lasso-box", "12")
    user.choose("scaling", "None")
    assert user.store.document.settings.lasso == 12


@pytest.mark.parametrize("scaled_first", [False, True])
def test_the_width_of_local_regression_is_in_the_scaled_units(user, scaled_first):
    steps = [lambda: user.click("method-lwr"), lambda: user.choose("scaling", "Standard")]
    for step in reversed(steps) if scaled_first else steps:
        step()
    assert 0.05 < user.store.document.settings.solver.tau < 2


def test_a_large_penalty_is_written_so_that_its_box_shows_all_of_it(user):
    user.type("lambda-box", "2330000000")
    assert user["lambda-box"].text() == "2.33e9"
