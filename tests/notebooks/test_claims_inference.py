"""Lessons 5 to 7: the prose quotes what the pictures show, and its cautions have grounds."""

from fractions import Fraction
from functools import cache

import nbformat
import numpy as np
import pytest
import statsmodels.api as sm
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from scipy import stats

import leastsq_helpers as lsq
from leastsq_helpers import course
from leastsq_helpers.drawing import Labels, Variable
from leastsq_helpers.widgets.parts.shares import percent
from tools.lessons import run


class Lesson:
    def __init__(self, number):
        (self.path,) = course.notebooks().glob(f"{number:02}_*.ipynb")
        self.sources = {cell.id: cell.source for cell in nbformat.read(self.path, 4).cells}
        self.results = run(self.path)

    def picture(self, cell):
        shown = self.results[cell][0]
        shown.reset()
        return shown

    def printed(self, cell):
        return self.results[cell][1]

    def assert_quotes(self, cell, shown, *figures):
        """Each figure is both in the cell's prose, and in this picture or printed text."""
        text = shown if isinstance(shown, str) else shown.showing.spoken()
        for figure in figures:
            assert figure in self.sources[cell] and figure in text


lesson = cache(Lesson)


@pytest.mark.parametrize(
    ("share", "places", "text"),
    [
        (1484 / 1489, 0, "99.7%"),
        (0.995, 0, "99.5%"),
        (0.994, 0, "99%"),
        (1999 / 2000, 1, "99.95%"),
        (0.004, 0, "0.4%"),
        (1 / 65, 1, "1.5%"),
        (3e-19, 1, "3e−17%"),
        (0, 0, "0%"),
        (1, 1, "100.0%"),
    ],
)
def test_a_share_has_the_places_that_it_needs(share, places, text):
    assert percent(share, places) == text
    assert str(percent(Variable("share", share, 0, 1, 0.01), places)) == text


@given(st.integers(0, 10**6), st.integers(1, 10**6), st.booleans(), st.integers(0, 1))
def test_a_share_reads_all_or_none_only_if_it_is(some, others, swap, places):
    share = Fraction(others if swap else some, some + others)
    read = Fraction(percent(float(share), places).rstrip("%").replace("−", "-")) / 100
    assert (read == 0, read == 1) == (share == 0, share == 1)
    assert abs(read - share) <= 0.00501 / 10**places


def test_doubling_the_points_does_not_halve_the_standard_error():
    shown = lesson(5).picture("repeat-formula")
    lesson(5).assert_quotes("formula-showed", shown, "0.221")
    shown.move({shown.n: 40})
    lesson(5).assert_quotes("formula-showed", shown, "0.160")


def test_two_standard_errors_are_too_few_for_five_points():
    shown = lesson(5).picture("shortcut")
    shown.move({shown.n: 5})
    lesson(5).assert_quotes("shortcut-showed", shown, "85.9%")
    assert 1 - 2 * stats.t.sf(2, 3) == approx(0.859, abs=0.01)
    shown.multiplier.value = "t"
    for n in (5, 29):
        shown.move({shown.n: n})
        lesson(5).assert_quotes("shortcut-showed", shown, f"{stats.t.ppf(0.975, n - 2):.2f}")


def test_two_standard_errors_shut_out_the_earths_true_shape():
    printed = lesson(5).printed("legendre-interval")
    figures = f"{stats.t.ppf(0.975, 2):.2f}", "1/203 to 1/116", "1/356 to 1/93"
    lesson(5).assert_quotes("self-check-answer", printed, *figures)


def test_the_shuffles_are_as_quoted():
    shown = lesson(5).picture("shuffle")
    shown.shuffle(5000)
    assert "2 of 5,000" in shown.showing.spoken()
    assert "2 of the first 5,000" in lesson(5).sources["shuffle-showed"]
    lesson(5).assert_quotes("significant", lesson(5).printed("shuffle-code"), "0.00044", "10,000")


def test_the_ice_creams_do_not_depend_on_the_cells_before(capsys):
    exec(lesson(5).sources["lurking"], {"np": np, "lsq": lsq})
    lesson(5).assert_quotes("lurking-showed", capsys.readouterr().out, "1e-10")


def test_the_second_sitting_runs_without_the_first():
    five = lesson(5)
    cells = list(five.results)
    second = cells[cells.index("second-setup") :]
    wanted = {five.sources[cell] for cell in second}
    alone = run(five.path, lambda code: code if code in wanted else "pass")
    assert [alone[cell][1] for cell in second] == [five.printed(cell) for cell in second]


def test_the_races_open_with_no_winner():
    assert len(lesson(5).picture("race").showing.readouts[0].rows) == 2
    _, ordinary, weighted = lesson(6).picture("weighted-race").showing.readouts[0].rows
    assert ordinary[1:] == weighted[1:]


def test_the_long_bars_share_is_hidden_until_it_is_asked_for():
    def labels():
        marks = shown.showing.panels[0].marks
        return [str(text) for mark in marks if isinstance(mark, Labels) for text in mark.texts]

    shown = lesson(6).picture("error-bars")
    assert labels() == []
    shown.show_shares.value = True
    lesson(6).assert_quotes("bars-showed", labels()[-1], "1.5%")


@pytest.mark.parametrize(
    ("picture", "answer", "design", "held"),
    [
        ("weighted-race", "repeat-showed", "Noisy far end", "73.2%"),
        ("weighted-race", "repeat-showed", "Noisy middle", "99.9%"),
        ("wrong-weights", "mistakes-showed", "Noisy far end", "21.1%"),
        ("wrong-weights", "mistakes-showed", "Noisy middle", "33.9%"),
    ],
)
def test_wrong_weights_spoil_the_intervals_as_quoted(picture, answer, design, held):
    shown = lesson(6).picture(picture)
    shown.design.value = design
    if shown.weighting:
        shown.weighting.value = "1/residual²"
    lesson(6).assert_quotes(answer, shown, held)


def test_the_worked_still_of_the_wrong_weights_shows_the_worse_mistake():
    (cell,) = (c for c in nbformat.read(lesson(6).path, 4).cells if c.id == "wrong-weights")
    shown = lesson(6).picture("wrong-weights")
    exec(cell.metadata.worked, {"shown": shown})
    assert "1/residual²" in shown.showing.spoken()


def test_the_pipelines_power_matters_and_its_relationship_bends():
    shown = lesson(6).picture("reweight")
    lesson(6).assert_quotes("pipeline-showed", shown, "0.731")
    shown.move({shown.power: 1.4})
    lesson(6).assert_quotes("pipeline-showed", shown, "1.00", "0.801")

    pipe = lsq.load("pipeline")
    powers = np.vander(pipe.lab.to_numpy(float), 3, increasing=True)
    flat, steep = (sm.WLS(pipe.field.values, powers[:, :2], powers[:, 1] ** -k) for k in (0, 2))
    assert flat.fit().conf_int()[1, 1] < steep.fit().conf_int()[1, 0]
    assert sm.WLS(pipe.field.values, powers, powers[:, 1] ** -1.4).fit().conf_int()[2, 1] < 0
    assert np.sqrt(stats.f.ppf([0.025, 0.975], 35, 35)) == approx([0.7, 1.4], abs=0.02)


def test_the_rule_by_hand_is_as_quoted():
    shown = lesson(7).picture("hand-rule")
    lesson(7).assert_quotes("hand-showed", shown, "50.52")
    shown.choose()
    age, bmi, *others = shown.coefficients
    lesson(7).assert_quotes("hand-showed", shown, "46.92", "0.137")
    lesson(7).assert_quotes(
        "hand-showed", f"{10 * age.value:.1f} {5 * bmi.value:.1f}", "8.6", "5.5"
    )
    shown.move(dict.fromkeys(others, 0))
    lesson(7).assert_quotes("hand-showed", shown, "47.4")


def test_the_thresholds_are_as_quoted():
    shown, with_blood = lesson(7).picture("threshold"), lesson(7).picture("roc-curve")
    assert "nobody referred" in shown.showing.spoken()
    assert "Specificity: 99.7%" in with_blood.showing.spoken()
    shown.move({shown.threshold: 122})
    with_blood.move({with_blood.threshold: 131})
    lesson(7).assert_quotes("threshold-showed", shown, "82", "81%", "739", "10%")
    lesson(7).assert_quotes("roc-showed", with_blood, "81%", "77%")


def test_on_the_test_people_age_and_bmi_spare_little_more_than_half():
    train, test = (people for _, people in lsq.load("screening").groupby("cycle"))
    referred = lsq.fit(train[["age", "bmi"]], train.glucose_2h).predict(test) >= 120
    ill = (test.glucose_2h >= 200).to_numpy()
    assert round(referred[ill].mean(), 2) == 0.81 and 0.5 < (~referred[~ill]).mean() < 0.6
