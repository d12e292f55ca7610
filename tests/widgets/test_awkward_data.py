"""Data that the lessons do not use: exact, level, dated or plentiful."""

import numpy as np
import pandas as pd
import pytest
from pytest import approx

import leastsq_helpers as lsq
from leastsq_helpers import explore

X = np.arange(1.0, 7)
DATES = pd.Series(pd.date_range("2020-01-01", periods=6, freq="MS"))
UNCORRELATED = [0.1, 0.2, 0.3, 0.4], [0.1, 0.7, 0.7, 0.1]


def test_a_parabola_through_the_origin_is_drawn_curved():
    lines = explore.Lines(X, X**2, {"p": lsq.fit(X, X**2, degree=2, intercept=False)})
    curve = lines.showing.panels[0].marks[1]
    assert np.interp(X, curve.x, curve.y) == approx(X**2, abs=0.01)


@pytest.mark.parametrize("x", [DATES, DATES.dt.tz_localize("Asia/Tokyo"), DATES - DATES[0]])
def test_a_fit_made_on_times_is_drawn_through_its_fitted_values(x):
    fit = lsq.fit(x, X**2)
    points, curve = explore.Lines(x, X**2, {"line": fit}).showing.panels[0].marks
    assert np.interp(points.x, curve.x, curve.y) == approx(fit.fitted)


@pytest.mark.parametrize("offset", [0, 2000])
def test_an_exact_line_has_a_level_residual_plot(offset):
    panel = explore.ResidualPlot(offset + X / 10, 0.3 * X + 0.1).showing.panels[1]
    assert not panel.marks[1].y.any()
    assert panel.y.high == 1


def test_small_residuals_of_large_values_are_still_shown():
    y = 1.7e9 + X + 1e-3 * (-1) ** X
    assert explore.ResidualPlot(X, y).showing.panels[1].marks[1].y.all()


@pytest.mark.parametrize("loss", ["squared", "absolute", "max"])
def test_the_least_loss_of_an_exact_line_is_zero(loss):
    explorer = lsq.drag_line([0.1, 0.2, 0.3, 0.7], [0.3, 0.6, 0.9, 2.1], gauges=loss, reveal=loss)
    explorer.reveals[loss].value = True
    assert "(least: 0)" in explorer.showing.spoken()


def test_a_level_line_has_a_slope_of_zero(readings):
    assert set(readings(explore.ErrorBars(*UNCORRELATED, [1] * 4)).values()) == {"0"}


@pytest.mark.parametrize(
    ("name", "x", "y", "message"),
    [
        ("Distances", *UNCORRELATED, "uncorrelated"),
        ("Distances", X, [1] * 6, "values of y are equal"),
        ("Correlation", X, [1] * 6, "values of y are equal"),
        ("HandRule", X, [1] * 6, "values of y are equal"),
        ("Reweight", X / 10, 0.3 * X + 0.1, "on one line"),
    ],
)
def test_data_with_nothing_to_show_is_refused(name, x, y, message):
    with pytest.raises(ValueError, match=message):
        getattr(explore, name)(x, y)


def test_every_picture_of_a_sample_says_so(notes):
    x = np.arange(1.0, 1501)
    y = x + np.random.default_rng(0).normal(0, 200, len(x))
    names = "Bands Correlation Distances DragLine Lines ResidualPlot Reweight Spin Stacks"
    for shown in [explore.OneNumber(y), *(getattr(explore, name)(x, y) for name in names.split())]:
        assert "1,000 of the 1,500" in notes(shown), shown
    assert "500 of the 1,500" in explore.HandRule(x, y).showing.legend()[0].name


def test_bands_on_dates_are_read_off_at_a_date(readings):
    bands = explore.Bands(DATES, [1, 3, 2, 5, 4, 7])
    bands.move({bands.at: 18322})
    assert readings(bands)["Date"] == "2020-03-01"
    assert bands.parts()["sliders"][0]["text"] is None
