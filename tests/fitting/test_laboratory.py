"""Calibration, derived quantities, χ² and errors in x, against published values and scipy."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx
from scipy import stats

import leastsq_helpers as lsq
from leastsq_helpers.fitting import chi_squared
from leastsq_helpers.fitting.summary import plus_minus

# Massart and others, Handbook of Chemometrics and Qualimetrics, 1997.
X, Y = np.arange(0, 60, 10), np.array([4.0, 21.2, 44.6, 61.8, 78.0, 105.2])


@pytest.mark.parametrize("sign", [1, -1])
@pytest.mark.parametrize(
    ("reading", "repeats", "value", "reach"),
    [(15, 1, 6.094, 4.907), (90, 1, 43.94, 4.908), (90, 5, 43.94, 3.168)],
)
def test_published_calibration(reading, repeats, value, reach, sign):
    found = lsq.fit(X, sign * Y).invert(sign * reading, repeats)
    assert found.interval == approx((value - reach, value + reach), abs=2e-3)


def test_an_estimate_prints_as_a_report_would():
    assert repr(lsq.fit(X, Y).invert(15)) == "6.09 ± 1.77 (95% interval 1.19 to 11.00)"


def test_a_curve_is_inverted_as_its_formula_would_be():
    rates = lsq.load("puromycin").query("state == 'treated'")
    x, y = rates.concentration_ppm, rates.rate_counts_min2
    fit = lsq.fit_curve(lambda x, v, k: v * x / (k + x), x, y, start=[200, 0.1])
    found, formula = fit.invert(120, 10**12), fit.derive(lambda v, k: 120 * k / (v - 120))
    assert found.interval == approx(formula.interval, rel=1e-5)
    with pytest.raises(ValueError, match="never passes 300"):
        fit.invert(300)


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda: lsq.fit(X, [1, 3, 2, 2, 3, 1.5]).invert(2), "cannot be told from zero"),
        (lambda: lsq.fit(X, Y, degree=0).invert(2), "cannot be told from zero"),
        (lambda: lsq.fit(X, (X - 25) ** 2, degree=2).invert(99), "more than once"),
        (lambda: lsq.fit(np.c_[X, X**2], Y).invert(9), "one column"),
        (lambda: lsq.fit(X, Y).invert([14, 16]), "repeats="),
        (lambda: lsq.fit(X, Y).invert(15, 0), "number of readings"),
        (lambda: lsq.fit(X, Y, sigma=1 + X).invert(15), "needs sigma="),
        (lambda: lsq.fit(X, Y, loss="max").invert(15), "squared loss"),
        (lambda: lsq.fit(X, Y).derive(lambda b: b), "in the order intercept, x"),
        (lambda: lsq.fit(X, Y).derive(lambda a, b: np.nan), "gives nan"),
        (lambda: lsq.fit(X, Y).reduced_chi_squared, "fit with sigma="),
        (lambda: lsq.fit(X, Y, x_sigma=1, degree=2), "only for a straight line"),
        (lambda: lsq.fit(X, Y, x_sigma=1, loss="absolute"), "only for a straight line"),
        (lambda: lsq.fit(X, Y, x_sigma=1, weights=1), "as sigma="),
        (lambda: lsq.fit(X, Y, x_sigma=-1, sigma=1), "negative"),
        (lambda: lsq.fit(X, Y, x_sigma=0), "needs an error in y"),
        (lambda: lsq.fit([0, 1, 0, 1], [0, 0, 9, 9], x_sigma=1, sigma=1), "upright"),
    ],
)
def test_what_cannot_be_answered_names_the_cause(ask, message):
    with pytest.raises(ValueError, match=message):
        ask()


@given(st.integers(0, 10**6), st.sampled_from([0, 1950, 1.7e9]))
def test_derive_follows_the_covariance_however_far_x_is_from_zero(seed, offset):
    y = Y + np.random.default_rng(seed).normal(0, 3, 6)
    near, far = lsq.fit(X, y), lsq.fit(X + offset, y)
    a, b = near.coef
    slopes = np.array([-1 / b, a / b**2])
    found = far.derive(lambda a, b: -a / b - offset)
    assert found.value == approx(-a / b, abs=1e-5)
    assert found.stderr == approx(np.sqrt(slopes @ near.covariance @ slopes), rel=1e-3)


def test_derive_matches_arguments_by_name():
    fit = lsq.fit(X, Y)
    assert fit.derive(lambda slope, intercept: intercept / slope) == fit.derive(lambda a, b: a / b)
    assert fit.derive(lambda slope: slope).interval == approx(fit.conf_int()[1])


def test_a_new_reading_is_as_noisy_as_the_others_if_they_were_all_alike():
    known, exact = lsq.fit(X, Y, sigma=2), lsq.fit(X, Y, x_sigma=1)
    assert known.invert(15) == known.invert(15, sigma=2)
    assert exact.invert(15).stderr == approx(exact.derive(lambda a, b: (15 - a) / b).stderr, 1e-6)


def test_derive_from_a_very_precise_fit():
    fit = lsq.fit(X, 9192631770 + Y / 1e4)
    assert fit.derive(lambda a, b: 2 * a).stderr == approx(2 * fit.stderr[0], rel=0.01)


@given(st.integers(1, 3000), st.floats(0.001, 8))
def test_the_chance_of_a_chi_squared(df, reduced):
    expected = stats.chi2.sf(reduced * df, df)
    assert chi_squared.p_value(reduced * df, df) == approx(expected, rel=1e-9, abs=1e-300)


def test_pearsons_points_with_yorks_weights():
    table = lsq.load("pearson_york")
    fit = lsq.fit(table.x, table.y, x_sigma=table.weight_x**-0.5, sigma=table.weight_y**-0.5)
    found = [*fit.coef, *fit.stderr, fit.total_loss]
    assert found == approx([5.4799, -0.48053, 0.2950, 0.05798, 11.866], rel=1e-4)
    assert fit.reduced_chi_squared == approx(11.866 / 8, rel=1e-4)
    assert fit.chi_squared_p_value == approx(stats.chi2.sf(11.866, 8), rel=1e-3)
    assert "reduced χ² 1.48 (p-value 0.16)" in repr(fit)
    assert fit.residuals == approx(table.y - fit.predict(table.x))
    assert fit.leverage.sum() == approx(2)


@settings(max_examples=40)
@given(st.integers(0, 10**6), st.booleans())
def test_errors_in_both_find_the_lowest_valley_whichever_column_is_x(seed, intercept):
    rng = np.random.default_rng(seed)
    (x, y), (x_sigma, y_sigma) = rng.normal(size=(2, 7)), rng.lognormal(0, 1.5, (2, 7))
    fit = lsq.fit(x, y, x_sigma=x_sigma, sigma=y_sigma, intercept=intercept)
    swapped = lsq.fit(y, x, x_sigma=y_sigma, sigma=x_sigma, intercept=intercept)
    assert swapped.slope * fit.slope == approx(1)
    b = np.tan(np.linspace(-1.57, 1.57, 5000))[:, None]
    w, e = 1 / (y_sigma**2 + b**2 * x_sigma**2), y - b * x
    e -= intercept * np.average(e, 1, w, keepdims=True)
    assert fit.total_loss <= np.sum(w * e**2, axis=1).min() * (1 + 1e-12)


def test_errors_in_one_column_alone():
    sigma = 1 + X / 10
    plain, both = lsq.fit(X, Y, sigma=sigma), lsq.fit(X, Y, sigma=sigma, x_sigma=0)
    assert both.conf_int() == approx(plain.conf_int())
    assert lsq.fit(Y, X, x_sigma=sigma).slope == approx(1 / plain.slope)


@pytest.mark.parametrize(
    ("value", "stderr", "text"),
    [
        (212.684, 6.947, "212.7 ± 6.9"),
        (1234.5, 99.7, "1230 ± 100"),
        (-0.0001, 0.31, "0.00 ± 0.31"),
        (6.6312e-34, 2.1e-36, "(6.631 ± 0.021)e-34"),
        (2.99e8, 1.234e6, "(2.990 ± 0.012)e8"),
        (2, np.nan, "2"),
    ],
)
def test_plus_minus(value, stderr, text):
    assert plus_minus(value, stderr) == text
