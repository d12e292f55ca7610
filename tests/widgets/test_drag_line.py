import json

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from ipywidgets import FloatSlider, link
from pytest import approx

import leastsq_helpers as lsq
from leastsq_helpers.drawing import Handles
from tools.lessons import drag

X = [1, 2, 3]


@pytest.mark.parametrize(
    ("y", "line", "sums"),
    [
        ([8, 1, 6], (7, -1), ["0", "8", "24"]),
        ([8, 1, 6], (-1, 3), ["0", "12", "56"]),
        ([4, 7, 2], (5, -1), ["+4", "4", "16"]),
        ([4, 7, 2], (6, -1), ["+1", "5", "11"]),
    ],
)
def test_the_gauges_on_the_four_worked_lines(y, line, sums, readings):
    explorer = lsq.drag_line(X, y)
    explorer.intercept, explorer.slope = line
    assert list(readings(explorer).values())[1:] == sums


@given(st.floats(-1e4, 1e4), st.floats(-1e3, 1e3), st.sampled_from([0, 1950]))
def test_any_line_set_from_python_reads_back_and_reaches_the_sliders(intercept, slope, offset):
    explorer = lsq.drag_line(np.add(X, offset), [8, 1, 6])
    explorer.slope, explorer.intercept = slope, intercept
    assert (explorer.slope, explorer.intercept) == approx((slope, intercept), abs=1e-6)
    for slider in explorer.parts()["sliders"]:
        part = explorer.parts()[slider["key"]]
        assert part["limits"][0] - 1e-6 <= part["items"][0] <= part["limits"][1] + 1e-6


@pytest.mark.parametrize("offset", [0, 1950])
def test_a_teachers_own_sliders_can_be_linked_both_ways(offset):
    explorer = lsq.drag_line(np.add(X, offset), [8, 1, 6])
    slope, intercept = (FloatSlider(min=-1e4, max=1e4) for _ in "ba")
    link((explorer.widget, "slope"), (slope, "value"))
    link((explorer.widget, "intercept"), (intercept, "value"))
    slope.value, intercept.value = 0.1, -3.3
    assert (explorer.slope, explorer.intercept) == approx((0.1, -3.3))
    drag(explorer, explorer.line.slope, 1.5)
    assert (slope.value, intercept.value) == (1.5, explorer.intercept)


def test_an_observer_of_one_number_can_set_another():
    explorer = lsq.drag_line(X, [8, 1, 6])
    explorer.widget.observe(lambda to: setattr(explorer, "intercept", 5 - 2 * to.new), "slope")
    drag(explorer, explorer.line.slope, 1)
    assert explorer.intercept == explorer.widget.intercept == 3


def test_far_from_zero_the_second_slider_is_a_height():
    calls = lsq.load("phone_calls")
    sliders = lsq.drag_line(calls.year, calls.calls_millions).parts()["sliders"]
    assert [slider["label"] for slider in sliders] == ["Slope", "Height at 1962"]


@pytest.mark.parametrize(
    ("offset", "equation"), [(0, "ŷ = 7.00 − 1.00x"), (1950, "ŷ = 5.00 − 1.00(x − 1952.0)")]
)
def test_revealing_the_best_line_shows_its_equation(offset, equation, readings):
    explorer = lsq.drag_line(np.add(X, offset), [8, 1, 6])
    explorer.reveals["squared"].value = True
    assert readings(explorer)["The least-squares line"] == equation


@given(st.floats(-12, 12), st.floats(2, 8))
def test_the_rings_of_a_steep_line_stay_on_it_and_in_view(slope, height):
    explorer = lsq.drag_line(X, [8, 1, 6])
    explorer.place(height - 1.5 * slope, slope)
    (panel,) = explorer.showing.panels
    rings = [np.ravel(mark.arrays()) for mark in panel.marks if isinstance(mark, Handles)]
    for x, y in rings:
        assert y == approx(height + slope * (x - 1.5))
        assert panel.x.low < x < panel.x.high and panel.y.low - 1e-9 < y < panel.y.high + 1e-9
    assert rings[1][0] - rings[0][0] > 0.5


def test_two_explorers_share_nothing(readings):
    one, other = lsq.drag_line(X, [8, 1, 6]), lsq.drag_line(X, [8, 1, 6])
    before = readings(other)
    one.slope = 2
    assert (other.slope, readings(other)) == (0, before)


def test_the_best_line_is_hidden_until_asked_for_and_follows_dragged_points():
    explorer = lsq.drag_line(X, [8, 1, 6], draggable_points=True)
    assert "least" not in json.dumps(explorer.parts() | {"controls": None})
    explorer.reveals["squared"].value = True
    assert "least: 24" in explorer.showing.spoken()
    for index, y in enumerate([4, 7, 2]):
        drag(explorer, explorer.y, y, index)
    assert "least: 10.6667" in explorer.showing.spoken()
    for index in (0, 2):
        drag(explorer, explorer.x, 2, index)
    assert "x are equal" in explorer.showing.spoken()


@pytest.mark.parametrize(("n", "from_python"), [(1000, set()), (5000, {"readouts"})])
def test_a_drag_needs_nothing_back_but_the_sums_of_a_great_many_points(n, from_python):
    explorer = lsq.drag_line(np.arange(n), np.sqrt(np.arange(n)))
    channel = explorer.widget.channel
    drag(explorer, explorer.line.slope, 0.01)
    changes = {key for key in channel.changes if not key.startswith("=")}
    assert changes == {"$slope", "spoken", "answers", *from_python}
    assert len(json.dumps(channel.changes)) < 2000


@pytest.mark.parametrize(
    ("loss", "shown"),
    [
        (lambda e: e**4, "Your loss: 288"),
        (lambda e: max(abs(e)), "Your loss: 4"),
        (lambda e: 1 // 0, "ZeroDivisionError"),
        (lambda e: None, "return"),
        (lambda e: "low", "Your loss raised"),
        (lambda e: e[:2], "one for each residual"),
        (np.log, "came to nan"),
    ],
)
def test_a_students_loss_or_its_error_is_shown(loss, shown):
    assert shown in lsq.drag_line(X, [8, 1, 6], intercept=7, slope=-1, loss=loss).showing.spoken()


def test_many_points_are_sampled_for_drawing_and_all_counted(readings, notes):
    x = np.arange(50_000)
    y = np.where(x == 777, 1001, 1)
    explorer = lsq.drag_line(x, y, intercept=0, slope=0)
    assert readings(explorer)["Absolute sum"] == "51,000"
    assert "sample of 1,000 of the 50,000" in notes(explorer)
    assert 1001 in explorer.y


@pytest.mark.parametrize(
    ("x", "y"),
    [
        (1.7e9 + np.arange(3), [1, 3, 5]),
        (np.multiply(X, 1e-12), np.multiply([8, 1, 6], 1e15)),
        (X, [5, 5, 5]),
        (X, [0, 0, 0]),
        ([-9, -8], [1, 2]),
        (pd.Series(pd.to_datetime(["2020-01-01", "2020-03-01", "2024-01-05"])), X),
    ],
)
def test_awkward_data_gets_distinct_ticks_and_a_reachable_best_line(x, y):
    explorer = lsq.drag_line(x, y)
    for axis in (explorer.cloud.x_axis, explorer.cloud.y_axis):
        labels = [text for _, text in axis.marked()]
        assert len(set(labels)) == len(labels) >= 3
    best = explorer.cloud.best
    for variable, value in explorer.line.placing(best.intercept, best.slope).items():
        assert variable.low < value < variable.high


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"gauges": "squares"}, "gauges takes"),
        ({"residuals": "bars"}, "residuals takes"),
        ({"loss": "absolute"}, "reveal='absolute'"),
        ({"slope": np.nan}, "finite"),
    ],
)
def test_a_bad_option_is_named(options, message):
    with pytest.raises(ValueError, match=message):
        lsq.drag_line(X, X, **options)


def test_closing_frees_every_widget():
    explorer = lsq.drag_line(X, X)
    widgets = explorer.widget, explorer.widget.channel, explorer.widget.layout
    explorer.close()
    assert [widget.comm for widget in widgets] == [None] * 3 and not explorer.watchers


def test_passing_through_a_wild_line_does_not_leave_the_sliders_stretched():
    calls = lsq.load("phone_calls")
    explorer = lsq.drag_line(calls.year, calls.calls_millions)
    before = [(variable.low, variable.high) for variable in explorer.variables]
    explorer.slope, explorer.intercept = 5, -9750
    assert [(variable.low, variable.high) for variable in explorer.variables] == before


def test_a_picture_that_cannot_be_fitted_can_still_be_shown_and_saved():
    explorer = lsq.drag_line([1, 2, 3], [8, 1, 6], draggable_points=True)
    explorer.reveals["squared"].value = True
    explorer.move({explorer.x: [2, 2, 2]})
    assert any("equal" in text.get_text() for text in explorer.figure().texts)
