"""Whatever comes in, the answer is finite or an InputError. A RuntimeWarning fails any test."""

import numpy as np
import pytest

from lfd_gui.model import (
    Batch,
    Direct,
    Gaussian,
    InputError,
    Linear,
    LocallyWeighted,
    MiniBatch,
    Perceptron,
    Pocket,
    Polynomial,
    Sigmoid,
    Stochastic,
    Terms,
    fit,
)

X, Y = [0.0, 1.0, 2.0, 4.0], [1.0, 3.0, 2.0, 5.0]
SIZES = [5e-324, 1e-300, 1e-160, 1e-100, 1e-30, 1e-8, 1e8, 1e30, 1e60, 1e99, *[1.0] * 6]


def pick(random, *options):
    return options[random.integers(len(options))]


def awkward_column(random, rows):
    shape = pick(
        random,
        random.uniform(-1, 1, rows),
        random.uniform(-1, 1, rows),
        random.integers(0, 3, rows),
        np.ones(rows),
        np.zeros(rows),
        1 + 2e-16 * random.integers(0, 4, rows),
        random.choice(SIZES, rows) / 1e99,
        np.append(1, 1e-20 * random.normal(size=rows - 1)),
    )
    return shape * pick(random, *SIZES)


def awkward_case(seed):
    random = np.random.default_rng(seed)

    def any_of(*options):
        return pick(random, *options)

    def size():
        return any_of(None, None, 1e-100, 1e-9, 0.1, 50.0, 1e100)

    rows, classes = any_of(1, 2, 3, 7, 25), any_of(False, False, False, True)
    x = np.transpose([awkward_column(random, rows) for _ in range(any_of(1, 1, 2))])
    y = np.transpose([awkward_column(random, rows) for _ in range(any_of(1, 1, 2))])
    steps = {"steps": any_of(0, 1, 60), "start": any_of("zero", "zero", "regression")}
    descent = steps | {"alpha": size(), "epsilon": size(), "decay": any_of(False, True)}
    solvers = [Direct(), Direct(), Batch(**descent), Stochastic(**descent), MiniBatch(**descent)]
    solvers += [Perceptron(**steps), Pocket(**steps)] * classes
    bases = [Linear(), Polynomial(any_of(0, 2, 3)), Polynomial(any_of(2, 9) // x.shape[1])]
    bases += [kind(any_of(1, 2, 5), size()) for kind in (Sigmoid, Gaussian)]
    bases += [Terms(any_of("x, x", "1/x, exp(x)", "x^2, sin(x), 3", "0"))]
    options = {
        "basis": any_of(*bases),
        "intercept": any_of(True, True, False),
        "ridge": any_of(0, 0, 0, 5e-324, 1e-200, 1e-9, 1.0, 1e100),
        "penalize_intercept": any_of(False, True),
        "scale": any_of("none", "standard", "minmax"),
        "cost": any_of("half-sum", "mean"),
        "solver": any_of(*solvers),
        "classes": classes,
    }
    return x, random.choice([-1, 1], rows) if classes else y, options


def is_answered(seed):
    """False if the case is refused."""
    x, y, options = awkward_case(seed)
    try:
        found = fit(x, y, **options)
        weights = found.weights
    except InputError as error:
        assert str(error).endswith(".")
        return False
    numbers = {"weights": weights, "e_in": found.e_in, "predict": found.predict(x)}
    if found.status:
        numbers |= {"path": found.path, "costs": found.costs}
        if found.run.distance is not None:
            numbers["distance"] = found.run.distance
    for name, values in numbers.items():
        assert np.isfinite(values).all(), f"{name} with seed {seed}"
    assert 0 <= found.rank <= len(found.terms)
    assert all(sentence.endswith(".") for sentence in found.warnings)
    return True


@pytest.mark.parametrize("first", range(0, 750, 250))
def test_awkward_numbers_get_a_finite_answer_or_a_sentence(first):
    assert sum(map(is_answered, range(first, first + 250))) > 150


@pytest.mark.parametrize(
    ("x", "y", "message"),
    [
        ([], [], "no points"),
        (np.empty((3, 0)), [1, 2, 3], "no points"),
        ([1, 2], [1, 2, 3], "2 rows but y has 3"),
        ([1, np.nan], [1, 2], "x is nan in row 2"),
        ([1, 2], [-np.inf, 2], "y is -inf in row 1"),
        ([1, 1e101], [1, 2], "within ±1e"),
        ([1, 10**400], [1, 2], "real numbers"),
        ([[1, 2], [3]], [1, 2], "equal length"),
        (["a", "b"], [1, 2], "real numbers"),
        ([1j, 2], [1, 2], "real numbers"),
        ({1: 2}, [1], "real numbers"),
        (None, None, "nan"),
        (np.ones((2, 2, 2)), [1, 2], "one or two dimensions"),
        (np.ma.array([1, 2, 3], mask=[0, 1, 0]), [1, 2, 3], "x is nan in row 2"),
        (np.ones((2, 1001)), [1, 2], "limit is 1,000"),
        ([1, 2], np.ones((2, 1001)), "limit is 1,000"),
    ],
)
def test_bad_data_is_refused(x, y, message):
    with pytest.raises(InputError, match=message):
        fit(x, y)


ODD_VALUES = [-1, np.nan, np.inf, 10**400, "2", [1], np.array([1, 2, 3]), 1j, {}]
OPTIONS = {
    "degree": lambda v: {"basis": Polynomial(v)},
    "centres": lambda v: {"basis": Sigmoid(v)},
    "width": lambda v: {"basis": Gaussian(3, v)},
    "steps": lambda v: {"solver": Batch(steps=v)},
    "alpha": lambda v: {"solver": Batch(alpha=v)},
    "epsilon": lambda v: {"solver": Batch(epsilon=v)},
    "size": lambda v: {"solver": MiniBatch(size=v, steps=300)},
    "tau": lambda v: {"solver": LocallyWeighted(v)},
    "ridge": lambda v: {"ridge": v},
    "seed": lambda v: {"seed": v, "solver": Stochastic(shuffle=True, steps=9)},
}
OTHER_OPTIONS = {
    "text": lambda v: {"basis": Terms(v if v.__class__ is not str else "2+")},
    "start": lambda v: {"solver": Batch(start=v)},
    "start weight": lambda v: {"solver": Batch(start=(v, v, 0))},
    "decay": lambda v: {"solver": Batch(decay=v)},
    "shuffle": lambda v: {"solver": Stochastic(shuffle=v)},
    "mini-batch shuffle": lambda v: {"solver": MiniBatch(shuffle=v)},
} | {
    name: lambda v, name=name: {name: v}
    for name in ("basis", "solver", "scale", "cost", "intercept", "penalize_intercept", "classes")
}


@pytest.mark.parametrize("name", OPTIONS | OTHER_OPTIONS)
def test_bad_options_are_refused(name):
    for value in ODD_VALUES:
        with pytest.raises(InputError):
            fit(X, Y, **(OPTIONS | OTHER_OPTIONS)[name](value))


@pytest.mark.parametrize("name", OPTIONS)
@pytest.mark.parametrize("kind", [np.int64, np.int8, np.uint8, np.uint64])
def test_numpy_integers_act_as_plain_ones(name, kind):
    value = 127 if name in ("steps", "size") else 3
    found, plain = (fit(X, Y, **OPTIONS[name](v)) for v in (kind(value), value))
    assert repr(found.settings) == repr(plain.settings)
    np.testing.assert_array_equal(found.predict(X), plain.predict(X))


def test_numpy_floats_flags_and_arrays_act_as_plain_ones():
    solver = Batch(alpha=np.float32(2**-6), start=np.array([1, 2]), decay=np.True_)
    found = fit(X, Y, ridge=np.float16(0.5), intercept=np.True_, solver=solver)
    plain = fit(X, Y, ridge=0.5, solver=Batch(alpha=2**-6, start=(1.0, 2.0), decay=True))
    assert repr(found.settings) == repr(plain.settings)
    assert found.terms == plain.terms
    np.testing.assert_array_equal(found.path, plain.path)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"basis": Polynomial(0), "intercept": False}, "no weight"),
        ({"solver": Pocket()}, "not classes"),
        ({"classes": True}, "not classes"),
        ({"solver": LocallyWeighted(1), "ridge": 1}, "plain lines"),
        ({"solver": Batch(start=(1.0,))}, "1 weights, not 2"),
        ({"basis": Terms("log(x)")}, "undefined"),
    ],
)
def test_options_that_clash_are_refused(options, message):
    with pytest.raises(InputError, match=message):
        fit(X, Y, **options)


def test_predict_checks_its_input():
    plane = fit(np.c_[X, Y], Y)
    assert plane.predict([1, 7]) == pytest.approx([7])
    assert fit(X, Y, basis=Sigmoid(2)).predict([]).shape == (0,)
    for bad in ([1, 2, 3], [[1, np.nan]], "ab", np.ones((2, 2, 2))):
        with pytest.raises(InputError):
            plane.predict(bad)


@pytest.mark.parametrize(("basis", "at"), [(Terms("log(x + 1)"), -2), (Polynomial(9), 1e90)])
def test_predict_names_the_row_that_has_no_finite_answer(basis, at):
    x = np.linspace(0, 1, 12)
    with pytest.raises(InputError, match="row 2"):
        fit(x, np.exp(x), basis=basis).predict([1, at])


@pytest.mark.parametrize("seed", [1014, 1454, 1895])
def test_dependent_terms_of_extreme_size_are_answered(seed):
    assert is_answered(seed)


def test_a_start_whose_cost_overflows_is_refused():
    with pytest.raises(InputError, match="starting weights"):
        fit([1e99, 2e99], [1, 2], solver=Batch(start=(0, 1e99)))
