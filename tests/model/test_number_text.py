import pytest

from lfd_gui.model.support.number_text import ALL_DIGITS, number


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (9.7e-7, "9.7e−7"),
        (-9.47056e-5, "−9.471e−5"),
        (1000, "1000"),
        (3333.33, "3333"),
        (9999.7, "10000"),
        (293_081.46, "293081"),
        (999_999.7, "1e6"),
        (1.23456e120, "1.235e120"),
        (-0.0, "0"),
        (float("-inf"), "−∞"),
        (None, "–"),
    ],
)
def test_a_figure_has_four_digits_and_one_form(value, text):
    assert number(value) == text


def test_fewer_digits_do_not_make_a_thousand_a_power_of_ten():
    assert number(1000.2, 2) == "1000"


@pytest.mark.parametrize("value", [0.1, 1 / 3, -2.5e-300, 1e22, 12345.0])
def test_all_digits_give_the_value_back(value):
    assert float(number(value, ALL_DIGITS).replace("−", "-")) == value
