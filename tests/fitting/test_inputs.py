"""Whatever a student holds gives the right line or a clear error."""

import datetime
import subprocess
import sys
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from pytest import approx

import leastsq_helpers as lsq

X, Y = [0, 30, 60, 90, 120], [10, 30, 20, 50, 90]
LINE = [4, 0.6]
HOLDERS = [
    list,
    tuple,
    iter,
    pd.Series,
    pd.Index,
    pd.DataFrame,
    np.ma.array,
    lambda v: np.array(v)[:, None],
    lambda v: [Fraction(i) for i in v],
    lambda v: [Decimal(i) for i in v],
    *(lambda v, t=t: np.array(v, t) for t in ("i1", "u1", "u8", "f2", "f4", ">f8", "g", "O")),
    *(lambda v, t=t: pd.Series(v, dtype=t) for t in ("Int64", "Float32", "object")),
]


@pytest.mark.parametrize("hold", HOLDERS)
def test_every_container_gives_the_same_line(hold):
    assert lsq.fit(hold(X), hold(Y)).coef == approx(LINE, rel=1e-13)


@pytest.mark.parametrize(
    "y",
    [
        [*Y, np.nan],
        [*Y, None],
        [*Y, pd.NA],
        pd.Series([*Y, None], dtype="Int64"),
        pd.array([*Y, None], dtype="Float64"),
        np.ma.masked_equal([*Y, -999], -999),
    ],
)
def test_a_missing_value_leaves_its_row_out(y):
    with pytest.warns(UserWarning, match="1 of 6 rows") as caught:
        fit = lsq.fit([*X, 7], y)
    assert caught[0].filename == __file__
    assert fit.coef == approx(LINE)
    assert (fit.n, len(fit.residuals), list(fit.rows)) == (5, 5, [True] * 5 + [False])


@pytest.mark.parametrize(
    ("x", "y", "options", "message"),
    [
        ([2, 2, 2], [1, 2, 3], {}, "values of x are equal"),
        ([0.1] * 3, [1, 2, 3], {"loss": "absolute"}, "values of x are equal"),
        ([0, 0], [1, 2], {"intercept": False}, "values of x are zero"),
        ([1, 1, 2], [1, 2, 3], {"weights": [1, 1, 0]}, "values of x are equal"),
        ([1, 2], [1, 2, 3], {}, "same length"),
        ([X, X], Y, {}, "one observation"),
        ([], [], {}, "empty"),
        ([1], [1], {}, "at least 2 points"),
        ([1, 2], [np.nan, None], {}, "Every row"),
        ([1, 2, np.inf], [1, 2, 3], {}, "infinity at position 2"),
        ([1, 2, 3], [1, "two", 3], {}, "'two' at position 1"),
        (pd.Series(["1", "2", "3"]), [1, 2, 3], {}, "It is text"),
        (pd.Series(["1,5", "2,5", "n/a"]), [1, 2, 3], {}, "'n/a' at position 2"),
        ([1j, 2, 3], [1, 2, 3], {}, "real numbers"),
        ({1, 2, 3}, [1, 2, 3], {}, "a list, an array or a column"),
        ([[1, 2], [3]], [1, 2], {}, "not all the same length"),
        (3, 4, {}, "list of values"),
        (X, np.c_[Y, Y], {}, "one column"),
        (1_700_000_000_000_000_000 + np.array(X) * 10, Y, {}, "Subtract the smallest"),
        ([10**30 + i for i in X], Y, {}, "Subtract the smallest"),
        (np.multiply(X, 1e-300), np.multiply(Y, 1e300), {}, "Change units"),
        (np.multiply(X, 1e300), np.multiply(Y, 1e-300), {}, "Change units"),
        (pd.Series(X), pd.Series(Y).sort_values(), {}, "different row labels"),
        (np.c_[X, X], Y, {}, "x2 repeats"),
        (np.c_[X, np.multiply(X, 0.1 / 7) + 1e9], Y, {"loss": "max"}, "x2 repeats"),
        (np.c_[X, np.divide(X, 7) + 32].astype("f4"), Y, {}, "x2 repeats"),
        ([1, 1, 2, 2], [1, 2, 3, 4], {"degree": 2}, "3 different values"),
        (np.c_[X, Y], Y, {"degree": 2}, "one column of numbers"),
        (X, Y, {"degree": 1.5}, "whole number"),
        (X, Y, {"loss": "l2"}, '"squared", "absolute" or "max"'),
        (X, Y, {"intercept": 3}, "True or False"),
        (X, Y, {"weights": [1, 1, 1, 1, -1]}, "negative"),
        (X, Y, {"weights": 0}, "Every weight is zero"),
        (X, Y, {"weights": [1, 2]}, "lengths must match"),
        (X, Y, {"sigma": [1, 1, 1, 1, 0]}, "more than zero"),
        (X, Y, {"sigma": 1, "weights": 1}, "not both"),
    ],
)
def test_what_cannot_be_answered_names_the_cause(x, y, options, message):
    with pytest.raises(ValueError, match=message):
        lsq.fit(x, y, **options)


def test_changing_the_data_later_does_not_change_the_fit():
    x, y = np.array(X, float), np.array(Y, float)
    fit = lsq.fit(x, y)
    x[:], y[:] = 0, 0
    assert fit.fitted + fit.residuals == approx(Y)


@pytest.mark.parametrize("intercept", [True, False])
def test_text_columns_become_indicators(intercept):
    children = lsq.load("galton")
    ours = lsq.fit(
        children[["sex", "midparent_inches"]], children.child_inches, intercept=intercept
    )
    formula = f"child_inches ~ {int(intercept)} + sex + midparent_inches"
    theirs = smf.ols(formula, children).fit()
    assert ours.coef == approx(theirs.params.to_numpy())
    assert ours.r_squared == approx(theirs.rsquared)
    assert ours.names[1] == "sex: male"
    sons = children[children.sex == "male"]
    assert ours.predict(sons) == approx(theirs.predict(sons).to_numpy())
    first = theirs.fittedvalues[0]
    assert ours.predict(children.iloc[0]) == approx(first)
    assert ours.predict({"midparent_inches": 75.43, "sex": "male"}) == approx(first)
    assert ours.predict(["male", 75.43]) == approx(first)
    with pytest.raises(ValueError, match="never saw 'Male'"):
        ours.predict(["Male", 70])
    with pytest.raises(ValueError, match="column called 'sex'"):
        ours.predict(children[["midparent_inches"]])


@pytest.mark.parametrize(
    "texts",
    [
        "10:00|10:05",
        "2024/03/05 9:14:02 AM GMT+1|2024/03/06 9:20:00 AM GMT+1",
        "Jan-24|Feb-24",
        "1st March|2nd March",
        "2023-24|2024-25",
        "0.90 ± 0.02|1.30 ± 0.02",
        "5 cm|-7.5cm",
        "$5|$1,200.50",
        "about 7|lots",
        "R$ 10|₹100",
        "Mon 15 Jan|Tuesday, January 16, 2024",
    ],
)
def test_text_that_is_a_quantity_is_refused_unless_it_is_declared_a_category(texts):
    x = pd.Series(texts.split("|") * 2)
    with pytest.raises(ValueError, match=r'looks like a quantity.*astype\("category"\)'):
        lsq.fit(x, [1, 5, 3, 7])
    assert abs(lsq.fit(x.astype("category"), [1, 5, 3, 7]).slope) == approx(4)


@pytest.mark.parametrize("texts", ["18-25|65+", "1st|2nd", "1st class|2nd class", "Run 1|Run 2"])
def test_bands_ranks_and_labels_are_groups(texts):
    assert lsq.fit(pd.Series(texts.split("|") * 2), [1, 5, 3, 7]).slope == approx(4)


def test_text_that_differs_in_every_row_is_refused():
    with pytest.raises(ValueError, match="different text in every row"):
        lsq.fit(pd.Series(["Jan", "Feb", "Mar"]), [1, 5, 3])


def test_a_kind_seen_only_in_incomplete_rows_is_forgotten():
    with pytest.warns(UserWarning):
        fit = lsq.fit(pd.Series(list("abbcc")), [None, 1, 3, 6, 8])
    assert fit.coef == approx([2, 5])


@pytest.mark.parametrize(
    "hold",
    [
        lambda days: days,
        lambda days: pd.Series(days.tz_localize("UTC").tz_convert("Europe/Paris")),
        lambda days: days.to_numpy().astype("datetime64[D]"),
        lambda days: list(days.date),
        lambda days: days - days[0],
    ],
)
def test_dates_give_a_slope_per_day(hold):
    days = hold(pd.Timestamp("2024-02-01") + pd.to_timedelta(X, "D"))
    fit = lsq.fit(days, Y)
    assert fit.slope == approx(0.6)
    assert fit.predict(days) == approx(fit.fitted)
    assert fit.names[1] == "x (per day)"
    with pytest.raises(ValueError, match="must hold (dates|durations)"):
        fit.predict(2024)


def test_predict_keeps_the_shape_of_the_question():
    assert lsq.fit(X, Y).predict(10) == approx(10)
    assert lsq.fit(X, Y).predict([10]).shape == (1,)
    assert lsq.fit(np.c_[X, Y], Y).predict([0, 7]) == approx(7)
    days = [datetime.date(2024, 1, day) for day in (1, 2)]
    assert lsq.fit(days, [0, 2]).predict(datetime.date(2024, 1, 4)) == approx(6)
    with pytest.raises(ValueError, match="had 2 column"):
        lsq.fit(np.c_[X, Y], Y).predict([1, 2, 3])


def test_a_straight_line_loads_numpy_alone():
    program = (
        "import sys, leastsq_helpers as lsq; lsq.fit([1, 2, 3], [8, 1, 6]).stderr;"
        "lsq.fit([1, 2, 3], [8, 1, 6], loss='absolute');"
        "print({'scipy', 'pandas', 'matplotlib', 'ipywidgets'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "set()"
