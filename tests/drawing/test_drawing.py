import warnings
from decimal import ROUND_HALF_UP, Decimal
from io import BytesIO

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from leastsq_helpers.drawing import (
    Axis,
    Panel,
    Points,
    Scene,
    Squares,
    Variable,
    brief,
    still,
    theme,
    to_step,
)
from leastsq_helpers.drawing import only_where_positive as where


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (32 / 3, "10.67"),
        (24.0, "24"),
        (-0.00123456, "−0.001235"),
        (1950, "1950"),
        (1193442.4, "1,193,442"),
        (9.99996, "10"),
        (1.5e-12, "1.5e−12"),
        (2e30, "2e+30"),
        (1.0625, "1.063"),
        (-0.0, "0"),
    ],
)
def test_brief(value, text):
    assert brief(value) == text


@given(st.floats(-1e6, 1e6), st.floats(1e-3, 1e3), st.integers(-40, 40))
def test_ticks_say_where_they_are(low, span, power):
    axis = Axis(low * 10.0**power, (low + span) * 10.0**power)
    ticks = axis.marked()
    assert 3 <= len(ticks) <= 9
    for at, text in ticks:
        assert abs(float(text.replace("−", "-").replace(",", "")) - at) < axis.span / 1000


def test_a_formula_follows_its_variables():
    slope = Variable("slope", 2, -5, 5, 0.1)
    residuals = np.array([3, 3]) - np.array([1, 2]) * slope / 1
    np.testing.assert_equal(where(residuals, 7).value, [7, np.nan])
    slope.set(-6.05)
    assert list(residuals.value) == [9.05, 15.1]
    assert slope.low == -6.1


@given(st.decimals(-(10**6), 10**6, places=5), st.integers(-3, 4))
def test_rounding_to_a_step_is_as_taught_at_school(value, places):
    exact = value.quantize(Decimal(1).scaleb(-places), ROUND_HALF_UP)
    text = to_step(float(value), 10.0**-places)
    assert Decimal(text.replace("−", "-").replace(",", "")) == exact
    assert len(text.partition(".")[2]) == max(0, places)


def test_a_formula_is_spelled_as_in_numpy():
    b, x, y = Variable("b", 2, -5, 5, 0.1), pd.Series([1, 2, 3]), np.array([2, 4, 7])
    assert np.sum((y - x * b) ** 2).value == abs(b * x - y).max().value == 1
    assert (2**b + np.log(np.exp(-b)) + (y > b) @ x).value == pytest.approx(4 - 2 + 5)
    assert [np.sum(y - x * b != 0).value, (b == 2).value, (b * y)[-1].value] == [1, 1, 14]
    assert list(np.dot(b, y).value) == [4, 8, 14]
    text = "b² = " + brief(b**2)
    b.set(-3)
    assert str(text) == "b² = 9"


@pytest.mark.parametrize(
    "misuse",
    [
        lambda b: f"{b:.2f}",
        lambda b: np.clip(b, 0, None),
        np.median,
        np.cosh,
        np.array,
        bool,
        lambda b: b * np.eye(2),
        lambda b: np.std(b, ddof=1),
    ],
)
def test_what_the_page_cannot_repeat_is_refused_with_advice_that_works(misuse):
    b = Variable("b", 2, -5, 5, 0.1)
    with pytest.raises(TypeError, match="use its `.value`"):
        misuse(b)
    with warnings.catch_warnings(action="ignore"):
        misuse(b.value)


def test_a_point_outside_a_still_is_shown_at_its_edge():
    points = Points([0.5, 9, 0.2], [0.5, 0.5, -3])
    (axes,) = still.figure(Scene("", [Panel(Axis(0, 1), Axis(0, 1), [points])])).axes
    drawn = {tuple(at) for each in axes.collections for at in each.get_offsets().tolist()}
    assert drawn == {(0.5, 0.5), (1, 0.5), (0.2, 0)}


def test_a_square_in_a_still_is_square_on_any_axes():
    square = Squares(1960, 0.001, 0.003, colour="blue", fill=1, width=0)
    scene = Scene("", [Panel(Axis(1950, 2000, ticks=[]), Axis(0, 0.004, ticks=[]), [square])])
    pixels = np.asarray(Image.open(BytesIO(still.png(scene))).convert("RGB"))
    rows, columns = (pixels[..., 0] < 100).nonzero()
    assert np.ptp(rows) > 100
    assert abs(np.ptp(rows) - np.ptp(columns)) <= 2


@pytest.mark.parametrize("dark", [0, 1])
def test_every_colour_that_text_uses_can_be_read(dark):
    def luminance(name):
        rgb = np.array(list(bytes.fromhex(theme.COLOURS[name][dark][1:]))) / 255
        return np.where(rgb < 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4) @ [
            0.2126,
            0.7152,
            0.0722,
        ]

    for name in ("ink", "grey", "blue", "orange", "green", "purple"):
        low, high = sorted([luminance(name), luminance("paper")])
        assert (high + 0.05) / (low + 0.05) >= 4.5, name


@pytest.mark.parametrize(
    ("values", "labels"),
    [
        ([0.005, 6654], ["0.01", "0.1", "1", "10", "100", "1000", "10,000"]),
        ([2, 60], ["2", "5", "10", "20", "50"]),
        ([30, 62], ["30", "35", "40", "45", "50", "55", "60"]),
    ],
)
def test_a_logarithmic_axis_puts_round_values_at_their_logarithms(values, labels):
    places, texts = zip(*Axis.logarithmic(values).marked(), strict=True)
    assert list(texts) == labels
    assert 10 ** np.array(places) == pytest.approx([float(t.replace(",", "")) for t in labels])
