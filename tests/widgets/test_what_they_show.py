"""The claims that the lessons make about their pictures."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from numpy import nan
from pytest import approx

import leastsq_helpers as lsq
from leastsq_helpers import explore
from leastsq_helpers.drawing import Boxes
from tools.lessons import act


@given(st.floats(-5, 5))
def test_spinning_never_moves_the_signed_sum(slope):
    spin = explore.Spin([1, 2, 3], [8, 1, 6])
    spin.move({spin.slope: slope})
    assert "Signed sum: 0." in spin.showing.spoken()


def test_the_piles_of_line_b_are_six_and_six():
    stacks = explore.Stacks([1, 2, 3], [8, 1, 6], intercept=-1, slope=3)
    piles = [mark for mark in stacks.showing.panels[1].marks if isinstance(mark, Boxes)]
    np.testing.assert_equal([pile.y1.value for pile in piles], [[6, nan, nan], [nan, 4, 6]])


def test_piles_too_tall_for_their_panel_shrink_together():
    stacks = explore.Stacks([1, 2, 3], [8, 1, 6])
    stacks.place(-92, 50)
    panel = stacks.showing.panels[1]
    tops = [np.nanmax(mark.y1.value) for mark in panel.marks if isinstance(mark, Boxes)]
    assert [str(mark.texts[0]) for mark in panel.marks[1::2]] == ["50", "59"]
    assert tops[0] / tops[1] == approx(50 / 59) and tops[1] < panel.y.high


def test_the_sum_of_squares_tells_the_mean_from_its_neighbours(readings):
    journeys, sums = explore.OneNumber([20, 22, 23, 27, 58]), []
    for guess in (29.8, 30, 30.2):
        journeys.move({journeys.guess: guess})
        sums.append(readings(journeys)["Sum of squares"])
    assert sums == ["1006.2", "1006", "1006.2"]


def test_buttons_are_disabled_at_their_limit():
    def enabled(shown):
        return [face.enabled for control in shown.controls for face in control.faces()]

    samples, sketch = explore.RepeatedSamples(1999), explore.Sketch()
    assert all(enabled(samples)) and all(enabled(sketch))
    act(samples, "press", 0, 0)
    sketch.move({sketch.x: np.linspace(0, 10, 1000), sketch.y: np.ones(1000)})
    assert enabled(samples) == [False, False, False, True] and not enabled(sketch)[0]


def test_tuning_the_earth_reaches_legendres_answers(readings):
    tuner = explore.TuneEarth()
    for held, shape, squares in [(None, "1/148", 6.477), (1 / 320, "1/320", 57.28)]:
        tuner.solve(held)
        assert readings(tuner)["Ellipticity"] == shape
        assert float(readings(tuner)["Sum of squares"]) == approx(squares, rel=1e-4)


def test_a_fourth_station_replaces_the_oldest(readings):
    picker = explore.ThreeStations()
    for row in (3.2, 1.9, 4.7, 1):  # From the south. One is above them all.
        act(picker, "click", 0, row)
    assert picker.three == ("Panthéon", "Evaux", "Carcassonne")
    assert readings(picker)["Ellipticity"] == "1/96"


def test_contours_join_lines_of_the_labelled_loss():
    x, y = np.array([1, 2, 3]), np.array([4, 7, 2])
    for loss, cost in [("squared", np.square), ("absolute", np.abs)]:
        (_, labels), _ = explore.Bowl(x, y).maps[loss]
        assert len(labels.texts) >= 4
        for b, a, text in zip(labels.x, labels.y, labels.texts, strict=True):
            assert cost(y - a - b * x).sum() == approx(float(text), rel=0.01)


def test_shuffling_counts_the_same_for_r_and_for_the_slope(readings):
    hearts = lsq.load("transplant")
    shuffle = explore.Shuffle(hearts.retention, hearts.ef_change)
    shuffle.shuffle(50_000)
    share = readings(shuffle)["As a share"]
    shuffle.measure.value = "Slope"
    assert readings(shuffle)["As a share"] == share
    assert 0.0002 < float(share) < 0.001


def test_simulation_and_formula_agree(readings):
    shown = readings(explore.RepeatedSamples(2000, formula=True))
    by_hand = 3 / np.sqrt(np.sum((np.linspace(0, 10, 20) - 5) ** 2))
    assert float(shown["The formula says"]) == approx(by_hand, abs=5e-4)
    assert float(shown["Spread of the slopes"]) == approx(by_hand, rel=0.05)


def test_least_squares_wins_every_race():
    race = explore.Race()
    for noise in race.noise.options:
        for rival in race.rival.options[1:]:
            race.noise.value, race.rival.value = noise, rival
            _, ours, theirs = race.showing.readouts[0].rows
            assert float(ours[2]) < float(theirs[2])
            assert [float(ours[1]), float(theirs[1])] == approx([2, 2], abs=0.03)


def test_the_least_squares_line_is_the_most_likely(readings):
    bells = explore.Likelihood()
    bells.move(bells.line.placing(*np.polyfit(bells.cloud.x, bells.cloud.y, 1)[::-1]))
    assert readings(bells)["Likelihood"] == "100.0%"


def test_equal_error_bars_give_the_ordinary_line(readings):
    bars = explore.ErrorBars(range(5), [1, 3, 2, 5, 9], [1, 1, 1, 1, 4])
    assert readings(bars) == {"Ordinary slope": "1.8", "Weighted slope": "1.2"}
    bars.move({bars.sigma: [2] * 5})
    assert readings(bars)["Weighted slope"] == "1.8"


def test_least_squares_chooses_the_published_rule(readings):
    moon = lsq.load("mayer")
    rule = explore.HandRule(moon[["u", "v"]], moon.arc_degrees)
    rule.choose()
    assert [b.value for b in rule.coefficients] == approx([-1.5058, 0.0719], abs=5e-5)
    assert readings(rule)["Intercept"] == "14.6"


def test_the_threshold_table():
    shown = explore.Threshold([1, 2, 3, 4, 5, 6], [0, 1, 0, 0, 1, 1])
    shown.move({shown.threshold: 3})
    assert shown.showing.readouts[0].rows[1:] == [["ill", "2", "1"], ["well", "2", "1"]]


def test_sketching_adds_and_removes_points(readings):
    sketch = explore.Sketch()
    for point in [(1, 8), (9, 9), (2, 1), (3, 6)]:
        sketch.add(*point)
    sketch.remove(1)
    assert readings(sketch) == {"Points": "3", "The least-squares line": "ŷ = 7 − 1x"}


def test_moving_a_level_or_a_threshold_repeats_no_heavy_work(monkeypatch, readings):
    intervals, threshold = explore.Intervals(), explore.Threshold([1, 2, 3], [0, 1, 1])
    monkeypatch.delattr("leastsq_helpers.studies.sampling.Lines")
    monkeypatch.delattr("leastsq_helpers.studies.screening.split")
    intervals.move({intervals.level: 50})
    threshold.move({threshold.threshold: 1.5})
    assert float(readings(intervals)["Of 2,000 samples"].rstrip("%")) == approx(50, abs=3)
    assert readings(threshold)["Sensitivity"] == "100%"


def test_a_number_dragged_to_its_limit_stays_in_the_picture():
    shown = explore.OneNumber([20, 22, 23, 27, 58])
    guess, axis = shown.guess, shown.scale
    assert axis.low <= guess.low < axis.low + guess.step
    assert axis.high - guess.step < guess.high <= axis.high
