import numpy as np
import pytest
import statsmodels.api as sm
from pytest import approx

from leastsq_helpers.studies import association, sampling


def test_many_fits_at_once_agree_with_statsmodels():
    x, sigma = sampling.DESIGNS["Fan"]
    ys = sampling.measure(x, sigma, samples=4)
    for weights in (np.ones(30), 1 / sigma**2, np.random.default_rng(0).uniform(1, 9, ys.shape)):
        ours = sampling.Lines(x, ys, weights)
        for i, w in enumerate(np.broadcast_to(weights, ys.shape)):
            theirs = sm.WLS(ys[i], sm.add_constant(x), w).fit()
            assert [ours.intercept[i], ours.slope[i]] == approx(theirs.params)
            assert ours.slope[i] + ours.reach(0.9)[i] == approx(theirs.conf_int(0.1)[1, 1])


@pytest.mark.parametrize(
    ("design", "coverage", "gain"),
    [("Fan", 0.93, 1.5), ("Alternating", 0.95, 5.1), ("Noisy far end", 0.74, 1.7)],
)
def test_what_unequal_spread_costs(design, coverage, gain):
    x, sigma = sampling.DESIGNS[design]
    ys = sampling.measure(x, sigma)
    ordinary, weighted = sampling.Lines(x, ys), sampling.Lines(x, ys, 1 / sigma**2)
    assert ordinary.covered().mean() == approx(coverage, abs=0.02)
    assert weighted.covered().mean() == approx(0.95, abs=0.015)
    assert ordinary.slope.std() / weighted.slope.std() == approx(gain, rel=0.06)


def test_noise_in_the_middle_makes_the_ordinary_interval_too_wide():
    x, sigma = sampling.DESIGNS["Noisy middle"]
    assert sampling.Lines(x, sampling.measure(x, sigma)).covered().mean() > 0.99


@pytest.mark.parametrize("shape", sampling.NOISES)
def test_every_noise_is_standard(shape):
    assert (sampling.noise(shape).mean(), sampling.noise(shape).std()) == approx((0, 1), abs=0.01)


def test_on_standardised_data_the_three_slopes_are_r_one_and_one_over_r():
    x, y = np.array([-3.0, -1, 1, 3]), np.array([-1.0, -3, 3, 1])
    ways = ("vertical", "perpendicular", "horizontal")
    assert association.correlation(x, y) == approx(0.6)
    assert [association.nearest_line(x, y, way)[0] for way in ways] == approx([0.6, 1, 1 / 0.6])
