"""Standard errors and all that follows from them, against statsmodels and known traps."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

import leastsq_helpers as lsq

X, Y, SIGMA = np.arange(5), np.array([1, 3, 2, 5, 9]), np.array([1, 1, 1, 1, 4])


@given(
    seed=st.integers(0, 10**6),
    shape=st.sampled_from([(1, 1), (3, 1), (1, 3)]),
    intercept=st.booleans(),
    weighting=st.sampled_from([None, "weights", "sigma"]),
)
def test_agrees_with_statsmodels(seed, shape, intercept, weighting):
    rng = np.random.default_rng(seed)
    columns, degree = shape
    x, y = rng.normal(1, 1, (20, columns)), rng.normal(size=20)
    sigma = rng.uniform(0.5, 3, 20) if weighting else np.ones(20)
    given = {"sigma": sigma, "weights": sigma**-2}
    old, new = (
        {weighting: given[weighting][r]} if weighting else {} for r in (np.s_[:15], np.s_[15:])
    )
    design = np.hstack([np.ones((20, 1))] * intercept + [x**k for k in range(1, degree + 1)])
    known = {"cov_type": "fixed scale", "use_t": False} if weighting == "sigma" else {}
    theirs = sm.WLS(y[:15], design[:15], weights=sigma[:15] ** -2).fit(**known)
    ours = lsq.fit(x[:15], y[:15], degree=degree, intercept=intercept, **old)

    assert ours.coef == approx(theirs.params)
    assert ours.stderr == approx(theirs.bse)
    assert ours.p_values == approx(theirs.pvalues)
    assert ours.conf_int(0.9) == approx(theirs.conf_int(0.1))
    assert ours.residuals == approx(theirs.resid)
    assert ours.fitted == approx(theirs.fittedvalues)
    assert (ours.r_squared, ours.total_loss) == approx((theirs.rsquared, theirs.ssr))
    assert ours.df == theirs.df_resid
    assert ours.covariance == approx(theirs.cov_params())
    influence = sm.OLS(theirs.model.wendog, theirs.model.wexog).fit().get_influence()
    assert ours.leverage == approx(influence.hat_matrix_diag)
    known_noise = ours.reduced_chi_squared if weighting == "sigma" else 1
    assert ours.cooks_distance == approx(influence.cooks_distance[0] * known_noise)
    ahead = theirs.get_prediction(design[15:], weights=sigma[15:] ** -2)
    assert np.transpose(ours.confidence_band(x[15:])) == approx(ahead.conf_int())
    band = ahead.conf_int(obs=True)
    if weighting == "sigma":  # statsmodels would rescale the new point's known spread.
        reach = 1.959963985 * np.hypot(ahead.se_mean, sigma[15:])
        band = ahead.predicted_mean[:, None] + np.outer(reach, [-1, 1])
    assert np.transpose(ours.prediction_band(x[15:], **new)) == approx(band)


def test_a_weight_is_one_over_sigma_squared():
    assert lsq.fit(X, Y, sigma=SIGMA).coef == approx([1, 1.2])
    assert lsq.fit(X, Y, weights=1 / SIGMA**2).coef == approx([1, 1.2])


@pytest.mark.parametrize("factor", [1, 10])
def test_sigma_is_absolute_and_weights_are_relative(factor):
    assert lsq.fit(X, Y, sigma=factor * SIGMA).stderr[1] == approx(0.43095 * factor, rel=2e-5)
    assert lsq.fit(X, Y, weights=factor / SIGMA**2).stderr[1] == approx(0.45878, rel=2e-5)


def test_weighted_r_squared_is_about_the_weighted_mean():
    assert lsq.fit(X, Y, sigma=SIGMA).r_squared == approx(0.69517, abs=5e-6)


def test_a_zero_weight_is_not_counted():
    fit = lsq.fit(X, Y, weights=[1, 1, 1, 1, 0])
    assert (fit.n, fit.df, round(fit.stderr[1], 3)) == (4, 2, 0.520)
    assert fit.residuals[-1] == approx(9 - fit.predict(4))


def test_a_column_of_ones_counts_as_an_intercept_in_r_squared():
    assert lsq.fit(np.c_[np.ones(5), X], Y, intercept=False).r_squared == approx(0.81)


def test_what_is_undefined_is_nan():
    two = lsq.fit([0, 1], [1, 3])
    assert np.isnan([*two.stderr, *two.p_values, *two.confidence_band(2)]).all()
    assert "undefined" in repr(two)
    assert np.isnan(lsq.fit(X, [0.1] * 5).r_squared)


def test_a_point_that_decides_the_slope_alone_has_no_cooks_distance():
    fourth = lsq.load("anscombe").iloc[33:]
    fit = lsq.fit(fourth.x, fourth.y)
    assert fit.leverage[fourth.x == 19] == approx([1])
    assert list(np.isnan(fit.cooks_distance)) == list(fourth.x == 19)


def test_published_fits():
    pipe, galaxies, moon = lsq.load("pipeline"), lsq.load("hubble"), lsq.load("mayer")
    fit = lsq.fit(pipe.lab, pipe.field, weights=pipe.lab**-1.5)
    assert [*fit.coef, *fit.stderr] == approx([2.352337, 0.806363, 0.543120, 0.022654], abs=1e-6)
    fit = lsq.fit(galaxies.distance_mpc, galaxies.velocity_km_s, intercept=False)
    assert [fit.intercept, fit.slope, *fit.stderr] == approx([0, 423.94, 42.15], abs=0.005)
    fit = lsq.fit(moon[["u", "v"]], moon.arc_degrees)
    assert fit.coef == approx([14.5582, -1.5058, 0.0719], abs=5e-5)


@pytest.mark.parametrize("loss", ["absolute", "max"])
def test_other_losses_say_why_there_is_no_standard_error(loss):
    fit = lsq.fit(X, Y, loss=loss)
    for ask in (lambda: fit.stderr, lambda: fit.p_values, fit.conf_int, lambda: fit.r_squared):
        with pytest.raises(ValueError, match="hold for squared loss"):
            ask()


def test_bands_say_what_they_need():
    with pytest.raises(ValueError, match="needs sigma="):
        lsq.fit(X, Y, sigma=SIGMA).prediction_band(2, weights=1)
    with pytest.raises(ValueError, match="needs weights="):
        lsq.fit(X, Y, weights=SIGMA).prediction_band(2)
    with pytest.raises(ValueError, match="between 0 and 1"):
        lsq.fit(X, Y).conf_int(95)


def test_the_table_keeps_names_as_text():
    page = lsq.fit(pd.Series(X, name="<b>$x$</b>"), Y)._repr_html_()
    assert "&lt;b&gt;$x$&lt;/b&gt;" in page
    assert "<td>1.800</td><td>0.503</td>" in page


def test_the_table_says_when_r_squared_is_measured_about_zero():
    level = [10, 10.1, 9.9, 10, 10.1]
    assert "about zero" in repr(lsq.fit(X + 1, level, intercept=False))
    assert "about zero" not in repr(lsq.fit(X + 1, level))
    assert "about zero" not in repr(lsq.fit(np.c_[X, 1 + 0 * X], level, intercept=False))


@pytest.mark.parametrize("miss", [0.1, 0.03, 1e-3, 1e-5])
def test_only_a_perfect_fit_has_an_r_squared_of_one(miss):
    fit = lsq.fit(X, X + miss * (X == 2))
    assert 1 - float(repr(fit).split()[-1]) == approx(1 - fit.r_squared, rel=0.05, abs=0)
    assert repr(lsq.fit(X, X / 3)).endswith("R² 1.000")
