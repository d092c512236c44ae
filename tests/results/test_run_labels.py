"""Runs that differ in any one setting are told apart by their labels."""

import pytest

from lfd_gui.model import Batch
from lfd_gui.model.settings import Settings
from lfd_gui.results.run_labels import run_labels

PLAIN = Settings(solver=Batch())
OTHER = {"by": "kind", "scale": "standard", "cost": "mean", "start": "regression"}


@pytest.mark.parametrize("name", PLAIN.parameters())
def test_each_setting_has_a_phrase(name):
    param = PLAIN.parameters()[name]
    value = OTHER.get(name, not param.default if param.kind is bool else 3)
    one, other = run_labels([PLAIN, PLAIN.with_value(name, value)])
    assert one != other


def test_a_curve_for_each_group():
    assert run_labels([PLAIN, PLAIN.with_value("by", "kind")]) == ["all together", "by kind"]
