"""Dates, labels, names and categories in frames and arrays."""

from datetime import date, time, timedelta

import numpy as np
import pandas as pd
import polars as pl
import pytest

from lfd_gui.model import InputError, Linear, Logistic, Polynomial, fit

DAYS = np.array(["2024-01-01", "2024-01-02", "2024-01-05"], "datetime64[D]")
LATER = np.array(["2024-01-04"], "datetime64[D]")
AS_DATES = {
    "days": lambda days: days,
    "nanoseconds": lambda days: days.astype("datetime64[ns]"),
    "column": lambda days: days.astype("datetime64[s]")[:, None],
    "scalars": lambda days: list(days.astype("datetime64[ns]")),
    "objects": lambda days: days.tolist(),
    "index": pd.DatetimeIndex,
    "pandas": lambda days: pd.DataFrame({"day": days}),
    "zoned": lambda days: pd.Series(days).dt.tz_localize("UTC").dt.tz_convert("Asia/Tokyo"),
    "text": lambda days: pd.Series(days.astype(str)),
    "polars": lambda days: pl.DataFrame({"day": days}),
}


@pytest.mark.parametrize("trained", AS_DATES)
def test_dates_count_days_in_any_container_and_unit(trained):
    model = fit(AS_DATES[trained](DAYS), [0, 1, 4])
    assert model.weights == pytest.approx([-(date(2024, 1, 1) - date(1970, 1, 1)).days, 1])
    for later in AS_DATES.values():
        assert model.predict(later(LATER)) == pytest.approx([3])


def test_text_dates_whose_order_the_fit_does_not_know_are_refused():
    model = fit(DAYS, [0, 1, 4])
    assert model.predict(["13/01/2024"]) == pytest.approx([12])
    with pytest.raises(InputError, match="two ways"):
        model.predict(["03/01/2024"])


@pytest.mark.parametrize("container", [pd.Categorical, pd.CategoricalIndex])
def test_codes_are_a_category_outside_a_series_too(container):
    model = fit(container([1, 2, 3, 2]), [1, 2, 9, 4])
    assert model.predict([1, 2, 3]) == pytest.approx([1, 3, 9])


def test_durations_and_times_count_hours():
    hours = [1, 2, 5]
    spans = [timedelta(hours=each) for each in hours]
    for x in (
        pd.Series(spans),
        pl.Series(spans),
        pl.Series(map(time, hours)),
        np.array(spans, "m8[s]"),
    ):
        model = fit(x, hours)
        assert model.predict([timedelta(minutes=90), time(3), "4:30"]) == pytest.approx(
            [1.5, 3, 4.5]
        )
    assert fit(hours, pd.Series(spans)).weights == pytest.approx([0, 1])


def test_a_date_that_is_missing_or_out_of_place_is_refused():
    gappy = np.append(DAYS, np.datetime64("NaT", "D"))
    for x in (gappy, pd.Series(gappy), pl.Series(gappy)):
        with pytest.raises(InputError, match="no value in row 4"):
            fit(x, [1, 2, 3, 4])
        with pytest.raises(InputError, match="no value in row 4"):
            fit(DAYS, [1, 2, 3]).predict(x)
        with pytest.raises(InputError, match="must hold numbers"):
            fit([1, 2], [1, 2]).predict(x)
    with pytest.raises(InputError, match="to be an output"):
        fit([1, 2, 3], DAYS)
    with pytest.raises(InputError, match="must hold real numbers, dates"):
        fit(np.rec.fromarrays([DAYS]), [1, 2, 3])


def test_a_number_is_a_count_of_days_only_if_it_can_be():
    model = fit(DAYS, [0, 1, 4])
    for later in (LATER.astype(int), [20240104]):
        assert model.predict(later) == pytest.approx([3])
    with pytest.raises(InputError, match="must hold dates"):
        model.predict(LATER.astype("datetime64[ns]").astype(np.int64))


def test_ragged_rows_are_refused():
    for x in (np.eye(3)[:, :2], pd.DataFrame({"day": DAYS, "a": [1, 5, 2]})):
        with pytest.raises(InputError):
            fit(x, [1, 2, 3]).predict([[1, 2], [3]])


def test_indexes_in_different_orders_are_refused():
    frame = pd.DataFrame({"x": [1, 2, 4], "y": [2, 4, 8]})
    with pytest.raises(InputError, match="same labels in different orders"):
        fit(frame[["x"]], frame.y[::-1])
    assert fit(frame.x, frame.y.set_axis([7, 8, 9])).weights == pytest.approx([0, 2])


@pytest.mark.parametrize("frame", [pd.DataFrame, pl.DataFrame])
def test_a_frame_is_read_by_name_unless_it_has_none_of_the_names(frame):
    model = fit(frame({"a": [1, 0, 0], "b": [0, 1, 0]}), [1, 10, 0])
    assert model.predict(frame({"B": [2], "A": [3]})) == pytest.approx([23])
    assert model.predict(frame({"u": [2], "v": [3]})) == pytest.approx([32])
    with pytest.raises(InputError, match="not “a”"):
        model.predict(frame({"b": [2], "v": [3]}))


@pytest.mark.parametrize("basis", [Linear(), Polynomial(2)])
@pytest.mark.parametrize(
    ("x", "terms"),
    [
        (pd.Series([12, 4, 4, 12], dtype="category", name="n"), ["1", "n=12"]),
        (pd.Series([12.5, 4, 4, 12.5], dtype="category", name="n"), ["1", "n=12.5"]),
        (pl.Series("n", ["12", "4", "4", "12"], pl.Categorical), ["1", "n=12"]),
        (pd.Series([True, False, False, True], name="n"), ["1", "n=True"]),
        (pd.Series(["aa", "Aa", "Aa", "aa"], dtype="category", name="n"), ["1", "n=aa"]),
        (pd.Series(["NA", "Asia", "asia ", "NA"], name="n"), ["1", "n=NA"]),
    ],
)
def test_categories_do_not_depend_on_the_basis(x, terms, basis):
    model = fit(x, [5, 1, 3, 7], basis=basis)
    assert (model.terms, list(model.weights)) == (terms, pytest.approx([2, 4]))
    assert model.predict(x.to_list()) == pytest.approx([6, 2, 2, 6])


def test_classes_are_spelled_and_ordered_as_in_a_file():
    x = np.arange(6)
    model = fit(x, ["no", "Yes", "no", "no.", "yes", "Yes"], loss=Logistic())
    assert model.weights == pytest.approx(fit(x, [0, 1, 0, 0, 1, 1], loss=Logistic()).weights)
    assert model.predict([-9, 9]).tolist() == ["no", "Yes"]
    assert "positive class is Yes" in model.summary()
    assert "“yes” as “Yes”" in model.warnings[0]
    with pytest.raises(InputError, match="Are they one value"):
        fit(x, list("ynYnyn"), loss=Logistic())
