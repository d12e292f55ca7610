"""Student's t against scipy, closed forms and a printed table."""

import math
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import special

from leastsq_helpers.fitting.student import p_value, reach


def powers(low, high):
    return st.floats(low, high).map(lambda power: 10**power)


def close(value, rel=1e-12):
    return pytest.approx(value, rel=rel, abs=0)


DF = st.integers(1, 200) | powers(0, 9) | st.just(math.inf)
LEVELS = st.floats(0.001, 0.999) | powers(-15.9, -1).map(lambda tail: 1 - tail)


def scipy_p(t, df):
    return 2 * (special.ndtr(-t) if df == math.inf else special.stdtr(df, -t))


@settings(max_examples=500)
@given(t=st.floats(0.01, 37) | powers(0, 150), df=DF)
def test_p_values_agree_with_scipy(t, df):
    assert p_value(t, df) == pytest.approx(scipy_p(t, df), rel=1e-12, abs=1e-305)
    assert p_value(-t, df) == p_value(t, df)


@settings(max_examples=500)
@given(level=LEVELS, df=DF)
def test_scipy_finds_the_rest_beyond_the_reach(level, df):
    assert scipy_p(reach(level, df), df) == close(1 - level)


@given(level=powers(-100, -0.3), df=DF)
def test_scipy_finds_a_small_level_within_the_reach(level, df):
    t = reach(level, df)
    if df == math.inf:
        assert math.erf(t / math.sqrt(2)) == close(level)
    else:
        assert special.betainc(0.5, df / 2, t * t / (df + t * t)) == close(level)


@given(t=powers(-300, 300), level=powers(-300, -0.01) | LEVELS)
def test_closed_forms_hold_to_the_ends_of_the_floats(t, level):
    assert p_value(t, 1) == close(2 / math.pi * math.atan(1 / t))
    assert reach(level, 2) == close(level * math.sqrt(2 / ((1 - level) * (1 + level))))


@given(t=powers(-300, 0), df=DF)
def test_a_p_value_is_never_above_one(t, df):
    assert 0.3 < p_value(t, df) <= 1


@pytest.mark.parametrize(
    ("df", "row"),
    [
        (1, [6.314, 12.706, 63.657]),
        (2, [2.920, 4.303, 9.925]),
        (5, [2.015, 2.571, 4.032]),
        (10, [1.812, 2.228, 3.169]),
        (30, [1.697, 2.042, 2.750]),
        (100, [1.660, 1.984, 2.626]),
        (math.inf, [1.645, 1.960, 2.576]),
    ],
)
def test_the_textbook_table(df, row):
    assert [round(reach(level, df), 3) for level in (0.9, 0.95, 0.99)] == row


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("df", [1, 5, 1e9, np.inf])
def test_ratios_that_are_not_ordinary_numbers(df):
    found = [p_value(t, df) for t in [np.nan, np.inf, -np.inf, 0]]
    np.testing.assert_array_equal(found, [np.nan, 0, 0, 1])


@pytest.mark.parametrize("df", [0, -1, np.nan])
def test_nothing_is_known_with_no_degrees_of_freedom(df):
    assert np.isnan([*[p_value(t, df) for t in [0, 1, np.inf]], reach(0.9, df)]).all()


@pytest.mark.parametrize("level", [0, 1, 95, -0.5, np.nan])
def test_a_level_must_be_a_share(level):
    with pytest.raises(ValueError, match="between 0 and 1"):
        reach(level, 5)


def test_intervals_and_their_pictures_need_no_scipy():
    code = """
import sys
sys.modules["scipy"] = None
import leastsq_helpers as lsq
from leastsq_helpers.drawing import Note
from tools.lessons import moves
x, y, make = [1, 2, 3, 4, 5, 6], [1, 3, 2, 5, 9, 7], lsq.explore
fit = lsq.fit(x, y)
fit.p_values, fit.conf_int()
repeated = make.RepeatedSamples(formula=True)
for shown in make.Intervals(), make.Bands(x, y), make.WeightedRace(), repeated:
    for move in moves(shown):
        move()
        assert not any(isinstance(r, Note) and r.problem for r in shown.showing.readouts)
"""
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
