"""`lsq.drag_curve`, with the functions that students write."""

import json
import math

import numpy as np
import pandas as pd
import pytest
from scipy import optimize, special

import leastsq_helpers as lsq
from leastsq_helpers.drawing.formulas import Formula
from tools.lessons import drag, moves

X = np.linspace(0.5, 6, 12)
Y = 5 * np.exp(-0.7 * X) + np.random.default_rng(0).normal(0, 0.05, 12)


def decay(x, a, k):
    return a * np.exp(-k * x)


def by_loop(x, a, k):
    return [a * math.exp(-k * each) for each in x]


def by_scipy(x, a, k):
    return a * (1 + special.expm1(-k * x))


def by_if(x, a, k):
    return decay(x, a, k) if k > 0 else a + 0 * x


def by_squaring(x, a, k):
    """As a formula, it would have 2 ** 30 steps."""
    y = np.exp(-k * x / 2**30)
    for _ in range(30):
        y = y * y
    return a * y


def in_place(x, a, k):
    x *= -k
    return a * np.exp(x)


def curve(shown, name="your curve"):
    return next((mark for mark in shown.showing.legend() if mark.name == name), None)


@pytest.mark.parametrize("model", [decay, by_loop, by_scipy, by_if, by_squaring, in_place])
def test_any_function_follows_its_sliders_and_numpy_needs_no_python(model, readings):
    shown = lsq.explore.DragCurve(model, X, Y, [1, 1])
    drag(shown, shown.variables[0], 4)
    x, y = curve(shown).arrays()
    np.testing.assert_allclose(y, 4 * np.exp(-x), rtol=1e-5)
    loss = np.sum((Y - 4 * np.exp(-X)) ** 2)
    assert float(readings(shown)["Sum of squares"]) == pytest.approx(loss, rel=1e-4)
    assert isinstance(curve(shown).y, Formula) == (model is decay)


def test_a_formula_that_disagrees_with_python_is_not_used():
    shown = lsq.explore.DragCurve(lambda x, a: 1.0 * ((x > a) + (x > 2 * a)), X, Y, [1])
    assert curve(shown).arrays()[1].max() == 1  # In numpy, True + True is True.


def test_the_best_curve_is_hidden_until_asked_for_and_is_scipys(readings):
    sigma = np.linspace(0.02, 0.2, 12)
    x, y = pd.Series(X, name="Time"), pd.Series(Y, name="Counts")
    shown = lsq.drag_curve(decay, x, y, start={"k": 1, "a": 2}, sigma=sigma)
    assert "Counts against Time" in shown.showing.description
    assert curve(shown, "least-squares curve") is None and "least" not in shown.showing.spoken()
    chi_squared = np.sum(((Y - decay(X, 2, 1)) / sigma) ** 2)
    assert float(readings(shown)["χ²"].replace(",", "")) == pytest.approx(chi_squared, rel=1e-5)
    shown.reveal.value = True
    best = optimize.curve_fit(decay, X, Y, [2, 1], sigma)[0]
    at, heights = curve(shown, "least-squares curve").arrays()
    np.testing.assert_allclose(heights, decay(at, *best), rtol=1e-5)


def test_the_parameters_can_be_read_set_and_used_as_a_start():
    shown = lsq.drag_curve(decay, X, Y, start=[1, 1])
    shown.parameters = {"a": 4.5}
    assert shown.parameters == {"a": 4.5, "k": 1}
    np.testing.assert_allclose(shown.residuals, Y - decay(X, 4.5, 1))
    assert lsq.fit_curve(decay, X, Y, shown.parameters).coef == pytest.approx(shown.best)
    with pytest.raises(ValueError, match="tau"):
        shown.parameters = {"tau": 1}


@pytest.mark.parametrize(
    ("x_unit", "y_unit", "start"),
    [
        (1, 1, [0, 0]),
        (1, -1, [-1, 2]),
        (1, 1, [-3, 1]),
        (1e9, 1e-9, [1e-9, 1e-9]),
        (1e-9, 1e9, [1e9, 1e9]),
        (1, 1e4, [1, 1]),
        (1, 1, [1000, 1]),
    ],
)
def test_the_sliders_own_steps_reach_the_best_curve(x_unit, y_unit, start):
    best = optimize.curve_fit(decay, X, Y, [5, 1])[0] * [y_unit, 1 / x_unit]
    shown = lsq.explore.DragCurve(decay, X * x_unit, Y * y_unit, start, best=best.tolist())
    assert list(shown.parameters.values()) == start
    for slider, value in zip(shown.variables, best, strict=True):
        assert slider.low < value < slider.high
        drag(shown, slider, round(value / slider.step) * slider.step)
    least = np.sum((Y * y_unit - decay(X * x_unit, *best)) ** 2)
    assert np.sum(shown.residuals**2) < 1.1 * least
    for move in moves(shown):
        move()
        json.dumps(shown.parts(), allow_nan=False)


def test_a_narrow_peak_far_from_zero_gets_a_narrow_slider():
    def peak(x, centre, width):
        return np.exp(-(((x - centre) / width) ** 2))

    x = np.linspace(655, 658, 40)
    centre, width = lsq.drag_curve(peak, x, peak(x, 656.3, 0.2), [656.2, 0.3]).variables
    assert 655 < centre.low < centre.high < 658 and 0 < width.low < width.high < 2


def test_ranges_set_the_ends_and_bad_input_is_refused():
    k = lsq.drag_curve(decay, X, Y, [1, 1], ranges={"k": (-2, 3)}).variables[1]
    assert (k.low, k.high) == pytest.approx((-2, 3), abs=k.step)
    for ranges, words in [({"b": (0, 1)}, "a, k"), ({"k": (1, 0)}, "low then"), ([1], "dict")]:
        with pytest.raises(ValueError, match=words):
            lsq.drag_curve(decay, X, Y, [1, 1], ranges=ranges)
    for y, start in [(Y[1:], [1, 1]), (Y, [1])]:
        with pytest.raises(ValueError):
            lsq.drag_curve(decay, X, y, start)


@pytest.mark.parametrize(
    ("model", "bad", "words"),
    [
        (lambda x, a: np.sqrt(a) / x, -1, "NaN (not a number) at x = 0.5"),
        (lambda x, a: math.sqrt(a) / x, -1, "raised ValueError"),
        (lambda x, a: 1 / (a * x), 0, "infinity"),
        (lambda x, a: np.exp(-a * x), -100, "too far"),
        (lambda x, a: a / x if a > 0 else None, -1, "returned None"),
        (lambda x, a: a / x if a > 0 else x[:3], -1, "for each x"),
    ],
)
def test_a_place_where_the_model_fails_gets_a_note(model, bad, words, notes):
    shown = lsq.drag_curve(model, X, Y, [1], ranges={"a": (-100, 5)})
    drag(shown, shown.variables[0], bad)
    assert words in notes(shown)
    json.dumps(shown.parts(), allow_nan=False)
    drag(shown, shown.variables[0], 2)
    assert notes(shown) == "Your curve: a = 2."


def test_with_no_best_curve_it_says_so_and_still_drags(notes):
    shown = lsq.drag_curve(lambda x, a, b: a * b / x, X, Y, [1, 1])
    assert "No best curve was found" in notes(shown)
    assert "with the sliders" in notes(shown) and "drag_curve" not in notes(shown)
    assert [face.text for control in shown.controls for face in control.faces()] == ["Reset"]
    assert all(slider.low < 0 for slider in shown.variables)
    drag(shown, shown.variables[0], 2)
    np.testing.assert_allclose(shown.residuals, Y - 2 / X)


def test_it_owns_up_when_the_hand_beats_the_search(notes):
    x = np.linspace(0, 10, 60)
    shown = lsq.explore.DragCurve(lambda x, w: np.sin(w * x), x, np.sin(3 * x), [1], best=[1])
    assert "beaten" not in notes(shown)
    shown.parameters = [3]
    assert "You have beaten" in notes(shown)


def test_parameters_may_have_names_that_ipywidgets_uses():
    shown = lsq.drag_curve(lambda x, layout, log: decay(x, layout, log), X, Y, [1, 1])
    shown.widget.parameter_log = 0.5
    assert shown.parameters == {"layout": 1, "log": 0.5}
    shown.close()


def test_a_large_table_is_drawn_in_part_and_scored_in_full(readings, notes):
    x = np.linspace(0, 5, 5000)
    shown = lsq.drag_curve(decay, x, decay(x, 2, 1), [1, 1])
    shown.reveal.value = True
    assert float(readings(shown)["Sum of squares"]) == pytest.approx(np.exp(-2 * x).sum(), 1e-5)
    assert "sample" in notes(shown) and len(json.dumps(shown.parts())) < 300_000


@pytest.mark.parametrize("revealed", [False, True])
@pytest.mark.parametrize("values", [[1, 1], [50, 0.1], [4.5, 0.7], [5, 0.7]])
def test_the_residual_plot_is_just_tall_enough_for_what_it_shows(values, revealed):
    shown = lsq.drag_curve(decay, X, Y, [1, 1], ranges={"a": (0, 50), "k": (0, 2)})
    shown.parameters, shown.reveal.value = values, revealed
    worst = max(np.abs(Y - decay(X, *each)).max() for each in [values, *[shown.best] * revealed])
    assert worst < shown.showing.panels[1].y.high < 3 * worst
    assert (curve(shown, "your residuals") is not None) == revealed


def test_the_bar_of_the_loss_keeps_falling_all_the_way_to_the_best_curve():
    shown = lsq.drag_curve(decay, X, Y, [1, 1])
    levels = []
    for values in [1, 1], [4, 0.7], [4.7, 0.7], shown.best:
        shown.parameters = values
        levels.append(shown.showing.readouts[0].level.value)
    assert levels[0] < 1 and (np.diff([*levels, 0]) < -0.1).all()
