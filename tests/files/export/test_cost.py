"""The cost that an export states."""

from dataclasses import replace

import numpy as np
import pytest

from lfd_gui.files.examples import example
from lfd_gui.files.export.exported_fit import ExportedFit
from lfd_gui.files.export.latex import as_equation
from lfd_gui.files.export.script import as_script
from lfd_gui.model import Absolute, Huber
from lfd_gui.results.result import fit_document


def exported(name, **settings):
    document = example(name)
    document = replace(document, settings=document.settings.but(**settings))
    return ExportedFit.answer(document, fit_document(document))


def test_it_names_each_penalty_with_its_strength_and_the_factor():
    model = exported("sparse", lasso=4.0, ridge=0.5, cost="mean")
    latex, script = as_equation(model).decode(), as_script(model).decode()
    assert r"J(\theta) &= \frac{2}{20} \left(\sum_{i=1}^{20}" in latex
    assert r"\lambda_{1} \sum_{j \geq 1} |\theta_{j}|" in latex
    assert r"\lambda = 0.5,\quad \lambda_{1} = 4.0" in latex
    assert "+ 4.0 * sum(abs(theta))" in script and "but the intercept" in script
    assert "J(" not in as_equation(exported("sparse")).decode()


def test_a_blank_delta_is_given_as_the_one_in_use():
    model = exported("outliers", loss=Huber())
    assert rf"\delta = {model.fit.loss.delta}" in as_equation(model).decode()


@pytest.mark.parametrize(
    ("name", "settings"),
    [("sparse", {"lasso": 4.0}), ("outliers", {"loss": Absolute()}), ("counts", {})],
)
def test_the_script_predicts_as_the_model_does(name, settings):
    model, names = exported(name, **settings), {"__name__": "model"}
    exec(as_script(model), names)
    x = model.fit.sample.x
    np.testing.assert_allclose(
        names["predict"](x),
        (np.sign if model.classes else np.asarray)(model.fit.h(x)[:, 0]),
        rtol=1e-10,
    )
