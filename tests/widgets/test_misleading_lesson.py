"""Lesson 9's pictures show what its answers say, and its tables are what other tools print."""

import re
from itertools import combinations

import nbformat
import numpy as np
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf

import leastsq_helpers as lsq
from leastsq_helpers import course
from leastsq_helpers.studies.line_by_sums import LineBySums
from tools.lessons import drag

LESSON = course.notebooks() / "09_when_the_line_misleads.ipynb"


def number(text):
    return float(text.replace(",", "").replace("−", "-"))


def ols(y, *columns):
    return sm.OLS(np.asarray(y), sm.add_constant(np.column_stack(columns))).fit()


def fenced(cell_id):
    """The block of code or output in one of the lesson's Markdown cells."""
    (cell,) = (cell for cell in nbformat.read(LESSON, 4).cells if cell.id == cell_id)
    return re.search(r"(?s)```\w+\n(.*?)\n```", cell.source)[1]


@pytest.mark.parametrize(
    ("backwards", "quoted"), [(False, ["+1.38", "+0.42"]), (True, ["+1.35", "+0.43"])]
)
def test_the_band_regresses_to_the_mean_both_ways(backwards, quoted, readings):
    heights = lsq.load("galton")[["midparent_inches", "child_inches"]]
    units = ((heights - heights.mean()) / heights.std(ddof=0)).to_numpy()
    chosen, other = units.T[::-1] if backwards else units.T
    shown = lsq.explore.HeightBand(backwards=backwards)
    for centre in np.arange(-50, 51) / 20:
        drag(shown, shown.centre, centre)
        inside = abs(chosen - centre) <= 0.5
        count, first, second = map(number, readings(shown).values())
        expected = inside.sum(), chosen[inside].mean(), other[inside].mean()
        assert (count, first, second) == pytest.approx(expected, abs=0.00501)
        assert abs(second) < abs(first) or abs(centre) < 0.25
    drag(shown, shown.centre, 1.5)
    shown.reveal.value = True
    assert list(readings(shown).values())[1:] == [*quoted, "0.32"]


@pytest.mark.parametrize("seed", range(5))
def test_the_sums_give_statsmodels_leverage_and_cooks_distance(seed):
    x, y = np.random.default_rng(seed).standard_t(2, size=(2, 4 + 5 * seed))
    ours, theirs = LineBySums(x, y), ols(y, x)
    assert [ours.intercept, ours.slope] == pytest.approx(theirs.params)
    assert ours.leverage == pytest.approx(theirs.get_influence().hat_matrix_diag)
    assert ours.cooks_distance == pytest.approx(theirs.get_influence().cooks_distance[0])


@pytest.mark.parametrize(
    ("x", "y", "quoted"),
    [
        (6, 20, {"Slope": "0.50", "Leverage": "0.09"}),
        (30, 19, {"Slope": "0.50", "Leverage": "0.84", "Cook's distance": "0.00"}),
        (30, 2, {"Slope": "−0.09", "Your residual": "−2.7", "Largest other residual": "3.7"}),
    ],
)
def test_one_point_needs_leverage_and_disagreement(x, y, quoted, readings):
    shown = lsq.explore.Influence()
    shown.move({shown.x: x, shown.y: y})
    assert quoted.items() <= readings(shown).items()


def test_the_giants_hide_each_other(readings):
    stars, shown = lsq.load("stars"), lsq.explore.Giants()
    giants = dict(zip("ABCD", [33, 29, 19, 10], strict=True))  # Published as 34, 30, 20 and 11.
    slopes, distances = {}, {}
    for dropped in ("".join(some) for k in range(5) for some in combinations(giants, k)):
        for name, switch in zip(giants, shown.drops, strict=True):
            switch.value = name in dropped
        rest = stars.drop([giants[name] for name in dropped])
        theirs = ols(rest.log_light, rest.log_temperature)
        _, slopes[dropped], distances[dropped] = map(number, readings(shown).values())
        assert slopes[dropped] == round(theirs.params[1], 2)
        assert distances[dropped] == round(theirs.get_influence().cooks_distance[0].max(), 2)
    assert (slopes[""], slopes["A"], slopes["ABCD"], distances[""]) == (-0.41, -0.17, 2.05, 0.41)
    assert all(slopes[name] < 0 for name in giants)


def test_a_higher_degree_fits_better_and_forecasts_worse(readings):
    shown, seen = lsq.explore.Forecast(), []
    for degree in range(1, 12):
        drag(shown, shown.degree, degree)
        seen.append([number(text) for text in readings(shown).values()])
    misses, forecasts = map(list, zip(*seen, strict=True))
    assert forecasts[:6] == [127, 279, 363, 248, 70, -1989]
    assert min(map(abs, forecasts[6:])) > 1989
    assert misses == sorted(misses, reverse=True) and misses[1:3] + misses[-1:] == [0.9, 0.47, 0]
    shown.uncover.value = True
    assert readings(shown)["Census of 2000"] == "281"


def test_the_parabola_was_lucky(readings):
    shown, forecasts = lsq.explore.Forecast(movable=True), {}
    drag(shown, shown.degree, 2)
    for last in range(1860, 2000, 10):
        drag(shown, shown.last, last)
        forecasts[last] = number(readings(shown)["Forecast for 2000"])
    assert (forecasts[1860], forecasts[1900], forecasts[1950]) == (242, 279, 263)
    assert [last for last in forecasts if abs(forecasts[last] - 281) <= 2] == [1900, 1920, 1930]


def test_sliding_the_species_together_gives_the_adjusted_slope(readings):
    shown = lsq.explore.Penguins()
    assert readings(shown)["Slope"] == "−0.085"
    drag(shown, shown.removed, 100)
    assert readings(shown)["Slope"] == "+0.200"
    for _, birds in lsq.load("penguins").groupby("species"):
        assert ols(birds.bill_depth_mm, birds.bill_length_mm).params[1] > 0


def test_removing_the_heat_is_a_fit_to_both_columns(readings):
    shown = lsq.explore.HotDays()
    alone = ols(shown.sunburns, shown.ice_creams).params[1]
    assert number(readings(shown)["Slope"]) == round(alone, 3) == 0.130
    drag(shown, shown.removed, 100)
    adjusted = ols(shown.sunburns, shown.ice_creams, shown.heat).params[1]
    assert number(readings(shown)["Slope"]) == round(adjusted, 3) == 0.006


def test_the_hot_days_are_those_of_lesson_5():
    cells = nbformat.read(course.notebooks() / "05_how_sure_is_the_line.ipynb", 4).cells
    names, shown = {"np": np, "lsq": lsq}, lsq.explore.HotDays()
    exec(next(cell.source for cell in cells if cell.id == "lurking"), names)
    for name in ("heat", "ice_creams", "sunburns"):
        np.testing.assert_array_equal(getattr(shown, name), names[name])


def test_a_poor_thermometer_leaves_the_confounding_in(readings):
    shown, slopes = lsq.explore.HotDays(thermometer=True), {}
    for error in (0, 1.8, 2.2, 5, 10):
        drag(shown, shown.error, error)
        slopes[error] = number(readings(shown)["Slope"])
        theirs = ols(shown.sunburns, shown.ice_creams, shown.heat + error * shown.noise)
        assert slopes[error] == round(theirs.params[1], 3)
    assert slopes[1.8] < 0.05 < slopes[2.2] and slopes[5] == 0.103


def test_the_statsmodels_code_prints_the_table(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    lsq.load("penguins").to_csv("penguins.csv", index=False)
    exec(fenced("statsmodels"), {})
    printed = [line.rstrip() for line in capsys.readouterr().out.splitlines()]
    assert printed == fenced("statsmodels-table").splitlines()


def test_rs_table_agrees_with_statsmodels_to_every_digit():
    table = fenced("r-table")
    formula = re.search(r"lm\((.*), data", fenced("r-code"))[1]
    assert f"formula = {formula}," in table
    fit = smf.ols(formula, lsq.load("penguins")).fit()

    def row(start):
        line = re.search(rf"(?m)^{re.escape(start)}(.*)", table)[1]
        return [float(each) for each in re.findall(r"-?\d[\d.]*(?:e-\d+)?", line)]

    for term in fit.params.index:
        name = re.sub(r"\[T\.(\w+)]", r"\1", term).replace("Intercept", "(Intercept)")
        *numbers, p = row(name)
        exact = fit.params[term], fit.bse[term], fit.tvalues[term]
        assert numbers == [round(*each) for each in zip(exact, (5, 5, 3), strict=True)]
        assert p == float(f"{max(fit.pvalues[term], 2e-16):.2e}")
    quartiles = re.search(r"Max\n(.*)", table)[1].split()
    assert quartiles == [f"{q:.4f}" for q in np.percentile(fit.resid, range(0, 101, 25))]
    assert row("Residual standard error") == [round(fit.scale**0.5, 4), fit.df_resid]
    assert row("Multiple R-squared") == [round(fit.rsquared, 4), round(fit.rsquared_adj, 4)]
    assert row("F-statistic")[:3] == [round(fit.fvalue, 1), fit.df_model, fit.df_resid]
