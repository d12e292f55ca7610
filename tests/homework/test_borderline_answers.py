"""Answers near the line between right and wrong, on either side of it."""

import statistics

import numpy as np
import pandas as pd
import pytest
from numpy import median as middle
from scipy import optimize

import leastsq_helpers as lsq
from leastsq_helpers.homework import Function, Number, catalogue, master, sealing
from leastsq_helpers.homework.answers import observe
from tests.homework.builders import NUMBERS, blank
from tests.homework.other_answers import RIGHT, length, load, spread

pytestmark = pytest.mark.filterwarnings("ignore::scipy.optimize.OptimizeWarning")
EXERCISES = {name: entry.exercise for name, entry in catalogue.built_in().items()}
FUNCTIONS = [name for name, exercise in EXERCISES.items() if isinstance(exercise, Function)]


def by_curve_fit(x, y, sigma=None):
    return optimize.curve_fit(lambda x, a, b: a + b * x, x, y, sigma=sigma)


def by_minimize(x, y, sigma=1):
    return optimize.minimize(lambda p: np.sum(((y - p[0] - p[1] * x) / sigma) ** 2), [0, 0]).x


def by_nudges(x, y, *coef):
    def loss(a, b, c):
        return np.sum((y - a - b * x - c * x**2) ** 2)

    return [(loss(*(coef + nudge)) - loss(*coef)) / 1e-6 for nudge in 1e-6 * np.eye(3)]


def own_median(values):
    def median(ordered):
        return ordered[len(ordered) // 2]

    return median(sorted(values))  # Not np.median.


def spring(x=load, y=length, error=1, **how):
    return [n for f in (lsq.fit(x, y), lsq.fit(x, y, **how)) for n in (f.slope, f.stderr[error])]


ALSO_RIGHT = [
    ("weighted-line", lambda *call: by_curve_fit(*call)[0]),
    ("weighted-line", by_minimize),
    ("least-squares-line", lambda *call: by_curve_fit(*call)[0]),
    ("least-squares-line", by_minimize),
    ("slope-error", lambda *call: by_curve_fit(*call)[1][1, 1] ** 0.5),
    ("balancing-intercept", lambda x, y, b: optimize.fsolve(lambda a: sum(y - a - b * x), 0)),
    ("indicator", lambda labels, category: pd.get_dummies(labels)[category]),
    ("indicator", lambda labels, category: np.isin(labels, category)),
    ("middle-value", own_median),
    ("correlation", lambda x, y: pd.Series(x).corr(pd.Series(y))),
    ("chi-squared", lambda e, sigma: np.average(e**2, weights=sigma**-2) * np.sum(sigma**-2)),
    ("sensitivity", lambda s, ill, at: pd.Series(s >= at).groupby(ill).mean()[True]),
    ("triangle-angles", [60.00004, 45.99998, 73.99998]),
    ("points-needed", 20 * (0.6 / 0.2) ** 2),
    ("lopsided-measurements", [0.1, 0.2, 0.3, 0.7, 48.7]),
    ("nearest-multiple", lambda u, y: u * np.sum(u * y) / np.linalg.norm(u) ** 2),
    (
        "nearest-multiple",
        lambda u, y: u * optimize.minimize_scalar(lambda b: sum((y - b * u) ** 2)).x,
    ),
    ("parabola-gradient", by_nudges),
    ("same-shadow", np.array([5, 8, 11, 14]) + 10.1 * np.array([1, -1, -1, 1])),
]
WRONG = [
    ("indicator", lambda labels, category: [category in each for each in labels], "part of a word"),
    ("indicator", lambda labels, category: np.char.startswith(labels, category), None),
    ("indicator", lambda labels, category: [each[0] == category[0] for each in labels], None),
    ("middle-value", lambda v: sorted(set(v))[len(set(v)) // 2], "repeats dropped"),
    ("middle-value", lambda v: sorted(v, key=abs)[len(v) // 2], None),
    ("middle-value", np.median, "forbidden shortcut"),
    ("middle-value", lambda v: middle(v), "forbidden shortcut"),
    ("middle-value", lambda v: statistics.median(v), "forbidden shortcut"),
    ("middle-value", lambda v: pd.Series(v).median(), "forbidden shortcut"),
    ("least-squares-line", lambda x, y: lsq.fit(x, y).coef, "forbidden shortcut"),
    ("weighted-line", lambda x, y, s: lsq.fit(x, y, sigma=s).coef, "forbidden shortcut"),
    ("slope-error", lambda x, y: lsq.fit(x, y).stderr[1], "forbidden shortcut"),
    ("sum-of-squares", lambda c: sum(value**2 for value in set(c)), None),
    ("guess-score", lambda guess, m: sum((guess - value) ** 2 for value in set(m)), None),
    (
        "line-residuals",
        lambda x, y, a, b: [dict(zip(x, y, strict=True))[u] - a - b * u for u in x],
        None,
    ),
    ("sensitivity", lambda s, ill, at: np.mean(s[ill] > at - 1), None),
    ("specificity", lambda s, ill, at: np.mean(s[~ill] <= at - 0.5), None),
    ("shuffle-p-value", lambda seen, s: max(np.mean(abs(s) >= abs(seen)), 1 / len(s)), None),
    ("shuffle-p-value", lambda seen, s: np.mean((abs(s) > abs(seen)) | (s == seen)), None),
    ("rough-readings", 15.5, None),
    ("percent-left", 36.4, None),
    ("points-needed", 180.4, None),
    ("pipeline-slope", 0.73, "not one of the sixteen"),
    ("lopsided-measurements", [9.99999] * 4 + [10], "mean is not 10"),
    ("spring-slopes", spring(length, load, sigma=spread), "x and y swapped"),
    ("spring-slopes", spring(error=0, sigma=spread), "intercept's standard error"),
    ("spring-slopes", spring(weights=spread), "σ given as weights"),
    ("combined-mass", np.average([10, 16, 7], weights=[1, 2, 0.5]), "σ for 1/σ²"),
    ("slope-shifts", lambda x, y: np.sort(RIGHT["slope-shifts"](x, y)), None),
    ("hidden-pair", [[10, -5], [10, -5]], "one point shows"),
    ("nearest-multiple", lambda u, y: lsq.fit(u, y, intercept=False).fitted, "forbidden shortcut"),
    ("same-shadow", np.array([5, 8, 11, 14]) + 10 * np.array([1, -1, -1, 1]), "too near the floor"),
    ("centred-descent", [22.64, 0.64], "best line for the line reached"),
    ("weighted-line", lambda x, y, s: np.polyfit(y, x, 1, w=1 / s)[::-1], "x and y swapped"),
]


@pytest.mark.parametrize(("name", "answer"), ALSO_RIGHT)
def test_another_method_passes_and_leaves_the_teacher_no_doubt(name, answer):
    assert lsq.check(name, answer)
    if name in FUNCTIONS:
        inputs = EXERCISES[name].unseen_inputs()
        assert EXERCISES[name].misses(observe(answer, inputs), inputs) == 0


@pytest.mark.parametrize(("name", "answer", "mistake"), WRONG)
def test_a_near_miss_fails(name, answer, mistake):
    verdict = lsq.check(name, answer)
    assert verdict.status == "wrong"
    assert mistake in (None, verdict.mistake)


@pytest.mark.parametrize("name", sorted(set(FUNCTIONS) - {"indicator"}))
@pytest.mark.parametrize("places", range(9))
def test_rounding_is_refused_by_the_check_or_else_survives_grading(name, places):
    def rounded(*call):
        return np.round(np.asarray(RIGHT[name](*call), dtype=float), places)

    exercise, verdict = EXERCISES[name], lsq.check(name, rounded)
    if verdict:
        inputs = exercise.unseen_inputs()
        assert places > 3 or 10.0**-places <= exercise.tolerance  # which it forgives anyway
        assert exercise.misses(observe(rounded, inputs), inputs) <= len(inputs) / 2
    else:
        assert verdict.mistake == "rounded"


@pytest.mark.parametrize("name", FUNCTIONS)
def test_no_constant_gets_half_of_the_unseen_calls(name):
    exercise = EXERCISES[name]
    inputs = exercise.unseen_inputs()
    for result in observe(exercise.solution, inputs).value:
        guesses = observe(lambda *_, value=result.value: value, inputs)
        assert exercise.misses(guesses, inputs) > len(inputs) / 2


@pytest.mark.parametrize("number", NUMBERS)
def test_a_number_is_judged_to_the_places_that_its_question_asks_for(number):
    asked = {"nearest whole": 0, "one decimal": 1, "two decimal": 2, "three decimal": 3}
    for name, exercise in master.load(str(number)).exercises.items():
        if isinstance(exercise, Number):
            question = blank(number).text(f"{name}-question")
            if places := [places for words, places in asked.items() if words in question]:
                assert [exercise.places] == places, name
            else:  # Then the answer is exact, and nothing visibly different will do.
                assert np.allclose(exercise.answer, np.round(exercise.answer, 2)), name
                assert not lsq.check(name, np.add(exercise.answer, 0.02)), name


def test_a_sealed_check_forbids_what_its_original_does():
    sealed = sealing.unseal(sealing.seal({"m": EXERCISES["middle-value"]}))["m"]
    answer = observe(np.median, sealed.inputs(), sealed.forbidden)
    assert sealed.judge("m", answer, sealed.inputs()).mistake == "forbidden shortcut"
