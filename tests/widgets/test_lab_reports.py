"""Ordinary lab reports, worked through lesson 8's controls. What is not shipped is made up."""

import re
from io import BytesIO
from itertools import product
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy import optimize

import leastsq_helpers as lsq
from leastsq_helpers import explore
from leastsq_helpers.studies.laboratory.columns import TYPED

T = np.arange(0.0, 300, 15)
COUNTS = np.random.default_rng(1).poisson(4000 * 0.5 ** (T / 40))
DECAY = {"Time (s)": T, "Counts": COUNTS}
LENGTH = np.array([0.2, 0.4, 0.6, 0.8, 1.0, 1.2])
PERIOD = np.array([0.91, 1.26, 1.56, 1.78, 2.01, 2.19])
PENDULUM = {"L (m)": LENGTH, "T (s)": PERIOD, "dT": 0.01, "dL": 0.002}


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def work(table, **choices):
    """Each choice is the name of a control, in either form."""
    data = explore.OwnData(pd.DataFrame(table))
    fitting = explore.OwnFit(data)
    for name, value in choices.items():
        getattr(data.form if hasattr(data.form, name) else fitting.form, name).value = value
    return fitting


def run(code):
    names = {}
    exec(code, names)
    return names


def pixels(report):
    image = BytesIO()
    report.figure().savefig(image, format="raw", dpi=50)
    return image.getvalue()


def test_g_from_a_pendulum(readings):
    fitting = work(PENDULUM, sigma="dT", y_change="square", formula="g (m/s²) = 4π²/b")
    (slope, _), cov = np.polyfit(LENGTH, PERIOD**2, 1, w=1 / (2 * PERIOD * 0.01), cov="unscaled")
    g = 4 * np.pi**2 / slope
    (result,) = fitting.analysis.results
    assert (result.estimate.value, result.estimate.stderr) == approx(
        (g, g * cov[0, 0] ** 0.5 / slope)
    )
    caption = fitting.analysis.report.graph.caption
    assert caption[0] == "T² = a + b·L" and caption[2].endswith(" s²/m")
    assert re.fullmatch(rf"g = 4π²/b = {g:.3f} ± 0\.0\d\d m/s²", caption[3])
    assert readings(fitting)["b, slope"] in caption[2]
    assert fitting.figure().axes[0].get_ylabel() == "T² (s²)"


def test_small_counts_get_the_poisson_fit_even_with_a_zero():
    t, counts = np.arange(16), np.array([62, 41, 33, 19, 16, 8, 9, 4, 6, 2, 3, 0, 4, 1, 3, 2])
    fitting = work({"t (min)": t, "N": counts}, sigma=True, shape="level")

    def unlikeliness(p):
        expected = p[0] + p[1] * np.exp(-p[2] * t)
        return np.sum(expected - counts * np.log(expected))

    best = optimize.minimize(unlikeliness, [2, 60, 0.4], method="Nelder-Mead", tol=1e-9).x
    assert fitting.analysis.fit.coef == approx(best, rel=1e-5)
    assert repr(run(fitting.code)["figure"]) == repr(fitting.analysis.report)


def test_an_arrhenius_plot_from_celsius():
    table = {"T (°C)": [20, 30, 40, 50], "k (1/s)": [1.1e-3, 2.3e-3, 4.2e-3, 8.3e-3]}
    fitting = work(table, y_change="ln", x_change="inverse")
    assert "choose “°C to K, inverted”" in fitting.problem
    fitting.data.form.x_change.label = "°C to K, inverted"
    fitting.form.formula.value = "Ea (J/mol) = -8.314*b; A = exp(a)"
    b, a = np.polyfit(1 / np.add(table["T (°C)"], 273.15), np.log(table["k (1/s)"]), 1)
    assert [r.estimate.value for r in fitting.analysis.results] == approx([-8.314 * b, np.exp(a)])
    assert fitting.analysis.equation == "ln(k / s⁻¹) = a + b·(1/T)"


def test_a_typed_unit_is_checked_against_the_tables():
    def worked(formula):
        table = {"L (cm)": 100 * LENGTH, "T (s)": PERIOD}
        return work(table, y_change="square", formula=formula).analysis

    wrong = worked("g (m/s²) = 4*pi^2/b")
    assert not wrong.results and "g comes out in cm/s², not m/s²" in wrong.problems[0]
    (converted,) = worked("g (m/s²) = 4*pi^2/b/100").results
    assert converted.estimate.value == approx(9.8, rel=0.02) and "cm/s²" in converted.caution
    assert worked("g = 4*pi^2/b").results[0].unit == "cm/s²"


def test_the_form_reads_headings_as_a_laboratory_writes_them():
    form = work({"电流（安）": LENGTH, "ΔI": 0.1, "V (±0.02 V)": PERIOD, "ΔV": 0.1}).data.form
    assert (form.x_unit.value, form.y_unit.value, form.typed_sigma.value) == ("安", "V", "0.02")


def test_no_menu_goes_blank_when_a_choice_is_undone():
    form = work(PENDULUM, sigma="dT", y_change="square").data.form
    form.sigma.index = form.y_change.index = 0
    assert (form.sigma.label, form.y_change.label) == ("none", "as it is")


@pytest.mark.parametrize(("typed", "column"), [("0,01", 0.01), ("± 2 %", PERIOD / 50)])
def test_a_typed_sigma_is_as_good_as_a_column(typed, column):
    table, common = PENDULUM | {"dT": column}, {"y_change": "square", "formula": "4π²/b"}
    fitting = work(table, **common, sigma=TYPED, x_sigma=TYPED)
    assert "Type the σ" in fitting.problem
    fitting.data.form.typed_sigma.value, fitting.data.form.typed_x_sigma.value = typed, "2e-3"
    expected = work(table, sigma="dT", x_sigma="dL", **common).analysis.report
    assert fitting.analysis.report.graph.caption == expected.graph.caption
    assert pixels(run(fitting.code)["figure"]) == pixels(expected)


@pytest.mark.parametrize(
    ("change", "function", "label"),
    [
        ("square", np.square, "T² (s²)"),
        ("root", np.sqrt, "√T (√s)"),
        ("inverse", np.reciprocal, "1/T (s⁻¹)"),
        ("ln", np.log, "ln(T / s)"),
        ("log10", np.log10, "log₁₀(T / s)"),
    ],
)
def test_a_changed_column_takes_its_sigma_and_unit_along(change, function, label):
    y = work(PENDULUM, sigma="dT", y_change=change).analysis.recipe.columns.y
    assert (y.values, y.label) == (approx(function(PERIOD)), label)
    assert y.sigma == approx(abs(function(PERIOD + 0.01) - function(PERIOD - 0.01)) / 2, rel=1e-3)


def test_a_half_life_from_counts(notes):
    fitting = work(DECAY, sigma=True, shape="exponential")
    best, cov = optimize.curve_fit(
        lambda t, a, half: a * 0.5 ** (t / half), T, COUNTS, [900, 40], COUNTS**0.5, True
    )
    half = fitting.analysis.results[1]
    assert half.name.startswith("Half-life") and half.unit == "s"
    assert (half.estimate.value, half.estimate.stderr) == approx((best[1], cov[1, 1] ** 0.5), 1e-4)
    assert "18 degrees of freedom" in notes(fitting)


def test_a_decay_is_not_led_to_a_polynomial(notes):
    fitting = work(DECAY)
    assert "What does your subject predict?" in notes(fitting)
    assert fitting.form.degree.layout.display == "none"
    fitting.form.shape.value, fitting.form.degree.value = "polynomial", 3
    assert "This one is negative at" in notes(fitting) and "support" not in notes(fitting)


@pytest.mark.parametrize(
    ("sigma", "words"),
    [(0.001, "distrust each ±"), (0.01, "others may do as well"), (0.2, "too long")],
)
def test_what_chi_squared_means(notes, sigma, words):
    assert words in notes(work(PENDULUM | {"dT": sigma}, sigma="dT", y_change="square"))


def test_massarts_calibration(readings, notes):
    table = {"c (mg/L)": np.arange(0, 60, 10), "Signal": [4.0, 21.2, 44.6, 61.8, 78.0, 105.2]}
    fitting = work(table, reading="15")
    assert readings(fitting)["c for a reading of 15"] == "6.1 ± 1.8"
    assert fitting.analysis.units == {"a": "", "b": "L/mg"}
    fitting.form.reading.value = "89,5; 90,5 90, 90 90"
    low, high = fitting.analysis.results[0].estimate.interval
    assert (high - low) / 2 == approx(3.168, abs=1e-3)
    fitting.form.reading.value = "200"
    assert "beyond your points" in notes(fitting)


def test_errors_in_both_give_yorks_line_and_bars_with_caps():
    table = lsq.load("pearson_york")
    table = table.assign(sx=table.weight_x**-0.5, sy=table.weight_y**-0.5)
    fitting = work(table, sigma="sy", x_sigma="sx")
    assert fitting.analysis.fit.coef == approx([5.4799, -0.48053], abs=1e-4)
    above, below = fitting.figure().axes
    _, caps, bars = above.containers[0]
    assert (len(caps), len(bars)) == (4, 2)
    assert len(above.lines) == 1 + len(caps) + 1  # the points, their caps, and one fit
    assert np.sum(below.containers[0][0].get_ydata().astype(float) ** 2) == approx(11.866, abs=1e-3)


def test_michaelis_menten(readings):
    table = lsq.load("puromycin").query("state == 'treated'")
    said = readings(work(table, shape="saturating"))
    assert said["Vmax, final level"] == "212.7 ± 6.9"
    assert said["K, where it is half way"] == "0.0641 ± 0.0083"


def test_a_cooling_log_with_timestamps():
    table = lsq.load("cooling")
    when = pd.Timestamp("2024-03-01 23:30") + pd.to_timedelta(table.minutes, unit="min")
    log = pd.DataFrame({"when": when, "T (°C)": table.celsius})
    assert re.search(r"falls by [\d.]+ °C per min", work(log[:46]).showing.spoken())
    fitting = work(log, shape="level", x_unit="min")
    level, gap, rate = fitting.analysis.fit.coef
    assert (level, gap, 1 / rate) == approx((27.00, 62.14, 47.70), abs=0.01)
    assert fitting.figure().axes[1].get_xlabel() == "Time since 2024-03-01 23:30:00 (min)"
    assert "this shape may be wrong" in fitting.showing.spoken()


def test_growth_in_years_is_counted_from_the_first():
    year = np.arange(1990, 2020, 3)
    size = 5 * 2 ** ((year - 1990) / 8) * (1 + 0.001 * (-1) ** year)
    analysis = work({"year": year, "size": size}, shape="exponential").analysis
    assert analysis.equation == "size = A·exp(k·(year − 1990))"
    assert analysis.results[1].name.startswith("Doubling time")
    assert (analysis.fit.coef[0], analysis.results[1].estimate.value) == approx((5, 8), rel=0.01)


@pytest.mark.parametrize(
    ("table", "choices"),
    [
        (PENDULUM, {"sigma": "dT", "x_sigma": "dL", "y_change": "square", "formula": "4pi^2/b"}),
        (PENDULUM, {"sigma": "dT", "shape": "power", "log_x": True, "log_y": True}),
        (DECAY, {"sigma": True, "shape": "level", "reading": "300 310", "reading_sigma": "17"}),
        (PENDULUM, {"x_change": "root", "shape": "origin", "weighting": "1/x²", "reading": "1.5"}),
    ],
)
def test_the_python_redraws_the_figure(table, choices):
    fitting = work(table, **choices)
    assert not fitting.analysis.problems
    assert pixels(run(fitting.code)["figure"]) == pixels(fitting)


def test_every_choice_is_repeated_by_the_python_or_refused_in_words():
    fitting = work(PENDULUM, sigma="dT", x_sigma="dL")
    menus, fitted = (fitting.form.shape, fitting.form.loss, fitting.form.weighting), 0
    for values in product(*([value for _, value in menu.options] for menu in menus)):
        for menu, value in zip(menus, values, strict=True):
            menu.value = value
        shape, loss, weighting = values
        straight = shape in ("line", "origin")
        cannot = loss != "squared" and not (straight or shape == "polynomial")
        if cannot or weighting == "σ of x and y" and not (straight and loss == "squared"):
            with pytest.raises(ValueError, match="More choices"):
                fitting.figure()
            continue
        again, fitted = run(fitting.code), fitted + 1
        assert again["fit"].coef == approx(fitting.analysis.fit.coef)
        assert again["figure"].graph.caption == fitting.analysis.report.graph.caption
    assert fitted > 50


@pytest.mark.parametrize(
    ("choices", "words"),
    [
        ({"x_change": "ln"}, "every x must be above 0, but 2 of them are not, such as −1"),
        ({"x_change": "inverse"}, "other than 0"),
        ({"log_x": True}, "cannot show 0 or less"),
        ({"shape": "power"}, "has negative values"),
        ({"shape": "level"}, "do not settle the coefficients"),
        ({"reading": "five"}, "Type numbers"),
        ({"reading": "1,250"}, "as 1250 or 1.250"),
        ({"sigma": True, "reading": "4"}, "type the σ of one reading"),
        ({"loss": "max", "formula": "1/b"}, "set Loss to Squared"),
        ({"formula": "b/4pi"}, "Put brackets"),
        ({"formula": "4/(b"}, "missing bracket"),
        ({"formula": "ln(-b)"}, "not a number"),
        ({"formula": "9^9^9^9"}, "not a number"),
        ({"formula": "open('made', 'w')"}, "cannot hold 'open'"),
    ],
)
def test_what_cannot_work_says_why(choices, words):
    fitting = work({"x": [-1, 0, 1, 2, 3], "y": [1, 3, 5, 7, 9]}, **choices)
    assert any(words in str(r) for r in fitting.showing.readouts if getattr(r, "problem", False))


def test_numbers_are_written_as_in_a_report(readings):
    exact = work({"x": [0.1, 0.2, 0.3, 0.7], "y": [-0.3, -0.6, -0.9, -2.1]})
    assert readings(exact) == {"a, intercept": "0", "b, slope": "−3"}
    tiny = work({"x": [0, 1, 2, 3, 4], "y": np.array([1, 3, 2, 5, 9]) * -1e-19})
    assert readings(tiny)["b, slope"] == "(−1.80 ± 0.50) × 10⁻¹⁹"


def test_the_figure_has_none_of_the_screens_remarks():
    fitting = explore.OwnFit(explore.OwnData())
    fitting.form.python.value = True
    (caption,) = fitting.figure().texts
    assert "b = 454 ± 75 km/(s·Mpc)" in caption.get_text()
    assert not re.search("Hubble|import|Along", caption.get_text())


def test_letters_that_no_font_has_are_never_saved_in_silence(monkeypatch, notes):
    monkeypatch.setattr("leastsq_helpers.drawing.fonts.findSystemFonts", list)
    fitting = work({"時間": [1, 2, 3], "Длина λ": [2, 4, 7]})
    fitting.form.save.click()
    assert "No font here has the letters 時 間" in notes(fitting) and Path("my_fit.png").exists()
    with pytest.warns(UserWarning, match="drawn as boxes"):
        fitting.save("figure.pdf")
