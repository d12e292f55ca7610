"""`fit_curve`, against NIST's certified values, published fits and scipy."""

import math
import os
import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx
from scipy import integrate, optimize

import leastsq_helpers as lsq

pytestmark = pytest.mark.filterwarnings("error")
SOME = Path(__file__).parents[3] / "shared" / "reference" / "nist_nonlinear"
NIST = [p for p in Path(os.environ.get("NIST_NONLINEAR", SOME)).glob("*.dat") if p.stem != "Nelson"]
X = np.linspace(0, 10, 30)
NOISE = np.random.default_rng(0).normal(0, 0.05, 30)
Y = 3 * np.exp(-X / 2) + NOISE


def decay(x, first, life):
    return first * np.exp(-x / life)


def saturating(x, top, half):
    return top * x / (half + x)


def peak(x, height, middle, width):
    return height * np.exp(-(((x - middle) / width) ** 2))


def wave(x, size, rate, phase):
    return size * np.sin(rate * x + phase)


@pytest.mark.parametrize("start", [0, 1])
@pytest.mark.parametrize("path", sorted(NIST), ids=lambda path: path.stem)
def test_nist(path, start):
    text = path.read_text("ascii")
    formula = re.search(r"^ +y += (.*?)\+\s+e\s*$", text, re.M | re.S)[1]
    formula = " ".join(formula.translate(str.maketrans("[]", "()")).split())
    rows = re.findall(r"^ +(b\d) += +(\S+) +(\S+) +(\S+) +(\S+)", text, re.M)
    names, *columns = zip(*rows, strict=True)
    *starts, certified, stderr = np.array(columns, float)
    model = eval(f"lambda x, {', '.join(names)}: {formula}", dict(vars(np)))
    y, x = np.loadtxt(text.splitlines()[60:]).T
    fit = lsq.fit_curve(model, x, y, start=starts[start])
    assert fit.coef == approx(certified, rel=1e-6, abs=0)
    # Lanczos1's residuals are the rounding of its data.
    assert fit.stderr == approx(stderr, rel=1e-3 if path.stem == "Lanczos1" else 1e-5, abs=0)


def test_published_fits():
    rates = lsq.load("puromycin").query("state == 'treated'")
    fit = lsq.fit_curve(
        saturating, rates.concentration_ppm, rates.rate_counts_min2, start={"half": 1, "top": 1}
    )
    assert fit.names == ["top", "half"]
    found = [*fit.coef, *fit.stderr, fit.total_loss]
    assert found == approx([212.684, 0.06412, 6.947, 0.00828, 1195.45], rel=2e-4)
    assert "212.68 6.95" in " ".join(repr(fit).split())
    water = lsq.load("cooling")
    fit = lsq.fit_curve(lambda t, a, b, c: a + decay(t, b, c), *water.T.values, start=[20, 80, 30])
    assert [*fit.coef, fit.total_loss] == approx([27.00, 62.14, 47.70, 484.6], rel=2e-4)


@pytest.mark.parametrize("weighting", ["none", "sigma", "weights"])
def test_a_line_fitted_as_a_curve_is_the_same_in_every_way(weighting):
    spread = 0.05 + X / 100
    given = {"sigma": {"sigma": spread}, "weights": {"weights": (X != 0) / spread**2}}
    old, new = given.get(weighting, {}), {weighting: 0.3} if weighting in given else {}
    y = 1 + X / 2 + NOISE
    curve = lsq.fit_curve(lambda x, a, b: a + b * x, X, y, start=[0, 0], **old)
    line = lsq.fit(X, y, **old)
    names = "coef stderr covariance residuals fitted total_loss df r_squared p_values leverage"
    for name in [*names.split(), "cooks_distance"]:
        assert getattr(curve, name) == approx(getattr(line, name), rel=1e-6, abs=1e-9), name
    for ask in (
        lambda fit: fit.confidence_band(12),
        lambda fit: fit.prediction_band(12, **new),
        lambda fit: fit.invert(3, **new).interval,
        lambda fit: fit.derive(lambda a, b: a / b).interval,
    ):
        assert ask(curve) == approx(ask(line), rel=1e-6)


@settings(max_examples=30)
@given(
    seed=st.integers(0, 10**6),
    units=st.tuples(*[st.sampled_from([1e-15, 1, 1e12])] * 2),
    n=st.sampled_from([8, 100, 5000]),
)
def test_agrees_with_scipy_in_any_units(seed, units, n):
    rng, (across, up) = np.random.default_rng(seed), units
    x, sigma = np.linspace(0, 10, n), rng.uniform(0.02, 0.1, n)
    y = decay(x, 3, 2) + rng.normal(0, sigma)
    coef, covariance = optimize.curve_fit(decay, x, y, [3, 2], sigma, True, ftol=1e-15, xtol=1e-15)
    start = np.array([3 * up, 2 * across]) * rng.lognormal(0, 0.7, 2)
    fit = lsq.fit_curve(decay, x * across, y * up, start=start, sigma=sigma * up)
    assert fit.coef / [up, across] == approx(coef, rel=1e-6)
    assert fit.covariance / np.outer([up, across], [up, across]) == approx(covariance, rel=1e-4)


def test_a_parameter_that_is_nearly_zero_or_far_from_it_has_its_standard_error():
    y = peak(X, 2, 5, 1) + NOISE
    plain = lsq.fit_curve(peak, X, y, start=[1, 4, 1])
    for shift in (1.7e9, -plain.coef[1]):
        moved = lsq.fit_curve(peak, X + shift, y, start=[1, 4 + shift, 1])
        assert moved.stderr == approx(plain.stderr, rel=1e-3)


@pytest.mark.parametrize("rate", [1, 1.5, 4])
def test_a_start_in_the_wrong_valley_is_not_the_answer(rate):
    y = wave(X, 1, 2.5, 0.4) + NOISE
    fit = lsq.fit_curve(wave, X, y, start=[1, rate, 1])
    assert fit.total_loss <= NOISE @ NOISE


@pytest.mark.parametrize("sigma", [None, 0.05])
def test_a_small_peak_that_the_start_misses_is_found(sigma):
    def on_a_slope(x, height, middle, width, tilt):
        return peak(x, height, middle, width) + tilt * x

    x, noise = np.linspace(0, 10, 200), np.random.default_rng(0).normal(0, 0.05, 200)
    y = on_a_slope(x, 1, 6, 0.2, 1) + noise
    fit = lsq.fit_curve(on_a_slope, x, y, start=[1, 5.4, 0.2, 1], sigma=sigma)
    assert fit.total_loss * (sigma or 1) ** 2 <= noise @ noise


def test_a_faint_peak_is_no_cause_for_a_warning_if_sigma_accounts_for_the_rest():
    fit = lsq.fit_curve(peak, X, peak(X, 0.12, 5, 1) + NOISE, start=[1, 5, 1], sigma=0.05)
    assert fit.r_squared < 0.5


def test_a_width_keeps_the_sign_of_its_start():
    y = peak(X, 2, 5, 1) + NOISE
    for middle in np.arange(2, 8, 0.5):
        assert lsq.fit_curve(peak, X, y, start=[1, middle, 1]).coef[2] > 0


def test_a_start_on_a_kink():
    def root(x, size, end):
        return size * np.sqrt(np.maximum(end - x, 0))

    fit = lsq.fit_curve(root, X, root(X, 2, 7.1) + NOISE, start=[1, X[23]])
    assert fit.coef == approx([2, 7.1], rel=0.01)


def test_a_model_that_is_solved_step_by_step():
    def from_first(t, rate, drag):
        def swing(state, _):
            return state[1], -(rate**2) * np.sin(state[0]) - drag * state[1]

        return integrate.odeint(swing, [1, 0], t)[:, 0]

    def from_zero(t, rate, drag):
        return from_first(np.append(0, t), rate, drag)[1:]

    y, start = from_first(X, 3, 0.2) + NOISE, pd.Series({"drag": 0.1, "rate": 2.9})
    fit = lsq.fit_curve(from_first, X, y, start)
    assert fit.coef == approx([3, 0.2], rel=0.1)
    with pytest.raises(ValueError, match=r"depends on the other x's.*np.append\(0, x\)"):
        fit.predict(X[9])
    assert lsq.fit_curve(from_zero, X, y, start).predict(X[9]) == approx(fit.fitted[9], abs=1e-3)


def test_dates_are_refused_with_advice_that_works():
    x = pd.Series(pd.Timestamp("2026-03-01") + pd.to_timedelta(X, "h"))
    with pytest.raises(ValueError, match="not dates") as refusal:
        lsq.fit_curve(decay, x, Y, start=[1, 1])
    hours = eval(str(refusal.value).partition("as in ")[2].rstrip("."))
    assert lsq.fit_curve(decay, hours, Y, start=[1, 1]).coef == approx([3, 2], rel=0.05)


def test_a_curve_that_misses_the_points_says_so():
    with pytest.warns(UserWarning, match="follows the points poorly") as caught:
        lsq.fit_curve(lambda x, a, b: a + b * x, X, (X - 5) ** 2, start=[1, 1])
    assert caught[0].filename == __file__


def test_models_of_every_habit():
    def changes_x(x, first, life):
        x /= life
        return first * np.exp(-x)

    def refuses_some(x, first, life):
        return first * np.exp(-x / math.sqrt(life) ** 2)

    expected = lsq.fit_curve(decay, X, Y, start=[1, 1]).coef
    for model in (changes_x, refuses_some, lambda x, *p: list(decay(x, *p))):
        assert lsq.fit_curve(model, X, Y, start=[1, 300]).coef == approx(expected)
    two = pd.DataFrame({"t": X, "dose": np.cos(X)})
    fit = lsq.fit_curve(lambda x, a, b: x[1] * decay(x[0], a, b), two, Y * two.dose, start=[1, 1])
    assert fit.predict({"t": 0, "dose": 2}) == approx(2 * fit.coef[0])


def test_a_large_fit_whose_model_needs_every_point():
    x = np.linspace(0, 10, 4000)
    fit = lsq.fit_curve(lambda _, a, b: decay(x, a, b), x, decay(x, 3, 2), start=[1, 1])
    assert fit.coef == approx([3, 2])


@pytest.mark.parametrize(
    ("model", "y", "start", "message"),
    [
        (lambda x, a, b, c: a * decay(x, b, c), Y, [1, 1, 1], "cannot tell a and b apart"),
        (lambda x, a, b, c: decay(x, a, c), Y, [1, 1, 1], "b makes no difference"),
        (saturating, 2 * X, [1, 1], "cannot tell top and half apart|did not converge"),
        (lambda x, a: np.sqrt(a) * x + x, -X, [1], "did not converge"),
        (peak, Y, [1, 1e6, 1], "the curve is flat"),
        (lambda x, a, b: a * (x > b), 2 * (X > 5) + NOISE, [1, 4.9], "b makes no difference"),
        (lambda x, a: a * math.exp(x), Y, [1], "raised TypeError.*np.exp"),
        (lambda x, a: a if x > 1 else 0, Y, [1], "raised ValueError.*np.where"),
        (lambda x, a: np.log(x - a), Y, [1], "With a = 1, the model gives nan at x = 0"),
        (lambda x, a: None, Y, [1], "returned None"),
        (lambda x, a: a * x[:3], Y, [1], "a real number for each x"),
        (decay, Y, None, r"a rough guess at each .*\(first, life\)"),
        (decay, Y, [1, 2, 3], "a rough guess at each"),
        (decay, Y, {"first": 1, "tau": 2}, "parameters are first, life"),
        (decay, 0 * Y, [1, 1], "Every value of y is zero"),
        (X, Y, [1], "The model comes first"),
    ],
)
def test_what_cannot_be_fitted_names_the_cause(model, y, start, message):
    with pytest.raises(ValueError, match=message):
        lsq.fit_curve(model, X, y, start=start)


def test_a_curve_has_no_slope():
    with pytest.raises(ValueError, match="See .coef"):
        _ = lsq.fit_curve(decay, X, Y, start=[1, 1]).slope
