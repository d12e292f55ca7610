"""How answers are read and judged, whichever exercise they belong to."""

import json
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import leastsq_helpers as lsq
from leastsq_helpers.homework import Function, Number, catalogue, progress, sealing
from leastsq_helpers.homework.answers import Answer, observe
from leastsq_helpers.homework.cards import verdict_card

anything = st.recursive(
    st.none() | st.just(...) | st.floats() | st.integers() | st.text() | st.complex_numbers(),
    lambda inner: st.lists(inner, max_size=5) | st.dictionaries(st.text(), inner, max_size=2),
    max_leaves=8,
)


@given(st.floats(-1e6, 1e6), st.integers(0, 5), st.integers(0, 4))
def test_rounding_as_asked_or_finer_passes_and_two_places_out_fails(value, places, more):
    assume(value == 0 or abs(value) * 10**places >= 1)
    exercise = Number(value, places=places, hint="")
    assert exercise.judge("n", observe(round(value, places + more)), ())
    for step in (-2, 2):
        assert not exercise.judge("n", observe(value + step * 10.0**-places), ())


@pytest.mark.parametrize(
    "name", ["table-length", "three-sums", "sum-of-squares", "three-stations", "tied-lines"]
)
@given(anything)
def test_any_answer_gets_a_verdict_and_survives_json(name, thing):
    exercise = catalogue.find(name, {})
    inputs = exercise.inputs()[:2]
    for answer in (observe(thing, inputs), observe(lambda *_: thing, inputs)):
        sent = Answer(*json.loads(json.dumps(answer)))
        assert exercise.judge(name, answer, inputs) == exercise.judge(name, sent, inputs)


@pytest.mark.parametrize(
    ("name", "answer", "mistake"),
    [
        ("table-length", "152 cm", "text for a number"),
        ("table-length", None, "missing return"),
        ("table-length", np.nan, "not a finite number"),
        ("table-length", -152, "sign reversed"),
        ("table-length", np.mean, "wrong form"),
        ("spread-estimate", (2, 65), "wrong form"),
        ("spread-estimate", 2.6, "close"),
        ("three-sums", [2, 6], "wrong form"),
        ("three-sums", [pd.Series([1.0, 2])] * 3, "wrong form"),
        ("three-sums", ["2", "6", "12"], "text for a number"),
        ("three-sums", [2, None, None], "missing return"),
        ("three-sums", np.array([None] * 3), "missing return"),
        ("least-squares-line", lambda x, y: (None, None), "missing return"),
        ("three-sums", [2, 7, 12], "partly right"),
        ("three-sums", [12, 6, 2], "order reversed"),
        ("three-stations", "abcd", "wrong form"),
        ("wild-point", -1e300, "too large"),
        ("sum-of-squares", 14, "not a function"),
        ("sum-of-squares", lambda values: 14, "ignores its arguments"),
        ("sum-of-squares", lambda values: 1 / 0, "raises an error"),
        ("slope-error", lambda x, y: round(lsq.fit(x, y).stderr[1], 2), "rounded"),
    ],
)
def test_slips_of_form_are_named(name, answer, mistake):
    assert lsq.check(name, answer).mistake == mistake


def test_a_failing_function_is_shown_a_small_call(capsys):
    lsq.check("sum-of-squares", lambda values: sum(values) ** 2)
    shown = capsys.readouterr().out
    assert "sum_of_squares(np.array([1, -2, 3]))" in shown
    assert "Yours gives: 4\n" in shown
    assert "It should give: 14\n" in shown


def test_a_function_may_change_its_arguments_or_need_lists():
    def in_place(values):
        values **= 2
        return values.sum()

    def for_lists(values):
        total = 0
        while values:
            total += values.pop() ** 2
        return total

    assert lsq.check("sum-of-squares", in_place)
    assert lsq.check("sum-of-squares", for_lists)


def test_the_call_shown_is_the_one_that_gave_the_result():
    evidence = dict(lsq.check("indicator", lambda labels, one: 1 if labels == one else 0).evidence)
    assert (evidence["The call"][:11], evidence["Yours gives"]) == ("indicator([", "0")
    assert "ambiguous" in evidence["With arrays"]


def test_a_students_text_is_not_markup():
    verdict = lsq.check("sum-of-squares", lambda values: "<img src=x>")
    assert "<img" not in verdict_card("sum-of-squares", verdict)._repr_html_()


def test_a_misspelt_name_gets_a_suggestion():
    with pytest.raises(ValueError, match='Did you mean "sum-of-squares"'):
        lsq.hint("sum_of_squares")


def test_progress_judges_the_answers_as_they_now_stand():
    notebook = {"progress": progress, "table_length": 152, "three_stations": "c"}
    call = 'progress("table-length", "three-stations")'
    exec(call, notebook)
    notebook["table_length"] = 151
    with pytest.raises(AssertionError, match="1 to go"):
        exec(call, notebook)


def test_a_simple_check_loads_no_heavy_library():
    code = (
        "import sys, leastsq_helpers as lsq; assert lsq.check('table-length', 152);"
        "assert not {'pandas', 'scipy', 'matplotlib', 'nbval', 'IPython'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True, capture_output=True)


@pytest.mark.parametrize(("value", "places"), [(6.674e-11, 14), (7e-7, 10), (5.97e24, -21)])
def test_a_number_beyond_its_places_is_refused_with_places_that_work(value, places):
    for answer in (value, [1, value]):
        with pytest.raises(ValueError, match=f"give places={places}"):
            Number(answer, hint="")
    exercise = Number(value, places=places, hint="")
    assert exercise.judge("n", observe(value * (1 + 1e-14)), ())
    assert not any(exercise.judge("n", observe(wrong), ()) for wrong in (0, value * 1.01))


@pytest.mark.parametrize("result", [lambda tiny: tiny, lambda tiny: [5, tiny]])
def test_a_function_of_tiny_results_needs_a_tolerance(result):
    parts = (lambda f: result(6.626e-34 * f), [(5e14,)], lambda rng: (rng.uniform(4e14, 8e14),))
    with pytest.raises(ValueError, match="tolerance=4e-28 if they are real"):
        Function(*parts, hint="")
    original = Function(*parts, tolerance=4e-28, hint="")
    for exercise in (original, sealing.unseal(sealing.seal({"f": original}))["f"]):
        inputs = exercise.inputs()
        assert exercise.judge("f", observe(lambda f: result(f * 6.626 / 1e34), inputs), inputs)
        assert not exercise.judge("f", observe(lambda f: result(0), inputs), inputs)


def test_a_generator_is_left_unread_unless_a_function_returns_it():
    corrections = (value for value in [1, 3, 0, -4])
    assert "list(...)" in lsq.check("table-corrections", corrections).message
    assert lsq.check("table-corrections", list(corrections))
    assert lsq.check("least-squares-line", lambda x, y: map(float, np.polyfit(x, y, 1)[::-1]))


def test_a_correlation_of_zero_is_judged_accurately():
    inputs = [[[1.1, 2.2, 3.3, 4.4], [5.3, 1.2, 7.5, 3.2]]]
    answer = observe(lambda x, y: np.corrcoef(x, y)[0, 1], inputs)
    assert catalogue.find("correlation", {}).judge("correlation", answer, inputs)
