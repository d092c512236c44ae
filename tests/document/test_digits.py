from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest

from lfd_gui.document.digits import PIXELS, as_digits, shipped_digits
from lfd_gui.document.resources import resource
from lfd_gui.document.table import Column, Table
from lfd_gui.model.data.digits import intensity, normalise, symmetry

# Strokes as (across, down) in the unit square.
ONE = [(0.5, 0), (0.5, 1)]
SLANTED_ONE = [(0.7, 0), (0.52, 0.5), (0.3, 1)]
FIVE = [
    *[(0.82, 0), (0.28, 0.02), (0.22, 0.44), (0.5, 0.38), (0.74, 0.5)],
    *[(0.8, 0.72), (0.68, 0.93), (0.42, 1), (0.18, 0.88)],
]


def draw(stroke, size, pen=0.09, pad=120):
    """The stroke in the middle of the pad; its size and the pen's width are shares of the pad."""
    corners = [complex(across - 0.5, down - 0.5) * size for across, down in stroke]
    steps = np.linspace(-0.5, 0.5, pad)
    pixels = steps + 1j * steps[:, None]
    ink = np.zeros((pad, pad))
    for start, end in pairwise(corners):
        nearest = start + np.clip(((pixels - start) / (end - start)).real, 0, 1) * (end - start)
        ink[np.abs(pixels - nearest) <= pen / 2] = 1
    return ink


def ones_against_fives():
    """The weights of least squares on the training rows, with 1 as +1, and E_in and E_out."""
    table, test = shipped_digits()
    digit = table["digit"].values
    x = np.column_stack([np.ones(len(table)), table["intensity"].values, table["symmetry"].values])
    y, pair = np.where(digit == 1, 1, -1), np.isin(digit, [1, 5])
    weights = np.linalg.lstsq(x[pair & ~test], y[pair & ~test])[0]
    wrong = y * (x @ weights) <= 0
    return weights, wrong[pair & ~test].mean(), wrong[pair & test].mean()


def numbered(rows):
    return Table(tuple(Column(f"c{index}", values) for index, values in enumerate(rows.T, 1)))


@pytest.fixture
def usps():
    return np.column_stack([[9, 0, 4], np.random.default_rng(0).uniform(-1, 1, (3, 256))])


def test_the_shipped_digits_are_small_and_balanced():
    table, test = shipped_digits()
    digit = table["digit"].values.astype(int)
    pixels = np.array([table[name].values for name in PIXELS])
    assert resource("digits.npz").stat().st_size < 1_000_000
    assert np.bincount(digit[~test]).tolist() == [375] * 10
    assert np.bincount(digit[test]).tolist() == [125] * 10
    assert (pixels.min(), pixels.max()) == (-1, 1)


def test_two_features_tell_ones_from_fives():
    _, e_in, e_out = ones_against_fives()
    assert e_in < 0.04
    assert e_out < 0.04


@pytest.mark.parametrize("size", [0.6, 0.75, 0.9])
@pytest.mark.parametrize(("stroke", "side"), [(ONE, 1), (SLANTED_ONE, 1), (FIVE, -1)])
def test_a_drawn_digit_lands_on_its_side(stroke, side, size):
    weights, _, _ = ones_against_fives()
    image = normalise(draw(stroke, size))[None]
    assert np.sign(weights @ [1, intensity(image)[0], symmetry(image)[0]]) == side


def test_a_label_and_256_pixels_become_a_digit_table(usps):
    table = as_digits(numbered(usps))
    assert table.names == ("digit", "intensity", "symmetry", *(f"p{n}" for n in range(1, 257)))
    assert table["digit"].values.tolist() == [9, 0, 4]
    np.testing.assert_array_equal(table["p17"].values, usps[:, 17])
    np.testing.assert_allclose(table["intensity"].values, intensity(usps[:, 1:]))
    np.testing.assert_allclose(table["symmetry"].values, symmetry(usps[:, 1:]))


@pytest.mark.parametrize(("column", "value"), [(0, 0.5), (0, 10), (5, 1.5), (256, np.nan)])
def test_other_values_are_not_digits(usps, column, value):
    usps[1, column] = value
    assert as_digits(numbered(usps)) is None


def test_other_columns_are_not_digits(usps):
    label, *pixels = numbered(usps).columns
    assert as_digits(Table((label, *pixels[1:]))) is None
    assert as_digits(Table((replace(label, kind="date"), *pixels))) is None


def test_the_usps_file_is_recognised(reference):
    table = as_digits(numbered(np.loadtxt(reference / "courses/zip.test.gz")))
    features = np.column_stack([column.values for column in table.columns[:3]])
    np.testing.assert_allclose(features, np.loadtxt(reference / "courses/features.test"), rtol=1e-7)
