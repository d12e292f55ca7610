"""A right answer to every exercise, reached without the package's fitting or the solutions."""

import statistics
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import statsmodels.api as sm
from scipy import optimize, stats

import leastsq_helpers as lsq

moon, pipeline, hubble, galton = map(lsq.load, ["mayer", "pipeline", "hubble", "galton"])
hubble_line = sm.OLS(hubble.velocity_km_s, sm.add_constant(hubble.distance_mpc)).fit()
heights = stats.linregress(galton.midparent_inches, galton.child_inches)
missed_by = galton.child_inches - heights.intercept - heights.slope * galton.midparent_inches
load = np.arange(1, 11)
length = np.array([32.5, 35.0, 37.6, 40.0, 42.4, 45.1, 50.1, 51.9, 51.1, 52.5])
spread = np.repeat([0.2, 2], [6, 4])
plain = stats.linregress(load, length)
weighted, covariance = np.polyfit(load, length, 1, w=1 / spread, cov="unscaled")
trained = galton.family.isin(sorted(set(galton.family))[::2])
columns = np.column_stack([np.ones(len(galton)), galton.midparent_inches, galton.sex == "male"])
pupils = pd.DataFrame(
    {
        "before": [84, 29, 65, 53, 55, 57, 36, 57, 50, 100, 63, 56, 57, 52, 47, 55, 66, 57, 71, 58],
        "hours": [2, 25, 10, 11, 11, 13, 24, 10, 13, 0, 6, 11, 14, 15, 15, 14, 0, 14, 3, 6],
        "after": [73, 56, 65, 56, 61, 63, 61, 63, 59, 84, 62, 58, 65, 63, 58, 60, 61, 56, 67, 61],
    }
)


def per_hour(formula):
    return round(sm.formula.ols(formula, pupils).fit().params["hours"], 2)


def moon_score(p, q, r):
    return round(sum((arc - p - q * u - r * v) ** 2 for arc, u, v, _ in moon.to_numpy()), 3)


def middle_of_list(values):
    values = values.copy()
    values.sort()
    return values.pop(len(values) // 2)


def share(hits):
    return Fraction(sum(map(bool, hits)), len(hits))


def shifts_in_one_fit(x, y):
    """By the textbook's shortcut, which leaves nothing out."""
    return -sm.OLS(y, sm.add_constant(x)).fit().get_influence().dfbeta[:, 1]


def forecast(x, y, last, degree):
    curve = np.polynomial.Polynomial.fit(x[x <= last], y[x <= last], degree)
    return statistics.fmean((curve(x) - y)[x > last] ** 2) ** 0.5


def decay(t, y):
    slope, intercept = np.polyfit(t, np.log2(y), 1)
    return 2**intercept, -1 / (slope * np.log(2))


def coarse_step(x, y, p):
    moves = (x ** (p + 0.001) - x**p) / 0.001
    return p + moves @ (y - x**p) / (moves @ moves)


def room(model):
    """By scipy at its default tolerance."""
    minutes, celsius = lsq.load("cooling").to_numpy()[:16].T
    found, covariance = optimize.curve_fit(model, minutes, celsius, [25, 70, 0.1])
    return [found[0], covariance[0, 0] ** 0.5]


def nudged_gradient(x, y, *coef):
    return optimize.approx_fprime(coef, lambda p: np.sum((y - np.polyval(p[::-1], x)) ** 2))


def descent_in_one_go(x, rate, steps):
    """Every step multiplies the way still to go by the same matrix."""
    design = sm.add_constant(x.to_numpy())
    best = np.linalg.lstsq(design, galton.child_inches)[0]
    return best - np.linalg.matrix_power(np.eye(2) - 2 * rate * design.T @ design, steps) @ best


def centred_line():
    x = galton.midparent_inches
    height, slope = descent_in_one_go(x - x.mean(), 0.00025, 10)
    return np.round([height - slope * x.mean(), slope], 2)


RIGHT = {
    "table-length": 152,
    "table-corrections": (1, 3, 0, -4),
    "sum-of-squares": lambda values: sum(value * value for value in values),
    "guess-score": lambda guess, values: np.linalg.norm(values - guess) ** 2,
    "lopsided-measurements": np.array([0.1, 46.2, 0.7, 1, 2]),
    "triangle-angles": pd.Series([60, 46, 74], index=list("ABC")),
    "three-stations": " (C) ",
    "trial-earth": Decimal("18.4"),
    "moon-scores": [moon_score(14.547, -1.496, 0.1), moon_score(14.558, -1.506, 0.072)],
    "four-residuals": np.array([[1], [-1], [3], [-1]], dtype=np.int8),
    "three-sums": [np.int64(2), 6.0, Fraction(12)],
    "line-residuals": lambda x, y, a, b: [v - a - b * u for u, v in zip(x, y, strict=True)],
    "absolute-sum": lambda residuals: sum(map(abs, residuals)),
    "balancing-intercept": lambda x, y, b: statistics.fmean(y - b * x),
    "dreadful-line": (-243.5, 100),
    "perfect-fit": "D",
    "pipeline-sums": [
        -590.6,
        736.4,
        0,
        round(abs(pipeline.field - pipeline.field.mean()).sum(), 1),
    ],
    "pipeline-slope": round(stats.linregress(pipeline.lab, pipeline.field).slope, 1),
    "four-losses": [5, 6, 25, 10],
    "best-waits": (5, 10),
    "line-loss": lambda x, y, a, b, power: np.linalg.norm(a + b * x - y, power) ** power,
    "middle-value": middle_of_list,
    "tied-lines": ((1, 0.5), np.array([2, -0.25])),
    "wild-point": -0.01,
    "further-out": "b.",
    "hubble-slopes": [
        sm.QuantReg(hubble_line.model.endog, hubble_line.model.exog).fit().params[1],
        round(hubble_line.params.iloc[1]),
    ],
    "slip-changes": [0, 245],
    "line-by-hand": (1.1, 1.3),
    "least-squares-line": lambda x, y: np.polyfit(x, y, 1)[::-1],
    "correlation": statistics.correlation,
    "percent-left": 36,
    "curved-points": [1.1**power for power in range(5)],
    "new-units": "A",
    "height-fit": [round(heights.slope, 2), round(heights.rvalue**2, 2)],
    "mean-residuals": missed_by.groupby(galton.sex).mean()[["male", "female"]].round(1),
    "spread-estimate": 2.65,
    "slope-error": lambda x, y: stats.linregress(x, y).stderr,
    "slope-interval": (1.06, 3.74),
    "shuffle-p-value": lambda seen, others: share([other**2 >= seen**2 for other in others]),
    "p-value-meaning": "c",
    "six-settings": [0, 0.5, 1, 9, 9.5, 10],
    "points-needed": 180,
    "hubble-interval": hubble_line.conf_int().iloc[1].round(),
    "next-galaxy": hubble_line.get_prediction([1, 1.5]).conf_int(obs=True),
    "three-weights": [1, Fraction(1, 4), 4],
    "combined-mass": np.average([10, 16, 7], weights=[4, 1, 16]),
    "rough-readings": np.float32(16),
    "weighted-line": lambda x, y, sigma: list(np.polyfit(x, y, 1, w=1 / sigma))[::-1],
    "chi-squared": lambda residuals, sigma: (residuals / sigma) @ (residuals / sigma),
    "reversing-sigmas": [1, 0.1, 0.1, 5],
    "tenfold-sigma": "b",
    "spring-slopes": np.round([plain.slope, plain.stderr, weighted[0], covariance[0, 0] ** 0.5], 3),
    "spring-chi-squared": [np.sum(((length - np.polyval(weighted, load)) / spread) ** 2), 8],
    "two-scores": [116, 123],
    "indicator": lambda labels, category: (label == category for label in labels),
    "three-rates": [80, 70, 12.3],
    "sensitivity": lambda scores, ill, at: share([s >= at for s in np.compress(ill, scores)]),
    "specificity": lambda scores, ill, at: 1 - np.mean(scores[~ill] >= at),
    "flattering-table": [4, 36, 14, 946],
    "fair-comparison": "d",
    "height-rule": sm.OLS(galton.child_inches[trained], columns[trained]).fit().params.round(2),
    "tall-rates": [38, 91, 93, 72],
    "there-and-back": (118, 67.2),
    "worst-junctions": "(c)",
    "far-slip": [Fraction(23, 25), 4],
    "slope-shifts": shifts_in_one_fit,
    "hidden-pair": ((-30, 8), np.array([-30, 8])),
    "forecast-miss": forecast,
    "rent-table": (30, 676, round(stats.t.ppf(0.0188 / 2, 27), 2)),
    "tutoring-slopes": [per_hour("after ~ hours"), per_hour("after ~ before + hours")],
    "useless-tutor": [per_hour("I(after - before) ~ hours"), per_hour("I(-0.4 * before) ~ hours")],
    "pendulum-law": (2, 6),
    "decay-by-logs": decay,
    "reciprocal-line": [50, 3],
    "rival-rates": [9.9, 45, 70],
    "curve-loss": lambda x, y, v, k: np.linalg.norm(y - 1 / (1 / v + k / v / x)) ** 2,
    "next-exponent": coarse_step,
    "two-starts": "C",
    "two-rooms": room(lambda t, end, gap, k: end + gap * np.exp(-k * t))
    + room(lambda t, end, gap, k: end + gap / (1 + k * t)),
    "better-curve": (0.67, 3),
    "torn-residuals": np.linalg.solve([[1, 1], [3, 5]], [5, 11]),
    "nearest-multiple": lambda column, y: sm.OLS(y, column).fit().fittedvalues,
    "two-sides": (Fraction(15, 17) ** 2, 2),
    "same-shadow": [5 + 4.6, 8 - 13.8, 11 + 13.8, 14 - 4.6],
    "second-fit": "B",
    "parabola-gradient": nudged_gradient,
    "rate-limits": [Fraction(1, 50), 0.04, 4],
    "stalled-descent": (7, round(descent_in_one_go(galton.midparent_inches, 1e-7, 1000)[1], 2)),
    "centred-descent": centred_line(),
}

# An answer for each condition that a construction can break.
BROKEN = {
    "lopsided-measurements": {
        "mean is not 10": [1, 2, 3, 4, 5],
        "not lopsided": [8, 9, 10, 11, 12],
    },
    "dreadful-line": {"misses the centroid": [100, 100], "not bad enough": [6.5, 0]},
    "tied-lines": {"not a best line": [[0, 1], [3, 0]], "same line twice": [[0, 1], [0, 1]]},
    "wild-point": {"pulled upwards": 50, "not far enough": 0},
    "curved-points": {"not curved": [1, 2, 3, 4, 5], "correlation too low": [1, 4, 9, 16, 25]},
    "six-settings": {
        "off the dial": [0, 0, 0, 20, 20, 20],
        "one setting": [5] * 6,
        "not spread enough": [0, 2, 4, 6, 8, 10],
    },
    "reversing-sigmas": {
        "σ out of range": [1, 0, 0, 1],
        "σ taken for weight": [1, 10, 10, 1],
        "still rising": [1, 1, 1, 1],
    },
    "flattering-table": {
        "not counts": [-1, 41, 0, 960],
        "wrong totals": [0, 0, 40, 960],
        "finds too many": [40, 0, 0, 960],
        "wrong too often": [0, 40, 60, 900],
    },
    "hidden-pair": {"still rising": [[3, -50], [3, -60]], "one point shows": [[20, 0], [3, 3]]},
    "rival-rates": {
        "reciprocals for rates": [0.1, 0.02, 0.008],
        "not a rate": [0, 50, 100],
        "not bad enough": [10, 50, 110],
        "reciprocals not fooled": [30, 50, 100],
    },
    "torn-residuals": {
        "order reversed": [-2, 7],
        "sign reversed": [-7, 2],
        "not at right angles to the ones": [2, 1],
        "x taken as evenly spaced": [9, -4],
        "not at right angles to x": [2.5, 2.5],
    },
    "same-shadow": {
        "line moved": [5, 8, 11, 100],
        "line tilted": [25, -12, 31, -6],
        "too near the floor": [6, 7, 10, 15],
    },
}
