import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

from lfd_gui.model.data.digits import intensity, normalise, symmetry
from lfd_gui.model.errors import InputError

PADS = arrays(
    np.float64, array_shapes(min_dims=2, max_dims=2, max_side=30), elements=st.sampled_from([0, 1])
).filter(np.any)


def test_features_of_plain_images():
    images = np.full((3, 16, 16), -1.0)
    images[1] = 1
    images[2, :, :8] = 1
    assert intensity(images.reshape(3, 256)).tolist() == [0, 1, 0.5]
    assert symmetry(images.reshape(3, 256)).tolist() == [0, 0, -8]


def test_features_reproduce_the_courses(reference):
    images = np.loadtxt(reference / "courses/zip.test.gz")[:, 1:]
    expected = np.loadtxt(reference / "courses/features.test")
    np.testing.assert_allclose(intensity(images), expected[:, 1], rtol=1e-7)
    np.testing.assert_allclose(symmetry(images), expected[:, 2], rtol=1e-7)


@given(PADS, st.integers(0, 20), st.integers(0, 20), st.integers(1, 4))
def test_place_and_size_on_the_pad_do_not_matter(ink, top, left, zoom):
    image = normalise(ink)
    moved = np.pad(np.kron(ink, np.ones((zoom, zoom))), [(top, 3), (left, 5)])
    assert image.shape == (256,)
    assert np.abs(image).max() <= 1
    np.testing.assert_allclose(normalise(moved), image, atol=1e-9)


def test_a_slanted_stroke_ends_upright_centred_and_full_height():
    rows, columns = np.indices((200, 200))
    stroke = (np.abs(columns - 130 + 0.4 * rows) < 9) & (rows > 30) & (rows < 150)
    ink = normalise(stroke.astype(float)).reshape(16, 16) + 1
    np.testing.assert_allclose(ink @ np.arange(16) / ink.sum(axis=1), 7.5, atol=0.1)


@pytest.mark.parametrize("shape", [(1, 1), (1, 300), (300, 1)])
def test_a_dot_or_a_dash_is_a_symmetric_image(shape):
    image = normalise(np.ones(shape))[None]
    assert intensity(image)[0] > 0
    assert symmetry(image)[0] == pytest.approx(0, abs=1e-9)


def test_a_blank_pad_is_refused():
    with pytest.raises(InputError, match="blank"):
        normalise(np.zeros((50, 50)))


@pytest.mark.parametrize("ink", [[1.0], [[255.0]], [[-1.0]], [[np.nan]]])
def test_what_is_not_a_drawing_is_refused(ink):
    with pytest.raises(InputError, match="from 0 to 1"):
        normalise(np.array(ink))
