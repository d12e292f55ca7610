"""The page works out every formula, and writes every number, as Python does."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from leastsq_helpers.drawing import (
    SIGNED,
    Scene,
    Variable,
    brief,
    formulas,
    near_step,
    page,
    to_step,
)
from leastsq_helpers.drawing.wire import Parts

LOAD = """async () => {
    const { State } = await import("/state.js");
    window.stateOf = (parts) => {
        const state = new State(() => {}, () => {});
        state.receive(parts);
        return state;
    };
}"""
FINITE = st.floats(-1e3, 1e3) | st.sampled_from([0.0, 1.0, -1.0, 0.5, 2.0])
ANY = FINITE | st.sampled_from([np.nan, np.inf, -np.inf])
ROWS = st.lists(FINITE, min_size=4, max_size=4)
# These round nothing, or round as the standard for floats lays down, so errors cannot build up.
EXACT = "add subtract multiply negative absolute sqrt less greater_equal where cumsum".split()  # noqa: SIM905


@pytest.fixture(scope="module")
def tab(browser):
    def serve(route):
        text = page.modules().get(route.request.url.split("/")[-1])
        route.fulfill(body=text or "", content_type="text/javascript" if text else "text/html")

    with browser.new_page() as tab:
        tab.route("**/*", serve)
        tab.goto("http://modules.test/")
        tab.evaluate(LOAD)
        yield tab


def variable(value, name="v"):
    return Variable(name, value, -1, 1, 1)


def in_page(tab, formula, *variables):
    parts = Parts(Scene("", []), variables)
    key = parts.key(formula)
    return tab.evaluate("([parts, key]) => [...stateOf(parts).get(key)]", [parts, key])


def count_operands(name):
    return {"where": 3, "clip": 3, "dot": 2}.get(name, getattr(getattr(np, name), "nin", 1))


@pytest.mark.parametrize("name", formulas.ITEM_BY_ITEM + formulas.OVER_ALL_ITEMS)
@settings(max_examples=12)
@given(data=st.data())
def test_each_function(tab, name, data):
    rows = st.lists(ANY, min_size=8, max_size=8)
    first, *others = (np.array(data.draw(rows)) for _ in range(count_operands(name)))
    one = variable(1)
    formula = getattr(np, name)(one * first, *others)
    with np.errstate(all="ignore"):
        plain = np.ravel(getattr(np, name)(first, *others))
    np.testing.assert_array_equal(np.ravel(formula.value), plain)
    noise = 1e-11 * (name == "sum")  # numpy adds in another order.
    np.testing.assert_allclose(in_page(tab, formula, one), plain, rtol=1e-13, atol=noise + 1e-300)


@pytest.mark.parametrize("name", formulas.DERIVED)
def test_each_derived_function(tab, name):
    rows = np.random.default_rng(0).normal(size=(count_operands(name), 7))
    first = variable(rows[0])
    got = in_page(tab, getattr(np, name)(first, *rows[1:]), first)
    np.testing.assert_allclose(got, np.ravel(getattr(np, name)(*rows)), rtol=1e-13)


@given(FINITE, ROWS, ROWS, st.data())
def test_functions_of_functions(tab, number, row, constant, data):
    variables = variable(number, "a"), variable(row, "b")
    made = list(variables)
    for name in data.draw(st.lists(st.sampled_from(EXACT), min_size=1, max_size=8)):
        picks = st.integers(0, len(made))
        others = ([constant, *made][data.draw(picks)] for _ in range(count_operands(name) - 1))
        made.append(getattr(np, name)(made[-1], *others))
    np.testing.assert_array_equal(in_page(tab, made[-1], *variables), np.ravel(made[-1].value))


@settings(max_examples=200)
@given(st.integers(-(10**7), 10**7), st.integers(-14, 12), st.integers(-3, 8), st.integers(1, 7))
def test_numbers_are_written_alike(tab, figures, power, coarseness, digits):
    value, step = variable(float(f"{figures}e{power}")), 10.0 ** (power + coarseness)
    text = brief(value, digits, signs=SIGNED) + " " + to_step(value, step)
    text += " " + near_step(value, step) + " " + brief(1 / value)
    parts = Parts(Scene("", []), [value])
    pieces = parts.text(text)
    assert tab.evaluate("([parts, text]) => stateOf(parts).text(text)", [parts, pieces]) == str(
        text
    )
