"""Lesson 10's pictures show what its answers say."""

from itertools import product

import numpy as np
import pytest

import leastsq_helpers as lsq
from leastsq_helpers.studies import enzyme
from tools.lessons import drag


def number(text):
    return float(text.replace(",", "").replace("−", "-"))


def test_on_logarithmic_axes_the_human_brain_stands_out(readings):
    shown = lsq.explore.LogAxes()
    assert readings(shown)["Slope, as drawn"] == "0.97"
    shown.log_body.value = shown.log_brain.value = True
    factors = {}
    for rank, species in enumerate(shown.species, 1):
        drag(shown, shown.rank, rank)
        factors[species] = number(readings(shown)["Against the line"].removeprefix("× "))
    assert max(factors, key=factors.get) == "Human" and factors["Human"] == 7
    assert readings(shown)["Slope, as drawn"] == "0.75"


@pytest.mark.parametrize(("rate", "change"), [(207, 1), (47, -8)])
def test_the_slowest_rate_decides_the_straightened_ceiling(rate, change, readings):
    shown = lsq.explore.Straighten()
    assert list(readings(shown).values()) == ["47", "207", "195.8", "0.0484", "1921"]
    drag(shown, shown.rates, rate + 10, shown.rates.value.tolist().index(rate))
    intercept = np.polyfit(1 / shown.x, 1 / shown.rates.value, 1)[1]
    assert number(readings(shown)["Ceiling V"]) == round(1 / intercept, 1)
    assert round(1 / intercept - 195.8) == change


def test_gauss_newton_arrives_from_a_and_from_b_only_by_halving(readings):
    shown = lsq.explore.GaussNewton()

    def losses(*start):
        shown.begin(*start)
        for _ in range(10):
            shown.step()
            yield number(readings(shown)["Sum of squares"])

    assert [loss < 1200 for loss in losses(150, 0.1)] == [False] * 2 + [True] * 8
    assert readings(shown)["After 10 steps"] == "V = 212.7, K = 0.0641"
    assert min(losses(150, 0.15)) > 100_000
    later = enzyme.walk(shown.x, shown.y, (150, 0.15), 1000, halving=False)[1:]
    assert (later[:, 1] < 0).all()
    shown.halving.value = True
    assert min(losses(150, 0.15)) == 1195.4


def test_reading_off_gives_massarts_interval_and_repeats_cannot_close_it(readings):
    shown = lsq.explore.ReadOff(range(0, 60, 10), [4.0, 21.2, 44.6, 61.8, 78.0, 105.2], 15)
    assert list(readings(shown).values()) == ["6.09", "1.19 to 11", "9.81"]
    shown.move({shown.reading: 52.5, shown.repeats: 50})
    assert 3 < number(readings(shown)["Its width"]) < 4


def test_bars_in_x_give_yorks_line(readings):
    shown = lsq.explore.TwoBars()
    before = shown.showing.panels[0].marks[0].radius ** 2
    drag(shown, shown.size, 100)
    assert np.argmax(before - shown.showing.panels[0].marks[0].radius ** 2) == 9
    assert list(readings(shown).values()) == ["−0.611", "−0.481", "11.9"]


def is_inside(panel, x, y):
    return all(a.low <= np.min(v) and np.max(v) <= a.high for a, v in [(panel.x, x), (panel.y, y)])


def test_the_traced_interval_and_the_sticks_stay_in_their_panels():
    shown = lsq.explore.ReadOff(range(0, 60, 10), [4.0, 21.2, 44.6, 61.8, 78.0, 105.2])
    for end in shown.reading.low, shown.reading.high:
        drag(shown, shown.reading, end)
        (panel,) = shown.showing.panels
        assert is_inside(panel, *panel.marks[0].arrays())
    shown = lsq.explore.LogAxes()
    for body, brain, rank in product([False, True], [False, True], [1, 62]):
        shown.log_body.value, shown.log_brain.value = body, brain
        drag(shown, shown.rank, rank)
        (panel,) = shown.showing.panels
        assert is_inside(panel, *panel.marks[2].arrays()[:2])


def test_the_enzymes_fit_can_start_from_any_corner_of_the_sliders():
    x, y = enzyme.measurements()
    sliders = lsq.drag_curve(enzyme.rate, x, y, [150, 0.1]).variables
    for start in product(*((each.low, each.high) for each in sliders)):
        assert lsq.fit_curve(enzyme.rate, x, y, start).coef == pytest.approx(
            [212.68, 0.06412], 1e-4
        )
