"""Lessons 1 to 4, 8 and 10: their counterexamples, and folded answers against their pictures."""

from functools import cache

import nbformat
import numpy as np
import pytest
from pytest import approx

import leastsq_helpers as lsq
from leastsq_helpers.drawing import Curve, Points
from leastsq_helpers.widgets.parts.checked_line import CheckedLine, slopes_without_each
from tools.lessons import LESSONS, drag, explorables

LOSSES = ("squared", "absolute")


@cache
def lesson(number):
    (path,) = (each for each in LESSONS if int(each.name[:2]) == number)
    return explorables(path), {cell.id: cell.source for cell in nbformat.read(path, 4).cells}


def picture(number, cell):
    shown = lesson(number)[0][cell]
    shown.reset()
    return shown


def says(number, cell, words):
    return words in lesson(number)[1][cell]


def marks(shown, kind):
    panels = shown.showing.panels
    return [m for panel in panels for m in panel.marks if isinstance(m, kind)]


def slopes(x, y):
    return [lsq.fit(x, y, loss=loss).slope for loss in LOSSES]


def check(x, y):
    shown = CheckedLine(x, y)
    assert "left out" not in shown.showing.spoken()
    shown.reveals["squared"].value = True
    return shown.showing.spoken()


def test_the_best_sphere_and_the_best_earth():
    shown = picture(1, "tune-earth")
    shown.solve(0.0)
    assert "182.216" in shown.showing.spoken() and says(1, "tune-showed", "182.2")
    shown.solve(None)
    assert "6.47693" in shown.showing.spoken() and says(1, "tune-showed", "6.48")


def test_three_stations_can_beat_legendre_on_another_score():
    least = min(np.abs(each.corrections).sum() for each in lsq.meridian.exact_answers().values())
    assert least < np.abs(lsq.meridian.solve().corrections).sum()


@pytest.mark.parametrize(("number", "cell"), [(1, "one-number"), (3, "journeys")])
def test_the_graphs_of_the_loss_wait_to_be_asked_for(number, cell):
    shown = picture(number, cell)
    assert not any(mark is graph for mark in marks(shown, Curve) for graph in shown.graphs.values())
    shown.show_all.value = True
    assert all(any(m is graph for m in marks(shown, Curve)) for graph in shown.graphs.values())


def test_a_falling_line_splits_the_galaxies_and_sums_to_zero():
    shown = picture(2, "galaxies")
    shown.place(646.5375, -300)
    assert "above, below: 11, 13. Signed sum: 0." in shown.showing.spoken()
    assert says(2, "real-showed", "11 of the 24")


def test_a_wild_y_leaves_the_least_absolute_line_alone():
    shown = picture(3, "outlier")
    for height, squared in (20, "1.37"), (26, "1.65"):
        drag(shown, shown.y, height, 10)
        assert [r.text for r in shown.showing.readouts] == [squared, "1.08"]


def test_one_point_dragged_far_in_x_captures_the_least_absolute_line():
    shown = picture(3, "far")
    assert shown.showing.readouts[1].text == "1.08"
    drag(shown, shown.x, 40, 10)
    drag(shown, shown.y, 0, 10)
    x, y = shown.x.value, shown.y.value
    assert (x[10], y[10]) == (40, 0) and shown.x.high >= 40
    assert lsq.fit(x, y, loss="absolute").predict(40) == approx(0, abs=1e-9)
    assert shown.showing.readouts[1].text == "−0.191"
    assert says(3, "far-showed", "from 1.08 to −0.191")


def test_homework_3s_wild_point_captures_the_other_line_from_further_out():
    y = [1, 2, 3, 4, -10]
    assert slopes([1, 2, 3, 4, 5], y)[1] == approx(1)
    assert slopes([1, 2, 3, 4, 8], y)[1] == approx(-2)


def test_the_calls_are_counted_from_the_year_that_the_lesson_explains():
    assert "ŷ = 40 + 0.00(x − 1962)" in picture(3, "calls").showing.spoken()
    assert says(3, "calls-intro", "40 + b(x - 1962)")


def test_halving_the_residuals():
    shown = picture(4, "correlation")
    drag(shown, shown.stretch, 0.5)
    assert "r: 0.84" in shown.showing.spoken() and says(4, "r-showed", "0.61 to 0.84")


def test_anscombes_points_are_hidden_until_asked_for():
    shown = picture(4, "anscombe")
    assert not marks(shown, Points) and "arch" not in shown.showing.description
    shown.view.value = "Data"
    assert [len(points.x) for points in marks(shown, Points)] == [11] * 4


def test_the_other_distances_are_hidden_until_asked_for():
    shown = picture(4, "distances")
    assert len(marks(shown, Curve)) == len(shown.showing.readouts) == 1
    shown.show_all.value = True
    assert [reading.text for reading in shown.showing.readouts] == ["0.61", "1", "1.64"]
    assert says(4, "vertical-showed", "1 and 1.64, against 0.61")


def test_in_set_iv_the_losses_agree_and_leaving_one_out_tells_the_truth():
    points = lsq.load("anscombe").query("set == 'IV'")
    assert slopes(points.x, points.y) == approx([0.5, 0.5], abs=0.02)
    assert "One point decides the slope" in check(points.x, points.y)


def test_a_wild_y_at_the_end_of_very_few_points_captures_the_least_absolute_line():
    assert lsq.fit([1, 2, 3], [4, 7, 2000], loss="absolute").slope == approx((2000 - 4) / 2)


def test_a_far_group_passes_the_check():
    stars = lsq.load("stars").select_dtypes("float").to_numpy().T
    assert (slopes_without_each(*stars) < 0).all()
    assert lsq.fit(*stars[:, stars[0] > 3.6]).slope > 2


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("far", [3, 1e9])
def test_leaving_each_out_is_the_same_as_fitting_again(seed, far):
    x, y = np.random.default_rng(seed).normal(size=(2, 3 + 2 * seed))
    x[1] = far
    refits = [np.polyfit(np.delete(x, i), np.delete(y, i), 1)[0] for i in range(len(x))]
    assert slopes_without_each(x, y) == approx(refits, rel=1e-5)


def test_the_check_in_words():
    assert "runs from 0 to 3." in check([0, 1, 2], [0, 0, 3])
    assert "changes most without (9, 0)." in check([1, 2, 3, 4, 9], [1, 2, 3, 4, 0])
    assert "stays at 2." in check([0, 1, 2], [0, 2, 4])
    assert "One point decides" in check([0, 1], [0, 2])
    assert isinstance(picture(8, "own-guess"), CheckedLine)


def test_the_sketchs_lines_part_only_if_the_six_are_spread_out():
    def signs(six):
        return np.sign(slopes([*six, 9.8], [*(4 + 0.3 * six), 0.2])).tolist()

    assert signs(np.linspace(1, 8.5, 6)) == [-1, 1]
    assert signs(np.linspace(1, 3.5, 6)) == [-1, -1]


@pytest.mark.parametrize(("rate", "ceiling"), [(207, "197.0"), (47, "187.5")])
def test_the_straightened_ceilings(rate, ceiling):
    shown = picture(10, "straighten")
    drag(shown, shown.rates, rate + 10, shown.rates.value.tolist().index(rate))
    assert f"V: {ceiling}" in shown.showing.spoken() and says(10, "straighten-showed", ceiling)
