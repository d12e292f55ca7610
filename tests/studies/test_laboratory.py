"""Starting values, units and the report's figure, apart from lesson 8's controls."""

import warnings
from io import BytesIO

import numpy as np
import pandas as pd
import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from pytest import approx
from scipy import optimize

import leastsq_helpers as lsq
from leastsq_helpers.data.units import unit_product
from leastsq_helpers.studies.laboratory.columns import Columns, Pick
from leastsq_helpers.studies.laboratory.recipe import Recipe

# Each is a curve over u from 0 to 1, and a way to draw its true coefficients.
TRUTHS = {
    "exponential": (
        lambda u, a, k: a * np.exp(k * u),
        lambda r: [1, r.choice([-1, 1]) * r.uniform(0.3, 6)],
    ),
    "level": (
        lambda u, c, a, k: c + a * np.exp(k * u),
        lambda r: [r.normal() * 10 ** r.uniform(-1, 3), 1, r.choice([-1, 1]) * r.uniform(1.5, 8)],
    ),
    "charging": (lambda u, a, k: a * (1 - np.exp(-k * u)), lambda r: [1, r.uniform(1, 10)]),
    "saturating": (lambda u, v, k: v * u / (k + u), lambda r: [1, 10 ** r.uniform(-1.5, 0)]),
    "power": (lambda u, a, n: a * u**n, lambda r: [1, r.choice([-1, 1]) * r.uniform(0.2, 4)]),
}


def simulate(shape, random):
    """A recipe for simulated points in any units, and the least loss found from the truth."""
    curve, draw = TRUTHS[shape]
    truth, n = draw(random), random.integers(8, 60)
    u = random.permutation((np.geomspace if random.random() < 0.3 else np.linspace)(0.03, 1, n))
    exact = curve(u, *truth)
    sigma = np.ptp(exact) * 10 ** random.uniform(-3.5, -1.7) * random.uniform(0.5, 1.5, n)
    y = random.normal(exact, sigma)
    least = 2 * optimize.least_squares(lambda p: (y - curve(u, *p)) / sigma, truth).cost
    offset = random.choice([0, -0.5, 10, -2000, 1e6]) if shape in ("exponential", "level") else 0
    across, up = 10 ** random.uniform(-12, 12, 2)
    table = {"x": (u + offset) * across, "y": y * up * random.choice([-1, 1]), "s": sigma * up}
    columns = Columns(pd.DataFrame(table), "", Pick("x"), Pick("y", sigma="s"))
    return Recipe(columns, shape, weighting="1/σ²"), least


@pytest.mark.parametrize("shape", TRUTHS)
def test_a_curve_is_found_whatever_the_units_sign_or_offset(shape):
    random = np.random.default_rng(8)
    for _ in range(8):
        recipe, least = simulate(shape, random)
        assert recipe.fit.total_loss == approx(least, rel=1e-4)


@pytest.mark.parametrize(
    ("factors", "unit"),
    [
        ([("s²", 1), ("m", -1)], "s²/m"),
        ([("", 1), ("mol/L", -1)], "L/mol"),
        ([("m/s^2", 2)], "m²/s⁴"),
        ([("V", 1), ("V", -1)], ""),
        ([("1/s", -1)], "s"),
        ([("cm-1", -1)], "cm"),
        ([("N", 1), ("10^3 kg", -2)], "N/(10^3 kg)²"),
        ([("J/mol/K", 1), ("s", -1)], "(J/mol/K)/s"),
    ],
)
def test_units_multiply(factors, unit):
    assert unit_product(*factors) == unit


@pytest.mark.filterwarnings("ignore:Left out")
def test_a_figure_leaves_out_what_the_fit_did_and_refuses_other_points():
    x, y = [1, 2, 3, 4], [2, np.nan, 5, 9]
    fit = lsq.fit(x, y)
    assert list(lsq.report_figure(fit, x, y, sigma=0.5).graph.x.values) == [1, 3, 4]
    with pytest.raises(ValueError, match="the ones that were fitted"):
        lsq.report_figure(fit, x, [1, 2, 3, 4])
    with pytest.raises(ValueError, match="one column of 4 numbers"):
        lsq.report_figure(fit, x[:3], y)


@pytest.mark.filterwarnings("error:Glyph", "error:No font")
def test_a_font_is_found_for_letters_that_matplotlibs_own_lacks(tmp_path, monkeypatch):
    pen = TTGlyphPen(None)
    pen.moveTo((0, 0)), pen.lineTo((400, 700)), pen.lineTo((800, 0)), pen.closePath()
    font = FontBuilder(1000)
    font.setupGlyphOrder([".notdef", "hill"])
    font.setupCharacterMap({ord("山"): "hill"})
    font.setupGlyf(dict.fromkeys([".notdef", "hill"], pen.glyph()))
    font.setupHorizontalMetrics(dict.fromkeys([".notdef", "hill"], (900, 0)))
    font.setupHorizontalHeader(ascent=800, descent=-200)
    font.setupNameTable({"familyName": "One Hill", "styleName": "Regular"})
    font.setupOS2(), font.setupPost(), font.save(tmp_path / "hill.ttf")
    (tmp_path / "broken.ttf").write_text("no font", "utf-8")
    files = [str(path) for path in tmp_path.iterdir()]
    monkeypatch.setattr("leastsq_helpers.drawing.fonts.findSystemFonts", lambda: files)
    x, y = pd.Series([1, 2, 3], name="山 λ"), [2, 4, 7]
    for shown in (lsq.report_figure(lsq.fit(x, y), x, y), lsq.explore.Lines(x, y)):
        figure = shown.figure()
        figure.savefig(BytesIO())  # Matplotlib warns of any letter that it draws as a box.
        assert figure.axes[-1].xaxis.label.get_fontfamily() == ["DejaVu Sans", "One Hill"]


def test_a_word_written_from_right_to_left_does_not_turn_its_numbers_round():
    x, y = [1, 2, 3], [2, 4, 7]
    fit = lsq.fit(x, y)
    report = lsq.report_figure(fit, x, y, results=[("שיפוע הקו", fit.derive(lambda a, b: b), "")])
    with warnings.catch_warnings(action="ignore"):  # An older matplotlib is warned of.
        (caption,) = report.figure().texts
    assert "\u200eשיפוע הקו\u200e = 2.50 ± 0.29" in caption.get_text()
