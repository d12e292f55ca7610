"""Absolute and max loss, against exhaustive search and published values."""

from fractions import Fraction
from itertools import combinations

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from scipy.optimize import linprog

import leastsq_helpers as lsq

grid_points = st.lists(
    st.tuples(st.integers(0, 4), st.integers(0, 4), st.integers(1, 3)), min_size=2, max_size=12
)


def best_lines(x, y, w):
    """The least absolute loss, and every line through two points that has it, in fractions."""
    losses = {}
    for i, j in combinations(range(len(x)), 2):
        if x[i] != x[j]:
            b = Fraction(y[j] - y[i], x[j] - x[i])
            a = y[i] - b * x[i]
            losses[a, b] = sum(w[k] * abs(y[k] - a - b * x[k]) for k in range(len(x)))
    least = min(losses.values())
    return least, [line for line, loss in losses.items() if loss == least]


def textbook_program(design, y, w, loss):
    n, p = design.shape
    slack = np.eye(n) if loss == "absolute" else np.ones((n, 1))
    rows = design * w[:, None]
    return linprog(
        np.r_[np.zeros(p), np.ones(slack.shape[1])],
        A_ub=np.block([[rows, -slack], [-rows, -slack]]),
        b_ub=np.r_[w * y, -w * y],
        bounds=(None, None),
    ).fun


@settings(max_examples=300)
@given(grid_points, st.sampled_from([(1, 0), (0.1, 0), (0.1, 1950.3), (1 / 3, -7.7)]))
def test_absolute_line_is_exact_among_ties(points, units):
    x, y, w = zip(*points, strict=True)
    assume(len(set(x)) > 1)
    least, lines = best_lines(x, y, w)
    scale, offset = units
    fit = lsq.fit(np.multiply(x, scale) + offset, np.multiply(y, scale), weights=w, loss="absolute")
    assert fit.total_loss == pytest.approx(least * scale, abs=1e-9)
    assert fit.unique == (len(lines) == 1)


@given(
    st.integers(0, 10**6), st.sampled_from(["absolute", "max"]), st.integers(1, 3), st.booleans()
)
def test_any_model_matches_the_textbook_program(seed, loss, columns, intercept):
    rng = np.random.default_rng(seed)
    x, y = rng.normal(size=(90, columns)).round(seed % 3), rng.standard_t(2, 90).round(seed % 2)
    w = rng.uniform(0.1, 3, 90)
    design = np.c_[np.ones(90), x] if intercept else x
    fit = lsq.fit(x, y, loss=loss, weights=w, intercept=intercept)
    assert fit.total_loss == pytest.approx(textbook_program(design, y, w, loss), rel=1e-8)


def test_ties_that_stop_a_simple_descent_early():
    x, y = [3, 2, 3, 0, 1, 3, 4, 1, 0, 4, 2, 4], [1, 4, 2, 4, 2, 3, 3, 3, 1, 3, 2, 1]
    assert lsq.fit(x, y, loss="absolute").total_loss == pytest.approx(32 / 3)


def test_a_tie_is_reported():
    fit = lsq.fit([0, 0, 1, 1], [0, 1, 0, 1], loss="absolute")
    assert fit.total_loss == 2
    assert "tie" in repr(fit)
    assert not lsq.fit([0, 0, 1], [0, 2, 1], loss="max").unique
    assert lsq.fit([1, 2, 3], [4, 7, 2], loss="max").unique


@pytest.mark.parametrize("degree", [1, 2])
@pytest.mark.parametrize("wild", [1e6, 1e13, 1e40])
def test_how_wild_an_outlier_is_makes_no_difference(degree, wild):
    rng = np.random.default_rng(1)
    x, y = np.arange(31.0), rng.normal(size=31)
    tame, far = (
        lsq.fit(x, np.where(x == 9, v, y), loss="absolute", degree=degree) for v in (99, wild)
    )
    assert far.coef == pytest.approx(tame.coef, rel=1e-8)


@pytest.mark.parametrize("far", [1e6, 1e9, 1e12])
def test_a_plane_with_one_far_value_of_x(far):
    rng = np.random.default_rng(0)
    x = rng.normal(size=(12, 2))
    x[-1, 0] = far
    y, design = x @ [2, 1] + rng.normal(size=12), np.c_[np.ones(12), x]
    planes = (np.linalg.solve(design[[*rows]], y[[*rows]]) for rows in combinations(range(12), 3))
    least = min(np.abs(y - design @ plane).sum() for plane in planes)
    assert lsq.fit(x, y, loss="absolute").total_loss == pytest.approx(least, abs=far * 1e-14)


def test_published_fits():
    arcs, calls = lsq.load("boscovich"), lsq.load("phone_calls")
    fit = lsq.fit(arcs.sin2_latitude, arcs.degree_toises, loss="absolute")
    assert fit.coef == pytest.approx([56751, 800.14], abs=0.005)
    fit = lsq.fit(calls.year, calls.calls_millions, loss="absolute")
    assert fit.total_loss == pytest.approx(844)
    assert 1.157 <= round(fit.slope, 3) <= 1.622
    assert not fit.unique


@pytest.mark.parametrize(("loss", "best"), [("squared", 5), ("absolute", 3), ("max", 7)])
def test_best_constants_are_mean_median_and_midrange(loss, best):
    assert lsq.fit([0] * 4, [1, 2, 4, 13], degree=0, loss=loss).intercept == pytest.approx(best)


@pytest.mark.parametrize("loss", ["absolute", "max"])
def test_sigma_measures_each_residual_in_its_own_spread(loss):
    x, y, sigma = np.arange(5.0), np.array([1.0, 3, 2, 5, 9]), np.array([1, 2, 1, 1, 4])
    least = textbook_program(np.c_[np.ones(5), x], y, 1 / sigma, loss)
    assert lsq.fit(x, y, sigma=sigma, loss=loss).total_loss == pytest.approx(least)


@pytest.mark.parametrize("decimals", [0, 6])
def test_a_large_absolute_fit_matches_the_whole_program(decimals):
    rng = np.random.default_rng(2)
    x = np.c_[rng.lognormal(size=9000), np.arange(9000) < 3].round(decimals)
    y = (x[:, 0] + rng.standard_cauchy(9000)).round(decimals)
    design = np.c_[np.ones(9000), x]
    most = -linprog(-y, A_eq=design.T, b_eq=np.zeros(3), bounds=(-1, 1)).fun  # The dual's optimum.
    assert lsq.fit(x, y, loss="absolute").total_loss == pytest.approx(most, rel=1e-10)


@pytest.mark.parametrize("shape", ["smooth", "tied", "one heavy point", "a misleading start"])
def test_a_large_absolute_line_matches_the_whole_program(shape):
    rng = np.random.default_rng(3)
    x, y, w = rng.normal(size=6001), rng.standard_t(2, 6001), np.ones(6001)
    if shape == "tied":
        x, y = x.round(), y.round()
    if shape == "a misleading start":
        y[x > 2] += 1e4
    w[1] = 3000 if shape == "one heavy point" else 1
    balance = {"A_eq": [np.ones(6001), x], "b_eq": [0, 0], "bounds": np.c_[-w, w]}
    least = lsq.fit(x, y, loss="absolute", weights=w).total_loss
    assert least == pytest.approx(-linprog(-y, **balance).fun, rel=1e-10)


def test_an_exact_max_fit_with_a_repeated_point():
    fit = lsq.fit([3, -3, 3], [1, -1, 1], loss="max", sigma=[2, 30, 0.1])
    assert fit.coef == pytest.approx([0, 1 / 3], abs=1e-14)


@pytest.mark.parametrize("loss", ["absolute", "max"])
def test_an_exact_fit_is_found_and_has_no_rival_whatever_the_weights(loss):
    rng = np.random.default_rng(0)
    for degree in [1, 2, 3] * 150:
        different = rng.choice(np.arange(-4, 5), degree + 1, replace=False)
        x = np.append(different, rng.choice(different, rng.integers(4)))
        coef, sigma = rng.integers(-3, 4, degree + 1) / 3, rng.choice([1e-3, 0.1, 2, 1e3], len(x))
        fit = lsq.fit(x, np.polyval(coef[::-1], x), loss=loss, degree=degree, sigma=sigma)
        assert fit.coef == pytest.approx(coef, abs=1e-9)
        assert fit.unique
